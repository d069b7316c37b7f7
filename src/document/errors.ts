import type { Problem } from "./model.ts";

export type ErrorCode =
  | "usage"
  | "not-found"
  | "unreadable"
  | "unwritable"
  | "empty-file"
  | "unsupported-format"
  | "corrupt-file"
  | "password-needed"
  | "invalid-data"
  | "newer-format"
  | "limit-exceeded"
  | "would-overwrite"
  | "missing-model"
  | "missing-dependency"
  | "endpoint-failed"
  | "corpus-busy"
  | "unauthorised"
  | "forbidden"
  | "overloaded"
  | "stale-decision"
  | "deadline"
  | "worker-crashed"
  | "aborted"
  | "internal";

/** Every failure that the library reports: a stable code, what happened, and what to do about it. */
export class PageloomError extends Error {
  override readonly name = "PageloomError";
  readonly code: ErrorCode;
  readonly hint: string | undefined;

  constructor(code: ErrorCode, message: string, options: { hint?: string; cause?: unknown } = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.hint = options.hint;
  }
}

const SYSTEM_ERRORS: Record<string, [code: ErrorCode, what: string, hint: string]> = {
  ENOENT: ["not-found", "No such file or folder", "Check the path."],
  ENOTDIR: ["not-found", "A file stands where a folder is needed", "Check the path."],
  EEXIST: ["would-overwrite", "A file is already there", "Choose another path."],
  EISDIR: ["unreadable", "A folder stands where a file is needed", "Check the path."],
  EACCES: ["unreadable", "Permission denied", "Check the permissions, or choose another path."],
  EPERM: ["unreadable", "Permission denied", "Check the permissions, or choose another path."],
  EROFS: ["unwritable", "The file system is read-only", "Choose another path."],
  ENOSPC: ["unwritable", "The disk is full", "Free some space and run the same command again."],
  SQLITE_FULL: ["unwritable", "The disk is full", "Free some space and run the same command again."],
  SQLITE_READONLY: ["unwritable", "The corpus is read-only", "Check the folder's permissions."],
};

/** Gives anything thrown a code. Operating-system failures get a remedy; the unforeseen is `internal`. */
export function toPageloomError(thrown: unknown): PageloomError {
  if (thrown instanceof PageloomError) return thrown;
  const { code, path, name, message } = Object(thrown) as NodeJS.ErrnoException;
  if (name === "AbortError") return new PageloomError("aborted", "The work was cancelled.", { cause: thrown });
  const known = SYSTEM_ERRORS[code ?? ""];
  if (!known) return new PageloomError("internal", message ?? String(thrown), { cause: thrown });
  return new PageloomError(known[0], path ? `${known[1]}: ${path}` : `${known[1]}.`, { hint: known[2], cause: thrown });
}

/** A failure as plain data, to be stored with a page or sent between workers. */
export function toProblem(thrown: unknown): Problem & { code: ErrorCode } {
  const { code, message, hint } = toPageloomError(thrown);
  return hint === undefined ? { code, message } : { code, message, hint };
}

/** Whether a failure on one input means that no other could succeed either. */
export function endsTheRun(thrown: unknown): boolean {
  return ["aborted", "unwritable"].includes(toPageloomError(thrown).code);
}

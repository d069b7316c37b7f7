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
  | "queue-failed"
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

type Explanation = [code: ErrorCode, what: string, hint: string];

const DISK_FULL: Explanation = ["unwritable", "The disk is full", "Free some space and run the same command again."];
const RESTORE_DATABASE = "Restore corpus.db from a backup, or build a new corpus from the same documents.";
const DATABASE_DAMAGED: Explanation = ["corrupt-file", "The corpus's database is damaged", RESTORE_DATABASE];

const SYSTEM_ERRORS: Record<string, Explanation> = {
  ENOENT: ["not-found", "No such file or folder", "Check the path."],
  ENOTDIR: ["not-found", "A file stands where a folder is needed", "Check the path."],
  ELOOP: ["not-found", "Symbolic links lead in a circle", "Check the path."],
  ENAMETOOLONG: ["limit-exceeded", "The name is too long for the file system", "Use a shorter one."],
  EEXIST: ["would-overwrite", "A file is already there", "Choose another path."],
  EISDIR: ["unreadable", "A folder stands where a file is needed", "Check the path."],
  EACCES: ["unreadable", "Permission denied", "Check the permissions, or choose another path."],
  EPERM: ["unreadable", "Permission denied", "Check the permissions, or choose another path."],
  EIO: ["unreadable", "The disk reported an error", "Check the disk or the network share."],
  EROFS: ["unwritable", "The file system is read-only", "Choose another path."],
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EFBIG: ["unwritable", "A file has grown larger than the file system allows", "Choose another disk."],
};

/** By SQLite's primary result code, which is the low byte of an extended one. */
const SQLITE_ERRORS: Record<number, Explanation> = {
  5: ["corpus-busy", "Another program has the corpus's database locked", "Wait for it, or close it."],
  8: ["unwritable", "The corpus is read-only", "Check its permissions, or work on a copy of it."],
  10: [
    "unwritable",
    "The corpus's database could not be written or read",
    "Check that the disk has free space, and run the same command again.",
  ],
  11: DATABASE_DAMAGED,
  13: DISK_FULL,
  14: [
    "unreadable",
    "The corpus's database cannot be opened",
    "Check its permissions, and that the disk has free space.",
  ],
  26: DATABASE_DAMAGED,
};

/** Gives anything thrown a code. Operating-system failures get a remedy; the unforeseen is `internal`. */
export function toPageloomError(thrown: unknown): PageloomError {
  if (thrown instanceof PageloomError) return thrown;
  const { code, errcode = 0, path, name, message } = Object(thrown) as NodeJS.ErrnoException & { errcode?: number };
  if (name === "AbortError") return new PageloomError("aborted", "The work was cancelled.", { cause: thrown });
  const known = code === "ERR_SQLITE_ERROR" ? SQLITE_ERRORS[errcode & 0xff] : SYSTEM_ERRORS[String(code)];
  if (!known) return new PageloomError("internal", message ?? String(thrown), { cause: thrown });
  return new PageloomError(known[0], path ? `${known[1]}: ${path}` : `${known[1]}.`, { hint: known[2], cause: thrown });
}

export function damagedDatabase(corpus: string, fault: string): PageloomError {
  return new PageloomError("corrupt-file", `The database of ${corpus} is damaged: ${fault}.`, {
    hint: RESTORE_DATABASE,
  });
}

/** A failure as plain data, to be stored with a page or sent between workers. */
export function toProblem(thrown: unknown): Problem & { code: ErrorCode } {
  const { code, message, hint } = toPageloomError(thrown);
  return hint === undefined ? { code, message } : { code, message, hint };
}

/** Whether a failure on one input means that no other could succeed either. */
export function endsTheRun(thrown: unknown): boolean {
  return ["aborted", "queue-failed", "unwritable"].includes(toPageloomError(thrown).code);
}

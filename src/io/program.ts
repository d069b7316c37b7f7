import { spawn } from "node:child_process";
import { once } from "node:events";
import { PageloomError } from "../document/errors.ts";

const MOST_OUTPUT_BYTES = 64 * 2 ** 20;
const GRACE_MS = 2000;
const QUOTED_CHARACTERS = 400;

export interface ProgramOptions {
  /** What messages call it. They never quote the command, since they may be stored and it may hold a secret. */
  title: string;
  /** In seconds. */
  timeout: number;
  signal?: AbortSignal;
}

/** Runs a program, without a shell, and gives what it prints. */
export async function runProgram(
  [program, ...args]: readonly string[],
  { title, timeout, signal }: ProgramOptions,
): Promise<string> {
  signal?.throwIfAborted();
  // In our own process group, so that Ctrl-C reaches it and whatever it has started.
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  const output: Buffer[] = [];
  let [size, complaint] = [0, ""];
  let failure: unknown;
  function end(reason: unknown): void {
    failure ??= reason;
    // Launchers pass the first signal on to what they have started, and cannot pass on the second.
    child.kill("SIGTERM");
    setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
    // Its own children may still hold the pipes.
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  }
  child.stdout.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size <= MOST_OUTPUT_BYTES) output.push(chunk);
    else end(new PageloomError("limit-exceeded", `${title} printed more than ${MOST_OUTPUT_BYTES / 2 ** 20} MiB.`));
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(-QUOTED_CHARACTERS);
  });
  const overdue = new PageloomError("deadline", `${title} took more than ${timeout} s and was stopped.`, {
    hint: "Raise its timeout in the settings.",
  });
  const [timer, cancel] = [setTimeout(end, timeout * 1000, overdue), (): void => end(signal?.reason)];
  signal?.addEventListener("abort", cancel);
  const [status, killedBy] = await once(child, "close")
    .catch(({ code }: NodeJS.ErrnoException) => {
      throw new PageloomError("missing-dependency", `${title} could not be started (${code}).`, {
        hint: "Check that the first word of its command is a program on the PATH, or a path to one.",
      });
    })
    .finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    });
  if (failure) throw failure;
  if (status === 0) return new TextDecoder().decode(Buffer.concat(output));
  throw new PageloomError(
    "worker-crashed",
    `${title} ended with ${killedBy ?? `status ${status}`}. ${complaint.trim()}`.trim(),
    {
      hint: "Run its command on one page yourself to see why.",
    },
  );
}

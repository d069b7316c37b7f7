import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

interface Options {
  cwd?: string;
  env?: Record<string, string | undefined>;
  stdin?: Uint8Array;
}

/** Starts the built command, as a user would. */
export function startCli(args: string[], { cwd, env }: Options = {}): ChildProcess {
  return spawn(process.execPath, [MAIN, ...args], { cwd, env: { ...process.env, ...env } });
}

export async function runCli(args: string[], options: Options = {}) {
  const child = startCli(args, options);
  child.stdin?.end(options.stdin);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout as NodeJS.ReadableStream),
    text(child.stderr as NodeJS.ReadableStream),
    once(child, "close"),
  ]);
  return { status: status as number, stdout, stderr };
}

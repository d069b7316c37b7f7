import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { flagName } from "../../src/cli/flags.ts";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

Object.assign(process.env, { OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" });

export interface Timed<Result> {
  result: Result;
  /** In minutes, with Python's share. */
  cpu: number;
  wall: number;
}

/** Runs the built command with one worker and one torch thread, under GNU time, and gives what `--json` prints. */
export async function pageloom<Result>(
  command: string,
  options: Record<string, string | number>,
  ...positionals: string[]
): Promise<Timed<Result>> {
  const times = join(await mkdtemp(join(tmpdir(), "pageloom-bench-")), "times");
  const flags = Object.entries({ ...options, jobs: 1 }).flatMap(([key, value]) => [flagName(key), String(value)]);
  const line = [process.execPath, MAIN, command, ...positionals, ...flags, "--json"];
  const child = spawn("time", ["-o", times, "-f", "%e %U %S", ...line], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [printed, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (status !== 0) throw new Error(`pageloom ${command} ended with status ${status}.`);
  const [wall, user, system] = (await readFile(times, "utf8")).split(" ").map((seconds) => Number(seconds) / 60);
  return { result: JSON.parse(printed), cpu: user + system, wall };
}

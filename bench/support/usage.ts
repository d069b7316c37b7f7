import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

export interface Usage {
  seconds: number;
  /** Over all of the process's threads, without its child processes. */
  cpuSeconds: number;
  megabytes: number;
}

/** Makes a program print its own CPU time and peak memory as it ends, which works on every platform. */
const REPORT_USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread)
    process.on("exit", () => process.stderr.write("\\n" + JSON.stringify(process.resourceUsage())));`;

export const secondsSince = (start: number): number => Math.round((performance.now() - start) / 10) / 100;

/** Runs Node with these arguments to its end. A failure throws, since its time would mean nothing. */
export async function timeNode(args: readonly string[], cwd?: string): Promise<Usage> {
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, ...args], {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  const seconds = secondsSince(start);
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.slice(stderr.lastIndexOf("\n")));
  const cpuSeconds = Math.round((usage.userCPUTime + usage.systemCPUTime) / 1e4) / 100;
  return { seconds, cpuSeconds, megabytes: Math.round(usage.maxRSS / 1024) };
}

import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { openCorpus } from "../../src/api/corpus/open.ts";
import { sha256 } from "../../src/io/files.ts";
import { runCli, startCli } from "./cli.ts";
import type { RedisServer } from "./services.ts";

/** The hash of every file of a corpus's exports, by its name. */
export function exportsOf(corpus: string): Record<string, string> {
  const folder = join(corpus, "export");
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.sort().map((file) => [relative(folder, file), sha256(readFileSync(file))]));
}

/** Starts `pageloom worker`, and waits until it takes jobs. */
export async function startWorker(
  args: string[],
  env: Record<string, string>,
): Promise<ChildProcess & { log: string }> {
  const worker = Object.assign(startCli(["worker", ...args], { env }), { log: "" });
  process.once("exit", () => worker.kill("SIGKILL"));
  worker.stderr?.on("data", (chunk) => (worker.log += chunk));
  while (!worker.log.includes("takes from")) {
    if (worker.exitCode !== null) throw new Error(`The worker did not start:\n${worker.log}`);
    await setTimeout(50);
  }
  return worker;
}

async function checkedIn(path: string): Promise<number> {
  if (!existsSync(join(path, "blobs"))) return 0;
  const corpus = await openCorpus(path);
  const { states, standings } = corpus.status();
  corpus.close();
  return (states.usable ?? 0) - (standings.pending ?? 0);
}

export interface Course {
  /** The arguments of `build`, without `-o`. */
  build: string[];
  corpus: string;
  pages: number;
  redis: RedisServer;
  /** For the coordinator and the workers alike. */
  blobs: string;
  env: Record<string, string>;
}

/**
 * Builds a corpus on three workers. While it is cross-checked, a worker is killed, Redis restarts empty, and the
 * coordinator is killed and run again. Gives the pages that were checked at each knock, and all that was printed.
 */
export async function knockedBuild({ build, corpus, pages, redis, blobs, env }: Course) {
  const queue = ["--queue", redis.url, "--blobs", blobs];
  const command = ["build", ...build, "-o", corpus, ...queue];
  const workers = await Promise.all([1, 2, 3].map(() => startWorker([...queue, "--jobs", "1"], env)));
  const first = startCli(command, { env });
  const [exit, printed] = [once(first, "exit"), text(first.stderr as NodeJS.ReadableStream)];
  const knocks: Record<string, number> = {};
  async function knock(name: string, share: number, blow: () => unknown): Promise<void> {
    // The run must be seen to go on after each knock, if there is anything left to check.
    const due = Math.min(pages, Math.max(share * pages, (await checkedIn(corpus)) + 1));
    for (knocks[name] = 0; knocks[name] < due; knocks[name] = await checkedIn(corpus)) {
      if (first.exitCode !== null) throw new Error(`The build ended before ${name}:\n${await printed}`);
      await setTimeout(Math.max(50, pages / 4));
    }
    await blow();
  }
  try {
    await knock("a worker was killed", 0.1, () => workers[0].kill("SIGKILL"));
    await knock("Redis was restarted", 0.4, () => redis.restart());
    await knock("the coordinator was killed", 0.7, () => first.kill("SIGKILL"));
    const [, signal] = await exit;
    const second = await runCli(command, { env });
    if (signal !== "SIGKILL" || second.status !== 0) throw new Error(`${signal}, then: ${second.stderr}`);
    return {
      knocks,
      printed: [await printed, second.stdout, second.stderr, ...workers.map(({ log }) => log)].join("\n"),
    };
  } finally {
    first.kill("SIGKILL");
    await Promise.all(workers.slice(1).map((worker) => worker.kill() && once(worker, "exit")));
    workers[0].kill("SIGKILL");
  }
}

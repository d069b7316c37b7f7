import { availableParallelism } from "node:os";
import { Pool } from "../run/pool.ts";
import { startSpareThread } from "../run/workers.ts";
import type { steps } from "./steps.ts";

/** The built file, which a worker can load whether this module runs from `src/` or from `dist/`. */
export const ENTRY = new URL("../../dist/api/worker.js", import.meta.url);

/**
 * The workers that Pageloom's functions run on. They start when first needed and never keep the program alive.
 * Make your own to limit the cores used or to end them at a time of your choosing.
 *
 * @example
 * const workers = new Workers(4);
 * const document = await parse("report.pdf", { workers });
 * workers.close();
 */
export class Workers {
  /** For steps in JavaScript and WebAssembly. */
  readonly threads: Pool<typeof steps>;
  /** For steps that run a model. */
  readonly processes: Pool<typeof steps>;

  constructor(jobs: number = availableParallelism()) {
    this.threads = new Pool(ENTRY, "thread", jobs);
    this.processes = new Pool(ENTRY, "process", jobs);
  }

  close(): void {
    this.threads.close();
    this.processes.close();
  }
}

/** Starts the first thread now, so that it is ready for a PDF by the time that a command has loaded. */
export function startAheadForPdfs(): void {
  startSpareThread(ENTRY, "prepareForPdfs" satisfies keyof typeof steps);
}

const shared = new Map<number | undefined, Workers>();

/** The caller's own workers, or else those that all calls with the same `jobs` share. */
export function workersFor({ workers, jobs }: { workers?: Workers; jobs?: number }): Workers {
  if (workers) return workers;
  return shared.getOrInsertComputed(jobs, () => new Workers(jobs));
}

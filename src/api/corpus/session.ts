import { setMaxListeners } from "node:events";
import { z } from "zod";
import { Store } from "../../corpus/store.ts";
import { toPageloomError } from "../../document/errors.ts";
import type { Executor, JobOptions } from "../../run/pool.ts";
import type { Listeners } from "../../run/progress.ts";
import { deadlineOption, jobsOption } from "../options.ts";
import type { Fleet } from "../queue/fleet.ts";
import { queueOptions } from "../queue/options.ts";
import type { steps } from "../steps.ts";
import { type Workers, workersFor } from "../workers.ts";

/** The options of work on pages that stays on this machine. */
export const localOptions = z.object({ jobs: jobsOption, deadline: deadlineOption });

/** The options of every stage that works on pages. */
export const runningOptions = z.object({ ...localOptions.shape, ...queueOptions.shape });

/** What a stage works with: the open corpus, where its steps run, and whom it tells. */
export interface Session extends Listeners {
  store: Store;
  /** For steps in JavaScript and WebAssembly. */
  light: Executor<typeof steps>;
  /** For steps that run a model. */
  heavy: Executor<typeof steps>;
  /** The deadline and signal of every step. */
  job: JobOptions;
  /** How many pages to have under way, so that no worker waits. */
  width: number;
}

export interface Access {
  create?: boolean;
  /** Whether the work must be the only pipeline on the corpus. Reading needs no lease. */
  lease: boolean;
}

type SessionOptions = z.output<typeof localOptions> & z.input<typeof queueOptions> & Listeners & { workers?: Workers };

async function fleetFor(options: SessionOptions): Promise<Fleet | undefined> {
  const { queue, ...settings } = queueOptions.parse(options);
  if (queue === undefined) return undefined;
  return (await import("../queue/fleet.ts")).Fleet.open({ ...settings, queue, onNotice: options.onNotice });
}

/** Opens a corpus for some work, and closes it whatever happens. */
export async function inSession<T>(
  path: string,
  access: Access,
  options: SessionOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, options.signal ?? ended.signal]);
  setMaxListeners(0, signal);
  let store: Store | undefined;
  let fleet: Fleet | undefined;
  try {
    fleet = await fleetFor(options);
    store = await Store.open(path, access);
    if (access.lease) store.lease();
    const { threads, processes } = workersFor(options);
    const light = fleet?.executorFor(store, threads) ?? threads;
    const heavy = fleet?.executorFor(store, processes) ?? processes;
    const { onProgress, onNotice, deadline } = options;
    return await work({
      store,
      light,
      heavy,
      job: { deadline, signal },
      width: light.size + 1,
      onProgress,
      onNotice,
      signal,
    });
  } catch (error) {
    throw toPageloomError(error);
  } finally {
    ended.abort();
    await fleet?.close();
    store?.close();
  }
}

import { setMaxListeners } from "node:events";
import { z } from "zod";
import { Store } from "../../corpus/store.ts";
import { toPageloomError } from "../../document/errors.ts";
import type { Executor, JobOptions } from "../../run/pool.ts";
import type { Listeners } from "../../run/progress.ts";
import { deadlineOption, jobsOption } from "../options.ts";
import type { steps } from "../steps.ts";
import { type Workers, workersFor } from "../workers.ts";

/** The options of every stage that works on pages. */
export const runningOptions = z.object({ jobs: jobsOption, deadline: deadlineOption });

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

type SessionOptions = z.output<typeof runningOptions> & Listeners & { workers?: Workers };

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
  try {
    store = await Store.open(path, access);
    if (access.lease) store.lease();
    const { threads: light, processes: heavy } = workersFor(options);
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
    store?.close();
  }
}

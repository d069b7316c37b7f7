import { PageloomError } from "../document/errors.ts";
import type { FromWorker, Steps } from "./messages.ts";
import { type Isolation, startWorker, type WorkerHandle } from "./workers.ts";

export type InputOf<S extends Steps, Name extends keyof S> = Parameters<Awaited<ReturnType<S[Name]>>>[0];
export type OutputOf<S extends Steps, Name extends keyof S> = Awaited<ReturnType<Awaited<ReturnType<S[Name]>>>>;

export interface JobOptions {
  /** Seconds from the job's start in a worker until that worker is ended. */
  deadline?: number;
  signal?: AbortSignal;
  /** Bytes that the step may ask for through its context. */
  attachment?: Uint8Array;
}

/** Runs named steps somewhere else. */
export interface Executor<S extends Steps> {
  /** How many steps run at once. */
  readonly size: number;
  run<Name extends keyof S & string>(
    step: Name,
    input: InputOf<S, Name>,
    options?: JobOptions,
  ): Promise<OutputOf<S, Name>>;
}

interface Job extends JobOptions {
  step: string;
  input: unknown;
  resolve(output: unknown): void;
  reject(error: PageloomError): void;
}

interface Slot {
  worker: WorkerHandle;
  job?: Job;
  timer?: NodeJS.Timeout;
}

export const cancelled = (): PageloomError => new PageloomError("aborted", "The work was cancelled.");

/**
 * Up to `size` workers, started when needed, each running one job at a time. A job that passes its deadline, is
 * cancelled or crashes takes only its own worker with it. An idle pool does not keep the program alive.
 */
export class Pool<S extends Steps> implements Executor<S> {
  readonly size: number;
  readonly #entry: URL;
  readonly #isolation: Isolation;
  readonly #slots = new Set<Slot>();
  readonly #waiting = new Set<Job>();

  /** `entry` is a module that calls `serveSteps`. */
  constructor(entry: URL, isolation: Isolation, size: number) {
    this.#entry = entry;
    this.#isolation = isolation;
    this.size = size;
  }

  run<Name extends keyof S & string>(
    step: Name,
    input: InputOf<S, Name>,
    options: JobOptions = {},
  ): Promise<OutputOf<S, Name>> {
    const { signal } = options;
    if (signal?.aborted) return Promise.reject(cancelled());
    let job: Job;
    const cancel = (): void => this.#cancel(job);
    const result = new Promise<unknown>((resolve, reject) => {
      job = { ...options, step, input, resolve, reject };
      this.#waiting.add(job);
    });
    signal?.addEventListener("abort", cancel);
    this.#dispatch();
    return result.finally(() => signal?.removeEventListener("abort", cancel)) as Promise<OutputOf<S, Name>>;
  }

  /** Ends every worker and rejects unfinished jobs. A later job starts fresh workers. */
  close(): void {
    for (const job of this.#waiting) this.#cancel(job);
    for (const slot of this.#slots) this.#discard(slot, cancelled());
  }

  #dispatch(): void {
    for (const job of this.#waiting) {
      const slot = this.#freeSlot();
      if (!slot) return;
      this.#waiting.delete(job);
      slot.job = job;
      slot.worker.setBusy(true);
      if (job.deadline) slot.timer = setTimeout(() => this.#discard(slot, overdue(job)), job.deadline * 1000);
      slot.worker.send({ type: "job", step: job.step, input: job.input });
    }
  }

  #freeSlot(): Slot | undefined {
    for (const slot of this.#slots) if (!slot.job) return slot;
    if (this.#slots.size >= this.size) return undefined;
    const slot: Slot = {
      worker: startWorker(this.#isolation, this.#entry, {
        onMessage: (message) => this.#receive(slot, message),
        onExit: (reason) => this.#discard(slot, crashed(reason)),
      }),
    };
    this.#slots.add(slot);
    return slot;
  }

  #receive(slot: Slot, message: FromWorker): void {
    if (message.type === "attachment") {
      slot.worker.send({ type: "attachment", bytes: slot.job?.attachment ?? new Uint8Array() });
    } else if (message.type === "done") this.#release(slot)?.resolve(message.output);
    else {
      const { problem, stack } = message;
      const error = new PageloomError(problem.code, problem.message, { hint: problem.hint, cause: stack });
      // After an unforeseen failure, such as a WebAssembly trap, the worker's state cannot be trusted.
      if (problem.code === "internal") this.#discard(slot, error);
      else this.#release(slot)?.reject(error);
    }
  }

  #release(slot: Slot): Job | undefined {
    const { job } = slot;
    clearTimeout(slot.timer);
    slot.job = undefined;
    slot.worker.setBusy(false);
    this.#dispatch();
    return job;
  }

  #discard(slot: Slot, error: PageloomError): void {
    if (!this.#slots.delete(slot)) return;
    slot.worker.kill();
    this.#release(slot)?.reject(error);
  }

  #cancel(job: Job): void {
    if (this.#waiting.delete(job)) job.reject(cancelled());
    for (const slot of this.#slots) if (slot.job === job) this.#discard(slot, cancelled());
  }
}

function overdue({ deadline }: Job): PageloomError {
  return new PageloomError("deadline", `The work took more than ${deadline} s and was stopped.`, {
    hint: "Allow more time with --deadline.",
  });
}

function crashed(reason: string): PageloomError {
  return new PageloomError("worker-crashed", `A worker stopped unexpectedly (${reason}).`, {
    hint: "If memory ran out, lower --jobs.",
  });
}

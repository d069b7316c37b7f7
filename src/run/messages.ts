import type { ErrorCode } from "../document/errors.ts";
import type { Problem } from "../document/model.ts";

export interface StepContext {
  /** The bytes that the caller attached to this job. They cross to the worker only when asked for. */
  attachment(): Promise<Uint8Array>;
}

/** A unit of work that runs in a worker. Its input and output must survive structured cloning. */
export type Step<Input = never, Output = unknown> = (input: Input, context: StepContext) => Output | Promise<Output>;

/** Steps by name, each behind a loader, so that a worker imports only what it is asked to run. */
export type Steps = Record<string, () => Promise<Step>>;

export type ToWorker = { type: "job"; step: string; input: unknown } | { type: "attachment"; bytes: Uint8Array };

export type FromWorker =
  | { type: "done"; output: unknown }
  | { type: "failed"; problem: Problem & { code: ErrorCode }; stack?: string }
  | { type: "attachment" };

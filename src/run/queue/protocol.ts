import { deserialize, serialize } from "node:v8";
import type { ErrorCode } from "../../document/errors.ts";
import type { Problem } from "../../document/model.ts";
import { KEY_PREFIX } from "./link.ts";

/** The jobs that need the same of a machine. A worker takes only the lanes that it is equipped for. */
export interface Lane {
  name: string;
  /** The role of the workers that take it. */
  role: string;
}

export interface StepCall {
  input: unknown;
  deadline?: number;
}

/** A BullMQ job's data. The job is named after its step, and holds several calls of one that is quick. */
export interface JobData {
  coordinator: string;
  /** From `packCalls`. */
  calls: string;
}

export type Failure = Problem & { code: ErrorCode };

export type Outcome =
  | { output: unknown }
  /** The page's fault: it would fail anywhere. */
  | { failed: Failure }
  /** The worker's fault: another may succeed. */
  | { declined: Failure };

export interface Reply {
  job: string;
  worker: string;
  /** One for each call. Absent when the job is found to have been with a worker that fell silent. */
  outcomes?: Outcome[];
  milliseconds: number;
}

/** Results go back on a list for each coordinator, so that Redis keeps nothing of a finished job. */
export function repliesKey(coordinator: string): string {
  return `${KEY_PREFIX}:replies:${coordinator}`;
}

/** By structured cloning, as for local workers, so that a step sees the same input wherever it runs. */
export function packCalls(calls: readonly StepCall[]): string {
  return serialize(calls.map(({ input, deadline }) => ({ input, deadline }))).toString("base64");
}

export function unpackCalls(packed: string): StepCall[] {
  return deserialize(Buffer.from(packed, "base64"));
}

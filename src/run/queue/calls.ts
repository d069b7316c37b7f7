import type { PageloomError } from "../../document/errors.ts";
import type { Lane, StepCall } from "./protocol.ts";

/** A step that someone waits for. */
export interface Call extends StepCall {
  lane: Lane;
  step: string;
  signal?: AbortSignal;
  /** How often a worker has died with it. */
  strikes: number;
  /** The beat at which a worker first declined it. */
  declinedAt?: number;
  resolve(output: unknown): void;
  reject(error: PageloomError): void;
}

/** Quick calls travel together in a job of about this many milliseconds, beside which its passage costs little. */
const JOB_MS = 100;
const MOST_IN_JOB = 32;

/** With this many strikes, a call waits until no other such call is out, so that it cannot take another's blame. */
const SUSPECT = 2;

const kindOf = ({ lane, step }: Call): string => `${lane.name} ${step}`;

/** The calls that have no result yet. It lets only so many be in the queue at once, and groups them into jobs. */
export class Calls {
  readonly #limit: number;
  readonly #waiting = new Set<Call>();
  readonly #out = new Set<Call>();
  /** The milliseconds that a call of each kind has lately taken. */
  readonly #paces = new Map<string, number>();
  #suspect: Call | undefined;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get all(): Call[] {
    return [...this.#out, ...this.#waiting];
  }

  add(call: Call): void {
    this.#waiting.add(call);
  }

  /** Whether it was still wanted. */
  remove(call: Call): boolean {
    if (this.#suspect === call) this.#suspect = undefined;
    return this.#out.delete(call) || this.#waiting.delete(call);
  }

  /** The calls to send now, as jobs. They count as out until they are removed. */
  nextJobs(): Call[][] {
    const leaving: Call[] = [];
    for (const call of this.#waiting) {
      if (this.#out.size >= this.#limit) break;
      if (call.strikes >= SUSPECT) {
        if (this.#suspect) continue;
        this.#suspect = call;
      }
      this.#waiting.delete(call);
      this.#out.add(call);
      leaving.push(call);
    }
    const jobs: Call[][] = [];
    for (const [kind, calls] of Map.groupBy(leaving, (call) => (call.strikes > 0 ? "alone" : kindOf(call)))) {
      const size = Math.min(MOST_IN_JOB, Math.ceil(JOB_MS / (this.#paces.get(kind) ?? JOB_MS)));
      while (calls.length > 0) jobs.push(calls.splice(0, size));
    }
    return jobs;
  }

  notePace(job: readonly Call[], milliseconds: number): void {
    const [kind, pace] = [kindOf(job[0]), milliseconds / job.length];
    this.#paces.set(kind, 0.8 * (this.#paces.get(kind) ?? pace) + 0.2 * pace);
  }
}

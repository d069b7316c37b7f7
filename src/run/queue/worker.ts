import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { hostname } from "node:os";
import { setTimeout } from "node:timers/promises";
import { serialize } from "node:v8";
import type { Job } from "bullmq";
import { type ErrorCode, toProblem } from "../../document/errors.ts";
import { withoutRepeats } from "../progress.ts";
import { KEY_PREFIX, type Link } from "./link.ts";
import { type JobData, type Outcome, type Reply, repliesKey, type StepCall, unpackCalls } from "./protocol.ts";
import { leave, type Member, report } from "./roster.ts";

export type StepRunner = (step: string, call: StepCall) => Promise<unknown>;

export interface WorkerSettings {
  /** What runs the steps of each lane, by the lane's name. */
  lanes: Map<string, StepRunner>;
  /** How many jobs of each lane to hold at once. */
  jobs: number;
  /** Milliseconds between signs of life. A job goes to another worker after five are missed. */
  beat?: number;
  /** Stops it, once the jobs in hand are finished. */
  signal: AbortSignal;
  onNotice?(message: string): void;
}

/** Failures that say something about this machine and nothing about the page. */
const OWN_FAULTS: readonly ErrorCode[] = [
  "missing-model",
  "missing-dependency",
  "not-found",
  "unreadable",
  "unwritable",
  "forbidden",
  "queue-failed",
  "aborted",
];

/** Replies that nobody collects, because their coordinator was killed, are dropped after this many seconds. */
const REPLY_LIFE = 600;

class QueueWorker {
  readonly member: Member;
  /** Steps that were run. */
  steps = 0;
  readonly #link: Link;
  readonly #settings: WorkerSettings & { beat: number };

  constructor(link: Link, settings: WorkerSettings & { beat: number }) {
    this.#link = link;
    this.#settings = settings;
    const name = `${hostname()}:${process.pid}:${randomUUID().slice(0, 4)}`;
    this.member = { name, edition: link.edition, jobs: settings.jobs, lanes: [...settings.lanes.keys()] };
  }

  async take(job: Job<JobData>, run: StepRunner): Promise<void> {
    const started = performance.now();
    // The job may be what killed its last worker, so its coordinator decides whether it runs again.
    const outcomes = job.attemptsStarted > 1 ? undefined : await this.#outcomesOf(job, run);
    const milliseconds = performance.now() - started;
    const reply: Reply = { job: job.id as string, worker: this.member.name, outcomes, milliseconds };
    const [{ redis }, key] = [this.#link, repliesKey(job.data.coordinator)];
    await Promise.all([redis.rpush(key, serialize(reply)), redis.expire(key, REPLY_LIFE)]);
    // Declining is quick, so without a pause this worker would draw the jobs away from those that can do them.
    if (outcomes?.some((outcome) => "declined" in outcome)) await setTimeout(this.#settings.beat);
  }

  async #outcomesOf({ name, data }: Job<JobData>, run: StepRunner): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const call of unpackCalls(data.calls)) {
      try {
        outcomes.push({ output: await run(name, call) });
        this.steps++;
      } catch (error) {
        const problem = toProblem(error);
        const isOwn = OWN_FAULTS.includes(problem.code);
        if (isOwn) this.#settings.onNotice?.(`Declined a job: ${problem.message} ${problem.hint ?? ""}`.trim());
        outcomes.push(isOwn ? { declined: problem } : { failed: problem });
      }
    }
    return outcomes;
  }
}

/** Takes jobs from a queue until it is stopped, and gives the number of steps that it ran. It outlasts any outage. */
export async function workOnQueue(link: Link, { beat = 2000, ...settings }: WorkerSettings): Promise<number> {
  const { lanes, jobs, signal } = settings;
  const onNotice = withoutRepeats(settings.onNotice);
  const worker = new QueueWorker(link, { ...settings, beat, onNotice });
  const takers = Array.from(lanes, ([lane, run]) =>
    new link.bull.Worker<JobData>(link.queueName(lane), (job) => worker.take(job, run), {
      connection: link.redis,
      prefix: KEY_PREFIX,
      concurrency: jobs,
      lockDuration: 5 * beat,
      lockRenewTime: 2 * beat,
      stalledInterval: beat,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      runRetryDelay: beat,
      // Whatever goes wrong with a job, its coordinator finds it missing and sends it again.
    }).on("error", () => {}),
  );
  function signOfLife(): void {
    if (link.isUp) report(link, worker.member).catch(({ message }) => onNotice(`Redis refuses: ${message}`));
    else onNotice(`Lost the queue at ${link.address}. Work goes on when it is back.`);
  }
  signOfLife();
  const timer = setInterval(signOfLife, beat);
  if (!signal.aborted) await once(signal, "abort");
  clearInterval(timer);
  const orderly = Promise.all([leave(link, worker.member), ...takers.map((taker) => taker.close(!link.isUp))]);
  await link.unlessDown(orderly);
  link.redis.disconnect();
  return worker.steps;
}

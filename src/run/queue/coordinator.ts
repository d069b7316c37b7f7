import { randomUUID } from "node:crypto";
import { deserialize } from "node:v8";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { PageloomError } from "../../document/errors.ts";
import type { Steps } from "../messages.ts";
import { cancelled, type Executor, type JobOptions } from "../pool.ts";
import { withoutRepeats } from "../progress.ts";
import { type Call, Calls } from "./calls.ts";
import { KEY_PREFIX, type Link } from "./link.ts";
import { type Failure, type JobData, type Lane, type Outcome, packCalls, type Reply, repliesKey } from "./protocol.ts";
import { type Member, membersOf } from "./roster.ts";
import { capacityOf, type Holdup, outage, wantOfWorkers } from "./watch.ts";

export interface CoordinatorSettings {
  /** The most steps that are in the queue at once. */
  inFlight: number;
  /** Seconds for which Redis may be away, or a step have no worker that can do it, before the run ends. */
  patience: number;
  /** Milliseconds between looks at the queue. */
  beat?: number;
  onNotice?(message: string): void;
}

interface SentJob {
  calls: Call[];
  /** Looks in a row that did not find it in Redis. */
  misses: number;
  sendings: number;
}

/** A step with which this many workers have died is set aside. */
const MOST_STRIKES = 3;

/** A job that vanishes this often has an answer that Redis will not take. */
const MOST_SENDINGS = 10;

const SILENT: Failure = { code: "worker-crashed", message: "Its worker died or fell silent." };

/**
 * Runs steps on the workers of a BullMQ queue. Redis holds nothing that this does not, so whatever it loses is sent
 * again. A step may therefore run twice, and its first result counts.
 */
export class Coordinator {
  readonly #link: Link;
  readonly #settings: CoordinatorSettings & { beat: number };
  readonly #id = randomUUID();
  readonly #calls: Calls;
  readonly #sent = new Map<string, SentJob>();
  readonly #queues = new Map<string, Queue<JobData>>();
  readonly #signals = new WeakSet<AbortSignal>();
  readonly #replies: Redis;
  readonly #timer: NodeJS.Timeout;
  /** The beat since which each lane has had no worker. */
  readonly #unservedSince = new Map<string, number>();
  /** Time is counted in beats, so that a spell in which this process was busy is not blamed on others. */
  #beats = 0;
  #lookingSince: number | undefined;
  #jobCount = 0;
  #sending: NodeJS.Timeout | undefined;
  #ended: PageloomError | undefined;

  constructor(link: Link, { beat = 2000, ...settings }: CoordinatorSettings) {
    this.#link = link;
    this.#settings = { ...settings, beat, onNotice: withoutRepeats(settings.onNotice) };
    this.#calls = new Calls(settings.inFlight);
    this.#replies = link.redis.duplicate().on("error", () => {});
    this.#timer = setInterval(() => this.#onBeat(), beat);
    this.#collect().catch((error) => this.#refused(error));
  }

  executorFor<S extends Steps>(lane: Lane): Executor<S> {
    return {
      size: this.#settings.inFlight,
      run: (step, input, options = {}) => this.#run(lane, step, input, options) as Promise<never>,
    };
  }

  /** Rejects what is unfinished, and takes its jobs out of Redis. */
  async close(): Promise<void> {
    this.#end(cancelled());
    clearInterval(this.#timer);
    this.#replies.disconnect();
    const removals = Array.from(this.#sent, ([id, { calls }]) => this.#queueOf(calls[0].lane).remove(id));
    await this.#link.unlessDown(Promise.all([...removals, this.#link.redis.del(repliesKey(this.#id))]));
    this.#link.redis.disconnect();
  }

  #run(lane: Lane, step: string, input: unknown, { deadline, signal }: JobOptions): Promise<unknown> {
    if (this.#ended || signal?.aborted) return Promise.reject(this.#ended ?? cancelled());
    if (signal && !this.#signals.has(signal)) {
      this.#signals.add(signal);
      signal.addEventListener("abort", () => this.#reject(cancelled(), (call) => call.signal === signal));
    }
    return new Promise((resolve, reject) => {
      this.#calls.add({ lane, step, input, deadline, signal, strikes: 0, resolve, reject });
      this.#sendSoon();
    });
  }

  /** A moment's wait lets quick calls gather. */
  #sendSoon(): void {
    this.#sending ??= setTimeout(() => {
      this.#sending = undefined;
      for (const calls of this.#calls.nextJobs())
        this.#send(`${this.#id}-${this.#jobCount++}`, { calls, misses: 0, sendings: 0 });
    }, 1);
  }

  #send(id: string, job: SentJob): void {
    const [{ lane, step }] = job.calls;
    this.#sent.set(id, { ...job, misses: 0, sendings: job.sendings + 1 });
    const data = { coordinator: this.#id, calls: packCalls(job.calls) };
    this.#queueOf(lane)
      .add(step, data, { jobId: id, removeOnComplete: true, removeOnFail: true })
      .catch((error) => this.#refused(error));
  }

  #queueOf({ name }: Lane): Queue<JobData> {
    const { bull, redis } = this.#link;
    const options = { connection: redis, prefix: KEY_PREFIX, streams: { events: { maxLen: 100 } } };
    return this.#queues.getOrInsertComputed(name, () =>
      new bull.Queue<JobData>(this.#link.queueName(name), options).on("error", () => {}),
    );
  }

  /** Takes all the replies that wait, so that the further behind this is, the fewer jobs and commits they lead to. */
  async #collect(): Promise<void> {
    const key = repliesKey(this.#id);
    while (!this.#ended) {
      const [first, rest] = await Promise.all([
        this.#replies.blpopBuffer(key, 1),
        this.#replies.lpopBuffer(key, this.#settings.inFlight),
      ]);
      for (const reply of [...(first?.slice(1) ?? []), ...(rest ?? [])]) this.#receive(deserialize(reply));
    }
  }

  #receive({ job, worker, outcomes, milliseconds }: Reply): void {
    const calls = this.#sent.get(job)?.calls;
    if (!calls) return;
    this.#sent.delete(job);
    if (outcomes?.every((outcome) => "output" in outcome)) this.#calls.notePace(calls, milliseconds);
    for (const [at, call] of calls.entries())
      if (this.#calls.remove(call)) this.#settle(call, outcomes?.[at] ?? { failed: SILENT }, worker);
    this.#sendSoon();
  }

  #settle(call: Call, outcome: Outcome, worker: string): void {
    if ("output" in outcome) call.resolve(outcome.output);
    else if ("declined" in outcome) {
      const { message, hint = "" } = outcome.declined;
      call.declinedAt ??= this.#beats;
      this.#calls.add(call);
      this.#heldUp({ message: `The worker ${worker} cannot do its jobs: ${message}`, hint }, call.declinedAt);
    } else {
      const { code, message, hint } = outcome.failed;
      if (code !== "worker-crashed") call.reject(new PageloomError(code, message, { hint }));
      else if (++call.strikes < MOST_STRIKES) this.#calls.add(call);
      else {
        const reason = `Set aside after ${MOST_STRIKES} workers died in its step ${call.step}. ${message}`;
        const remedy = "Give the workers more memory or fewer --jobs and run again, or remove the document.";
        call.reject(new PageloomError(code, reason, { hint: remedy }));
      }
    }
  }

  #onBeat(): void {
    this.#beats++;
    if (this.#lookingSince === undefined) {
      this.#lookingSince = this.#beats;
      this.#look().catch((error) => this.#refused(error));
    } else if (this.#sent.size > 0) this.#heldUp(outage(this.#link), this.#lookingSince);
  }

  async #look(): Promise<void> {
    try {
      const [members] = await Promise.all([
        membersOf(this.#link),
        ...Array.from(this.#sent, ([id, job]) => this.#resendIfLost(id, job)),
      ]);
      this.#checkWorkers(members);
    } finally {
      this.#lookingSince = undefined;
    }
  }

  /** A job is gone a moment before its reply is read, so one miss proves nothing. */
  async #resendIfLost(id: string, job: SentJob): Promise<void> {
    const isThere = await this.#link.redis.exists(this.#queueOf(job.calls[0].lane).toKey(id));
    job.misses = isThere ? 0 : job.misses + 1;
    if (job.misses < 2 || !this.#sent.has(id) || this.#ended) return;
    if (job.sendings < MOST_SENDINGS) this.#send(id, job);
    else this.#refused(new Error(`it has lost one job ${MOST_SENDINGS} times`));
  }

  #checkWorkers(members: readonly Member[]): void {
    const lanes = new Map(this.#calls.all.map(({ lane }) => [lane.name, lane]));
    for (const name of this.#unservedSince.keys()) if (!lanes.has(name)) this.#unservedSince.delete(name);
    for (const [name, lane] of lanes) {
      const holdup = wantOfWorkers(this.#link, lane, members);
      if (!holdup) this.#unservedSince.delete(name);
      else if (this.#unservedSince.has(name)) this.#heldUp(holdup, this.#unservedSince.get(name) as number);
      else this.#unservedSince.set(name, this.#beats);
      const capacity = capacityOf(this.#link, lane, members);
      if (2 * capacity > this.#settings.inFlight)
        this.#settings.onNotice?.(
          `The workers run ${capacity} steps at once: --in-flight ${4 * capacity} keeps them busy.`,
        );
    }
  }

  #heldUp({ message, hint }: Holdup, since: number): void {
    const { patience, beat, onNotice } = this.#settings;
    if (this.#ended) return;
    if ((this.#beats - since) * beat < patience * 1000) onNotice?.(`${message} ${hint}`);
    else this.#fail(`${message} Gave up after ${patience} s.`, hint);
  }

  #refused({ message }: Error): void {
    this.#fail(
      `The queue at ${this.#link.address} failed: ${message}`,
      "Give Redis more memory with maxmemory-policy noeviction, or lower --in-flight.",
    );
  }

  #fail(message: string, hint: string): void {
    const next = "Finished work is kept, and the same command goes on from there.";
    this.#end(new PageloomError("queue-failed", message, { hint: `${hint}\n${next}` }));
  }

  #end(error: PageloomError): void {
    this.#ended ??= error;
    this.#reject(this.#ended, () => true);
  }

  #reject(error: PageloomError, isMeant: (call: Call) => boolean): void {
    for (const call of this.#calls.all.filter(isMeant)) {
      this.#calls.remove(call);
      call.reject(error);
    }
    if (!this.#ended) this.#sendSoon();
  }
}

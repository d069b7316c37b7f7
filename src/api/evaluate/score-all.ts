import { availableParallelism } from "node:os";
import type { Listeners } from "../../run/progress.ts";
import { mapInOrder } from "../../run/streams.ts";
import type { PageOutcome } from "../../score/evaluation.ts";
import { type Workers, workersFor } from "../workers.ts";
import { type ScoreJob, scorePrediction } from "./score-step.ts";

/** The pace of the first moments is that of loading and compiling, so it is not judged before this. */
const WARM_UP_MS = 700;

/** A worker takes about a second to reach full speed, which less work than this does not repay. */
const WORTH_SHARING_MS = 2500;

/** Jobs queued for each worker, so that none waits behind a slow page of another's. */
const QUEUE_DEPTH = 16;

/** Scores in this thread, and hands the rest to workers once it is clear that there is enough to repay them. */
export async function scoreAll(
  jobs: readonly ScoreJob[],
  options: Listeners & { jobs?: number; workers?: Workers },
): Promise<PageOutcome[]> {
  const { signal, onProgress } = options;
  const cores = options.workers?.threads.size ?? options.jobs ?? availableParallelism();
  const outcomes: PageOutcome[] = [];
  const record = (outcome: PageOutcome): void => {
    outcomes.push(outcome);
    onProgress?.({ task: "Scoring", done: outcomes.length, total: jobs.length, unit: "pages" });
  };
  const start = performance.now();
  for (const job of jobs) {
    signal?.throwIfAborted();
    record(await scorePrediction(job));
    const elapsed = performance.now() - start;
    if (
      cores > 1 &&
      elapsed > WARM_UP_MS &&
      (elapsed / outcomes.length) * (jobs.length - outcomes.length) > WORTH_SHARING_MS
    )
      break;
  }
  const share = (job: ScoreJob): Promise<PageOutcome> =>
    workersFor(options).threads.run("scorePrediction", job, { signal });
  for await (const outcome of mapInOrder(jobs.slice(outcomes.length), QUEUE_DEPTH * cores, share)) record(outcome);
  return outcomes;
}

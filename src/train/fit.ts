import { existsSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { mean } from "../document/numbers.ts";
import { trainerPython } from "../io/python/environment.ts";
import { closeRunner } from "../io/python/runner.ts";
import { Script } from "../io/python/script.ts";
import type { Listeners } from "../run/progress.ts";

/** What `fit.py` is sent. */
export interface FitJob {
  weights: string;
  /** Chat JSONL, with its pictures beside it. */
  data: string;
  /** Where checkpoints go. */
  folder: string;
  steps: number;
  /** Records in a step. Under GRPO each has all its rollouts. */
  batch: number;
  rate: number;
  visionRate: number;
  /** 0 trains the weights themselves. */
  loraRank: number;
  seed: number;
  /** The steps whose checkpoints are candidates. The last step is one. */
  saveAt: number[];
  grpo?: { rollouts: number; maxTokens: number; clip: readonly number[]; dialect?: string };
}

interface Report {
  step?: number;
  loss?: number;
  reward?: number | null;
  saved?: number;
  finished?: boolean;
}

/** The most seconds of work that a kill can cost, beyond the step under way. */
const SAVE_EVERY = 600;
const WARMUP_SHARE = 0.05;
/** How many times in a stage the loss is told. */
const TELLINGS = 10;
/** Written into a checkpoint when the trainer has finished writing it. */
const WHOLE = "whole";

export const checkpointIn = (folder: string, step: number): string => join(folder, `checkpoint-${step}`);

/** `count` steps, evenly spread, that end with the last. */
export function spreadOver(steps: number, count: number): number[] {
  return [...new Set(Array.from({ length: count }, (_, n) => Math.ceil((steps * (n + 1)) / count)))];
}

async function wholeCheckpoints(folder: string): Promise<number[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names
    .filter((name) => existsSync(join(folder, name, WHOLE)))
    .map((name) => Number(name.split("-")[1]))
    .sort((a, b) => a - b);
}

/** Only the newest checkpoint is resumed from. Of earlier ones, only the candidates' weights are needed. */
async function supersede({ folder, saveAt }: FitJob, newest: number): Promise<void> {
  const earlier = await wholeCheckpoints(folder);
  await writeFile(join(checkpointIn(folder, newest), WHOLE), "");
  for (const step of earlier)
    await rm(join(checkpointIn(folder, step), saveAt.includes(step) ? "optimizer.pt" : ""), {
      recursive: true,
      force: true,
    });
}

/** Trains to the job's last step, from its newest whole checkpoint. `variables` tell the reward plug-in where to ask. */
export async function fit(
  job: FitJob,
  title: string,
  { onProgress, onNotice, signal }: Listeners,
  variables?: Record<string, string>,
): Promise<void> {
  const { folder, steps, grpo } = job;
  const from = (await wholeCheckpoints(folder)).at(-1) ?? 0;
  if (from >= steps) return;
  if (from > 0) onNotice?.(`${title} resumes after step ${from} of ${steps}.`);
  await closeRunner();
  const script = new Script(await trainerPython({ onNotice, signal }), "fit.py", variables);
  const stop = (): Promise<void> => script.close();
  const [tellings, figures] = [spreadOver(steps, TELLINGS), [] as number[]];
  signal?.addEventListener("abort", stop);
  try {
    signal?.throwIfAborted();
    const resume = from > 0 ? checkpointIn(folder, from) : undefined;
    script.send({ ...job, resume, saveEvery: SAVE_EVERY, warmup: Math.floor(WARMUP_SHARE * steps) });
    for (;;) {
      const { step, loss, reward, saved, finished } = await script.receive<Report>();
      if (finished) return;
      if (saved) await supersede(job, saved);
      if (!step) continue;
      figures.push((grpo ? reward : loss) ?? 0);
      onProgress?.({ task: title, done: step, total: steps, unit: "steps" });
      if (tellings.includes(step))
        onNotice?.(
          `${title}, step ${step} of ${steps}: ${grpo ? "reward" : "loss"} ${mean(figures.splice(0)).toFixed(3)}`,
        );
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
    await stop();
  }
}

import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { maxBy } from "../../document/collections.ts";
import { saveWeights, type Weights } from "../../io/python/runner.ts";
import type { Listeners } from "../../run/progress.ts";
import { checkpointIn, type FitJob, fit, spreadOver } from "../../train/fit.ts";
import { CARD, type Card, cardIn } from "../../train/model-folder.ts";
import { CLIP, RATES, RECIPES, type Stage } from "../../train/recipes.ts";
import { withRewardServer } from "../../train/reward-server.ts";
import { type Run, saveRun, type TrainedStage } from "../../train/run-folder.ts";
import { writeRecord } from "../../train/stored.ts";
import { meanReward, rewarderOf, rowsIn } from "./answers.ts";
import { DRAWS, probeFile, type Training, trainFile } from "./data.ts";

/** Writes a model's folder, whole or not at all. `cardFor` may look at the weights before they take their name. */
export async function saveModel(
  { folder, ...source }: Parameters<typeof saveWeights>[0],
  cardFor: (unfinished: string) => Promise<Card | undefined>,
  listeners: Listeners,
): Promise<void> {
  const unfinished = `${folder}.unfinished`;
  await rm(unfinished, { recursive: true, force: true });
  await saveWeights({ ...source, folder: unfinished }, listeners);
  await writeRecord(join(unfinished, CARD), { ...(await cardFor(unfinished)) });
  await rm(folder, { recursive: true, force: true });
  await rename(unfinished, folder);
}

function jobFor(training: Training, stage: Stage, records: number, weights: string, folder: string): FitJob {
  const { tuning, loraRank, rollouts, checkpoints, seed, ...settings } = training.settings;
  const batch = Math.max(1, Math.min(settings.batch, records));
  // GRPO leaves out a last batch that is not full.
  const pass = (stage.data === "middling" ? Math.floor : Math.ceil)(records / batch);
  const steps = Math.min(settings.steps ?? Infinity, pass);
  const rate = stage.rate * (settings.rate ?? RATES[tuning]);
  const { maxTokens, dialect } = training.asking;
  return {
    weights,
    data: trainFile(training),
    folder,
    steps,
    batch,
    rate,
    visionRate: stage.vision * rate,
    loraRank: tuning === "lora" ? loraRank : 0,
    seed,
    saveAt: spreadOver(steps, checkpoints),
    grpo: stage.data === "middling" ? { rollouts, maxTokens, dialect, clip: CLIP } : undefined,
  };
}

function weightsAt({ weights, folder, loraRank }: FitJob, step: number): Weights {
  if (step === 0) return { weights };
  return loraRank ? { weights, adapter: checkpointIn(folder, step) } : { weights: checkpointIn(folder, step) };
}

/** The probe's reward for each candidate, among which are the weights that the stage began with. */
async function probed(
  training: Training,
  job: FitJob,
  title: string,
  atStart: number | undefined,
): Promise<TrainedStage["probe"]> {
  const { session, asking } = training;
  const rows = await rowsIn(probeFile(training));
  const rewards: TrainedStage["probe"] = atStart === undefined ? {} : { 0: atStart };
  for (const step of rows.length > 0 ? [0, ...job.saveAt] : []) {
    const task = `${title}, probing step ${step}`;
    rewards[step] ??= await meanReward(session, task, rows, { ...asking, ...weightsAt(job, step) });
    session.onNotice?.(`${task}: reward ${rewards[step].toFixed(3)}`);
  }
  return rewards;
}

export const stageFolder = (runFolder: string, number?: number): string =>
  join(runFolder, number === undefined ? "base" : `stage${number}`);

/** Draws, trains and picks one stage, from wherever an earlier command left it, and adds it to the run. */
export async function runStage(training: Training, runFolder: string, run: Run, number: number): Promise<void> {
  const { session, settings } = training;
  const [stage, last, title] = [RECIPES[settings.recipe][number - 1], run.stages.at(-1), `Stage ${number}`];
  const [weights, folder] = [stageFolder(runFolder, last?.number), stageFolder(runFolder, number)];
  const checkpoints = `${folder}.checkpoints`;
  if (run.drawn?.number !== number || !existsSync(trainFile(training))) {
    await saveRun(runFolder, Object.assign(run, { drawn: undefined }));
    await rm(checkpoints, { recursive: true, force: true });
    run.drawn = { number, ...(await DRAWS[stage.data](training, weights)) };
    await saveRun(runFolder, run);
  }
  const job = jobFor(training, stage, run.drawn.records, weights, checkpoints);
  if (job.steps === 0) session.onNotice?.(`${title} has no record to learn from, so it changes nothing.`);
  else if (job.grpo) await withRewardServer(rewarderOf(session), (variables) => fit(job, title, session, variables));
  else await fit(job, title, session);
  const probe = await probed(training, job, title, last?.probe[last.picked]);
  // Of equals, the one that has trained longest.
  const picked = maxBy([0, ...job.saveAt].reverse(), (step) => probe[step] ?? 0) as number;
  await saveModel({ ...weightsAt(job, picked), folder }, () => cardIn(weights), session);
  run.stages.push({ ...run.drawn, data: stage.data, steps: job.steps, probe, picked });
  await saveRun(runFolder, Object.assign(run, { drawn: undefined }));
  await rm(checkpoints, { recursive: true, force: true });
}

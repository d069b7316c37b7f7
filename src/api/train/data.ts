import { join } from "node:path";
import type { Standing } from "../../corpus/pages.ts";
import { type Diagnosed, verdictOn } from "../../curate/diagnose/diagnosis.ts";
import type { MixSettings } from "../../curate/mix/manifest.ts";
import { PageloomError } from "../../document/errors.ts";
import { sum } from "../../document/numbers.ts";
import { Random } from "../../document/random.ts";
import { revisionIn } from "../../train/model-folder.ts";
import { isMiddling, type Sample, type Stage, withReplay } from "../../train/recipes.ts";
import type { StageData } from "../../train/run-folder.ts";
import { recordsByPage } from "../corpus/export.ts";
import type { Session } from "../corpus/session.ts";
import { diagnoseStage, diagnosisSettings } from "../loop/diagnose.ts";
import { type Copies, exportOptionsFor, Mixer, writeCopies } from "../loop/mixer.ts";
import { supplyStage } from "../loop/supply.ts";
import { type Examination, rewardsFor, rowsIn } from "./answers.ts";
import type { Options, Settings } from "./options.ts";

/** What every stage of a run shares. */
export interface Training {
  session: Session;
  settings: Settings;
  mix: MixSettings;
  /** The folder of the run's records and pictures. It is in the corpus's cache, which `remove` empties. */
  scratch: string;
  /** How weights are asked for their best answer. */
  asking: Omit<Examination, "weights">;
}

const once = (samples: readonly Sample[]): Copies => new Map(samples.map(({ id }) => [id, 1]));

export const trainFile = ({ scratch }: Training): string => join(scratch, "train", "train.jsonl");
export const probeFile = ({ scratch }: Training): string => join(scratch, "probe", "probe.jsonl");

function samplesOf(session: Session, mix: MixSettings, split: "train" | "probe", standings?: Standing[]): Sample[] {
  const samples: Sample[] = [];
  for (const records of recordsByPage(session, { ...exportOptionsFor(mix), split }, `Listing the ${split} records`))
    for (const { id, task, standing } of records) if (standings?.includes(standing) ?? true) samples.push({ id, task });
  return samples;
}

function hardSamples(session: Session, mix: MixSettings, hard: Options["hard"]): Sample[] {
  return samplesOf(session, mix, "train", ["person", hard]);
}

/** Refuses, before anything is installed or trained, a corpus that lacks what some stage needs. */
export function checkRecords(session: Session, mix: MixSettings, stages: readonly Stage[], { hard }: Options): void {
  if (samplesOf(session, mix, "train").length === 0)
    throw new PageloomError("usage", "The train split has no labelled record to train on.", {
      hint: "Run pageloom build first. Crops need labels with boxes; for labels in Markdown, give --reads page.",
    });
  const needsHard = stages.some(({ data }) => data === "hard" || data === "middling");
  if (needsHard && hardSamples(session, mix, hard).length === 0)
    throw new PageloomError(
      "usage",
      `The recipe's later stages need Hard samples, and no train record is ${hard === "person" ? "reviewed" : "reviewed or refined"}.`,
      { hint: `Review some with pageloom serve, or give ${hard === "person" ? "--hard refined or " : ""}--stages 1.` },
    );
}

/** Writes the probe records that checkpoints are picked by, apart from those that the trainer is given. */
export async function drawProbe({ session, settings, mix, scratch }: Training): Promise<void> {
  const samples = new Random(0, "probe").shuffled(samplesOf(session, mix, "probe")).slice(0, settings.probe);
  await writeCopies(session, { ...exportOptionsFor(mix, join(scratch, "probe")), split: "probe" }, once(samples));
}

async function write({ session, mix, scratch }: Training, copies: Copies): Promise<number> {
  await writeCopies(session, exportOptionsFor(mix, join(scratch, "train")), copies);
  return sum(copies.values());
}

async function broad(training: Training): Promise<StageData> {
  const { copies, account } = (await Mixer.of(training.session, training.mix)).broad();
  return { records: await write(training, copies), account };
}

async function targeted(training: Training, weights: string): Promise<StageData> {
  const { session, settings, mix } = training;
  const last = session.store.setting<Diagnosed>("diagnosed")?.settings ?? diagnosisSettings.parse({});
  const options = { ...settings, target: `model:${weights}` };
  const found = await diagnoseStage(session, options, { ...last, mine: settings.mine ?? last.mine });
  const diagnosis = settings.synthesise ? await supplyStage(session, found) : found;
  const { copies, account } = (await Mixer.of(session, mix)).targeted(diagnosis);
  return { records: await write(training, copies), account, verdict: verdictOn(diagnosis) };
}

/** The Hard samples, without those whose labels an audit doubts. */
function soundHard({ session, settings, mix }: Training, { candidates }: Mixer): Sample[] {
  return hardSamples(session, mix, settings.hard).filter(({ id }) => candidates.has(id));
}

async function hard(training: Training): Promise<StageData> {
  const mixer = await Mixer.of(training.session, training.mix);
  const { copies } = mixer.broad();
  const replayable = [...mixer.candidates].flatMap(([id, { task }]) => (copies.has(id) ? { id, task } : []));
  const samples = soundHard(training, mixer);
  const records = await write(training, once(withReplay(samples, replayable, training.settings.seed)));
  return { records, hard: samples.length };
}

async function middling(training: Training, weights: string): Promise<StageData> {
  const { session, settings } = training;
  const { rollouts, rewardRange, steps = Infinity, batch, seed } = settings;
  await write(training, once(soundHard(training, await Mixer.of(session, training.mix))));
  const rows = new Random(seed, "rollouts").shuffled(await rowsIn(trainFile(training)));
  const [revision, sampling] = [await revisionIn(weights), { ...training.asking, weights, temperature: 1 }];
  const kept: Sample[] = [];
  let tried = 0;
  for (const row of rows) {
    if (kept.length >= steps * batch) break;
    const rewards = await session.store.result(row.document, "rollouts", [revision, sampling, rollouts, row], () =>
      rewardsFor(session, new Array(rollouts).fill(row), sampling),
    );
    if (isMiddling(rewards, rewardRange)) kept.push(row);
    session.onProgress?.({ task: "Rolling out", done: ++tried, total: rows.length, unit: "records" });
  }
  return { records: await write(training, once(kept)), hard: tried };
}

/** Each draws a stage's records into `trainFile`, given the weights that the stage begins with. */
export const DRAWS: Record<Stage["data"], (training: Training, weights: string) => Promise<StageData>> = {
  broad,
  targeted,
  hard,
  middling,
};

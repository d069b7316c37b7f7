import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { revisionOf } from "../../corpus/pages.ts";
import { lastMix, type MixSettings } from "../../curate/mix/manifest.ts";
import { PageloomError } from "../../document/errors.ts";
import { sha256 } from "../../io/files.ts";
import { closeRunner, hasGpu } from "../../io/python/runner.ts";
import { speechSchema } from "../../parse/served/settings.ts";
import { type Card, cardIn, revisionIn } from "../../train/model-folder.ts";
import { RECIPES } from "../../train/recipes.ts";
import { noteRun, openRun, type Run, saveRun, type TrainedStage } from "../../train/run-folder.ts";
import { reportStage } from "../corpus/report.ts";
import { inSession, type Session } from "../corpus/session.ts";
import { clusterStage } from "../loop/cluster.ts";
import { mixSettingsFrom, storedTokenizer } from "../loop/mix.ts";
import { Mixer } from "../loop/mixer.ts";
import { checked, type OptionsOf } from "../options.ts";
import { speechOf } from "../parsers.ts";
import { checkRecords, drawProbe, probeFile, type Training } from "./data.ts";
import { DEFAULTS, type Options, runSettings, type Settings, trainOptions } from "./options.ts";
import { runStage, saveModel, stageFolder } from "./stage.ts";

export interface Trained {
  /** The run's folder. */
  folder: string;
  /** The folder of the final, merged weights. As a parser it is `model:<folder>`. */
  weights: string;
  /** That of the weights before training, which are asked in the same way. */
  base: string;
  stages: TrainedStage[];
  /** How to ask the weights: their entry under `parsers` in a settings file, but for the server's `url`. */
  parser: Card;
}

const FEWEST_MAX_TOKENS = 1024;

function stageNumbers({ recipe, stages }: Options): number[] {
  const all = RECIPES[recipe].map((_, at) => at + 1);
  if (stages?.some((number) => !all.includes(number)))
    throw new PageloomError("usage", `The recipe ${recipe} has only the stages ${all.join(", ")}.`);
  return all.filter((number) => stages?.includes(number) ?? true);
}

/** A folder as its full path, or else the name of a model on the hub. */
async function baseNamed(base: string): Promise<string> {
  const name = base.replace(/^model:/, "");
  if (name === base && !existsSync(name) && /^\w[\w.-]*\/[\w.-]+$/.test(name)) return name;
  await revisionIn(name);
  return resolve(name);
}

/** The corpus's last mix, but for what the options say. A model that reads crops is not taught whole pages. */
function mixFor({ store }: Session, options: Options): MixSettings {
  const last = lastMix(store)?.manifest.settings ?? mixSettingsFrom({});
  const { tokens = last.tokens, stage2Tokens = last.stage2Tokens, seed } = options;
  const speech = options.for === undefined ? last.speech : speechOf(options.for, options.parsers);
  const shares = options.reads === "crops" ? { ...last.shares, page: 0 } : last.shares;
  return { ...last, tokens, stage2Tokens, seed, speech, shares };
}

/** Copies the base model into the run, with the picture size and the prompts that every stage then keeps. */
async function saveBase(session: Session, settings: Settings, mix: MixSettings, folder: string): Promise<void> {
  const { base, imageSide, reads } = settings;
  async function cardFor(weights: string): Promise<Card> {
    const { pool } = await Mixer.of(session, { ...mix, tokenizer: await storedTokenizer(session, weights) });
    const longest = pool.records.reduce((most, { tokens }) => Math.max(most, tokens), 0);
    return {
      ...(mix.speech ?? speechSchema.parse({ system: "" })),
      crops: reads === "crops",
      maxTokens: settings.maxTokens ?? Math.max(FEWEST_MAX_TOKENS, 2 * longest),
      witness: (await cardIn(base))?.witness ?? mix.speech?.dialect ?? base,
    };
  }
  session.onNotice?.(`Loading ${base}.`);
  await saveModel({ weights: base, folder, imageSide }, cardFor, session).catch((cause) => {
    if (cause.code !== "worker-crashed") throw cause;
    throw new PageloomError("missing-model", `The base model ${base} cannot be used. ${cause.message}`, {
      hint: "Name with --base a vision-language model that transformers runs without remote code.",
    });
  });
}

async function runRecipe(session: Session, options: Options, folder: string, run: Run): Promise<void> {
  const numbers = stageNumbers(options).filter((number) => !run.stages.some((stage) => stage.number === number));
  const stages = numbers.map((number) => RECIPES[options.recipe][number - 1]);
  const check = (given: Options): void => checkRecords(session, mixFor(session, given), stages, given);
  check(options);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const gpu = await hasGpu(session);
  run.defaults ??= gpu ? "gpu" : "cpu";
  const settings = { ...DEFAULTS[run.defaults], ...Object.fromEntries(given) } as Settings;
  if (settings.reads === "crops" && !options.reads) check(settings);
  session.onNotice?.(`Training ${settings.base} on the ${gpu ? "GPU" : "CPU"}, in ${folder}.`);
  const [base, mix] = [stageFolder(folder), run.mix ?? mixFor(session, settings)];
  await saveRun(folder, Object.assign(run, { mix }));
  noteRun(session.store, folder);
  await clusterStage(session);
  if (!existsSync(base)) await saveBase(session, settings, mix, base);
  const maxTokens = (await cardIn(base))?.maxTokens ?? FEWEST_MAX_TOKENS;
  const training: Training = {
    session,
    settings,
    mix: { ...mix, tokenizer: await storedTokenizer(session, base) },
    scratch: join(session.store.path, "cache", "train", sha256(relative(session.store.path, folder)).slice(0, 12)),
    asking: { maxTokens, temperature: 0, seed: settings.seed, dialect: mix.speech?.dialect },
  };
  if (!existsSync(probeFile(training)) || (!run.drawn && run.stages.length === 0)) await drawProbe(training);
  for (const number of numbers) await runStage(training, folder, run, number);
  await reportStage(session);
  await saveRun(folder, Object.assign(run, { finishedAt: revisionOf(session.store) }));
  await rm(training.scratch, { recursive: true, force: true });
}

/**
 * Fine-tunes a vision-language model on a corpus's train split, by a recipe's stages. Called again with the same
 * options, it resumes.
 *
 * @example
 * const { base, weights } = await train("./corpus");
 * await compare("./corpus", [`model:${base}`, `model:${weights}`]);
 */
export async function train(corpus: string, given: OptionsOf<typeof trainOptions> = {}): Promise<Trained> {
  const options = checked(trainOptions, given);
  const last = stageNumbers(options).at(-1);
  options.base &&= await baseNamed(options.base);
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => {
    const { store } = session;
    const { folder, run } = await openRun(
      { ...(options.output && { corpus: resolve(store.path) }), ...runSettings.parse(options) },
      { output: options.output, runs: join(store.path, "runs"), revision: revisionOf(store) },
    );
    if (run.finishedAt === undefined) await runRecipe(session, options, folder, run).finally(closeRunner);
    else session.onNotice?.(`The run in ${folder} has already finished.`);
    const weights = stageFolder(folder, last);
    return { folder, weights, base: stageFolder(folder), stages: run.stages, parser: (await cardIn(weights)) as Card };
  });
}

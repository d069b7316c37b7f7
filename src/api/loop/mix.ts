import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { revisionOf } from "../../corpus/pages.ts";
import { clusteringOf } from "../../curate/cluster/clustering.ts";
import { diagnosisOf } from "../../curate/diagnose/diagnosis.ts";
import { seriesOf } from "../../curate/export/export.ts";
import { RECORD_TASKS } from "../../curate/export/records.ts";
import { TRAINERS } from "../../curate/export/trainer-names.ts";
import { lastMix, type Manifest, type MixedStage, type MixSettings } from "../../curate/mix/manifest.ts";
import { tokenCounter } from "../../curate/mix/tokens.ts";
import { readText, sha256, writeAtomically } from "../../io/files.ts";
import { OutputFolder } from "../../io/output-folder.ts";
import { type Reported, reportStage } from "../corpus/report.ts";
import { inSession, runningOptions, type Session } from "../corpus/session.ts";
import { checked, type OptionsOf, seedOption } from "../options.ts";
import { parserOptions, speechOf } from "../parsers.ts";
import { clusterStage } from "./cluster.ts";
import { type Drawn, exportOptionsFor, Mixer, writeCopies } from "./mixer.ts";

const power = z.number().min(0).max(1);

const planOptions = z.object({
  tokens: z.int().min(1).optional().describe("Stage I's budget in target tokens (default: one pass over the pool)"),
  stage2Tokens: z.int().min(1).optional().describe("Stage II's (default: a quarter of Stage I's)"),
  shares: z
    .array(z.number().min(0))
    .min(4)
    .max(RECORD_TASKS.length)
    .refine((shares) => shares.some(Boolean), "one share must be above 0")
    .default([40, 25, 25, 10])
    .describe(`of tokens, for ${RECORD_TASKS.join(", ")}`),
  rho: power.default(0.5).describe("1 keeps sources at their sizes, and 0 makes them equal"),
  clusterPower: power.default(0.5).describe("the same for clusters"),
  difficultWeight: z.number().positive().default(2).describe("the weight of a record that the target misreads"),
  cap: z.int().min(1).default(4).describe("the most times that a record and its duplicates are seen in a stage"),
  alpha: power.default(1).describe("the power of natural shares in Stage II's proposal"),
  beta: z.number().min(0).default(1).describe("how strongly residuals tilt it"),
  thetaMin: power.default(0.5).describe("a cluster's least share, as a multiple of its natural one"),
  thetaMax: z.number().min(1).default(3).describe("and its greatest"),
  hardShare: z.number().min(0).max(0.95).default(0.3).describe("of Stage II, for audited real gaps"),
  seed: seedOption,
});

export const mixOptions = z.object({
  ...planOptions.shape,
  tokenizer: z
    .string()
    .min(1)
    .optional()
    .describe("the trained model's tokenizer.json or its folder (default: the last, or an estimate)"),
  for: z.string().optional().describe("in the prompts and syntax of a configured model or a dialect, as in export"),
  format: z
    .enum(["jsonl", ...TRAINERS])
    .default("jsonl")
    .describe("the form in which the stages are written"),
  parsers: parserOptions.shape.parsers,
  ...runningOptions.shape,
});

const MANIFEST = "export/mix.json";

export function mixSettingsFrom(options: z.input<typeof planOptions>): MixSettings {
  const { shares, ...rest } = planOptions.parse(options);
  return { ...rest, shares: Object.fromEntries(shares.map((share, at) => [RECORD_TASKS[at], share])) };
}

async function mixed(session: Session, settings: MixSettings): Promise<Manifest> {
  const mixer = await Mixer.of(session, settings);
  async function written<More>(name: string, { copies, account }: Drawn<More>): Promise<MixedStage & More> {
    const [output, { format = "jsonl" }] = [join(session.store.path, "export", name), settings];
    // Records left in another form would not be kept up to date, as by `remove`.
    await (await OutputFolder.open(output)).prune(
      seriesOf(format === "verl" ? "jsonl" : "parquet", "train"),
      new Set(),
    );
    await writeCopies(session, { ...exportOptionsFor(settings, output), format }, copies);
    return { ...account, file: `export/${name}/${format === "verl" ? "sft.sh" : "train.jsonl"}` };
  }
  const manifest = { settings, poolTokens: mixer.poolTokens, stage1: await written("stage1", mixer.broad()) };
  const diagnosis = diagnosisOf(session.store);
  return diagnosis ? { ...manifest, stage2: await written("stage2", mixer.targeted(diagnosis)) } : manifest;
}

/** Draws and exports both stages, unless they are as they would be. The pages must have their clusters. */
export async function mixStage(session: Session, settings: MixSettings): Promise<Manifest> {
  const { store } = session;
  const clustering = clusteringOf(store);
  const key = sha256(JSON.stringify([revisionOf(store), clustering, store.setting("diagnosed"), settings]));
  const last = lastMix(store);
  const files = [MANIFEST, last?.manifest.stage1.file, last?.manifest.stage2?.file].flatMap((file) => file ?? []);
  if (last?.key === key && last.clustering && files.every((file) => existsSync(join(store.path, file))))
    return last.manifest;
  const manifest = await mixed(session, settings);
  await writeAtomically(join(store.path, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  store.remember("mix", { key, manifest, clustering: clustering?.id });
  return manifest;
}

/** Brings the corpus's mixes up to date, if it has any. */
export async function refreshMix(session: Session): Promise<void> {
  const last = lastMix(session.store);
  if (last) await mixStage(session, last.manifest.settings);
}

export async function storedTokenizer({ store }: Session, name: string): Promise<MixSettings["tokenizer"]> {
  const json = await readText((await stat(name)).isDirectory() ? join(name, "tokenizer.json") : name);
  await tokenCounter(json, name);
  return { name, blob: await store.blobs.put(Buffer.from(json)) };
}

/** Draws training sets within token budgets: a broad one and, after `diagnose`, one aimed at the target's weaknesses. */
export async function mix(
  corpus: string,
  given: OptionsOf<typeof mixOptions> = {},
): Promise<Reported & { manifest: Manifest }> {
  const options = checked(mixOptions, given);
  const speech = options.for === undefined ? undefined : speechOf(options.for, options.parsers);
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => {
    const tokenizer = options.tokenizer
      ? await storedTokenizer(session, options.tokenizer)
      : lastMix(session.store)?.manifest.settings.tokenizer;
    await clusterStage(session);
    const manifest = await mixStage(session, {
      ...mixSettingsFrom(options),
      tokenizer,
      speech,
      format: options.format,
    });
    return { manifest, ...(await reportStage(session)) };
  });
}

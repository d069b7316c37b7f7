/**
 * Stage II's residual-aware mix against the natural one, at equal tokens, over three seeds. Both start from the Stage I
 * checkpoint of `real-run.ts`, which must be run first. The train pool is long-tailed; probe and test are not.
 */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Comparison } from "../../src/api/loop/compare.ts";
import type { DiagnoseResult } from "../../src/api/loop/diagnose.ts";
import { saveModel } from "../../src/api/train/stage.ts";
import { ranged } from "../../src/cli/loop-text.ts";
import { verdictOn } from "../../src/curate/diagnose/diagnosis.ts";
import type { Measure } from "../../src/curate/diagnose/errors.ts";
import { MEASURES } from "../../src/curate/diagnose/residuals.ts";
import type { Manifest } from "../../src/curate/mix/manifest.ts";
import { mean, percent, sum } from "../../src/document/numbers.ts";
import { closeRunner } from "../../src/io/python/runner.ts";
import { checkpointIn, fit } from "../../src/train/fit.ts";
import { cardIn } from "../../src/train/model-folder.ts";
import { pageloom } from "./cli.ts";
import { cardCorpus, REAL_RUN } from "./corpus.ts";

const FOLDER = resolve(".cache/training/ablation");
const START = resolve(REAL_RUN, "corpus/runs/1/stage1");
const ARMS = { natural: { beta: 0, hardShare: 0 }, "residual-aware": {} };
const SEEDS = [1, 2, 3];
/** Student's t for a 95% interval over three seeds. */
const T_95 = 4.303;
const TOKENS = 1800;
/** The batch is set so that each arm takes about this many steps, though their records differ in length. */
const STEPS = 20;
const RATE = 0.00025;

const many = <T>(count: number, item: T): T[] => new Array(count).fill(item);
const corpus = await cardCorpus(
  FOLDER,
  {
    count: 200,
    kinds: [...many(6, "sentence" as const), ...many(3, "table" as const), "formula"],
    splits: "1,0,0",
    seed: 1,
  },
  { count: 80, kinds: ["sentence", "formula", "table"], splits: "0,35,65", seed: 2 },
);
await pageloom("cluster", { clusters: 3, encoder: "none" }, corpus);
if (!existsSync(START)) throw new Error("Run bench/training/real-run.ts first.");
Object.assign(process.env, {
  PYTHONPATH: fileURLToPath(new URL("frozen-vision", import.meta.url)),
  VISION_CACHE: join(FOLDER, "vision"),
});
const { diagnosis } = (await pageloom<DiagnoseResult>("diagnose", { target: `model:${START}`, mine: 40 }, corpus))
  .result;
console.log(verdictOn(diagnosis), diagnosis.causes);

async function trained(arm: keyof typeof ARMS, seed: number): Promise<string> {
  const options = { ...ARMS[arm], seed, shares: "0,1,1,1", tokens: 1, stage2Tokens: TOKENS, tokenizer: START };
  const { stage2 } = (await pageloom<{ manifest: Required<Manifest> }>("mix", options, corpus)).result.manifest;
  const shares = Object.entries(stage2.byTask).map(([task, { realised }]) => `${task} ${percent(realised)}`);
  const batch = Math.max(1, Math.round(stage2.records / STEPS));
  const steps = Math.ceil(stage2.records / batch);
  console.log(`${arm}, seed ${seed}: ${stage2.tokens} tokens in ${steps} steps; ${shares.join(", ")}`);
  const [weights, folder] = [join(FOLDER, `${arm}-${seed}`), join(FOLDER, `${arm}-${seed}.checkpoints`)];
  if (existsSync(weights)) return `model:${weights}`;
  const job = { data: resolve(corpus, stage2.file), folder, steps, batch, seed, saveAt: [steps] };
  await fit({ ...job, weights: START, rate: RATE, visionRate: 0, loraRank: 16 }, arm, {});
  await saveModel({ weights: START, adapter: checkpointIn(folder, steps), folder: weights }, () => cardIn(START), {});
  await closeRunner();
  return `model:${weights}`;
}

const compared = async (...parsers: string[]): Promise<Comparison["overall"]> =>
  (await pageloom<Comparison>("compare", {}, corpus, ...parsers)).result.overall;

const results: Comparison["overall"][] = [];
for (const seed of SEEDS)
  results.push(await compared(await trained("natural", seed), await trained("residual-aware", seed)));
const before = await compared(`model:${START}`, `model:${join(FOLDER, "natural-1")}`);

function row(measure: Measure): Record<string, string> {
  const errorsOf = (arm: number): number[] => results.map(({ parsers }) => parsers[arm].errors[measure] ?? 0);
  const changes = results.map(({ parsers }) => parsers[1].change);
  const differences = changes.map((change) => change?.errors[measure] ?? 0);
  const average = mean(differences);
  const margin =
    T_95 * Math.sqrt(sum(differences.map((each) => (each - average) ** 2)) / (SEEDS.length - 1) / SEEDS.length);
  return {
    measure,
    "stage I": percent(before.parsers[0].errors[measure]),
    natural: percent(mean(errorsOf(0))),
    "residual-aware": percent(mean(errorsOf(1))),
    "difference (95% over seeds)": ranged(average, [average - margin, average + margin]),
    ...Object.fromEntries(
      changes.map((change, at) => [`seed ${SEEDS[at]}`, ranged(differences[at], change?.intervals?.[measure])]),
    ),
  };
}

console.log(`Error on ${before.pages} test pages. Each seed's interval is paired, over pages.`);
console.table(MEASURES.map(row));

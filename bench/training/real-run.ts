/** Trains SmolVLM-256M by both stages of the WeVisDoc recipe on one core, and compares it with its base on the test split. */
import type { Comparison } from "../../src/api/loop/compare.ts";
import type { Trained } from "../../src/api/train/train.ts";
import { ranged } from "../../src/cli/loop-text.ts";
import { MEASURES } from "../../src/curate/diagnose/residuals.ts";
import { percent } from "../../src/document/numbers.ts";
import { pageloom } from "./cli.ts";
import { cardCorpus, REAL_RUN } from "./corpus.ts";

const corpus = await cardCorpus(REAL_RUN, {
  count: 240,
  kinds: ["sentence", "formula", "table"],
  splits: "72,8,20",
  seed: 0,
});
// Sentences are so short that, at the default shares of tokens, few steps would see a table.
await pageloom("mix", { shares: "0,15,40,45" }, corpus);
const options = { steps: 32, rate: 0.0005, stage2Tokens: 1500, checkpoints: 2, probe: 9, mine: 9, maxTokens: 128 };
const trained = await pageloom<Trained>("train", options, corpus);
const { base, weights, stages } = trained.result;
const { overall } = (await pageloom<Comparison>("compare", {}, corpus, `model:${base}`, `model:${weights}`)).result;
const [stock, { errors, change }] = overall.parsers;

console.log(`Trained in ${trained.cpu.toFixed(1)} minutes of CPU and ${trained.wall.toFixed(1)} by the clock.`);
console.table(stages.map(({ data, steps, picked, probe }) => ({ data, steps, picked, probe: JSON.stringify(probe) })));
console.log(`Error on ${overall.pages} test pages:`);
console.table(
  MEASURES.map((measure) => ({
    measure,
    stock: percent(stock.errors[measure]),
    tuned: percent(errors[measure]),
    "change (95%)": ranged(change?.errors[measure], change?.intervals?.[measure]),
  })),
);

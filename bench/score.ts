/**
 * The scorers' speed in CPU time on one core, and their agreement with the references run beside them.
 *
 *   npx tsx bench/score.ts [--python P] [--teds OMNIDOCBENCH] [--dp-bench OPENDATALOADER_BENCH] [--olmocr OLMOCR]
 *
 * The last three name checkouts of the reference scorers; P is a Python with their requirements.
 */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { readMarkdown } from "../src/document/markdown/read.ts";
import { Random } from "../src/document/random.ts";
import { scoreDpBench } from "../src/score/benchmarks/dp-bench/protocol.ts";
import { runOlmocrTests } from "../src/score/benchmarks/olmocr/run.ts";
import { teds, tedsScores } from "../src/score/metrics/teds.ts";
import { scorePage } from "../src/score/strict/page.ts";
import { damaged, dpBenchPages, numberTable, olmocrPages, type Pair, tablePairs } from "./score/cases.ts";

type Values = (number | null)[];

const path = { type: "string" } as const;
const { values: flags } = parseArgs({
  options: { python: { ...path, default: "python3" }, teds: path, "dp-bench": path, olmocr: path },
});

/** Passes over the cases after the first, in which the code is still being compiled. */
const WARM_PASSES = 4;

function cpuSeconds(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

function race<Case>(name: string, cases: Case[], score: (one: Case) => Values, checkout?: string): object {
  const pass = (): number => cases.length / cpuSeconds(() => cases.map(score));
  const first = pass();
  const warm = Math.max(...Array.from({ length: WARM_PASSES }, pass));
  const row = { name, cases: cases.length, "first pass /s": Math.round(first), "warm /s": Math.round(warm) };
  if (!checkout) return row;
  const script = fileURLToPath(new URL("score/reference.py", import.meta.url));
  const output = execFileSync(flags.python, [script, name, checkout], {
    input: JSON.stringify(cases),
    encoding: "utf8",
  });
  const reference: { values: Values[]; seconds: number } = JSON.parse(output);
  const expected = reference.values.flat();
  const agreeing = cases.flatMap(score).filter((value, at) => Math.abs((value ?? -1) - (expected[at] ?? -1)) < 1e-6);
  const rate = cases.length / reference.seconds;
  return {
    ...row,
    "reference /s": Number(rate.toFixed(1)),
    "times faster": `${(first / rate).toFixed(1)} first, ${(warm / rate).toFixed(1)} warm`,
    "values within 1e-6": `${agreeing.length} of ${expected.length}`,
  };
}

const strict = ({ truth, prediction }: Pair): Values => [
  scorePage(readMarkdown(truth), readMarkdown(prediction)).figures.overall,
];

function dpBench({ truth, prediction }: Pair): Values {
  const { nid, teds, mhs } = scoreDpBench(truth, prediction).figures;
  return [nid, teds, mhs];
}

const pages = await dpBenchPages();
const blocks = pages.map(({ truth, prediction }) => [readMarkdown(truth), readMarkdown(prediction)]);
console.table([
  race("teds", await tablePairs(), ({ truth, prediction }) => Object.values(tedsScores(truth, prediction)), flags.teds),
  race("dp-bench", pages, dpBench, flags["dp-bench"]),
  race(
    "olmocr",
    await olmocrPages(),
    ({ tests, prediction }) => runOlmocrTests(tests, prediction).map((failure) => Number(!failure)),
    flags.olmocr,
  ),
  race("strict, from Markdown", pages, strict),
  race("strict, from blocks", blocks, ([truth, prediction]) => [scorePage(truth, prediction).figures.overall]),
]);

const random = new Random("hostile");
const table = numberTable(100, 20, random);
const slipped = table
  .replace(/\d(?=<\/td>)/g, (digit) => (random.chance(0.2) ? "x" : digit))
  .replace(/<tr>.*?<\/tr>/, "");
const [unrelated, reshaped] = [numberTable(100, 20, random), numberTable(20, 100, random)];
const page = pages[0].truth;
const book = pages
  .slice(0, 99)
  .map(({ truth }) => truth)
  .filter((text) => !text.includes("<table"))
  .join("\n\n");
const loop = (unit: string): string => unit.repeat(Math.ceil(50_000 / unit.length));
const hostile: Record<string, Pair> = {
  "2,000 cells, a fifth misread, a row lost": { truth: table, prediction: slipped },
  "2,000 cells, all different": { truth: table, prediction: unrelated },
  "2,000 cells, all different and reshaped": { truth: table, prediction: reshaped },
  "a loop of one sentence": { truth: page, prediction: loop(page.slice(20, 120)) },
  "a loop of one letter": { truth: page, prediction: loop("a") },
  "a loop of headings": { truth: `# Title\n\n${page}`, prediction: loop("# a\n\n") },
  "a loop of rows": { truth: numberTable(10, 5, random), prediction: `<table>${loop("<tr><td>1</td></tr>")}` },
  "a loop of tables": { truth: numberTable(10, 5, random), prediction: loop("|a|\n|-|\n\n") },
  "a loop of formulas": { truth: `${page}\n\n$$x^2$$`, prediction: loop("$$x^2+y$$\n\n") },
  "unbalanced LaTeX": { truth: "$$\\frac{a}{b}$$", prediction: `$$${loop("\\frac{a^{")}$$` },
  [`${book.length} characters, a twentieth misread`]: { truth: book, prediction: damaged(book, 0.05, random) },
};
const milliseconds = (work: () => unknown): number => Math.round(1000 * cpuSeconds(work));
console.table(
  Object.entries(hostile).map(([input, pair]) => ({
    input,
    "teds ms": milliseconds(() => teds(pair.truth, pair.prediction)),
    "strict ms": milliseconds(() => strict(pair)),
    "dp-bench ms": milliseconds(() => dpBench(pair)),
  })),
);

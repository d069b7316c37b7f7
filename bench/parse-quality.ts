/**
 * The text parser's order, headings and furniture on public benchmarks, page by page against a saved baseline.
 * `--peers` adds the other parsers; `--save` makes this run the baseline. It fails if a page has got worse.
 */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { toMarkdown } from "../src/document/markdown/write.ts";
import { sum } from "../src/document/numbers.ts";
import { parseText } from "../src/parse/text-parser.fixture.ts";
import { mhs } from "../src/score/benchmarks/dp-bench/headings.ts";
import { scoreDpBench } from "../src/score/benchmarks/dp-bench/protocol.ts";
import { runOlmocrTests } from "../src/score/benchmarks/olmocr/run.ts";
import { testSchema } from "../src/score/benchmarks/olmocr/tests.ts";
import { readJsonLines } from "../src/score/truth-files.ts";
import { PDF_PEERS, type PeerOptions, peerMarkdown } from "./support/pdf-peers.ts";

const corpus = fileURLToPath(new URL("../../shared/corpus", import.meta.url));
const baselinePath = fileURLToPath(new URL("parse-quality.baseline.json", import.meta.url));

/** A page has got worse when its score falls by more than this. */
const TOLERANCE = 0.02;

interface Case {
  pdf: string;
  /** How much it counts in the set's mean. */
  weight: number;
  score(markdown: string): number;
}

interface Benchmark extends PeerOptions {
  name: string;
  cases: Case[];
}

const pdfsIn = (folder: string): string[] =>
  readdirSync(join(corpus, folder))
    .filter((name) => name.endsWith(".pdf"))
    .sort()
    .map((name) => join(corpus, folder, name));

function againstMarkdown(
  pdfs: string,
  truths: string,
  score: (truth: string, markdown: string) => number | null,
): Case[] {
  return pdfsIn(pdfs).map((pdf) => {
    const truth = readFileSync(join(corpus, truths, `${basename(pdf, ".pdf")}.md`), "utf8");
    return { pdf, weight: 1, score: (markdown) => score(truth, markdown) ?? 0 };
  });
}

async function olmocrCases(subset: string): Promise<Case[]> {
  const folder = join(corpus, "olmocr-bench", subset);
  const tests = await readJsonLines(join(folder, "tests.jsonl"), testSchema);
  return Array.from(
    Map.groupBy(tests, ({ pdf }) => pdf),
    ([pdf, own]) => ({
      pdf: join(folder, "pdfs", pdf),
      weight: own.length,
      score: (markdown) => runOlmocrTests(own, markdown).filter((failure) => !failure).length / own.length,
    }),
  );
}

async function ourMarkdown(pdf: string, { furniture }: PeerOptions): Promise<string> {
  return toMarkdown(await parseText(readFileSync(pdf)), { plain: true, furniture });
}

/** Tests of absence pass on empty output, so they are reported with the share of the page's letters that is left. */
async function textKeptCases(cases: readonly Case[]): Promise<Case[]> {
  const lettersIn = (text: string): number =>
    text.replace(/<\/?\w+[^>]*>|\\[a-zA-Z]+/g, "").match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  const kept: Case[] = [];
  for (const { pdf } of cases) {
    const all = lettersIn(await ourMarkdown(pdf, { furniture: "keep" }));
    kept.push({ pdf, weight: all, score: (markdown) => (all > 0 ? Math.min(1, lettersIn(markdown) / all) : 1) });
  }
  return kept;
}

const headersAndFooters = await olmocrCases("headers_footers");
const benchmarks: Benchmark[] = [
  {
    name: "dp-bench",
    furniture: "keep",
    cases: againstMarkdown(
      "dp-bench/pdfs",
      "dp-bench/markdown",
      (truth, markdown) => scoreDpBench(truth, markdown).figures.overall,
    ),
  },
  { name: "multi_column", furniture: "drop", cases: await olmocrCases("multi_column") },
  { name: "headers_footers", furniture: "drop", cases: headersAndFooters },
  { name: "text kept", furniture: "drop", cases: await textKeptCases(headersAndFooters) },
  { name: "readoc MHS", furniture: "drop", cases: againstMarkdown("readoc-arxiv", "readoc-arxiv", mhs) },
];

const rounded = (value: number): number => Number(value.toFixed(3));

function meanOf(cases: readonly Case[], scores: readonly number[]): number {
  return rounded(sum(cases.map(({ weight }, at) => weight * scores[at])) / sum(cases.map(({ weight }) => weight)));
}

const { values: flags } = parseArgs({ options: { peers: { type: "boolean" }, save: { type: "boolean" } } });
const table: Record<string, Record<string, number>> = {};
const pages: Record<string, number> = {};
for (const benchmark of benchmarks) {
  const { name, cases } = benchmark;
  const scores: number[] = [];
  for (const { pdf, score } of cases) {
    scores.push(score(await ourMarkdown(pdf, benchmark)));
    pages[`${name} ${basename(pdf, ".pdf")}`] = rounded(scores[scores.length - 1]);
  }
  table[name] = { pageloom: meanOf(cases, scores) };
  for (const peer of flags.peers ? PDF_PEERS : []) {
    const answers = await peerMarkdown(
      peer,
      cases.map(({ pdf }) => pdf),
      benchmark,
    );
    table[name][peer] = meanOf(
      cases,
      cases.map(({ score }, at) => score(answers[at])),
    );
  }
}
console.table(table);

if (flags.save) writeFileSync(baselinePath, `${JSON.stringify(pages, null, 1)}\n`);
const baseline: Record<string, number> = JSON.parse(readFileSync(baselinePath, "utf8"));
const worse = Object.keys(pages).filter((page) => pages[page] < baseline[page] - TOLERANCE);
for (const page of worse) console.log(`worse: ${page}, ${baseline[page]} to ${pages[page]}`);
if (worse.length > 0) process.exitCode = 1;

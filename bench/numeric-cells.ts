// What `build` accepts from scans and photos, and how much of that is right.
//   npm run build && npx tsx bench/numeric-cells.ts generated|real [--batches N] [--jobs N] [--fresh] [--list]
// Corpora are kept in .cache/numeric-cells, so a second run reads no page again.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build, openCorpus, synthesise } from "../src/api/index.ts";
import { bare } from "../src/curate/crosscheck/amounts.ts";
import { significantText } from "../src/curate/crosscheck/significant.ts";
import { shareOf } from "../src/curate/review/share.ts";
import { isFurniture, textOfAll } from "../src/document/blocks.ts";
import { maxBy } from "../src/document/collections.ts";
import { readDocumentJson } from "../src/document/json-schema.ts";
import type { Content, Table } from "../src/document/model.ts";
import { readOmniDocBench } from "../src/document/omnidocbench.ts";
import { codePoints, distancesByEnd } from "../src/score/metrics/levenshtein.ts";
import { printedText } from "../src/score/metrics/printed-text.ts";
import { tableSimilarity } from "../src/score/metrics/teds.ts";
import { scorePage } from "../src/score/strict/page.ts";

const CACHE = ".cache/numeric-cells";
const REAL = "../shared/corpus";
/** Each batch has this many statements in each language, and a seed of its own. The rules were tuned on seed 99. */
const BATCH = 8;
const FIRST_SEED = 4101;
/** A block or a page is right when its text is within this edit distance of the truth. A table must be exact. */
const CLOSE = 0.01;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    batches: { type: "string", default: "4" },
    jobs: { type: "string" },
    fresh: { type: "boolean" },
    list: { type: "boolean" },
  },
});
const jobs = values.jobs ? Number(values.jobs) : undefined;

/** How many there are, and whether each accepted one is right. */
type Tally = Record<"cells" | "tables" | "blocks" | "pages", { all: number; right: boolean[] }>;

function emptyTally(): Tally {
  const none = (): Tally["cells"] => ({ all: 0, right: [] });
  return { cells: none(), tables: none(), blocks: none(), pages: none() };
}

const isTable = (content: Content): content is Table => content.kind === "table";
const isText = (content: Content): boolean =>
  !isFurniture(content) && !["table", "figure", "formula"].includes(content.kind) && significantText([content]) !== "";

/** The text of each numeric cell, by its row and column. */
function numbersIn(table: Table | undefined): Map<string, string> {
  const cells = (table?.cells ?? []).map(({ row, column, blocks }): [string, string] => [
    `${row} ${column}`,
    bare(printedText(blocks)),
  ]);
  return new Map(cells.filter(([, text]) => /\d/.test(text) && !/\p{L}/u.test(text)));
}

/** A number that the label lacks, or has in another place, is a wrong cell too. */
function cellsRight(table: Table, truth: readonly Content[]): boolean[] {
  const [ours, theirs] = [table, maxBy(truth.filter(isTable), (each) => tableSimilarity(each, table))].map(numbersIn);
  return [...new Set([...ours.keys(), ...theirs.keys()])].map((place) => {
    if (values.list && ours.get(place) !== theirs.get(place))
      console.log("  cell", place, ours.get(place), "for", theirs.get(place));
    return ours.get(place) === theirs.get(place);
  });
}

function isInTruth(block: Content, truth: readonly Content[]): boolean {
  const [ours, theirs] = [[block], truth].map((contents) => codePoints(significantText(contents)));
  const right = distancesByEnd(ours, theirs, "anywhere").some((distance) => distance <= CLOSE * ours.length);
  if (values.list && !right) console.log("  block", textOfAll([block]).slice(0, 80));
  return right;
}

async function measure(name: string, inputs: string[], truths: Map<string, Content[]>, tally: Tally): Promise<void> {
  const output = join(CACHE, `${name}-corpus`);
  await build(inputs, { output, splits: [1, 0, 0], jobs });
  const corpus = await openCorpus(output);
  for (const { name: page, elements, accepted, contents, reasons } of corpus.pages()) {
    const truth = truths.get(page) ?? [];
    const agreed = elements.filter(({ standing }) => standing !== "hard").map(({ block }): Content => block);
    const why = elements.flatMap(({ block, reason }) => (reason ? `${block.kind}: ${reason}` : []));
    if (values.list)
      console.log(name, page.slice(-30), accepted ? "accepted" : [...new Set([...reasons, ...why])].join(", "));
    tally.pages.all++;
    if (accepted) tally.pages.right.push((scorePage(truth, contents).figures.textEdit ?? 0) <= CLOSE);
    tally.blocks.all += elements.filter(({ block }) => isText(block)).length;
    tally.blocks.right.push(...agreed.filter(isText).map((block) => isInTruth(block, truth)));
    tally.tables.all += truth.filter(isTable).length;
    tally.cells.all += truth.filter(isTable).flatMap((table) => [...numbersIn(table)]).length;
    for (const table of agreed.filter(isTable)) {
      const cells = cellsRight(table, truth);
      tally.tables.right.push(cells.every(Boolean) && significantText(truth).includes(significantText([table])));
      tally.cells.right.push(...cells);
    }
  }
  corpus.close();
}

function report(name: string, tally: Tally): void {
  const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
  const rows = Object.entries(tally).map(([unit, { all, right }]) => {
    const { count, of, interval } = shareOf(right);
    return [
      unit,
      { all, accepted: of, yield: percent(of / all), right: count, "95% interval": interval.map(percent).join(" to ") },
    ];
  });
  console.log(name);
  console.table(Object.fromEntries(rows));
}

async function real(): Promise<void> {
  const sets = ["omnidocbench-demo", "mdpbench-demo"].map((set) => join(REAL, set));
  const pages = sets.flatMap((set) => readOmniDocBench(readFileSync(join(set, "truth.json"), "utf8"), set));
  const truths = new Map(pages.map(({ id, page }) => [id, page.blocks]));
  const photos = readdirSync(join(sets[1], "images")).filter((file) => /^(?:en|zh)_.*door/.test(file));
  const inputs = { scans: [join(sets[0], "images")], photos: photos.map((file) => join(sets[1], "images", file)) };
  for (const [name, files] of Object.entries(inputs)) {
    const tally = emptyTally();
    await measure(name, files, truths, tally);
    report(name, tally);
  }
}

async function generated(): Promise<void> {
  const tallies = { en: emptyTally(), "zh-Hans": emptyTally() };
  for (let seed = FIRST_SEED; seed < FIRST_SEED + Number(values.batches); seed++) {
    for (const language of ["en", "zh-Hans"] as const) {
      const name = `${language}-${seed}`;
      const output = join(CACHE, name);
      if (!existsSync(output))
        await synthesise({
          output,
          count: BATCH,
          seed,
          kinds: ["statement"],
          languages: [language],
          captures: ["scan"],
          jobs,
        });
      const labels = readdirSync(join(output, "labels")).filter((file) => file.endsWith(".json"));
      const blocksIn = (file: string): Content[] =>
        readDocumentJson(readFileSync(join(output, "labels", file), "utf8")).pages[0].blocks;
      const truths = new Map(labels.map((file) => [file.slice(0, -".json".length), blocksIn(file)]));
      await measure(name, [join(output, "images")], truths, tallies[language]);
    }
  }
  for (const [language, tally] of Object.entries(tallies)) report(language, tally);
  const { count, of, interval } = shareOf(Object.values(tallies).flatMap(({ cells }) => cells.right));
  console.log(`${count} of ${of} accepted numeric cells are right; 95% interval`, interval);
}

if (values.fresh) rmSync(CACHE, { recursive: true, force: true });
await (positionals[0] === "real" ? real() : generated());

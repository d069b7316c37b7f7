// How much of DP-Bench `build` accepts, and how right that is.
//   npx tsx bench/consensus.ts [built-in|folders] [--fresh] [--list]
// Corpora are kept in .cache/consensus, so a second run compares again without reading again.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crosscheck } from "../src/api/corpus/crosscheck.ts";
import { ingest } from "../src/api/corpus/ingest.ts";
import { openCorpus } from "../src/api/corpus/open.ts";
import { refine } from "../src/api/corpus/refine.ts";
import { Store } from "../src/corpus/store.ts";
import { isFurniture, textOfAll } from "../src/document/blocks.ts";
import { readHtml } from "../src/document/html/read.ts";
import { tableToHtml } from "../src/document/html/write.ts";
import { readMarkdown } from "../src/document/markdown/read.ts";
import type { Content, Page, Table } from "../src/document/model.ts";
import { mean } from "../src/document/numbers.ts";
import { ned } from "../src/score/metrics/ned.ts";
import { printedText } from "../src/score/metrics/printed-text.ts";
import { teds } from "../src/score/metrics/teds.ts";

const SHARED = "../shared";
const CACHE = ".cache/consensus";
const CLOSE = 0.01;

interface TrueElement {
  category: string;
  content: { text: string; html: string };
}

const truth: Record<string, { elements: TrueElement[] }> = JSON.parse(
  readFileSync(`${SHARED}/corpus/dp-bench/reference.json`, "utf8"),
);

const isTable = (content: Content): content is Table => content.kind === "table";
const lettersAndDigits = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
const printed = (latex: string): string => printedText([{ kind: "formula", latex }]);

function labelText(contents: readonly Content[]): string {
  return lettersAndDigits(
    printedText(contents.filter((content) => !isFurniture(content) && content.kind !== "figure")),
  );
}

/** Furniture and the text in charts are set aside: each counts only if the label has it too. */
function errorOf(name: string, contents: readonly Content[]): number {
  const label = labelText(contents);
  const parts = truth[`${name}.pdf`].elements.map(({ category, content }) => ({
    text: lettersAndDigits(
      category === "Table"
        ? textOfAll(tablesIn(content.html))
        : category === "Equation"
          ? printed(content.text)
          : content.text,
    ),
    counts: !["Header", "Footer", "Chart", "Figure"].includes(category),
  }));
  const error = (): number => ned(parts.map(({ text, counts }) => (counts ? text : "")).join(""), label);
  for (const part of parts.filter(({ counts }) => !counts)) {
    const without = error();
    part.counts = true;
    part.counts = error() < without;
  }
  return error();
}

function tablesIn(html: string): Table[] {
  return readHtml(html.includes("<table") ? html : `<table>${html}</table>`).filter(isTable);
}

/** TEDS against the nearest true table of the page; 0 where it has none. Header cells count as cells. */
function tableScore(name: string, table: Table): number {
  const html = (each: Table): string =>
    tableToHtml({
      ...each,
      cells: each.cells.map((cell) => ({
        ...cell,
        header: false,
        blocks: [{ kind: "paragraph", spans: [{ text: textOfAll(cell.blocks).replace(/\s+/g, " ") }] }],
      })),
    });
  const tables = truth[`${name}.pdf`].elements
    .filter(({ category }) => category === "Table")
    .flatMap(({ content }) => tablesIn(content.html));
  return Math.max(0, ...tables.map((each) => teds(html(each), html(table))));
}

type Labels = Map<string, { accepted: boolean; contents: Content[]; tables: Table[] }>;

function row(name: string, labels: Labels): Record<string, string | number> {
  const errors = [...labels]
    .filter(([, { accepted }]) => accepted)
    .map(([page, { contents }]) => errorOf(page, contents));
  const tables = [...labels].flatMap(([page, label]) => label.tables.map((table) => tableScore(page, table)));
  const share = (count: number, of: number): string => `${((100 * count) / of).toFixed(1)}%`;
  return {
    labels: name,
    accepted: share(errors.length, Object.keys(truth).length),
    "within 0.01": share(errors.filter((error) => error <= CLOSE).length, errors.length),
    "mean NED": mean(errors).toFixed(4),
    tables: tables.length,
    TEDS: mean(tables).toFixed(3),
  };
}

const taken = (contents: Content[]): { accepted: boolean; contents: Content[]; tables: Table[] } => ({
  accepted: true,
  contents,
  tables: contents.filter(isTable),
});

function folderOf(parser: string): { name: string; labels: Labels } {
  const folder = join(CACHE, parser);
  mkdirSync(folder, { recursive: true });
  const labels: Labels = new Map();
  for (const line of readFileSync(`${SHARED}/oracles/dp-bench/${parser}.jsonl`, "utf8").trim().split("\n")) {
    const { page, prediction } = JSON.parse(line);
    const stem = page.replace(/\.\w+$/, "");
    writeFileSync(join(folder, `${stem}.md`), prediction);
    labels.set(stem, taken(readMarkdown(prediction)));
  }
  return { name: `folder:${folder}`, labels };
}

async function storedReadings(corpus: string, parser: string): Promise<Labels> {
  const store = await Store.open(corpus);
  const sql = "SELECT stem, output FROM results JOIN documents ON id = document WHERE step = ? ORDER BY results.rowid";
  const rows = store.database.all<{ stem: string; output: string }>(sql, `read ${parser}`);
  store.close();
  return new Map(rows.map(({ stem, output }) => [stem, taken((JSON.parse(output).value as Page).blocks)]));
}

async function consensus(output: string, lineup: { target?: string; experts?: string[] }): Promise<Labels> {
  if (process.argv.includes("--fresh")) rmSync(output, { recursive: true, force: true });
  const store = await Store.open(output, { create: true });
  for (const table of ["decisions", "refinements", "verdicts"]) store.database.exec(`DELETE FROM ${table}`);
  store.database.exec("UPDATE pages SET checked = NULL; DELETE FROM results WHERE step = 'read text'");
  store.close();
  await ingest([`${SHARED}/corpus/dp-bench/pdfs`], { output });
  await crosscheck(output, { ...lineup, onNotice: console.error });
  const { status } = await refine(output);
  for (const { page, problem } of status.failures) console.error(page, problem.message);
  const corpus = await openCorpus(output);
  const labels: Labels = new Map();
  for (const { name, accepted, contents, elements, reasons, split } of corpus.pages("all")) {
    const tables = elements
      .filter(({ standing }) => standing !== "hard")
      .map(({ block }) => block as Content)
      .filter(isTable);
    labels.set(name, { accepted, contents, tables });
    const [error, scores] = [errorOf(name, contents), tables.map((table) => tableScore(name, table))];
    if (process.argv.includes("--list") && (!accepted || error > CLOSE || scores.some((score) => score < 0.95))) {
      const why = [...reasons, ...elements.flatMap(({ reason }) => reason ?? [])];
      console.log(
        name,
        split,
        accepted ? "ACCEPTED" : [...new Set(why)].join(),
        error.toFixed(3),
        scores.map((score) => score.toFixed(2)).join(),
      );
    }
  }
  corpus.close();
  return labels;
}

const rows: Record<string, string | number>[] = [];
if (!process.argv.includes("folders")) {
  const corpus = join(CACHE, "built-in");
  rows.push(row("consensus of the built-in parsers", await consensus(corpus, {})));
  for (const parser of ["text", "ocr"]) rows.push(row(`${parser} alone`, await storedReadings(corpus, parser)));
}
if (!process.argv.includes("built-in")) {
  const [target, ...experts] = ["mineru", "docling", "marker"].map(folderOf);
  const lineup = { target: target.name, experts: experts.map(({ name }) => name) };
  rows.push(row("consensus of MinerU, Docling and Marker", await consensus(join(CACHE, "folders"), lineup)));
  for (const { name, labels } of [target, ...experts]) rows.push(row(`${name.split("/").at(-1)} alone`, labels));
}
console.table(rows);

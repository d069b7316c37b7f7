/**
 * TEDS of the tables that each parser writes, a missed table scoring 0.
 *
 *   npx tsx bench/tables.ts [icdar] [dp-bench] [latex] [pubtabnet] [--peers] [--worst]
 */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { maxBy } from "../src/document/collections.ts";
import { readMarkdown } from "../src/document/markdown/read.ts";
import { toMarkdown } from "../src/document/markdown/write.ts";
import type { Table } from "../src/document/model.ts";
import { mean, sum } from "../src/document/numbers.ts";
import { openSource } from "../src/io/open.ts";
import { ocrParser } from "../src/parse/ocr/parsers.ts";
import type { Parser } from "../src/parse/parser.ts";
import { textParser } from "../src/parse/text-parser.ts";

import { PDF_PEERS, peerMarkdown } from "./support/pdf-peers.ts";
import { icdarReadings } from "./tables/icdar.ts";
import { type Match, matchTables, withText } from "./tables/match.ts";
import { readPubTabNet } from "./tables/pubtabnet.ts";
import { bareText, readTabular } from "./tables/tabular.ts";

/** A document with each accepted reading of its tables. */
interface Sample {
  path: string;
  readings: Table[][];
}

interface TableSet {
  parser: Parser;
  samples(): Sample[];
  /** Applied to the cells of both sides. */
  compared?(text: string): string;
}

const corpus = (...parts: string[]): string => join("../shared/corpus", ...parts);
const tablesIn = (markdown: string): Table[] => readMarkdown(markdown).filter((content) => content.kind === "table");

function pdfSamples(folder: string, readingsOf: (path: string) => Table[][]): Sample[] {
  const paths = readdirSync(corpus(folder))
    .filter((name) => name.endsWith(".pdf"))
    .map((name) => corpus(folder, name));
  return paths.map((path) => ({ path, readings: readingsOf(path) }));
}

function dpBenchTables(path: string): Table[][] {
  return [tablesIn(readFileSync(corpus("dp-bench/markdown", `${basename(path, ".pdf")}.md`), "utf8"))];
}

function latexTables(path: string): Table[][] {
  const blocks = JSON.parse(readFileSync(path.replace(/pdf$/, "json"), "utf8")) as { type: string; data: string }[];
  return [blocks.filter(({ type }) => type === "table").map(({ data }) => readTabular(data))];
}

const SETS: Record<string, TableSet> = {
  icdar: { parser: textParser, samples: () => pdfSamples("icdar2013-tables", icdarReadings) },
  "dp-bench": { parser: textParser, samples: () => pdfSamples("dp-bench/pdfs", dpBenchTables) },
  latex: { parser: textParser, samples: () => pdfSamples("pdf-parse-bench/tables", latexTables), compared: bareText },
  pubtabnet: {
    parser: ocrParser({}),
    samples: () => readPubTabNet(corpus("pubtabnet")).map(({ path, tables }) => ({ path, readings: [tables] })),
  },
};

/** Page by page, as the truth lists a table that runs over a page break as two. */
async function ownMarkdown(samples: readonly Sample[], parser: Parser): Promise<string[]> {
  const outputs: string[] = [];
  for (const { path } of samples) {
    const source = await openSource(readFileSync(path), {});
    const request = { stem: basename(path), pageCount: source.pageCount, lines: false };
    let markdown = "";
    for (let number = 1; number <= source.pageCount; number++) {
      const page = await source.page(number);
      markdown += `${toMarkdown(await parser.parsePage(page, request), { plain: true })}\n`;
      page.close();
    }
    source.close();
    outputs.push(markdown);
  }
  return outputs;
}

function report(
  name: string,
  set: TableSet,
  samples: readonly Sample[],
  outputs: readonly string[],
  worst: boolean,
): void {
  const asCompared = (table: Table): Table => withText(table, set.compared ?? String);
  const results = samples.map(({ path, readings }, at) => {
    const found = tablesIn(outputs[at]).map(asCompared);
    const byReading = readings.map((truths) => matchTables(truths.map(asCompared), found));
    const matches: Match[] = maxBy(byReading, (each) => mean(each.map((match) => match.teds))) ?? [];
    return { path, matches, extra: found.length - matches.filter((match) => match.found).length };
  });
  const scores = results.flatMap(({ matches }) => matches.map((match) => match.teds));
  const [missed, extra] = [scores.filter((teds) => teds === 0).length, sum(results.map((result) => result.extra))];
  console.log(
    `  ${name.padEnd(14)} TEDS ${mean(scores).toFixed(3)}  ${scores.length} tables, ${missed} missed, ${extra} extra`,
  );
  for (const { path, matches } of worst ? results : []) {
    const low = matches.filter((match) => match.teds < 0.9).map((match) => match.teds.toFixed(2));
    if (low.length > 0) console.log(`    ${basename(path)} ${low.join(" ")}`);
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { peers: { type: "boolean", default: false }, worst: { type: "boolean", default: false } },
});
for (const name of positionals.length > 0 ? positionals : Object.keys(SETS)) {
  const set = SETS[name];
  const samples = set.samples();
  console.log(name);
  report("pageloom", set, samples, await ownMarkdown(samples, set.parser), values.worst);
  for (const peer of values.peers && set.parser === textParser ? PDF_PEERS : []) {
    const paths = samples.map((sample) => sample.path);
    report(peer, set, samples, await peerMarkdown(peer, paths, { furniture: "keep" }), false);
  }
}

// The `ocr` parser beside its peers on omnidocbench-demo: npx tsx bench/ocr/pages.ts [--fresh] [--pages] [--every N] [reader...]
// The peers' answers and times are kept in .cache/ocr-peers; --fresh measures them again in this run.
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { textOf, walk } from "../../src/document/blocks.ts";
import { holdsCentre, scaled } from "../../src/document/geometry.ts";
import type { Content } from "../../src/document/model.ts";
import { mean, sum } from "../../src/document/numbers.ts";
import { readOmniDocBench } from "../../src/document/omnidocbench.ts";
import { readText } from "../../src/io/files.ts";
import { inRows } from "../../src/parse/ocr/regions.ts";
import { protocol } from "../../src/score/benchmarks/omnidocbench/protocol.ts";
import { editDistance } from "../../src/score/metrics/ned.ts";
import { type Answer, answersOf, corpusPath, everyNth, lettersOf, READERS, type Reader, rounded } from "./readers.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { fresh: { type: "boolean" }, pages: { type: "boolean" }, every: { type: "string", default: "1" } },
});
const folder = corpusPath("omnidocbench-demo");
const truths = everyNth(await protocol.loadTruth(folder), Number(flags.every));
const labelled = everyNth(readOmniDocBench(await readText(`${folder}/truth.json`), "truth.json"), Number(flags.every));
const paths = truths.map(({ images = [] }) => images.filter((path) => existsSync(path))[0]);

const isPlainText = (block: Content): boolean => "spans" in block && !block.spans.some((span) => span.maths);

/** The share of letters and digits that are wrong inside the true boxes of plain text, whatever the layout. */
function characterError(at: number, { pieces }: Answer): number | undefined {
  if (!pieces) return undefined;
  const { page } = labelled[at];
  const pairs = [...walk(page.blocks)].filter(isPlainText).flatMap((block) => {
    if (!block.region || !textOf(block)) return [];
    const box = scaled(block.region, page.width, page.height);
    const inside = inRows(
      pieces.filter((piece) => holdsCentre(box, piece)),
      (piece) => piece,
    );
    return [[lettersOf(textOf(block)), lettersOf(inside.flatMap((row) => row.map(({ text }) => text)).join(""))]];
  });
  return sum(pairs.map(([a, b]) => editDistance(a, b))) / sum(pairs.map(([a, b]) => Math.max(a.length, b.length)));
}

const summary: Record<string, object> = {};
for (const reader of positionals.length > 0 ? (positionals as Reader[]) : READERS) {
  const rows: Record<string, number | null | undefined>[] = [];
  for (const [at, answer] of (await answersOf(reader, paths, flags.fresh)).entries()) {
    const { textEdit, orderEdit, teds, cdm } = (await protocol.scorePage(truths[at].truth, answer.markdown)).figures;
    rows.push({ textEdit, orderEdit, teds, cdm, characters: characterError(at, answer), seconds: answer.seconds });
  }
  const each = (figure: (key: string) => number | null | undefined): object =>
    Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rounded(figure(key))]));
  if (flags.pages)
    console.table(Object.fromEntries(rows.map((row, at) => [truths[at].id.slice(-24), each((key) => row[key])])));
  summary[reader] = each((key) => mean(rows.flatMap((row) => row[key] ?? [])));
}
console.table(summary);

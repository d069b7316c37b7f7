// Formulas found on whole pages by the `ocr` parser: npx tsx bench/maths/scans.ts [--misses] [old|omni|im2latex]
// What the recogniser read is kept in .cache/maths-scans; delete that to read the pages again.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { deserialize, serialize } from "node:v8";
import { toMarkdown } from "../../src/document/markdown/write.ts";
import type { Page } from "../../src/document/model.ts";
import { mean } from "../../src/document/numbers.ts";
import { imageName, readAnnotations } from "../../src/document/omnidocbench.ts";
import { openSource } from "../../src/io/open.ts";
import { layOut } from "../../src/parse/layout/page.ts";
import { findInkFormulas } from "../../src/parse/maths/pixels/page.ts";
import { enginesFor } from "../../src/parse/ocr/engines.ts";
import { parseWithPpOcr, scanPage } from "../../src/parse/ocr/pp-ocr.ts";
import type { Scan } from "../../src/parse/ocr/scan.ts";
import { runOlmocrTests } from "../../src/score/benchmarks/olmocr/run.ts";
import { scorePage } from "../../src/score/benchmarks/omnidocbench/score.ts";
import { truthBlocks } from "../../src/score/benchmarks/omnidocbench/truth.ts";
import { CORPUS, formulasOf, jsonLines, type Pair, paired, rounded, summary, timed } from "./score.ts";

const CACHE = ".cache/maths-scans";

async function scanned(path: string): Promise<Pick<Scan, "sheet" | "image" | "pixelsPerPoint">> {
  const kept = `${CACHE}/${basename(path)}`;
  if (!existsSync(kept)) {
    const document = await openSource(readFileSync(path), {});
    const { sheet, image, pixelsPerPoint } = await scanPage(await document.page(1), enginesFor({}));
    document.close();
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(kept, serialize({ sheet, image, pixelsPerPoint }));
  }
  return deserialize(readFileSync(kept));
}

const times: number[] = [];

/** The page with its formulas read, and without. */
async function parsed(path: string): Promise<[Page, Page]> {
  const { sheet, image, pixelsPerPoint } = await scanned(path);
  const [formulas, time] = timed(() => findInkFormulas(sheet, image, pixelsPerPoint));
  times.push(time);
  const options = { pageNumber: 1, lines: false };
  return [layOut({ ...sheet, formulas }, options), layOut({ ...sheet, formulas: [] }, options)];
}

async function oldScans(): Promise<object> {
  const folder = `${CORPUS}/olmocr-bench/old_scans_math`;
  const passes: number[] = [];
  const pairs: Pair[] = [];
  for (const [pdf, tests] of Map.groupBy(
    jsonLines<{ pdf: string; text: string }>(`${folder}/tests.jsonl`),
    ({ pdf }) => pdf,
  )) {
    const [page] = await parsed(`${folder}/pdfs/${pdf}`);
    const failures = runOlmocrTests(
      tests.map(({ text }) => ({ pdf, page: 1, id: text, type: "math", math: text })),
      toMarkdown(page),
    );
    passes.push(...failures.map((failure) => Number(failure === undefined)));
    const { display, inline } = formulasOf(page.blocks);
    const rows = display.flatMap(
      (latex) =>
        /^\\begin\{aligned\}((?:(?!\\begin|\\substack|\\&).)*)\\end\{aligned\}$/
          .exec(latex)?.[1]
          .replaceAll("&", "")
          .split("\\\\") ?? latex,
    );
    pairs.push(
      ...paired(
        pdf,
        tests.map(({ text }) => text),
        [...rows, ...inline],
      ),
    );
  }
  return { ...summary(pairs), "exact, by olmOCR's test": rounded(mean(passes)) };
}

async function omniDocBench(): Promise<object> {
  const folder = `${CORPUS}/omnidocbench-demo`;
  const figures: Record<string, number[]> = { cdm: [], "text edit": [], "text edit without formulas": [] };
  for (const truth of readAnnotations(readFileSync(`${folder}/truth.json`, "utf8"), "truth.json")) {
    const pages = await parsed(`${folder}/images/${imageName(truth)}`);
    const [read, plain] = pages.map((page) => scorePage(truthBlocks(truth), toMarkdown(page)).figures);
    for (const [at, value] of [read.cdm, read.textEdit, plain.textEdit].entries()) {
      if (typeof value === "number") Object.values(figures)[at].push(value);
    }
    if (process.argv.includes("--misses"))
      console.log(imageName(truth), read.cdm, read.textEdit, plain.textEdit, formulasOf(pages[0].blocks));
  }
  return Object.fromEntries(Object.entries(figures).map(([name, values]) => [name, rounded(mean(values))]));
}

/** Each formula stands alone on an A4 page. The time is the whole parser's. */
async function im2latex(): Promise<object> {
  const pairs: Pair[] = [];
  for (const { image, latex } of jsonLines<{ image: string; latex: string }>(`${CORPUS}/im2latex/truth.jsonl`)) {
    const before = process.cpuUsage();
    const document = await openSource(readFileSync(`${CORPUS}/im2latex/images/${image}`), {});
    const page = await parseWithPpOcr(await document.page(1), { lines: false, stem: image, pageCount: 1 }, {});
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
    pairs.push(...paired(image, [latex], formulasOf(page.blocks).display));
  }
  return summary(pairs);
}

const sets = { old: oldScans, omni: omniDocBench, im2latex };
const named = Object.entries(sets).filter(([name]) => process.argv.includes(name));
for (const [name, measure] of named.length > 0 ? named : Object.entries(sets)) {
  console.table({ [name]: { ...(await measure()), "ms a page": Math.round(mean(times.splice(0))) } });
}

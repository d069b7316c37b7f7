// Formulas from text layers, through the whole layout: npx tsx bench/maths/pdf.ts [--misses] [folder of pdf-parse-bench files]
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readMarkdown } from "../../src/document/markdown/read.ts";
import type { Sheet } from "../../src/document/sheet.ts";
import { openSource } from "../../src/io/open.ts";
import { isValidLatex } from "../../src/latex/validity.ts";
import { findLines } from "../../src/parse/layout/lines.ts";
import { layOut } from "../../src/parse/layout/page.ts";
import { glyphsOf } from "../../src/parse/layout/text.ts";
import { findFormulas } from "../../src/parse/maths/display.ts";
import { joinMathsLines } from "../../src/parse/maths/display-rows.ts";
import { decodeMathsGlyphs } from "../../src/parse/maths/fonts/symbols.ts";
import { findInlineMaths } from "../../src/parse/maths/inline.ts";
import { CORPUS, type Formulas, formulasOf, type Pair, paired, rounded, summary, timed } from "./score.ts";

const pdfsIn = (folder: string): string[] =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".pdf") ? join(folder, name) : []));

async function sheetsOf(path: string): Promise<Sheet[]> {
  const document = await openSource(readFileSync(path), {});
  const sheets: Sheet[] = [];
  for (let number = 1; number <= document.pageCount; number++) {
    const page = await document.page(number);
    sheets.push(...[page.textLayer()].filter((sheet) => sheet !== undefined));
    page.close();
  }
  document.close();
  return sheets;
}

const formulasOn = (sheets: readonly Sheet[]): Formulas =>
  formulasOf(sheets.flatMap((sheet, at) => layOut(sheet, { pageNumber: at + 1, lines: false }).blocks));

function benchTruth(pdf: string): Formulas {
  const blocks: { type: string; data: string }[] = JSON.parse(readFileSync(pdf.replace(/pdf$/, "json"), "utf8"));
  const of = (wanted: string): string[] => blocks.flatMap(({ type, data }) => (type === wanted ? data : []));
  return { display: of("display-formula"), inline: of("inline-formula") };
}

const markdownTruth = (pdf: string): Formulas =>
  formulasOf(readMarkdown(readFileSync(pdf.replace(/pdf$/, "md"), "utf8")));

async function accuracy(name: string, folder: string, truthOf: (pdf: string) => Formulas): Promise<object> {
  const pairs: Record<keyof Formulas, Pair[]> = { display: [], inline: [] };
  const written = { display: 0, inline: 0 };
  for (const pdf of pdfsIn(folder)) {
    const [truth, found] = [truthOf(pdf), formulasOn(await sheetsOf(pdf))];
    for (const kind of ["display", "inline"] as const) {
      pairs[kind].push(...paired(`${pdf.slice(folder.length + 1)} ${kind}`, truth[kind], found[kind]));
      written[kind] += found[kind].length;
    }
  }
  const kinds = (["display", "inline"] as const).filter((kind) => pairs[kind].length > 0);
  return Object.fromEntries(
    kinds.map((kind) => [`${name}, ${kind}`, { ...summary(pairs[kind]), written: written[kind] }]),
  );
}

/** The time that maths adds to a page, in the best of a few rounds. */
function millisecondsEach(sheets: readonly Sheet[]): number {
  const pages = sheets.map((sheet) => ({ source: sheet, lines: findLines(sheet) }));
  const round = (): void => {
    for (const page of pages) {
      const sheet = { ...page.source };
      decodeMathsGlyphs(sheet);
      const lines = joinMathsLines(sheet, page.lines);
      const taken = new Set(findFormulas(sheet, lines).flatMap(({ words }) => words));
      for (const line of lines) if (!taken.has(line.words[0])) findInlineMaths(sheet, line, glyphsOf(line.words));
    }
  };
  return rounded(Math.min(...Array.from({ length: 8 }, () => timed(round)[1])) / sheets.length);
}

async function cost(pdfs: readonly string[]): Promise<object> {
  const sheets: Sheet[] = [];
  for (const pdf of pdfs) sheets.push(...(await sheetsOf(pdf)));
  const found = sheets.map((sheet) => Object.values(formulasOn([sheet])).flat());
  const plain = sheets.filter((_, at) => found[at].length === 0);
  return {
    pages: sheets.length,
    "with maths": sheets.length - plain.length,
    formulas: found.flat().length,
    "do not compile": found.flat().filter((latex) => !isValidLatex(latex)).length,
    "ms with maths": millisecondsEach(sheets.filter((sheet) => !plain.includes(sheet))),
    "ms without": millisecondsEach(plain),
  };
}

const own = process.argv.slice(2).find((argument) => !argument.startsWith("--"));
if (own) console.table(await accuracy(own, own, benchTruth));
else {
  console.table({
    ...(await accuracy("pdf-parse-bench", `${CORPUS}/pdf-parse-bench/formulas`, benchTruth)),
    ...(await accuracy("readoc-arxiv", `${CORPUS}/readoc-arxiv`, markdownTruth)),
  });
  console.table({
    "long-maths-117p.pdf": await cost([`${CORPUS}/awkward/long-maths-117p.pdf`]),
    "dp-bench": await cost(pdfsIn(`${CORPUS}/dp-bench/pdfs`)),
    "icdar2013-tables": await cost(pdfsIn(`${CORPUS}/icdar2013-tables`)),
  });
}

// CPU time of the readers, writers and metrics on an input and on one ten times its size. Linear growth is a ratio of 10.
//   npx tsx bench/growth.ts [pattern of the cases to run] [size]
import { blockId, pageOf, paragraph } from "../src/document/blocks.ts";
import { toDocumentJson } from "../src/document/json.ts";
import { readDocumentJson } from "../src/document/json-schema.ts";
import { readMarkdown } from "../src/document/markdown/read.ts";
import { toMarkdown } from "../src/document/markdown/write.ts";
import type { Content, Document } from "../src/document/model.ts";
import { Random } from "../src/document/random.ts";
import { tableOfRows } from "../src/document/tables.ts";
import { openSource } from "../src/io/open.ts";
import { pdfOf, rectangle, show } from "../src/io/pdf/pdf.fixture.ts";
import { assemble } from "../src/parse/assemble.ts";
import { writeDocTag } from "../src/parse/served/syntax/doctags.ts";
import { writeOtsl } from "../src/parse/served/syntax/otsl.ts";
import { DOLLARS } from "../src/parse/served/syntax/text.ts";
import { textParser } from "../src/parse/text-parser.ts";
import { scoreDpBench } from "../src/score/benchmarks/dp-bench/protocol.ts";
import { cdm } from "../src/score/metrics/cdm.ts";
import { ned } from "../src/score/metrics/ned.ts";
import { teds } from "../src/score/metrics/teds.ts";
import { scorePage } from "../src/score/strict/page.ts";
import { proseOf } from "../test/support/pages.ts";
import { documentOf, READERS, SCORERS, WRITERS } from "../test/support/readers.ts";

/** Makes an input of some size, and gives the work to be timed. */
type Case = (size: number) => Promise<() => unknown> | (() => unknown);

const times = <T>(count: number, make: (n: number) => T): T[] => Array.from({ length: count }, (_, n) => make(n));
const sentence = (n: number): string => `${proseOf(n, 1)[0][1]}.`;
const figure = (...seeds: number[]): string => new Random(...seeds).between(0, 9999).toFixed(1);

function table(rows: number, columns: number, from = 0): Content {
  const cell = (row: number, column: number) => ({
    blocks: [paragraph(row ? figure(from + row, column) : `Head ${column}`)],
    header: row === 0,
  });
  return tableOfRows(times(rows, (row) => times(columns, (column) => cell(row, column))));
}

const SHAPES: Record<string, (size: number) => Content[]> = {
  pages: (size) =>
    times(size, (n) => [
      ...readMarkdown(`## Part ${n}\n\n${sentence(n)} **So** $x_{${n}}$.\n\n- ${sentence(-n)}\n- b\n\n$$y = ${n}^2$$`),
      table(3, 3, 3 * n),
    ]).flat(),
  "one paragraph": (size) => [paragraph(times(5 * size, sentence).join(" "))],
  "one list": (size) => readMarkdown(times(5 * size, (n) => `- ${sentence(n)}`).join("\n")),
  "long table": (size) => [table(5 * size, 5)],
  "wide table": (size) => [table(5, 5 * size)],
};

/** With one digit in a few hundred misread. */
const misread = (text: string): string => text.replace(/77/g, "71");

function casesOf(shape: (size: number) => Content[]): Record<string, Case> {
  const written =
    (write: (contents: Content[]) => string, use: (text: string) => unknown): Case =>
    (size) => {
      const text = write(shape(size));
      return () => use(text);
    };
  const withHtmlTables = (contents: Content[]): string => toMarkdown(contents, { tables: "html" });
  const writers = Object.entries(WRITERS).map(([name, write]): [string, Case] => [
    `write ${name}`,
    (size) => write.bind(undefined, documentOf(shape(size))),
  ]);
  return {
    "read Markdown": written(toMarkdown, readMarkdown),
    "read HTML": written((contents) => WRITERS.HTML(documentOf(contents)) as string, READERS.HTML.run),
    "read DocTags": written((contents) => contents.map(writeDocTag).join(""), READERS.DocTags.run),
    "read JSON": written((contents) => toDocumentJson(documentOf(contents)), readDocumentJson),
    ...Object.fromEntries(writers),
    NED: written(toMarkdown, (text) => ned(text, misread(text), { strict: true })),
    strict: written(withHtmlTables, (text) => scorePage(readMarkdown(text), readMarkdown(misread(text)))),
    "DP-Bench": written(toMarkdown, (text) => scoreDpBench(text, misread(text))),
    OmniDocBench: written(withHtmlTables, SCORERS["OmniDocBench protocol"].run),
    olmOCR: written(toMarkdown, SCORERS["olmOCR protocol"].run),
  };
}

/** A statement whose one table runs through all its pages. */
function runningTable(pages: number): Document {
  return {
    name: "",
    pages: times(pages, (n) => pageOf(n + 1, [table(30, 5, 30 * n)], "a")),
    relations: times(pages - 1, (n) => ({ type: "continues", from: blockId(n + 2, 0), to: blockId(n + 1, 0) })),
  };
}

/** A page with a grid of things on it, as a poster, a plan or a spreadsheet has. It grows with their number. */
function gridPage(draw: (x: number, y: number, n: number) => string): Case {
  return async (size) => {
    const side = Math.round(Math.sqrt(10 * size));
    const content = times(side * side, (n) => draw(20 + 60 * (n % side), 780 - 16 * Math.floor(n / side), n));
    return parsing(await pdfOf(content.join("\n"), { page: { MediaBox: [0, 0, 40 + 60 * side, 60 + 16 * side] } }));
  };
}

function parsing(pdf: Uint8Array): () => Promise<string> {
  return async () => {
    const source = await openSource(pdf);
    const pages = [];
    for (let number = 1; number <= source.pageCount; number++) {
      const page = await source.page(number);
      pages.push(await textParser.parsePage(page, { stem: "", pageCount: source.pageCount, lines: false }));
      page.close();
    }
    source.close();
    return toMarkdown(assemble(pages, ""));
  };
}

const scattered = (x: number, y: number, n: number): string =>
  show(sentence(n).slice(0, 5), x + (Number(figure(n)) % 30), y - (Number(figure(n, 1)) % 7), { size: 6 });

const CASES: Record<string, Case> = {
  ...Object.fromEntries(
    Object.entries(SHAPES).flatMap(([shape, make]) =>
      Object.entries(casesOf(make)).map(([name, each]) => [`${name}: ${shape}`, each]),
    ),
  ),
  "read OTSL": (size) => READERS.OTSL.run.bind(undefined, writeOtsl([table(5 * size, 5)], DOLLARS)),
  "TEDS: long table": (size) => {
    const html = toMarkdown([table(5 * size, 5)], { tables: "html" });
    return () => teds(html, misread(html));
  },
  "CDM: long formula": (size) => {
    const latex = times(size / 4, (n) => `\\frac{x_{${70 + n}}}{y^2}`).join("+");
    return () => cdm(latex, misread(latex));
  },
  "write Markdown: a table over many pages": (size) => toMarkdown.bind(undefined, runningTable(size), {}),
  "write chunks: a table over many pages": (size) => WRITERS.chunks.bind(undefined, runningTable(size)),
  "parse: pages": async (size) =>
    parsing(
      await pdfOf(times(size, (n) => show("Report", 50, 30) + show(sentence(n), 50, 200) + show(`${n}`, 300, 780))),
    ),
  "parse: unruled grid": gridPage((x, y, n) => show(figure(n), x, y)),
  "parse: ruled grid": gridPage((x, y, n) => `${rectangle(x - 4, y - 12, x + 56, y + 4)} S ${show(figure(n), x, y)}`),
  "parse: scattered labels": gridPage(scattered),
  "parse: labelled drawing": gridPage(
    (x, y, n) => `${x} ${800 - y} m ${x + 20} ${809 - y} l S ${rectangle(x, y, x + 3, y + 3)} f ${scattered(x, y, n)}`,
  ),
};

async function milliseconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 100) / 10;
}

const [wanted, size] = [new RegExp(process.argv[2] ?? ""), Number(process.argv[3] ?? 100)];
const printRow = (name: string, ...values: (string | number)[]): void =>
  console.log(name.padEnd(42), ...values.map((value) => String(value).padStart(10)));

printRow("", "ms at 1×", "ms at 10×", "ratio");
for (const [name, make] of Object.entries(CASES).filter(([name]) => wanted.test(name))) {
  const work = await make(size);
  const small = Math.min(await milliseconds(work), await milliseconds(work));
  const large = await milliseconds(await make(10 * size));
  printRow(name, small, large, Math.round(large / small));
}

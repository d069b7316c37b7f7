/**
 * Finding articles with no HTML: on generated newspapers and magazines, from their text layers and from their images,
 * and on the real pages that have truth. It fails if the text layer's figures are under their targets.
 *
 *   npm run build && npx tsx bench/articles.ts [--seed 9000] [--pages 20] [--scans 2] [--only generated|real]
 *
 * `--pages` and `--scans` count the pages of each kind and language. The rules were written against seeds 1 and 2.
 */
import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, parse as partsOf } from "node:path";
import { parseArgs } from "node:util";
import { synthesise } from "../src/api/synth.ts";
import { articlesOf } from "../src/document/articles.ts";
import { isFurniture, textOfAll } from "../src/document/blocks.ts";
import { readDocumentJson } from "../src/document/json-schema.ts";
import { toMarkdown } from "../src/document/markdown/write.ts";
import type { Page } from "../src/document/model.ts";
import { readText } from "../src/io/files.ts";
import { openSource } from "../src/io/open.ts";
import { assemble } from "../src/parse/assemble.ts";
import { ocrParser } from "../src/parse/ocr/parsers.ts";
import type { Parser } from "../src/parse/parser.ts";
import { textParser } from "../src/parse/text-parser.ts";
import { protocol } from "../src/score/benchmarks/omnidocbench/protocol.ts";
import { ned } from "../src/score/metrics/ned.ts";
import { MANIFEST, readManifest, type Sample } from "../src/synth/dataset.ts";
import { f1Of, MEASURES, talliesOf } from "./articles/measures.ts";
import { corpusPath, lettersOf, rounded } from "./ocr/readers.ts";

const TARGETS = { lines: 0.98, paragraphs: 0.9, articles: 0.9, roles: 0 };
const LANGUAGES = { en: ["en"], zh: ["zh-Hans", "zh-Hans", "zh-Hant"] } as const;
/** The real pages in scripts that the default recogniser knows. */
const PERIODICAL = /^(?:newspaper_|(?:fr|jp|zh-CHT)_(?:newspaper|magazine))/;

const { values: flags } = parseArgs({
  options: {
    seed: { type: "string", default: "9000" },
    pages: { type: "string", default: "20" },
    scans: { type: "string", default: "2" },
    only: { type: "string" },
  },
});
const ocr = ocrParser();

async function parsed(path: string, parser: Parser): Promise<Page> {
  const source = await openSource(await readFile(path));
  const page = await parser.parsePage(await source.page(1), { stem: "", pageCount: 1, lines: true });
  source.close();
  return page;
}

async function figuresOf(
  folder: string,
  samples: readonly Sample[],
  input: "pdf" | "image",
): Promise<Record<string, number>> {
  const tallies: ReturnType<typeof talliesOf>[] = [];
  for (const sample of samples) {
    const [truth] = readDocumentJson(await readText(join(folder, sample.label ?? ""))).pages;
    tallies.push(talliesOf(truth, await parsed(join(folder, sample[input] ?? ""), input === "pdf" ? textParser : ocr)));
  }
  const figures = MEASURES.map((measure) => [measure, rounded(f1Of(tallies.map((tally) => tally[measure])))]);
  return { pages: samples.length, ...Object.fromEntries(figures) };
}

async function measureGenerated(): Promise<void> {
  const table: Record<string, Record<string, number>> = {};
  for (const kind of ["newspaper", "magazine"] as const) {
    for (const [name, languages] of Object.entries(LANGUAGES)) {
      const output = `.cache/articles/${kind}-${name}-${flags.seed}-${flags.pages}`;
      const request = { output, seed: Number(flags.seed), count: Number(flags.pages), jobs: 1 };
      if (!existsSync(join(output, MANIFEST)))
        await synthesise({ ...request, kinds: [kind], languages: [...languages] });
      const samples = await readManifest(output);
      const layer = await figuresOf(output, samples, "pdf");
      if (MEASURES.some((measure) => layer[measure] < TARGETS[measure])) process.exitCode = 1;
      table[`${kind} ${name}, text layer`] = layer;
      if (Number(flags.scans) > 0)
        table[`${kind} ${name}, OCR`] = await figuresOf(output, samples.slice(0, Number(flags.scans)), "image");
    }
  }
  console.log(`F1 on generated pages, seed ${flags.seed}:`);
  console.table(table);
}

async function measureReal(): Promise<void> {
  const table: Record<string, object> = {};
  const headed = (page: Page): number => articlesOf(page).filter(({ headline }) => headline).length;
  for (const set of ["omnidocbench-demo", "mdpbench-demo"]) {
    const images = readdirSync(corpusPath(`${set}/images`));
    for (const { id, truth } of await protocol.loadTruth(corpusPath(set))) {
      const image = PERIODICAL.test(id) && images.find((file) => partsOf(file).name === id);
      if (!image) continue;
      const page = await parsed(corpusPath(`${set}/images/${image}`), ocr);
      const { figures } = await protocol.scorePage(truth, toMarkdown(assemble([page]), { plain: true }));
      table[id.slice(0, 44)] = {
        headlines: headed(page),
        orderEdit: rounded(figures.orderEdit),
        textEdit: rounded(figures.textEdit),
      };
    }
  }
  const scan = corpusPath("newspapers/en-unlv-8087_054.tif");
  const page = await parsed(scan, ocr);
  const texts = [
    await readText(scan.replace(/tif$/, "txt")),
    textOfAll(page.blocks.filter((block) => !isFurniture(block))),
  ];
  table[basename(scan)] = { headlines: headed(page), textEdit: rounded(ned(lettersOf(texts[0]), lettersOf(texts[1]))) };
  console.log("Real pages through OCR, by edit distance from their truth:");
  console.table(table);
}

if (flags.only !== "real") await measureGenerated();
if (flags.only !== "generated") await measureReal();

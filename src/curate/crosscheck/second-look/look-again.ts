import type { Block, Frame, Table, Word } from "../../../document/model.ts";
import type { SourcePage } from "../../../io/source.ts";
import { enginesFor } from "../../../parse/ocr/engines.ts";
import { flatPageOf } from "../../../parse/ocr/flat-page.ts";
import type { OcrOptions } from "../../../parse/ocr/options.ts";
import { slanetSeesGrid } from "./grid.ts";
import { placed } from "./placed-words.ts";
import { type Rereading, reread } from "./reread.ts";

/** Some blocks of one reading, with their lines and words, to be read again. */
export interface WordsQuestion {
  blocks: Block[];
  frame?: Frame;
  /** All the words of that reading. */
  known: Word[];
  /** Those that Tesseract has found. */
  heard: Word[];
  /** Whether the reading is PP-OCR's, which may then correct itself. That needs its models. */
  corrects: boolean;
}

export interface GridQuestion {
  table: Block<Table>;
  frame?: Frame;
}

export async function rereadBlocks(
  source: SourcePage,
  question: WordsQuestion,
  options: OcrOptions,
): Promise<Rereading[]> {
  const page = await flatPageOf(source, question.frame);
  const scene = { page, known: placed(question.known, page), heard: placed(question.heard, page) };
  const readers = {
    languages: options.languages,
    careful: question.corrects ? enginesFor(options).careful : undefined,
  };
  const found: Rereading[] = [];
  for (const block of question.blocks) {
    const rereading = await reread(block, scene, readers);
    if (rereading) found.push(rereading);
  }
  return found;
}

export async function confirmsGrid(
  source: SourcePage,
  { table, frame }: GridQuestion,
  options: OcrOptions,
): Promise<boolean> {
  return slanetSeesGrid(await flatPageOf(source, frame), table, enginesFor(options).table);
}

import { heightOf, widthOf } from "../../../document/geometry.ts";
import { mean, median } from "../../../document/numbers.ts";
import { isUnspaced } from "../../../document/spans.ts";
import { runTesseract, type TesseractLine, type TesseractWord } from "../../../io/tesseract.ts";
import type { Raster } from "../../../raster/raster.ts";
import type { ReadGlyph, ReadLine } from "../lines.ts";
import type { Reading } from "../read.ts";
import { trackOfBox } from "../tracks.ts";

/** Below this mean confidence a line is a piece of a picture, or in another script. */
const READABLE = 0.3;
/** Tesseract cuts Chinese into words; only a gap this wide, in ems, is a space. */
const UNSPACED_GAP_EM = 1;

export interface Paragraphs extends Reading {
  /** The readable lines again, in Tesseract's own paragraphs and order. */
  paragraphs: ReadLine[][];
}

export async function readWithTesseract(
  grey: Raster,
  languages: readonly string[],
  mode: "page" | "block",
): Promise<Paragraphs> {
  const all = (await runTesseract(grey, languages, mode)).map((lines) => lines.map(lineOf));
  const paragraphs = all
    .map((lines) => lines.filter((line) => line.confidence >= READABLE))
    .filter((lines) => lines.length > 0);
  return { paragraphs, lines: paragraphs.flat(), unreadable: all.flat().filter((line) => line.confidence < READABLE) };
}

function lineOf(line: TesseractLine): ReadLine {
  const han = line.words.filter((word) => isUnspaced(word.text));
  const size = Math.max(4, han.length > line.words.length / 2 ? median(han.map(heightOf)) : 1.08 * line.rowHeight);
  const glyphs = line.words.flatMap((word, at) => {
    const before = line.words[at - 1];
    const unspaced = before && (isUnspaced(before.text.slice(-1)) || isUnspaced(word.text[0]));
    return glyphsOf(word, at > 0 && (!unspaced || word.left - before.right > UNSPACED_GAP_EM * size));
  });
  const confidence = mean(glyphs.map((glyph) => glyph.confidence));
  return { track: trackOfBox(line), glyphs, turn: 0, baseline: line.baseline, size, confidence, contrast: 1 };
}

/** A word's letters share its box evenly: Tesseract's own boxes for letters are often those of their neighbours. */
function glyphsOf(word: TesseractWord, spaced: boolean): ReadGlyph[] {
  const letters = [...word.text.replace(/[\ufb00-\ufb04]/g, (ligature) => ligature.normalize("NFKC"))];
  const width = widthOf(word) / letters.length;
  return letters.map((text, at) => ({
    ...word,
    left: word.left + at * width,
    right: word.left + (at + 1) * width,
    text,
    spaceBefore: spaced && at === 0,
    rise: 0,
    stroke: 0,
  }));
}

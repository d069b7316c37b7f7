import {
  type Box,
  boxAround,
  grown,
  heightOf,
  holdsCentre,
  overlapY,
  scaled,
  WHOLE_PAGE,
  widthOf,
} from "../../../document/geometry.ts";
import type { Block, Cell } from "../../../document/model.ts";
import { median } from "../../../document/numbers.ts";
import type { FlatPage } from "../../../parse/ocr/flat-page.ts";
import { inRows } from "../../../parse/ocr/regions.ts";
import { componentsOf } from "../../../raster/components.ts";
import { inkOf } from "../../../raster/ink.ts";
import { byCell, type PlacedWord, placed, wordsOf } from "./placed-words.ts";

/** A line of a block or of a cell, on the flat page. Its text is empty where the first reading passed it over. */
export interface Phrase extends PlacedWord {
  cell?: Cell;
  /** The height of its letters. */
  size: number;
}

/** Ink is searched with letters this many pixels high. The lengths below are in letter heights. */
const LETTER = 16;
/** A line or word that a paragraph lacks may lie this far outside its box. */
const BEYOND = { x: 2, y: 1.6 };
/** Ink this near a word is read with it. */
const REACH = { x: 0.6, y: 0.3 };
/** Words of a cell that stand this far apart are read apart, as one of them is often a speck. */
const APART = 1.5;

/** A line of small letters, or a lone dash, is lower than its type. No line is read as if it were lower than this. */
const LEAST_SIZE = 0.8;

function phraseOf(words: readonly PlacedWord[], usual: number, cell?: Cell): Phrase {
  const box = boxAround(words);
  // A word may have been given a piece of a rule, and a line on a creased page is higher than its words.
  const size = Math.max(LEAST_SIZE * usual, Math.min(heightOf(box), 1.5 * median(words.map(heightOf))));
  return { ...box, text: words.map(({ text }) => text).join(" "), cell, size };
}

/** Things in rows, with each row parted wherever a gap is wider than `widest`. */
function runsOf<T extends Box>(things: readonly T[], widest: number): T[][] {
  return inRows(things, (thing) => thing).flatMap((row) => {
    const starts = [...row.keys()].filter((at) => at === 0 || row[at].left - row[at - 1].right > widest);
    return starts.map((start, at) => row.slice(start, starts[at + 1]));
  });
}

/** Runs of letter-sized marks in an area that none of the known words accounts for. */
function strayMarks(page: FlatPage, area: Box, known: readonly Box[], size: number): PlacedWord[] {
  const near = known
    .filter((word) => overlapY(word, area) > 0)
    .map((word) => grown(word, REACH.x * size, REACH.y * size));
  const marks = componentsOf(inkOf(page.draw(area, LETTER / size)))
    .map((mark) => scaled(mark, size / LETTER))
    .filter((mark) => heightOf(mark) > 0.5 * size && heightOf(mark) < 1.5 * size)
    .filter((mark) => widthOf(mark) > 0.2 * size && widthOf(mark) < 8 * size)
    .map(({ left, top, right, bottom }) => ({
      left: left + area.left,
      top: top + area.top,
      right: right + area.left,
      bottom: bottom + area.top,
    }))
    .filter((mark) => !near.some((word) => holdsCentre(word, mark)));
  // The dark ground around light print is no print that was missed.
  const isGround = (run: Box): boolean => known.some((word) => holdsCentre(grown(run, 0, REACH.y * size), word));
  return runsOf(marks, size)
    .map((run) => ({ ...boxAround(run), text: "" }))
    .filter((run) => !isGround(run));
}

/**
 * A block's lines in the order of its text, and the print in and beside it that is in no word of the page. Reading
 * only the lines would confirm a block that lacks one.
 */
export function phrasesOf(block: Block, page: FlatPage, pageWords: readonly Box[]): Phrase[] {
  const words = placed(wordsOf(block), page);
  const usual = median(words.map(heightOf));
  if (!(usual > 0)) return [];
  const box = page.boxOf(block.region ?? WHOLE_PAGE);
  const area = block.kind === "table" ? box : grown(box, BEYOND.x * usual, BEYOND.y * usual);
  const strays = strayMarks(page, area, pageWords, usual);
  if (block.kind !== "table") {
    const lines = (block.lines ?? []).map((line) => placed(line.words ?? [], page));
    return [...lines, ...strays.map((stray) => [stray])].map((line) => phraseOf(line, usual));
  }
  const [held, missed] = [words, strays].map((some) => byCell(some, block, page));
  return block.cells.flatMap((cell) =>
    [...runsOf(held.get(cell) ?? [], APART * usual), ...(missed.get(cell) ?? []).map((stray) => [stray])].map((line) =>
      phraseOf(line, usual, cell),
    ),
  );
}

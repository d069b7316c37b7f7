import { maxBy } from "../../../document/collections.ts";
import { type Box, centreX, centreY } from "../../../document/geometry.ts";
import type { Block, Cell, Table, Word } from "../../../document/model.ts";
import type { FlatPage } from "../../../parse/ocr/flat-page.ts";

/** A word with its box on the flat page. */
export interface PlacedWord extends Box {
  text: string;
}

export function wordsOf({ lines = [] }: Block): Word[] {
  return lines.flatMap(({ words = [] }) => words);
}

export function placed(words: readonly Word[], page: FlatPage): PlacedWord[] {
  return words.map(({ text, region }) => ({ ...page.boxOf(region), text }));
}

/** The things in each of a table's cells. One that lies in none goes to the nearest. */
export function byCell<T extends Box>(things: readonly T[], { cells }: Table, page: FlatPage): Map<Cell, T[]> {
  const boxes = cells.flatMap((cell) => (cell.region ? [{ cell, box: page.boxOf(cell.region) }] : []));
  const depth = (box: Box, x: number, y: number): number =>
    Math.min(x - box.left, box.right - x, y - box.top, box.bottom - y);
  return Map.groupBy(
    things,
    (thing) => maxBy(boxes, ({ box }) => depth(box, centreX(thing), centreY(thing)))?.cell ?? cells[0],
  );
}

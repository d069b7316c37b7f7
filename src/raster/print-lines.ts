import { type Box, boxAround, heightOf, widthOf } from "../document/geometry.ts";
import { type Component, componentsOf } from "./components.ts";
import { darkerThan, otsuLevel } from "./ink.ts";
import { histogramOf } from "./pixels.ts";
import type { Raster } from "./raster.ts";

/** A row of marks that look like letters. */
export interface PrintLine extends Box {
  marks: number;
}

/** In pixels. Smaller marks cannot be told from noise. */
const SHORTEST_LETTER = 4;
const TALLEST_LETTER = 120;
/** Leaves, bricks and crowds seldom put this many marks of one height on one baseline. */
const FEWEST_MARKS = 6;

/** The lines of print in a grey raster, dark on light or light on dark, found from their shapes alone. */
export function printLines(grey: Raster): PrintLine[] {
  const mask = darkerThan(grey, otsuLevel(histogramOf(grey)));
  const linesInMask = (): PrintLine[] => rowsOf(componentsOf(mask).filter(isLetterLike));
  const dark = linesInMask();
  invert(mask.data);
  return [...dark, ...linesInMask()];
}

function invert(mask: Uint8Array): void {
  for (let at = 0; at < mask.length; at++) mask[at] ^= 1;
}

function isLetterLike(mark: Component): boolean {
  const [width, height] = [widthOf(mark), heightOf(mark)];
  return (
    height >= SHORTEST_LETTER && height <= TALLEST_LETTER && width < 6 * height && mark.area > 0.15 * width * height
  );
}

function rowsOf(marks: Component[]): PrintLine[] {
  const rows: Component[][] = [];
  const openAt = new Map<number, Component[]>();
  for (const mark of marks.sort((a, b) => a.left - b.left)) {
    const near = [0, -1, 1].map((step) => openAt.get(mark.bottom + step));
    const row = near.find((each) => each && follows(each[each.length - 1], mark)) ?? [];
    if (row.push(mark) === 1) rows.push(row);
    openAt.set(mark.bottom, row);
  }
  // Bars, dashes and the cells of a grid are as regular as letters, but all of one shape, or solid.
  const isVaried = (row: Component[]): boolean =>
    new Set(row.map(widthOf)).size > 2 &&
    row.filter((mark) => mark.area < 0.85 * widthOf(mark) * heightOf(mark)).length > row.length / 2;
  return rows
    .filter((row) => row.length >= FEWEST_MARKS && isVaried(row))
    .map((row) => ({ ...boxAround(row), marks: row.length }));
}

/** The gap allows for a word space and a letter that hangs below the line. */
function follows(last: Box, next: Box): boolean {
  const [short, tall] = [Math.min(heightOf(last), heightOf(next)), Math.max(heightOf(last), heightOf(next))];
  return tall < 1.8 * short && next.left - last.right < 2.5 * tall && next.left > last.left;
}

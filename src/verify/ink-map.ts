import { type Box, holdsCentre, scaled, toRegion } from "../document/geometry.ts";
import { sum } from "../document/numbers.ts";
import type { SourcePage } from "../io/source.ts";
import { evenedOut } from "../raster/ink.ts";
import { blankRaster, cropped } from "../raster/pixels.ts";
import { type PrintLine, printLines } from "../raster/print-lines.ts";
import type { Raster } from "../raster/raster.ts";

/** Pixels along the page's longer side, at which the letters of small print are still apart. */
const SIDE = 1600;

/** Pixels along a cell's side, and the most letters that can be legible in one. */
const CELL = 8;
const LETTERS_IN_CELL = 3;

/** Grey levels between a cell's lightest and darkest pixels that paper's grain does not reach, and faint pencil does. */
const CONTRAST = 24;

/** Where a page has marks, of any colour on any ground. */
export interface InkMap {
  /** 1 for each cell with an edge in it. */
  cells: Raster;
  /** As regions. */
  lines: PrintLine[];
}

function cellsOf({ width, height, data }: Raster): Raster {
  const size = { width: Math.ceil(width / CELL), height: Math.ceil(height / CELL) };
  const [darkest, lightest] = [blankRaster(size, 1).data, blankRaster(size, 1, 0).data];
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor(y / CELL) * size.width;
    for (let x = 0; x < width; x++, at++) {
      const cell = row + Math.floor(x / CELL);
      if (data[at] < darkest[cell]) darkest[cell] = data[at];
      if (data[at] > lightest[cell]) lightest[cell] = data[at];
    }
  }
  return { ...size, channels: 1, data: lightest.map((level, cell) => Number(level - darkest[cell] >= CONTRAST)) };
}

/** A page in grey, and its lines of print as regions. */
export async function printOn(page: SourcePage): Promise<{ image: Raster; lines: PrintLine[] }> {
  const image = await page.render({ scale: SIDE / Math.max(page.width, page.height), channels: 1 });
  const lines = printLines(evenedOut(image)).map((line) => ({ ...toRegion(line, image), marks: line.marks }));
  return { image, lines };
}

export async function inkMapOf(page: SourcePage): Promise<InkMap> {
  const { image, lines } = await printOn(page);
  return { cells: cellsOf(image), lines };
}

/** More letters than this cannot be printed in a region. */
export function mostLetters({ cells }: InkMap, region: Box): number {
  return LETTERS_IN_CELL * sum(cropped(cells, scaled(region, cells.width, cells.height)).data);
}

/** How many marks in a region stand in lines of print. */
export function printedMarks({ lines }: InkMap, region: Box): number {
  return sum(lines.filter((line) => holdsCentre(region, line)).map(({ marks }) => marks));
}

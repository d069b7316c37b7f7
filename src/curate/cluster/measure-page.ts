import { areaOf, heightOf, widthOf } from "../../document/geometry.ts";
import { median, sum } from "../../document/numbers.ts";
import type { SourcePage } from "../../io/source.ts";
import { type Component, componentsOf } from "../../raster/components.ts";
import { inkOf } from "../../raster/ink.ts";
import { histogramOf, levelAt, toGrey } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import type { PAGE_TRAITS } from "./page-traits.ts";
import { type Measured, measureText } from "./traits.ts";

/** Pixels along the longer side, at which most letters are still apart. The lengths below are in these pixels. */
const SIDE = 1100;
const SHORTEST_LETTER = 3;
const TALLEST_LETTER = 40;
const SHORTEST_RULE = 120;
const NARROWEST_GUTTER = 10;
/** Narrower stretches of text are a table's columns, or the markers of a list. */
const NARROWEST_COLUMN = 130;

/** Columns are counted in bands, since a title or a figure often crosses them. */
const BANDS = 8;
const FEWEST_LETTERS_IN_BAND = 60;

/** A large mark that fills less of its box than this is a grid or a frame. */
const PICTURE_FILL = 0.2;

/** Levels between a pixel's channels at which it looks coloured. */
const COLOURED = 30;

function guttersIn(letters: readonly Component[]): number {
  let [columns, start, end] = [0, 0, -Infinity];
  for (const { left, right } of letters.toSorted((a, b) => a.left - b.left)) {
    if (left - end >= NARROWEST_GUTTER) [columns, start] = [columns + Number(end - start >= NARROWEST_COLUMN), left];
    end = Math.max(end, right);
  }
  return Math.max(0, columns + Number(end - start >= NARROWEST_COLUMN) - 1);
}

function guttersOf(letters: readonly Component[], height: number): number {
  const bands = Array.from({ length: BANDS }, (_, band) =>
    letters.filter(({ top }) => Math.floor((top / height) * BANDS) === band),
  );
  return median(bands.filter(({ length }) => length >= FEWEST_LETTERS_IN_BAND).map(guttersIn)) || 0;
}

function rulesIn({ runs }: Component): number {
  let [rules, lastRow] = [0, -Infinity];
  for (let at = 0; at < runs.length; at += 3) {
    if (runs[at + 2] - runs[at + 1] < SHORTEST_RULE) continue;
    if (runs[at] > lastRow + 1) rules++;
    lastRow = runs[at];
  }
  return rules;
}

function isPicture(mark: Component): boolean {
  return Math.min(widthOf(mark), heightOf(mark)) > TALLEST_LETTER && mark.area > PICTURE_FILL * areaOf(mark);
}

function colouredShare({ data, channels }: Raster): number {
  let coloured = 0;
  for (let at = 0; channels === 3 && at < data.length; at += 3)
    if (Math.abs(data[at] - data[at + 1]) + Math.abs(data[at + 1] - data[at + 2]) > COLOURED) coloured++;
  return (3 * coloured) / data.length;
}

export async function measurePage(page: SourcePage): Promise<Measured<typeof PAGE_TRAITS>> {
  const image = await page.render({ scale: SIDE / Math.max(page.width, page.height) });
  const grey = toGrey(image);
  const marks = componentsOf(inkOf(grey));
  const letters = marks.filter((mark) => heightOf(mark) >= SHORTEST_LETTER && heightOf(mark) <= TALLEST_LETTER);
  const glyphs = page.textLayer()?.glyphs;
  const text = Array.from(glyphs?.code.subarray(0, glyphs.count) ?? [], (code) => String.fromCodePoint(code)).join("");
  return {
    scanned: Number(text === ""),
    shade: 1 - levelAt(histogramOf(grey), 0.5) / 255,
    landscape: Number(page.width > page.height),
    gutters: guttersOf(letters, image.height),
    marks: letters.length,
    letterHeight: median(letters.map(heightOf)) / SIDE || 0,
    rules: sum(marks.filter((mark) => !isPicture(mark)).map(rulesIn)),
    pictures: sum(marks.filter(isPicture).map(areaOf)) / grey.data.length,
    colour: colouredShare(image),
    ...measureText(text),
  };
}

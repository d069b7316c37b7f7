import { type InvalidLink, linksOf, runningLinesOf, type WovenElement } from "../../corpus/woven-page.ts";
import {
  type Box,
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  type Size,
  scaled,
  widthOf,
} from "../../document/geometry.ts";

/** In page widths. DocWeaver's is 1, which no link within a page reaches unless it runs from corner to corner. */
export const LINK_LENGTH = 0.6;

/** A page with more invalid links than this is dropped. */
export const MOST_INVALID = 5;

/** A line stands directly under another within this share of its height. */
const LEADING = 0.9;

/** A paragraph's first line is indented by less than this many times its height. */
const INDENT = 3;

/** The next column starts within this many widths of a column. */
const COLUMN_PITCH = 1.5;

interface PlacedLine extends Box {
  region: Box;
  isText: boolean;
}

/** DocWeaver's test: longer than `limit`, and within 45° of the horizontal. */
export function isLongAndLevel(from: Box, to: Box, limit: number): boolean {
  const [across, down] = [Math.abs(centreX(to) - centreX(from)), Math.abs(centreY(to) - centreY(from))];
  return Math.hypot(across, down) > limit && across > down;
}

function isDirectlyUnder(lower: Box, upper: Box): boolean {
  const size = Math.max(heightOf(upper), heightOf(lower));
  return (
    centreY(lower) > upper.bottom &&
    lower.top - upper.bottom < LEADING * size &&
    overlapX(lower, upper) > 0.5 * Math.min(widthOf(lower), widthOf(upper))
  );
}

/** Running text goes on below, or further right. */
function goesBackwards(from: Box, to: Box): boolean {
  return centreY(to) < from.bottom && centreX(to) < from.right && to.left < from.left + widthOf(from) / 2;
}

/** Whether it leaves or enters a column in the middle, or passes a whole column or lines of its own. */
function skipsText(from: Box, to: Box, text: readonly Box[]): boolean {
  const sharesColumn = overlapX(from, to) > 0;
  const isPassed = (line: Box): boolean =>
    sharesColumn
      ? centreY(line) > from.bottom && centreY(line) < to.top && overlapX(line, from) > 0 && overlapX(line, to) > 0
      : line.left > from.right && line.right < to.left && centreY(line) > to.top && centreY(line) < from.bottom;
  return text.some(
    (line) =>
      line !== from && line !== to && (isDirectlyUnder(line, from) || isDirectlyUnder(to, line) || isPassed(line)),
  );
}

/** The next line of a paragraph, however a picture indents it, or the rest of a line that was read in two pieces. */
function runsOn(from: Box, to: Box): boolean {
  const size = Math.max(heightOf(from), heightOf(to));
  if (overlapY(from, to) > size / 2) return to.left > from.left && overlapX(from, to) > -size / 2;
  return to.top > from.top && to.top - from.bottom < LEADING * size && overlapX(from, to) > -INDENT * size;
}

/** From a column's foot up to the next column, which is a long way on a page of two. */
function turnsColumn(from: Box, to: Box): boolean {
  const column = Math.max(widthOf(from), widthOf(to));
  return centreY(to) < from.top && to.left > from.right && to.left - from.left < COLUMN_PITCH * column;
}

function faultOf(
  from: PlacedLine,
  to: PlacedLine,
  text: readonly Box[],
  limit: number,
): InvalidLink["fault"] | undefined {
  if (runsOn(from, to)) return undefined;
  if (isLongAndLevel(from, to, limit) && !turnsColumn(from, to)) return "long";
  if (!from.isText || !to.isText) return undefined;
  if (goesBackwards(from, to)) return "backwards";
  return skipsText(from, to, text) ? "skips-text" : undefined;
}

/**
 * The geometric filter: the links from line to line that no reader would follow. Headings may stand anywhere, and
 * vertical text runs otherwise, so only their links' length is judged.
 */
export function invalidLinks(
  threads: readonly (readonly WovenElement[])[],
  page: Size,
  linkLength: number = LINK_LENGTH,
): InvalidLink[] {
  const lines = threads.map((thread) =>
    thread.flatMap((element) =>
      runningLinesOf(element).map(({ region, text }): PlacedLine => {
        const box = scaled(region, page.width, page.height);
        const isVertical = text.length > 1 && heightOf(box) > 1.5 * widthOf(box);
        return { region, isText: element.kind === "body" && !isVertical, ...box };
      }),
    ),
  );
  const text = lines.flat().filter(({ isText }) => isText);
  return lines.flatMap(linksOf).flatMap(([from, to]) => {
    const fault = faultOf(from, to, text, linkLength * page.width);
    return fault ? [{ from: from.region, to: to.region, fault }] : [];
  });
}

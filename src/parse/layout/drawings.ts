import { groupBy } from "../../document/collections.ts";
import {
  areaOf,
  type Box,
  boxAround,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  sharedArea,
  shareInside,
  widthOf,
} from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";

/** Marks closer than this, in points, are parts of one drawing. */
const DRAWING_GAP = 10;
/** Anything with a shorter side, in points, is an icon, a bullet or an ornament. */
const MIN_SIDE = 24;
/** A shape with more of its area under running text is the text's backdrop. A photograph may carry more. */
const BACKDROP_SHARE = { vector: 0.06, raster: 0.3 };
const WHITE = 0xffffff;

/** Raster images and vector marks that lie together. */
export interface Drawing extends Box {
  /** How many vector paths and fills it has. */
  marks: number;
  images: Box[];
}

/** What else is on the page. */
export interface Surroundings {
  prose: readonly Box[];
  /** The other text, a block each. */
  labels: readonly Box[];
  /** Tables and formulas, which are drawn with marks of their own. */
  taken: readonly Box[];
}

export const meet = (a: Box, b: Box, gap: number): boolean => overlapX(a, b) > -gap && overlapY(a, b) > -gap;

function isBackdrop(box: Box, raster: boolean, prose: readonly Box[]): boolean {
  if (widthOf(box) < 60) return false;
  let covered = 0;
  for (const text of prose)
    if (shareInside(text, box) > 0.6 || shareInside(box, text) > 0.8) covered += sharedArea(box, text);
  return covered > BACKDROP_SHARE[raster ? "raster" : "vector"] * areaOf(box);
}

function drawingOf({ left, top, right, bottom }: Box, marks: number, images: Box[]): Drawing {
  return { left, top, right, bottom, marks, images };
}

/** The boxes around bars of one thickness and several lengths that stand on one axis, however far apart. */
function barPlots(fills: readonly Box[]): Box[] {
  const plots = (axis: "bottom" | "left", thickness: (bar: Box) => number, length: (bar: Box) => number): Box[] =>
    Array.from(groupBy(fills, (bar) => Math.round(bar[axis]) * 1000 + Math.round(thickness(bar) / 2)).values())
      .filter((bars) => thickness(bars[0]) > 3 && new Set(bars.map((bar) => Math.round(length(bar)))).size > 2)
      .map(boxAround);
  return [...plots("bottom", widthOf, heightOf), ...plots("left", heightOf, widthOf)];
}

function mergeInto(drawings: Drawing[], drawing: Drawing): void {
  const joins = (other: Drawing): boolean => meet(other, drawing, drawing.marks + other.marks === 0 ? 1 : DRAWING_GAP);
  for (let at = drawings.findLastIndex(joins); at >= 0; at = drawings.findLastIndex(joins)) {
    const [other] = drawings.splice(at, 1);
    Object.assign(drawing, boxAround([drawing, other]));
    drawing.marks += other.marks;
    for (const image of drawing.images) other.images.push(image);
    drawing.images = other.images;
  }
  drawings.push(drawing);
}

/** The page's pictures and drawings, without its backgrounds, panels and ornaments. */
export function findDrawings(sheet: Sheet, { prose, labels, taken }: Surroundings): Drawing[] {
  const isBackground = (box: Box): boolean =>
    areaOf(box) > 0.7 * sheet.width * sheet.height && prose.length + labels.length > 0;
  const isMark = (box: Box, raster: boolean = false): boolean =>
    !isBackground(box) && !taken.some((other) => shareInside(box, other) > 0.5) && !isBackdrop(box, raster, prose);
  const isPanel = (box: Box): boolean =>
    areaOf(box) > 400 && labels.some((label) => widthOf(label) > 40 && holdsCentre(box, label));
  const drawings: Drawing[] = [];
  const add = (box: Box, marks: number, raster: boolean): void =>
    mergeInto(drawings, drawingOf(box, marks, raster ? [box] : []));
  for (const picture of sheet.pictures)
    if (isMark(picture, !picture.vector)) add(picture, Number(picture.vector), !picture.vector);
  const fills = sheet.fills.filter((fill) => fill.colour !== WHITE && isMark(fill) && !isPanel(fill));
  for (const fill of fills) add(fill, 1, false);
  for (const plot of barPlots(fills)) if (isMark(plot)) add(plot, 1, false);
  const charts = drawings.filter((drawing) => drawing.marks > 0);
  const isAxis = (rule: Box): boolean =>
    widthOf(rule) < 0.85 * sheet.width &&
    heightOf(rule) < 0.5 * sheet.height &&
    charts.some((chart) => meet(chart, rule, 2));
  for (const rule of sheet.rules) if (isAxis(rule) && isMark(rule)) add(rule, 0, false);
  const isSizable = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) > MIN_SIDE;
  return drawings.filter(isSizable).flatMap((drawing) => {
    if (!isBackdrop(drawing, drawing.marks === 0 && drawing.images.length === 1, prose))
      return drawing.images.length > 0 || drawing.marks > 2 ? [drawing] : [];
    return drawing.images.filter(isSizable).map((image) => drawingOf(image, 0, [image]));
  });
}

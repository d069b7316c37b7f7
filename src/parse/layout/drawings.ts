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
/** Rules are tried as the axes of only so many shapes. */
const MAX_CHARTS = 300;
/** An axis or a grid line counts as this much of a mark: a few of them make a lone curve a chart. */
const AXIS_MARKS = 0.3;
export const WHITE = 0xffffff;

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
    Array.from(Map.groupBy(fills, (bar) => Math.round(bar[axis]) * 1000 + Math.round(thickness(bar) / 2)).values())
      .filter((bars) => thickness(bars[0]) > 3 && new Set(bars.map((bar) => Math.round(length(bar)))).size > 2)
      .map(boxAround);
  return [...plots("bottom", widthOf, heightOf), ...plots("left", heightOf, widthOf)];
}

/** The parts merged wherever they come near one another, by a sweep down the page. The parts are used up. */
function merged(parts: Drawing[]): Drawing[] {
  const done: Drawing[] = [];
  const open: Drawing[] = [];
  for (const part of parts.sort((a, b) => a.top - b.top)) {
    const { top } = part;
    for (let at = open.length - 1; at >= 0; at--) {
      const other = open[at];
      const isPassed = other.bottom < top - DRAWING_GAP;
      if (!isPassed && !meet(other, part, part.marks + other.marks === 0 ? 1 : DRAWING_GAP)) continue;
      open[at] = open[open.length - 1];
      open.pop();
      if (isPassed) done.push(other);
      else {
        absorb(part, other);
        at = open.length;
      }
    }
    open.push(part);
  }
  return [...done, ...open];
}

function absorb(drawing: Drawing, other: Drawing): void {
  drawing.left = Math.min(drawing.left, other.left);
  drawing.top = Math.min(drawing.top, other.top);
  drawing.right = Math.max(drawing.right, other.right);
  drawing.bottom = Math.max(drawing.bottom, other.bottom);
  drawing.marks += other.marks;
  for (const image of drawing.images) other.images.push(image);
  drawing.images = other.images;
}

/** The page's pictures and drawings, without its backgrounds, panels and ornaments. */
export function findDrawings(sheet: Sheet, { prose, labels, taken }: Surroundings): Drawing[] {
  const isBackground = (box: Box): boolean =>
    areaOf(box) > 0.7 * sheet.width * sheet.height && prose.length + labels.length > 0;
  const isMark = (box: Box, raster: boolean = false): boolean =>
    !isBackground(box) && !taken.some((other) => shareInside(box, other) > 0.5) && !isBackdrop(box, raster, prose);
  const isPanel = (box: Box): boolean =>
    areaOf(box) > 400 && labels.some((label) => widthOf(label) > 40 && holdsCentre(box, label));
  const pictures = sheet.pictures.filter((picture) => isMark(picture, !picture.vector));
  const fills = sheet.fills.filter((fill) => fill.colour !== WHITE && isMark(fill) && !isPanel(fill));
  const shapes = merged([
    ...pictures.map((picture) => (picture.vector ? drawingOf(picture, 1, []) : drawingOf(picture, 0, [picture]))),
    ...[...fills, ...barPlots(fills).filter((plot) => isMark(plot))].map((fill) => drawingOf(fill, 1, [])),
  ]);
  const charts = shapes.filter((shape) => shape.marks > 0).slice(0, MAX_CHARTS);
  const isAxis = (rule: Box): boolean =>
    widthOf(rule) < 0.85 * sheet.width &&
    heightOf(rule) < 0.5 * sheet.height &&
    charts.some((chart) => meet(chart, rule, 2)) &&
    isMark(rule);
  const drawings = merged(
    merged([...shapes, ...sheet.rules.filter(isAxis).map((rule) => drawingOf(rule, AXIS_MARKS, []))]),
  );
  const isSizable = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) > MIN_SIDE;
  return drawings.filter(isSizable).flatMap((drawing) => {
    if (!isBackdrop(drawing, drawing.marks === 0 && drawing.images.length === 1, prose))
      return drawing.images.length > 0 || drawing.marks > 2 ? [drawing] : [];
    return drawing.images.filter(isSizable).map((image) => drawingOf(image, 0, [image]));
  });
}

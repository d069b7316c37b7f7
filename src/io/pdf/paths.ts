import { type Box, grown, heightOf, type Point, widthOf } from "../../document/geometry.ts";
import type { Matrix } from "./matrix.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

/** One connected piece of a path, in sheet points. */
export interface Subpath {
  box: Box;
  /** The ends of its segments, and the control points of its curves. */
  points: Point[];
  /** The straight horizontal and vertical segments, as boxes with no thickness. */
  edges: Box[];
  /** Whether it is made of nothing but those. */
  rectilinear: boolean;
}

const Segment = { line: 0, curve: 1, move: 2 } as const;

/** A segment counts as horizontal or vertical when its ends differ by no more than this across it, in points. */
const SKEW = 0.6;
/** A border with rounded corners, inside and out, has eight curves of three points. */
const MOST_CURVE_POINTS = 24;

export function readSubpaths(pdfium: Pdfium, count: number, segmentAt: (n: number) => Pointer, m: Matrix): Subpath[] {
  const { api, scratch } = pdfium;
  const subpaths: Subpath[] = [];
  let current: Subpath | undefined;
  for (let n = 0; n < count; n++) {
    const segment = segmentAt(n);
    api.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
    const x = pdfium.float(0);
    const y = pdfium.float(1);
    const point = { x: m.a * x + m.c * y + m.e, y: m.b * x + m.d * y + m.f };
    const type = api.FPDFPathSegment_GetType(segment);
    if (type === Segment.move || !current) {
      current = { box: between(point, point), points: [point], edges: [], rectilinear: true };
      subpaths.push(current);
    } else extend(current, point, type === Segment.line);
  }
  return subpaths.filter(({ points }) => points.length > 1);
}

function between(from: Point, to: Point): Box {
  return {
    left: Math.min(from.x, to.x),
    top: Math.min(from.y, to.y),
    right: Math.max(from.x, to.x),
    bottom: Math.max(from.y, to.y),
  };
}

function extend(subpath: Subpath, to: Point, straight: boolean): void {
  const { box, points } = subpath;
  const edge = between(points[points.length - 1], to);
  if (!straight || Math.min(widthOf(edge), heightOf(edge)) > SKEW) subpath.rectilinear = false;
  else if (widthOf(edge) + heightOf(edge) > 0) subpath.edges.push(edge);
  points.push(to);
  box.left = Math.min(box.left, to.x);
  box.top = Math.min(box.top, to.y);
  box.right = Math.max(box.right, to.x);
  box.bottom = Math.max(box.bottom, to.y);
}

/** The share of its box that a subpath encloses: 1 for a rectangle, a little less when its corners are rounded. */
export function fullness({ points, box }: Subpath): number {
  let twiceArea = 0;
  let from = points[points.length - 1];
  for (const to of points) {
    twiceArea += from.x * to.y - to.x * from.y;
    from = to;
  }
  return Math.abs(twiceArea) / 2 / (widthOf(box) * heightOf(box));
}

/** The ink of an edge that is stroked with a pen `width` wide. */
export function stroked(edge: Box, width: number): Box {
  return widthOf(edge) >= heightOf(edge) ? grown(edge, 0, width / 2) : grown(edge, width / 2, 0);
}

/** Whether a path has too many curves to be a rule or a box, so that its points need not be read. */
export function isOutline({ api }: Pdfium, count: number, segmentAt: (n: number) => Pointer): boolean {
  if (count <= MOST_CURVE_POINTS) return false;
  let curvePoints = 0;
  for (let n = 0; n < count && curvePoints <= MOST_CURVE_POINTS; n++) {
    if (api.FPDFPathSegment_GetType(segmentAt(n)) === Segment.curve) curvePoints++;
  }
  return curvePoints > MOST_CURVE_POINTS;
}

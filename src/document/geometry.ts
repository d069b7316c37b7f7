/** An upright rectangle with its origin at the top left. The unit is the holder's: fractions, points or pixels. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export const WHOLE_PAGE: Readonly<Box> = { left: 0, top: 0, right: 1, bottom: 1 };

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const areaOf = (box: Box): number => Math.max(0, widthOf(box)) * Math.max(0, heightOf(box));
export const centreX = (box: Box): number => (box.left + box.right) / 2;
export const centreY = (box: Box): number => (box.top + box.bottom) / 2;

/** The length that two boxes share from left to right; negative for the gap between them. */
export const overlapX = (a: Box, b: Box): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The length that two boxes share from top to bottom; negative for the gap between them. */
export const overlapY = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export function sharedArea(a: Box, b: Box): number {
  return Math.max(0, overlapX(a, b)) * Math.max(0, overlapY(a, b));
}

/** The share of `inner` that lies in `outer`, from 0 to 1. */
export function shareInside(inner: Box, outer: Box): number {
  const area = areaOf(inner);
  return area > 0 ? sharedArea(inner, outer) / area : Number(holdsCentre(outer, inner));
}

export function iou(a: Box, b: Box): number {
  const shared = sharedArea(a, b);
  return shared > 0 ? shared / (areaOf(a) + areaOf(b) - shared) : 0;
}

export function holdsPoint(box: Box, x: number, y: number): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

export function holdsCentre(outer: Box, inner: Box): boolean {
  return holdsPoint(outer, centreX(inner), centreY(inner));
}

/** The smallest box around the given ones, of which there must be at least one. */
export function boxAround(boxes: Iterable<Box>): Box {
  const around = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const box of boxes) {
    if (box.left < around.left) around.left = box.left;
    if (box.top < around.top) around.top = box.top;
    if (box.right > around.right) around.right = box.right;
    if (box.bottom > around.bottom) around.bottom = box.bottom;
  }
  return around;
}

export function grown(box: Box, x: number, y: number = x): Box {
  return { left: box.left - x, top: box.top - y, right: box.right + x, bottom: box.bottom + y };
}

export function scaled(box: Box, x: number, y: number = x): Box {
  return { left: box.left * x, top: box.top * y, right: box.right * x, bottom: box.bottom * y };
}

/** A box in a page's own unit as a region: fractions of the page, kept on it and rounded to four decimals. */
export function toRegion(box: Box, page: Size): Box {
  const fraction = (value: number, whole: number): number =>
    Math.round(Math.min(1, Math.max(0, value / whole)) * 1e4) / 1e4;
  return {
    left: fraction(box.left, page.width),
    top: fraction(box.top, page.height),
    right: fraction(box.right, page.width),
    bottom: fraction(box.bottom, page.height),
  };
}

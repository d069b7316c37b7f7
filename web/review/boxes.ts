import { type Box, heightOf, type Point, toRegion, widthOf } from "../../src/document/geometry.ts";
import { clamp } from "../../src/document/numbers.ts";

export type Edge = keyof Box;

export const EDGES: readonly Edge[] = ["left", "top", "right", "bottom"];

/** No box is let shrink below this share of the page, so that it can still be seen and caught. */
export const SMALLEST = 0.004;

/** A region with some edges moved. With all four it keeps its size, and in any case it stays on the page. */
export function shifted(box: Box, edges: readonly Edge[], { x, y }: Point): Box {
  const next = { ...box };
  if (edges.length === EDGES.length) {
    next.left = clamp(box.left + x, 0, 1 - widthOf(box));
    next.top = clamp(box.top + y, 0, 1 - heightOf(box));
    next.right = next.left + widthOf(box);
    next.bottom = next.top + heightOf(box);
  } else {
    if (edges.includes("left")) next.left = Math.min(box.left + x, box.right - SMALLEST);
    if (edges.includes("top")) next.top = Math.min(box.top + y, box.bottom - SMALLEST);
    if (edges.includes("right")) next.right = Math.max(box.right + x, box.left + SMALLEST);
    if (edges.includes("bottom")) next.bottom = Math.max(box.bottom + y, box.top + SMALLEST);
  }
  return toRegion(next, { width: 1, height: 1 });
}

/** Where a new block starts out: a line beneath the given one. */
export function beneath({ left, right, bottom }: Box = { left: 0.1, top: 0, right: 0.9, bottom: 0.1 }): Box {
  return shifted({ left, right, top: 0, bottom: 0.02 }, EDGES, { x: 0, y: bottom + SMALLEST });
}

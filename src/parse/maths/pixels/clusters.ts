import { UnionFind } from "../../../document/collections.ts";
import { type Box, boxAround, centreX, heightOf, overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import type { Blot } from "./page-ink.ts";

/** Blots on one level that are at most this many ems apart are in one formula: `\qquad` is 2. */
const ROW_GAP = 2.4;

export const isBar = (blot: Box, em: number): boolean => heightOf(blot) < 0.25 * em && widthOf(blot) > 0.42 * em;

function belongTogether(a: Blot, b: Blot, em: number): boolean {
  const [across, down] = [overlapX(a, b), overlapY(a, b)];
  if (down > 0.4 * Math.min(heightOf(a), heightOf(b)))
    return across > -(Math.min(heightOf(a), heightOf(b)) < 0.4 * em ? 1.2 : ROW_GAP) * em;
  if (across < -0.2 * em || down < -0.7 * em) return false;
  const [bar, other] = widthOf(a) > widthOf(b) ? [a, b] : [b, a];
  const under = other.left > bar.left - 0.1 * em && other.right < bar.right + 0.1 * em;
  if (isBar(bar, em) && under && !isBar(other, em))
    return down > -(widthOf(bar) > 0.9 * em || Math.abs(centreX(bar) - centreX(other)) < 0.1 * em ? 0.62 : 0.3) * em;
  // Limits stand clear of their operator; accents, dots and scripts hardly.
  const operator = Math.max(heightOf(a), heightOf(b)) > 1.15 * em && Math.min(heightOf(a), heightOf(b)) < 0.7 * em;
  return down > -(operator && across > 0 ? 0.4 : 0.22) * em;
}

/** Groups ink into rows of print, each with its fractions, scripts and limits. */
export function clustersOf(blots: readonly Blot[], em: number): Blot[][] {
  const sorted = blots.toSorted((a, b) => a.top - b.top);
  const sets = new UnionFind(sorted.length);
  for (const [at, blot] of sorted.entries()) {
    for (let other = at + 1; other < sorted.length && sorted[other].top < blot.bottom + em; other++) {
      if (belongTogether(blot, sorted[other], em)) sets.join(at, other);
    }
  }
  const clusters = sets.groups(sorted);
  const boxes = clusters.map(boxAround);
  const wholes = new UnionFind(clusters.length);
  for (const [at, box] of boxes.entries()) {
    for (let other = at + 1; other < boxes.length && boxes[other].top < box.bottom + em; other++) {
      const [a, b] = heightOf(box) < heightOf(boxes[other]) ? [box, boxes[other]] : [boxes[other], box];
      const level = overlapY(a, b) > 0.35 * heightOf(a) && overlapX(a, b) > -1.2 * em;
      const limit =
        heightOf(a) < 0.85 * em && widthOf(a) < 0.5 * widthOf(b) && overlapX(a, b) > 0 && overlapY(a, b) > -0.3 * em;
      if (level || limit) wholes.join(at, other);
    }
  }
  return wholes.groups(clusters).map((parts) => parts.flat());
}

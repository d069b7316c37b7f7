import { maxBy } from "../../../document/collections.ts";
import { type Box, centreY, heightOf, overlapX, widthOf } from "../../../document/geometry.ts";

/** Whether two boxes share a column, and do not merely touch across a gutter. */
export const shareColumn = (a: Box, b: Box): boolean => overlapX(a, b) > 0.25 * Math.min(widthOf(a), widthOf(b));

/** Boxes from a recogniser overlap a little, so each need only clear the middle of the shorter. */
function standsOver(upper: Box, lower: Box): boolean {
  const slack = Math.min(heightOf(upper), heightOf(lower)) / 2;
  return upper.bottom < lower.top + slack && centreY(upper) < centreY(lower) && shareColumn(upper, lower);
}

export function nearestAbove<B extends Box>(box: Box, others: readonly B[]): B | undefined {
  return maxBy(
    others.filter((other) => standsOver(other, box)),
    (other) => other.bottom,
  );
}

export function nearestBelow<B extends Box>(box: Box, others: readonly B[]): B | undefined {
  return maxBy(
    others.filter((other) => standsOver(box, other)),
    (other) => -other.top,
  );
}

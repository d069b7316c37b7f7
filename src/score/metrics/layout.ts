import { type Box, iou } from "../../document/geometry.ts";
import { sum } from "../../document/numbers.ts";
import { pairedSimilarity } from "../match/assignment.ts";

/** A block of our model fits. One without a region is left out. */
export interface LayoutBox {
  kind: string;
  region?: Box;
}

export interface LayoutScores {
  /** Over all boxes; null when neither side has one. */
  iou: number | null;
  byKind: Record<string, number>;
}

/** The mean IoU of boxes paired one to one within each kind. A box without a partner, on either side, counts as 0. */
export function layoutIou(truth: readonly LayoutBox[], prediction: readonly LayoutBox[]): LayoutScores {
  const sides = [truth, prediction].map((boxes) =>
    Map.groupBy(
      boxes.filter(({ region }) => region),
      ({ kind }) => kind,
    ),
  );
  const kinds = Array.from(new Set(sides.flatMap((side) => [...side.keys()])), (kind) => {
    const [expected, found] = sides.map((side) => (side.get(kind) ?? []).map(({ region }) => region as Box));
    return { kind, boxes: Math.max(expected.length, found.length), score: pairedSimilarity(expected, found, iou) };
  });
  const total = sum(kinds.map(({ boxes }) => boxes));
  return {
    iou: total > 0 ? sum(kinds.map(({ boxes, score }) => boxes * score)) / total : null,
    byKind: Object.fromEntries(kinds.map(({ kind, score }) => [kind, score])),
  };
}

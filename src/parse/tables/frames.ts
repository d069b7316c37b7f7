import { UnionFind } from "../../document/collections.ts";
import { type Box, boxAround, heightOf } from "../../document/geometry.ts";
import type { Field } from "./field.ts";
import { firstFrom, type Stroke } from "./ruling.ts";

export interface Frame extends Box {
  /** Whether it has a wall on both sides. */
  closed: boolean;
}

/** Strokes that come this close, in points, meet. */
const REACH = 2.5;
/** More crossings than this are graph paper or hatching; it also bounds the work. */
const MAX_CROSSINGS = 200_000;

const horizontalBox = ({ at, from, to }: Stroke): Box => ({ left: from, top: at, right: to, bottom: at });
const verticalBox = ({ at, from, to }: Stroke): Box => ({ left: at, top: from, right: at, bottom: to });

/** The frame that a set of strokes makes. Strokes that stick out of a closed one, as handwriting's do, are no part of it. */
function frameOf(strokes: readonly Box[], em: number): Frame[] {
  const box = boxAround(strokes);
  const walls = strokes.filter((stroke) => stroke.left === stroke.right);
  if (!walls.some(({ left }) => left > box.left + em && left < box.right - em)) return [];
  const sides = [box.left, box.right].map((x) =>
    walls.find((wall) => Math.abs(wall.left - x) < REACH && heightOf(wall) > heightOf(box) / 2),
  );
  if (!sides[0] || !sides[1]) return [{ ...box, closed: false }];
  return [
    { ...boxAround([sides[0], sides[1], ...strokes.filter((stroke) => stroke.left < stroke.right)]), closed: true },
  ];
}

/** The sets of strokes that meet one another and have a vertical one inside them. */
export function findFrames({ ruling: { horizontal, vertical }, em }: Field): Frame[] {
  if (vertical.length === 0) return [];
  const sets = new UnionFind(horizontal.length + vertical.length);
  let crossings = 0;
  for (const [index, wall] of vertical.entries()) {
    let at = firstFrom(horizontal, wall.from - REACH, (stroke) => stroke.at);
    for (; at < horizontal.length && horizontal[at].at <= wall.to + REACH && crossings++ < MAX_CROSSINGS; at++) {
      const { from, to } = horizontal[at];
      if (wall.at >= from - REACH && wall.at <= to + REACH) sets.join(at, horizontal.length + index);
    }
  }
  return sets
    .groups([...horizontal.map(horizontalBox), ...vertical.map(verticalBox)])
    .flatMap((strokes) => frameOf(strokes, em));
}

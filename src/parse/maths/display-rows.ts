import { maxBy, UnionFind } from "../../document/collections.ts";
import { type Box, boxAround, centreY, heightOf, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import type { TextLine } from "../layout/text.ts";

/** The lines that make one row of print: a line of prose, or a formula with its fractions, limits and number. */
export interface Row extends Box {
  /** In the source's order. */
  lines: TextLine[];
  size: number;
}

/** The parts of a row are within this many lines of each other in the source. */
const WINDOW = 6;

function isLevel(a: TextLine, b: TextLine): boolean {
  const beside = overlapX(a, b) < 0.5 * Math.min(widthOf(a), widthOf(b));
  const brief = Math.min(widthOf(a), widthOf(b)) < 6 * Math.max(a.size, b.size);
  return overlapY(a, b) > (beside ? 0.3 : brief ? 0.6 : 0.9) * Math.min(heightOf(a), heightOf(b));
}

/** The lines that stand within reach of a bar, above and below it, and no wider than it. */
function partsOf(bar: Box, lines: readonly TextLine[]): number[] {
  const parts: number[] = [];
  for (const [at, line] of lines.entries()) {
    if (overlapY(bar, line) < -0.72 * line.size || overlapX(bar, line) < -0.6 * line.size) continue;
    const level = line.top < bar.top && line.bottom > bar.bottom;
    if (level || (line.left > bar.left - 0.3 * line.size && line.right < bar.right + 0.3 * line.size)) parts.push(at);
  }
  return parts.length > 0 && parts[parts.length - 1] - parts[0] <= 4 * WINDOW ? parts : [];
}

/** The line that a limit, an accent or a stray script belongs to. */
function ownerOf(at: number, lines: readonly TextLine[]): number | undefined {
  const line = lines[at];
  const near: number[] = [];
  for (let other = Math.max(0, at - 3); other <= Math.min(lines.length - 1, at + 3); other++) {
    const { size } = lines[other];
    const small = line.size < 0.87 * size || heightOf(line) < 0.3 * size;
    const close = overlapY(line, lines[other]) > -0.55 * size && overlapX(line, lines[other]) > -0.3 * size;
    if (other !== at && small && close && widthOf(line) < 14 * size) near.push(other);
  }
  return maxBy(near, (other) => overlapY(line, lines[other]) - 0.1 * Math.abs(centreY(line) - centreY(lines[other])));
}

/** The rows of a page, in the source's order. */
export function rowsOfLines(lines: readonly TextLine[], bars: readonly Box[]): Row[] {
  const sets = new UnionFind(lines.length);
  for (const [at, line] of lines.entries()) {
    for (let other = Math.max(0, at - WINDOW); other < at; other++)
      if (isLevel(lines[other], line)) sets.join(at, other);
    const owner = ownerOf(at, lines);
    if (owner !== undefined) sets.join(at, owner);
  }
  for (const bar of bars) {
    const parts = partsOf(bar, lines);
    const filled = parts.some((at) => widthOf(lines[at]) > 0.5 * widthOf(bar));
    if (filled) for (const at of parts) sets.join(at, parts[0]);
  }
  return sets.groups(lines).map((members) => {
    const size = Math.max(...members.map((line) => line.size));
    return { ...boxAround(members), lines: members, size };
  });
}

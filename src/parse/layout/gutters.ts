import { overlapX, widthOf } from "../../document/geometry.ts";
import { lineOf } from "./lines.ts";
import type { TextLine } from "./text.ts";

/** The widest space of a justified line, in ems. */
export const LOOSE_SPACE_EM = 3.5;
/** Text at least this wide, in ems, may be a line of a column; anything narrower is a label or a value. */
export const COLUMN_EM = 9;
/** A gutter is at least this many ems wide, and has this many lines flush on its right. */
const MIN_GUTTER_EM = 0.65;
const MIN_COLUMN_LINES = 5;
/** So many long lines that end together show the right edge of a justified column. */
export const FLUSH_LINES = 4;
/** Enough for the nearby lines of a broadsheet's every column, and a bound on the work for a map's labels. */
export const MAX_NEIGHBOURS = 80;

/** Calls `visit` with the other lines whose baselines are within `reach` of the one at `at`. They are sorted by baseline. */
export function around(lines: readonly TextLine[], at: number, reach: number, visit: (other: TextLine) => void): void {
  const { baseline } = lines[at];
  for (let n = at - 1; n >= Math.max(0, at - MAX_NEIGHBOURS) && baseline - lines[n].baseline < reach; n--)
    visit(lines[n]);
  for (let n = at + 1; n < Math.min(lines.length, at + MAX_NEIGHBOURS) && lines[n].baseline - baseline < reach; n++)
    visit(lines[n]);
}

interface GapEvidence {
  /** How many of the two adjacent lines run across the gap. */
  bridges: number;
  /** How many long lines nearby start where it ends, and end where it starts. */
  aligned: number;
  closing: number;
}

/** What the lines above and below say of the gap between two neighbours. */
export function gapEvidence(lines: readonly TextLine[], at: number, line: TextLine, next: TextLine): GapEvidence {
  const middle = (line.right + next.left) / 2;
  let [bridges, aligned, closing] = [0, 0, 0];
  around(lines, at, 4.2 * line.size, (other) => {
    const distance = Math.abs(other.baseline - line.baseline);
    if (distance < 0.5 * line.size) return;
    if (other.left < middle && other.right > middle && overlapX(other, next) > 0 && overlapX(other, line) > 0) {
      if (distance < 1.7 * line.size) bridges++;
    } else if (widthOf(other) > COLUMN_EM * other.size) {
      if (Math.abs(other.right - line.right) < 0.7 * line.size) closing++;
      if (Math.abs(other.left - next.left) < 0.25 * line.size || (other.left < next.left && other.left > line.right))
        aligned++;
    }
  });
  return { bridges, aligned, closing };
}

/** The lines cut where a wide space ends at the left edge of a column, as it does when a source runs across a gutter. */
export function cutAtGutters(lines: readonly TextLine[]): TextLine[] {
  const edges = new Map<number, number>();
  for (const line of lines) {
    if (widthOf(line) > COLUMN_EM * line.size)
      edges.set(Math.round(line.left / 3), (edges.get(Math.round(line.left / 3)) ?? 0) + 1);
  }
  const isEdge = (x: number): boolean =>
    (edges.get(Math.floor(x / 3)) ?? 0) + (edges.get(Math.ceil(x / 3)) ?? 0) >= MIN_COLUMN_LINES;
  const cut: TextLine[] = [];
  lines.forEach((line, at) => {
    const { words, size } = line;
    let first = 0;
    for (let n = 1; n < words.length; n++) {
      const gap = (words[n].left - words[n - 1].right) / size;
      if (gap < MIN_GUTTER_EM || words[n].left - line.left < COLUMN_EM * size) continue;
      const isNarrow = gap < LOOSE_SPACE_EM / 2;
      const startsColumn = isEdge(words[n].left);
      if (isNarrow && !startsColumn && words[n - 1].end === words[n].start) continue;
      const [before, after] = [lineOf(words.slice(first, n), line), lineOf(words.slice(n), line)];
      if (isNarrow) {
        const { aligned, closing, bridges } = gapEvidence(lines, at, before, after);
        if (!(startsColumn && aligned >= 2) && !(closing >= FLUSH_LINES && bridges === 0)) continue;
      }
      cut.push(before);
      first = n;
    }
    cut.push(first === 0 ? line : lineOf(words.slice(first), line));
  });
  return cut;
}

import { type Box, boxAround, centreX, grown, overlapX, widthOf } from "../../document/geometry.ts";
import { lineText, type TextLine } from "../layout/text.ts";
import { onBaselines } from "./baselines.ts";
import type { Field } from "./field.ts";
import { isValue } from "./wording.ts";

/** Short lines side by side, which may be the cells of a row. */
type Run = TextLine[];

/** Runs one under another whose lines line up. */
interface Chain {
  last: Run;
  rows: number;
  aligned: Set<TextLine>;
}

/** A longer line, in ems, is prose unless a figure follows it. */
const MAX_CELL_EM = 13;
/** How far apart the baselines of two rows can be, in ems, with a wrapped label or a section title between them. */
const MAX_ROW_PITCH_EM = 4.2;
const MIN_ROWS = 2;

const isShort = (line: TextLine): boolean => widthOf(line) < MAX_CELL_EM * line.size;
const isFigure = (line?: TextLine): boolean => line !== undefined && isValue(lineText(line));

function runsOf(tier: TextLine[]): Run[] {
  if (tier.length < 2) return [];
  const runs: Run[] = [[]];
  for (const [at, line] of tier.sort((a, b) => a.left - b.left).entries()) {
    const run = runs[runs.length - 1];
    if (isShort(line) || isFigure(line)) run.push(line);
    else if (isFigure(tier[at + 1])) runs.push([line]);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 1);
}

function linesUp(a: TextLine, b: TextLine): boolean {
  const offset = Math.min(Math.abs(a.left - b.left), Math.abs(a.right - b.right), Math.abs(centreX(a) - centreX(b)));
  return overlapX(a, b) > 0 && offset < 1.1 * a.size;
}

/** The lines of two runs that stand one under the other. */
function alignedLines(upper: Run, lower: Run): TextLine[] {
  const aligned: TextLine[] = [];
  let at = 0;
  for (const line of lower) {
    while (at < upper.length && upper[at].right < line.left) at++;
    if (at < upper.length && linesUp(upper[at], line)) aligned.push(upper[at], line);
  }
  return aligned;
}

/** The boxes of the places where short lines stand in rows and columns. */
export function findAligned(field: Field): Box[] {
  const upright = field.lines.filter((line) => line.turn === 0).sort((a, b) => a.baseline - b.baseline);
  const chains: Chain[] = [];
  let open: Chain[] = [];
  for (const run of onBaselines(upright, field.sheet.approximate).flatMap(runsOf)) {
    const { baseline, size } = run[0];
    open = open.filter((chain) => baseline - chain.last[0].baseline < MAX_ROW_PITCH_EM * size);
    const match = open
      .map((chain) => ({ chain, aligned: alignedLines(chain.last, run) }))
      .findLast(({ chain, aligned }) => aligned.length >= Math.max(4, Math.min(run.length, chain.last.length)));
    if (match) {
      for (const line of match.aligned) match.chain.aligned.add(line);
      match.chain.last = run;
      match.chain.rows++;
    } else {
      open.push({ last: run, rows: 1, aligned: new Set() });
      chains.push(open[open.length - 1]);
    }
  }
  return chains.filter((chain) => chain.rows >= MIN_ROWS).map((chain) => grown(boxAround(chain.aligned), 1));
}

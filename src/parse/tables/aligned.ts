import { type Box, boxAround, centreX, grown, overlapX, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { lineText, type TextLine } from "../layout/text.ts";
import { onBaselines } from "./baselines.ts";
import type { Field } from "./field.ts";
import { isFigureLine } from "./promise.ts";
import { covers, lengthOf, strokesBetween } from "./ruling.ts";
import { isCaption, isListMarker } from "./wording.ts";

/** Lines side by side, which may be the cells of a row. */
type Run = TextLine[];

/** Runs one under another whose lines line up. */
interface Chain {
  last: Run;
  /** The lowest baseline of the last run's cells, wrapped lines included. */
  reach: number;
  /** How many lines have run across its columns since the last run. */
  crossings: number;
  rows: number;
  aligned: Set<TextLine>;
}

/** A longer line, in ems, is prose unless a figure or the order of the source ties it to its neighbour. */
const MAX_CELL_EM = 13;
/** How far apart two rows can be, in ems; further if the second has figures, as after a section's title. */
const MAX_ROW_PITCH_EM = 4.2;
const MAX_SECTION_PITCH_EM = 6.5;
/** A source gives a row's cells within this many glyphs of each other, and a page's columns much further apart. */
const NEAR_IN_SOURCE = 250;
/** A vertical rule longer than this, in ems, that no ruled table has claimed parts the page's columns. */
const COLUMN_RULE_EM = 30;
const MIN_ROWS = 2;

const isShort = (line: TextLine): boolean => widthOf(line) < MAX_CELL_EM * line.size;

const distanceInSource = (before: TextLine, after: TextLine): number =>
  after.words[0].start - before.words[before.words.length - 1].end;

function adjoinsInSource(before?: TextLine, after?: TextLine): boolean {
  return before !== undefined && after !== undefined && distanceInSource(before, after) === 0;
}

/** Whether the source goes from one line to the other with no more between them than the rest of a cell. */
function isNextCell({ glyphs }: Sheet, before: TextLine, after: TextLine): boolean {
  const distance = distanceInSource(before, after);
  const next = after.words[0].start - distance;
  return distance >= 0 && distance <= NEAR_IN_SOURCE && glyphs.left[next] > before.left - 4 * before.size;
}

/** Whether the line at `at` is in one row with the line to its left. */
function joinsRow(tier: readonly TextLine[], at: number, sheet: Sheet): boolean {
  const [before, line] = [tier[at - 1], tier[at]];
  if (!sheet.approximate) {
    if (isNextCell(sheet, before, line)) {
      return isShort(line)
        ? isShort(before) || at > 1 || isFigureLine(line)
        : isShort(before) && !isListMarker(lineText(before));
    }
    const [endsRun, startsRun] = [adjoinsInSource(tier[at - 2], before), adjoinsInSource(line, tier[at + 1])];
    if (endsRun || (startsRun && !(at === 1 && isFigureLine(line) && isFigureLine(tier[at + 1])))) return false;
  }
  return isFigureLine(line) || (isShort(line) && (isShort(before) || isFigureLine(before)));
}

/** Whether a rule that parts the page's columns runs between two lines. */
function isAcrossColumns({ sheet, ruling, em }: Field, before: TextLine, after: TextLine): boolean {
  if (!sheet.approximate && adjoinsInSource(before, after)) return false;
  const walls = strokesBetween(ruling.vertical, before.right, after.left);
  return walls.some((wall) => wall.drawn && covers(wall, after.baseline) && lengthOf(wall) > COLUMN_RULE_EM * em);
}

function runsOf(tier: TextLine[], field: Field): Run[] {
  const runs: Run[] = [];
  for (const [at, line] of tier.sort((a, b) => a.left - b.left).entries()) {
    if (at > 0 && joinsRow(tier, at, field.sheet) && !isAcrossColumns(field, tier[at - 1], line))
      runs[runs.length - 1].push(line);
    else runs.push([line]);
  }
  return runs;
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

/** A line on its own carries on one of the chain's cells, or runs across them as a caption or a paragraph does. */
function passLine(chain: Chain, line: TextLine): void {
  const under = chain.last.filter((cell) => overlapX(cell, line) > 0);
  if (under.length === 0) return;
  if (isCaption(lineText(line))) chain.crossings = Infinity;
  else if (under.length > 1 && !isShort(line)) chain.crossings++;
  else if (line.baseline - chain.reach < 1.6 * line.size && linesUp(under[0], line)) chain.reach = line.baseline;
}

function extendsChain(chain: Chain, run: Run): boolean {
  const aligned = alignedLines(chain.last, run);
  if (aligned.length < Math.max(4, Math.min(run.length, chain.last.length))) return false;
  if (run.length > 2 * chain.last.length && !chain.last.some(isFigureLine) && chain.rows < 5) return false;
  const far = run[0].baseline - chain.reach > MAX_ROW_PITCH_EM * run[0].size;
  if (far && !(aligned.length > 4 && run.slice(1).every(isFigureLine))) return false;
  for (const line of aligned) chain.aligned.add(line);
  [chain.last, chain.reach, chain.crossings] = [run, run[0].baseline, 0];
  chain.rows++;
  return true;
}

/** The boxes of the places where lines stand in rows and columns. */
export function findAligned(field: Field): Box[] {
  const { lines, sheet } = field;
  const upright = lines.filter((line) => line.turn === 0).sort((a, b) => a.baseline - b.baseline);
  const chains: Chain[] = [];
  let open: Chain[] = [];
  for (const tier of onBaselines(upright, sheet.approximate)) {
    const { baseline, size } = tier[0];
    open = open.filter((chain) => chain.crossings < 2 && baseline - chain.reach < MAX_SECTION_PITCH_EM * size);
    for (const run of runsOf(tier, field)) {
      if (run.length === 1 || isCaption(run[0].words[0].text + (run[0].words[1]?.text ?? "")))
        for (const chain of open) passLine(chain, run[0]);
      else if (!open.some((chain) => extendsChain(chain, run))) {
        open.unshift({ last: run, reach: baseline, crossings: 0, rows: 1, aligned: new Set() });
        chains.push(open[0]);
      }
    }
  }
  return chains.filter((chain) => chain.rows >= MIN_ROWS).map((chain) => grown(boxAround(chain.aligned), 1));
}

import { overlapX, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import { isUnspaced, lengthOf } from "./characters.ts";
import { isColumnWide, MAX_NEIGHBOURS } from "./gutters.ts";
import { seamAt, startsParagraph } from "./paragraph-breaks.ts";
import { SENTENCE_END, STARTS_LOWER } from "./patterns.ts";
import type { Row } from "./rows.ts";

/** No paragraph's lines are further apart than this, in ems: double spacing, with some to spare. */
const MAX_PITCH_EM = 2.7;
/** Lines this close are of one paragraph even if the page shows no other text so spaced. */
const USUAL_PITCH_EM = 1.55;
/** Chinese indents a paragraph by two characters, of which the shortest line fills one. */
const INDENT_EM = 1.3;

interface Setting {
  sheet: Sheet;
  /** The distance between the baselines of running text, in ems. */
  pitch: number;
}

/** Whether a line of much larger type reaches into a row's column from beside it, as a pull quote's does. */
function cutsIn(large: Row, row: Row): boolean {
  return large.size > 1.3 * row.size && overlapX(large, row) < 0.5 * Math.min(widthOf(large), widthOf(row));
}

/** Whether a few characters could end the paragraph that a row opens, in the room that its indent leaves. */
function endsIndented(row: Row, other: Row): boolean {
  return other.count < 4 && other.left < row.left && row.count > 6 && isUnspaced(other.text.charCodeAt(0));
}

/** A short line need only come near the row over it, but two long ones that only touch are in neighbouring columns. */
function standsUnder(row: Row, other: Row): boolean {
  const overlap = overlapX(row, other) / row.size;
  return (
    overlap > 1 ||
    (overlap > -(endsIndented(row, other) ? INDENT_EM : 0.5) && !(isColumnWide(row) && isColumnWide(other)))
  );
}

/** The rows directly below the one at `at`: more than one where it spans columns. */
function rowsBelow(rows: readonly Row[], at: number): Row[] {
  const row = rows[at];
  const below: Row[] = [];
  for (
    let n = at + 1;
    n < Math.min(rows.length, at + MAX_NEIGHBOURS) && rows[n].baseline - row.baseline < MAX_PITCH_EM * row.size;
    n++
  ) {
    const other = rows[n];
    if (below.length > 0 && other.baseline - below[0].baseline > 0.6 * row.size) break;
    if (
      other.baseline - row.baseline > 0.5 * row.size &&
      standsUnder(row, other) &&
      !cutsIn(row, other) &&
      !cutsIn(other, row)
    )
      below.push(other);
  }
  return below;
}

/** The only row below, or the end of the row's sentence where a credit or a page reference is set flush right beside it. */
function nextLine(row: Row, below: readonly Row[]): Row | undefined {
  if (below.length !== 2) return below.length === 1 ? below[0] : undefined;
  const [end, credit] = below.toSorted((a, b) => a.left - b.left);
  const isCredit = credit.words.length < 4 && credit.left < row.right && credit.right - row.right < 3 * row.size;
  const endsSentence = runsOn(row, end) && SENTENCE_END.test(end.text) && Math.abs(end.left - row.left) < row.size;
  return isCredit && endsSentence ? end : undefined;
}

/** Runs of rows that stand one under the other in one size. */
function stacksOf(sheet: Sheet, rows: readonly Row[]): Row[][] {
  const belows = rows.map((_, at) => rowsBelow(rows, at));
  const above = new Map<Row, Row[]>();
  belows.forEach((below, at) => {
    for (const row of below) above.set(row, [...(above.get(row) ?? []), rows[at]]);
  });

  const stackOf = new Map<Row, Row[]>();
  const stacks: Row[][] = [];
  rows.forEach((row, at) => {
    const stack = stackOf.get(row) ?? [];
    if (stack.push(row) === 1) stacks.push(stack);
    const next = nextLine(row, belows[at]);
    if (!next) return;
    const tolerance = sheet.approximate
      ? 1.3
      : row.count > 20 && STARTS_LOWER.test(next.text) && !row.bold && runsOn(row, next)
        ? 1.2
        : 1.08;
    const rivals = above.get(next)?.filter((other) => other.baseline > row.baseline - 0.6 * row.size);
    if (rivals?.length === 1 && Math.max(row.size, next.size) < tolerance * Math.min(row.size, next.size))
      stackOf.set(next, stack);
  });
  return stacks;
}

const pitchAt = (stack: readonly Row[], at: number): number =>
  (stack[at].baseline - stack[at - 1].baseline) / Math.max(stack[at].size, stack[at - 1].size);

/** The pitch between lines that are plainly of one sentence. */
function runningPitch(stacks: readonly Row[][]): number {
  const pitches: number[] = [];
  for (const stack of stacks) {
    for (let at = 1; at < stack.length; at++) {
      if (lengthOf(stack[at - 1].text) > 22 && runsOn(stack[at - 1], stack[at])) pitches.push(pitchAt(stack, at));
    }
  }
  return pitches.length > 0 ? median(pitches) : USUAL_PITCH_EM;
}

function runsOn(row: Row, next: Row): boolean {
  const isOpen = STARTS_LOWER.test(next.text) || isUnspaced(next.text.charCodeAt(0));
  return isOpen && !SENTENCE_END.test(row.text.slice(-12));
}

/** The second least pitch among the rows about the one at `at`, or the least among few: one may be squeezed by a formula. */
function closePitch(stack: readonly Row[], at: number): number {
  const [from, to] = [Math.max(1, at - 3), Math.min(stack.length - 1, at + 3)];
  let least = Infinity;
  let second = Infinity;
  for (let n = from; n <= to; n++) {
    const pitch = pitchAt(stack, n);
    second = Math.min(second, Math.max(least, pitch));
    least = Math.min(least, pitch);
  }
  return to - from < 4 ? least : second;
}

/** Parts a stack wherever there is more room between two rows than between their neighbours. */
function splitAtGaps(stack: Row[], { pitch, sheet }: Setting): Row[][] {
  const slack = sheet.approximate ? 0.35 : 0.2;
  const parts: Row[][] = [[stack[0]]];
  for (let at = 1; at < stack.length; at++) {
    const flows = STARTS_LOWER.test(stack[at].text) && runsOn(stack[at - 1], stack[at]) && stack[at - 1].count > 20;
    const local = Math.max(1, closePitch(stack, at));
    const limit = flows
      ? Math.max(local, pitch) + 0.6
      : Math.min(local + slack, Math.max(pitch + slack, USUAL_PITCH_EM));
    if (pitchAt(stack, at) > limit) parts.push([stack[at]]);
    else parts[parts.length - 1].push(stack[at]);
  }
  return parts;
}

/** The rows, which are sorted by baseline, as paragraphs, headings and list items. */
export function findParagraphs(sheet: Sheet, rows: readonly Row[], bodySize: number, rightToLeft: boolean): Row[][] {
  const stacks = stacksOf(sheet, rows);
  const setting = { sheet, pitch: runningPitch(stacks) };
  const paragraphs: Row[][] = [];
  for (const stack of stacks.flatMap((whole) => splitAtGaps(whole, setting))) {
    let paragraph = [stack[0]];
    for (let at = 1; at < stack.length; at++) {
      if (startsParagraph(sheet, seamAt(stack, at, paragraph[0], rightToLeft), bodySize)) {
        paragraphs.push(paragraph);
        paragraph = [];
      }
      paragraph.push(stack[at]);
    }
    paragraphs.push(paragraph);
  }
  return paragraphs;
}

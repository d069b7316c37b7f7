import { type Box, boxAround, heightOf, overlapX, widthOf } from "../../document/geometry.ts";
import { isUnspaced } from "./characters.ts";
import { lineOf } from "./lines.ts";
import type { TextLine, TextWord } from "./text.ts";

/** The widest space of a justified line, in ems. */
export const LOOSE_SPACE_EM = 3.5;
/** Text at least this wide, in ems, may be a line of a column; anything narrower is a label or a value. */
export const COLUMN_EM = 9;
/** Chinese and Japanese papers set columns of as few as ten narrow characters. */
const UNSPACED_COLUMN_EM = 7.5;
/** A rule between columns is at least this many ems long; a shorter one is a box's side or a letter's stroke. */
const COLUMN_RULE_EM = 4;
/** A gutter is at least this many ems wide, and has this many lines flush on its right. */
export const MIN_GUTTER_EM = 0.65;
const MIN_COLUMN_LINES = 5;
/** With a rule down it, or in a script that has no spaces, it may be as narrow as this. */
const LEAST_GAP_EM = 0.33;
/** How far up and down, in ems, the lines are heard on a scan's gutter. */
const SCANNED_GUTTER_REACH_EM = 8;
/** The next line of a paragraph is within this many ems. */
const NEXT_LINE_EM = 1.7;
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

const endsUnspaced = ({ text }: TextWord): boolean => isUnspaced(text.charCodeAt(text.length - 1));

export function isColumnWide(line: TextLine): boolean {
  const ems = widthOf(line) / line.size;
  return ems > COLUMN_EM || (ems > UNSPACED_COLUMN_EM && endsUnspaced(line.words[line.words.length - 1]));
}

/** The rules that may run down a gutter. */
export function columnRulesOf(rules: readonly Box[]): Box[] {
  return rules.filter((rule) => heightOf(rule) > Math.max(30, 10 * widthOf(rule))).slice(0, MAX_NEIGHBOURS);
}

/** Whether one of the rules runs down between two neighbours on a line. */
export function isRuledApart(rules: readonly Box[], words: readonly TextWord[], after: Box, size: number): boolean {
  if (rules.length === 0) return false;
  const before = boxAround(words);
  // A form's line number or an item's letter is read with its label.
  const isMarker = widthOf(before) <= COLUMN_RULE_EM * size && words.some(({ text }) => /[\p{L}\d]/u.test(text));
  return (
    !isMarker &&
    rules.some(
      (rule) =>
        rule.left > before.right &&
        rule.right < after.left &&
        rule.top < after.bottom &&
        rule.bottom > after.top &&
        heightOf(rule) > COLUMN_RULE_EM * size,
    )
  );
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
      if (distance < NEXT_LINE_EM * line.size) bridges++;
    } else if (isColumnWide(other)) {
      if (Math.abs(other.right - line.right) < 0.7 * line.size) closing++;
      if (Math.abs(other.left - next.left) < 0.25 * line.size || (other.left < next.left && other.left > line.right))
        aligned++;
    }
  });
  return { bridges, aligned, closing };
}

/**
 * Whether a gutter ends at `x` on a scan, whose recogniser reads some lines straight across one, however narrow. A
 * column starts there both above and below, or else no word lies over it and the line is no lone caption.
 */
export function isScannedGutter(lines: readonly TextLine[], at: number, x: number): boolean {
  const { size, baseline } = lines[at];
  const liesOver = (box: Box): boolean => box.left < x - size && box.right > x + size / 2;
  const startsThere = (box: Box): boolean => Math.abs(box.left - x) < size / 2;
  const opensAfterGap = (word: TextWord, n: number, words: readonly TextWord[]): boolean =>
    n > 0 && startsThere(word) && word.left - words[n - 1].right > MIN_GUTTER_EM * size;
  let spanning = 0;
  // How many ems further down each line is that starts there, and each that has a word over it.
  const [drops, crossings]: number[][] = [[], []];
  around(lines, at, SCANNED_GUTTER_REACH_EM * size, (other) => {
    if (other.size > 1.4 * size || !isColumnWide(other)) return;
    const spans = liesOver(other);
    const drop = (other.baseline - baseline) / size;
    if (spans ? other.words.some(opensAfterGap) : startsThere(other)) drops.push(drop);
    if (spans) spanning++;
    if (spans && other.words.some(liesOver)) crossings.push(drop);
  });
  if (drops.length < FLUSH_LINES) return false;
  if (drops.some((drop) => drop < 0) && drops.some((drop) => drop > 0)) return crossings.length < 2;
  const isCrossed = crossings.some((drop) => drop * drops[0] > 0 || Math.abs(drop) < 2 * NEXT_LINE_EM);
  return !isCrossed && (spanning > 1 || drops.some((drop) => Math.abs(drop) < NEXT_LINE_EM));
}

/** The lines cut at a rule, or where a wide space ends at the left edge of a column, as when a source runs across a gutter. */
export function cutAtGutters(lines: readonly TextLine[], rules: readonly Box[], approximate: boolean): TextLine[] {
  const edges = new Map<number, number>();
  for (const line of lines) {
    if (isColumnWide(line)) edges.set(Math.round(line.left / 3), (edges.get(Math.round(line.left / 3)) ?? 0) + 1);
  }
  const isEdge = (x: number): boolean =>
    (edges.get(Math.floor(x / 3)) ?? 0) + (edges.get(Math.ceil(x / 3)) ?? 0) >= MIN_COLUMN_LINES;
  const isGutter = (at: number, first: number, n: number): boolean => {
    const line = lines[at];
    const { words, size } = line;
    const gap = (words[n].left - words[n - 1].right) / size;
    if (isRuledApart(rules, words.slice(first, n), words[n], size)) return true;
    const [least, column] = endsUnspaced(words[n - 1]) ? [0, UNSPACED_COLUMN_EM] : [MIN_GUTTER_EM, COLUMN_EM];
    if (gap < least || words[n].left - line.left < column * size) return false;
    if (gap >= LOOSE_SPACE_EM / 2) return true;
    const startsColumn = isEdge(words[n].left);
    if (!startsColumn && words[n - 1].end === words[n].start) return false;
    const { aligned, closing, bridges } = gapEvidence(
      lines,
      at,
      lineOf(words.slice(first, n), line),
      lineOf(words.slice(n), line),
    );
    return (startsColumn && aligned >= 2) || (closing >= FLUSH_LINES && bridges === 0);
  };
  const cut: TextLine[] = [];
  lines.forEach((line, at) => {
    const { words, size } = line;
    let first = 0;
    for (let n = 1; n < words.length; n++) {
      const { left } = words[n];
      const isWide = left - words[n - 1].right >= LEAST_GAP_EM * size;
      const mayBeTight = approximate && left - words[first].left > COLUMN_EM * size && isEdge(left);
      if (!(isWide && isGutter(at, first, n)) && !(mayBeTight && isScannedGutter(lines, at, left))) continue;
      cut.push(lineOf(words.slice(first, n), line));
      first = n;
    }
    cut.push(first === 0 ? line : lineOf(words.slice(first), line));
  });
  return cut;
}

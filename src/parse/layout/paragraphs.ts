import { centreX, overlapX, widthOf } from "../../document/geometry.ts";
import { median, quantile } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import { isUnspaced } from "./characters.ts";
import { BARE_NUMBER, BULLET, CAPTION_LABEL, LEADERS, MARKER, SENTENCE_END, STARTS_LOWER } from "./patterns.ts";
import type { Row } from "./rows.ts";
import { scriptOf } from "./spans.ts";
import { areTaggedApart } from "./tags.ts";

/** No paragraph's lines are further apart than this, in ems: double spacing, with some to spare. */
const MAX_PITCH_EM = 2.7;
/** Lines this close are of one paragraph even if the page shows no other text so spaced. */
const USUAL_PITCH_EM = 1.55;
const INDENT_EM = 0.6;
/** A line was ended on purpose when the next word would have fitted with this many ems to spare. */
const SHORT_EM = 1;
const LABEL_EM = 7;
/** Full-width punctuation inks only half of its em. */
const WIDE_OPENER = /^[（《「『【]/;
const WIDE_CLOSERS = "。，、；：）》」』】";

interface Setting {
  sheet: Sheet;
  /** The distance between the baselines of running text, in ems. */
  pitch: number;
}

/** The rows directly below the one at `at`: more than one where it spans columns. */
function rowsBelow(rows: readonly Row[], at: number): Row[] {
  const row = rows[at];
  const below: Row[] = [];
  for (let n = at + 1; n < rows.length && rows[n].baseline - row.baseline < MAX_PITCH_EM * row.size; n++) {
    const other = rows[n];
    if (below.length > 0 && other.baseline - below[0].baseline > 0.6 * row.size) break;
    if (other.baseline - row.baseline > 0.5 * row.size && overlapX(row, other) > -0.5 * row.size) below.push(other);
  }
  return below;
}

/** Runs of rows that stand one under the other in one size. */
function stacksOf(sheet: Sheet, rows: readonly Row[]): Row[][] {
  const belows = rows.map((_, at) => rowsBelow(rows, at));
  const above = new Map<Row, Row[]>();
  belows.forEach((below, at) => {
    for (const row of below) above.set(row, [...(above.get(row) ?? []), rows[at]]);
  });
  const tolerance = sheet.approximate ? 1.3 : 1.08;
  const stackOf = new Map<Row, Row[]>();
  const stacks: Row[][] = [];
  rows.forEach((row, at) => {
    const stack = stackOf.get(row) ?? [];
    if (stack.push(row) === 1) stacks.push(stack);
    if (belows[at].length !== 1) return;
    const [next] = belows[at];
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
      if (stack[at - 1].count > 20 && runsOn(stack[at - 1], stack[at])) pitches.push(pitchAt(stack, at));
    }
  }
  return pitches.length > 0 ? median(pitches) : USUAL_PITCH_EM;
}

function runsOn(row: Row, next: Row): boolean {
  const isOpen = STARTS_LOWER.test(next.text) || isUnspaced(next.text.charCodeAt(0));
  return isOpen && !SENTENCE_END.test(row.text.slice(-12));
}

/** Parts a stack wherever there is more room between two rows than between their neighbours. */
function splitAtGaps(stack: Row[], { pitch, sheet }: Setting): Row[][] {
  const slack = sheet.approximate ? 0.35 : 0.2;
  const parts: Row[][] = [[stack[0]]];
  for (let at = 1; at < stack.length; at++) {
    const near: number[] = [];
    for (let n = Math.max(1, at - 3); n <= Math.min(stack.length - 1, at + 3); n++) near.push(pitchAt(stack, n));
    const flows = STARTS_LOWER.test(stack[at].text) && runsOn(stack[at - 1], stack[at]) && stack[at - 1].count > 20;
    const local = Math.max(1, quantile(near, 0.2));
    const limit = flows
      ? Math.max(local, pitch) + 0.6
      : Math.min(local + slack, Math.max(pitch + slack, USUAL_PITCH_EM));
    if (pitchAt(stack, at) > limit) parts.push([stack[at]]);
    else parts[parts.length - 1].push(stack[at]);
  }
  return parts;
}

/** Whether a whole row is set apart from its neighbour, as a heading is from its text. */
function changesStyle(row: Row, next: Row): boolean {
  return (
    row.bold !== next.bold || row.monospace !== next.monospace || (row.font !== next.font && row.colour !== next.colour)
  );
}

/** Two neighbouring rows of a stack. Lengths are ems. */
interface Seam {
  before: Row;
  row: Row;
  /** The first row of the paragraph that `before` is in. */
  opener: Row;
  /** How much further in `row` starts than `before`, and than the row after it. */
  indent: number;
  indentOverNext: number;
  /** The room left at the end of `before`, and what would still be left with the first word of `row` there. */
  room: number;
  spare: number;
  /** `before` ends a sentence, or leads in with a colon. */
  ended: boolean;
}

function seamAt(stack: readonly Row[], at: number, opener: Row, rightToLeft: boolean): Seam {
  const start = (row: Row): number =>
    rightToLeft ? -row.right : row.left - (WIDE_OPENER.test(row.text) ? row.size / 2 : 0);
  const end = (row: Row): number =>
    rightToLeft ? -row.left : row.right + (WIDE_CLOSERS.includes(row.text[row.text.length - 1]) ? row.size / 2 : 0);
  const [before, row, after] = [stack[at - 1], stack[at], stack[at + 1]];
  const room = (Math.max(end(row), end(stack[at - 2] ?? row), end(after ?? row)) - end(before)) / row.size;
  const firstWord = isUnspaced(row.text.charCodeAt(0))
    ? 1
    : widthOf(row.words[rightToLeft ? row.words.length - 1 : 0]) / row.size;
  return {
    before,
    row,
    opener,
    indent: (start(row) - start(before)) / row.size,
    indentOverNext: after ? (start(row) - start(after)) / row.size : 0,
    room,
    spare: room - firstWord,
    ended: SENTENCE_END.test(before.text.slice(-12)) || /[:：]$/.test(before.text),
  };
}

function startsItem({ before, row, opener, indent, spare }: Seam): boolean {
  if (!MARKER.test(row.text)) return false;
  if (BULLET.test(row.text) && !/^[-–—o§»]/.test(row.text)) return true;
  if (MARKER.test(opener.text) && Math.abs(opener.left - row.left) < row.size) return true;
  if (spare > SHORT_EM || (indent < -INDENT_EM && before !== opener)) return true;
  return /[.:;。：；]$/.test(before.text) && !/^[A-Z]\./.test(row.text);
}

/** A caption or a footnote set straight under other text. */
function startsNote(sheet: Sheet, { before, row, ended }: Seam): boolean {
  if (!ended) return false;
  if (row.font !== before.font && CAPTION_LABEL.test(row.text)) return true;
  return !sheet.approximate && scriptOf(sheet.glyphs, row.words[0].start, row) === "super";
}

/** Whether the rows' outline alone shows a break: a short line, an indent, or the end of a hanging indent. */
function breaksShape({ before, row, opener, indent, indentOverNext, room, spare, ended }: Seam): boolean {
  const isCentred = Math.abs(centreX(before) - centreX(row)) < 0.4 * row.size && Math.abs(indent) > INDENT_EM;
  if (isCentred) return (before.font !== row.font && !/[,，]$/.test(before.text)) || (ended && spare > SHORT_EM);
  if (spare > SHORT_EM) return ended || spare > 3 * SHORT_EM || before.font !== row.font;
  const standsIn = indentOverNext > INDENT_EM;
  if (indent > INDENT_EM && indent < 6) {
    return before === opener ? ended && standsIn && !MARKER.test(before.text) : ended || standsIn;
  }
  if (indent < -INDENT_EM && before !== opener) return ended || indentOverNext < -INDENT_EM;
  return ended && room > 1.5 && standsIn;
}

/** Short capitalised lines, flush with one another, such as a form's labels. */
function areLabels({ before, row, indent }: Seam, bodySize: number): boolean {
  const isLabel = (line: Row): boolean =>
    line.words.length < 3 && widthOf(line) < LABEL_EM * line.size && /^[\p{Lu}\p{Lo}\d]/u.test(line.text);
  return (
    row.size < 1.1 * bodySize &&
    !row.bold &&
    Math.abs(indent) < 0.2 &&
    isLabel(before) &&
    isLabel(row) &&
    !/[-,]$/.test(before.text)
  );
}

/** Whether a change of type starts a paragraph. A bold opening that fills its line runs on into the next. */
function breaksStyle({ glyphs, fonts }: Sheet, { before, row, opener, ended, spare, room }: Seam): boolean {
  if (!changesStyle(before, row)) return false;
  if (spare > SHORT_EM || ended) return true;
  const runsIn =
    fonts[glyphs.font[row.words[0].start]].bold ||
    /[.。] ?\p{L}/u.test(before.text.slice(8)) ||
    isUnspaced(row.text.charCodeAt(0));
  return before.bold ? !(runsIn && room < 1.5) : before === opener;
}

function startsParagraph(sheet: Sheet, seam: Seam, bodySize: number): boolean {
  const { before, row, ended, spare } = seam;
  if (before.isTabbed || LEADERS.test(before.text.slice(-24)) || startsItem(seam)) return true;
  if (row.count < 5 && seam.indent > 6 && BARE_NUMBER.test(row.text)) return true;
  if (STARTS_LOWER.test(row.text) && !ended && !before.monospace) return spare > SHORT_EM && before.bold && !row.bold;
  if (
    !ended &&
    spare < 0 &&
    Math.abs(seam.indent) < INDENT_EM &&
    !before.bold &&
    !row.bold &&
    before.count > 12 &&
    before.monospace === row.monospace
  )
    return false;
  if ((ended || spare > 0) && areTaggedApart(sheet, before, row) && row.size < 1.3 * bodySize) return true;
  return breaksStyle(sheet, seam) || startsNote(sheet, seam) || areLabels(seam, bodySize) || breaksShape(seam);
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

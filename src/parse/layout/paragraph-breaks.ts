import {
  type Box,
  boxAround,
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  widthOf,
} from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { isUnspaced } from "./characters.ts";
import { meet } from "./drawings.ts";
import { isJumpLine } from "./jumps.ts";
import {
  BARE_NUMBER,
  BULLET,
  BYLINE,
  CAPTION_LABEL,
  LEADERS,
  MARKER,
  SECTION_NUMBER,
  SENTENCE_END,
  STARTS_LOWER,
} from "./patterns.ts";
import type { Row } from "./rows.ts";
import { scriptOf } from "./spans.ts";
import { areTaggedApart } from "./tags.ts";

const INDENT_EM = 0.6;
/** A line was ended on purpose when the next word would have fitted with this many ems to spare. */
const SHORT_EM = 1;
const LABEL_EM = 7;
const LATIN_EM = 0.55;
/** No first line is indented or hung by more. */
const MAX_HANG_EM = 4;
/** Text that runs round a picture comes this near it, in ems. A page with more pictures than that is a drawing. */
const WRAP_REACH_EM = 2;
const MAX_PICTURES = 200;
const MAX_RULES = 500;
/** No underline is further below its baseline, in ems. */
const UNDERLINE_EM = 0.2;
/** Full-width punctuation inks only half of its em. */
const WIDE_OPENER = /^[（《「『【]/;
const HAN_PAIR = /^\p{sc=Han}{2}$/u;
const WIDE_CLOSERS = "。，、；：）》」』】";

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

const breaksInHan = (before: Row, row: Row): boolean => HAN_PAIR.test(before.text.slice(-1) + row.text[0]);

/** The ems that a row's start would need on the line before: its first word, or as far as a Han character in it. */
function unbreakableStart(row: Row, rightToLeft: boolean): number {
  const word = row.words[rightToLeft ? row.words.length - 1 : 0];
  const han = word.text.split("").findIndex((unit) => isUnspaced(unit.charCodeAt(0)));
  return han < 0 ? widthOf(word) / row.size : 1 + han * LATIN_EM;
}

export function seamAt(stack: readonly Row[], at: number, opener: Row, rightToLeft: boolean): Seam {
  const start = (row: Row): number =>
    rightToLeft ? -row.right : row.left - (WIDE_OPENER.test(row.text) ? row.size / 2 : 0);
  const end = (row: Row): number =>
    rightToLeft ? -row.left : row.right + (WIDE_CLOSERS.includes(row.text[row.text.length - 1]) ? row.size / 2 : 0);
  const [before, row, after] = [stack[at - 1], stack[at], stack[at + 1]];
  // Where a Chinese column widens under a picture or a headline, its last narrow line is full if it ends with those over it.
  const fillsColumn =
    before.count > 8 &&
    breaksInHan(before, row) &&
    Math.abs(end(before) - Math.max(...stack.slice(Math.max(0, at - 4), at - 1).map(end))) < row.size / 2;
  const room = fillsColumn
    ? 0
    : (Math.max(end(row), end(stack[at - 2] ?? row), end(after ?? row)) - end(before)) / row.size;
  const firstWord = unbreakableStart(row, rightToLeft);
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

function isCentred({ before, row, indent }: Seam): boolean {
  return Math.abs(centreX(before) - centreX(row)) < 0.4 * row.size && Math.abs(indent) > INDENT_EM;
}

function startsItem({ before, row, opener, indent, spare }: Seam): boolean {
  if (!MARKER.test(row.text)) return false;
  // A mark that parts the words of a full line, as it may keywords, does no more at the start of the next.
  if (
    spare < SHORT_EM &&
    !MARKER.test(opener.text) &&
    /^[·•] /.test(row.text) &&
    before.text.includes(` ${row.text[0]} `)
  )
    return false;
  if (BULLET.test(row.text) && !/^[-–—o»]/.test(row.text)) return true;
  if (MARKER.test(opener.text) && Math.abs(opener.left - row.left) < row.size) return true;
  if (spare > SHORT_EM || (indent < -INDENT_EM && before !== opener)) return true;
  return /[.:;。：；]$/.test(before.text) && !/^[A-Z]\./.test(row.text);
}

/** Monospaced text under a line that it does not carry on, such as its caption. */
function startsListing({ before, row, indent, spare }: Seam): boolean {
  return row.monospace && !before.monospace && (spare > SHORT_EM || Math.abs(indent) > MAX_HANG_EM);
}

/** A sentence that starts further out than the bullet above it, whose tab shows that the item's own lines hang. */
function endsList({ before, row, opener, indent }: Seam): boolean {
  if (before !== opener || indent > -INDENT_EM || !BULLET.test(opener.text) || STARTS_LOWER.test(row.text))
    return false;
  const [bullet, first] = opener.words;
  return first !== undefined && first.left - bullet.right > row.size;
}

/** A caption or a footnote set straight under other text. */
function startsNote(sheet: Sheet, { before, row, ended }: Seam): boolean {
  if (!ended) return false;
  if (row.font !== before.font && CAPTION_LABEL.test(row.text)) return true;
  return !sheet.approximate && scriptOf(sheet.glyphs, row.words[0].start, row) === "super";
}

/** Whether the rows' outline alone shows a break: a short line, an indent, or the end of a hanging indent. */
function breaksShape(seam: Seam, hasFonts: boolean): boolean {
  const { before, row, opener, indent, indentOverNext, room, spare, ended } = seam;
  if (isCentred(seam))
    return (hasFonts && before.font !== row.font && !/[,，]$/.test(before.text)) || (ended && spare > SHORT_EM);
  const isFlushUnderIndent =
    Math.abs(indent) < 0.2 && before !== opener && opener.left - row.left > INDENT_EM * row.size;
  if (isFlushUnderIndent && room < 3 && Math.abs(indentOverNext) < 0.2 && row.count > 0.7 * before.count) return false;
  if (spare > SHORT_EM)
    return ended || spare > 3 * SHORT_EM || indentOverNext > 2 * INDENT_EM || before.font !== row.font;
  const standsIn = indentOverNext > INDENT_EM;
  if (indent > INDENT_EM && indent < 6) {
    return before === opener ? ended && standsIn && !MARKER.test(before.text) : ended || standsIn;
  }
  if (indent < -INDENT_EM && before !== opener) return ended || indentOverNext < -INDENT_EM;
  return ended && standsIn && (room > 1.5 || before === opener);
}

/** Short capitalised lines, flush with one another, such as a form's labels. */
function areLabels({ before, row, indent }: Seam, bodySize: number): boolean {
  const isLabel = (line: Row): boolean =>
    (line.isFilled || (line.words.length < 3 && widthOf(line) < LABEL_EM * line.size)) &&
    /^[\p{Lu}\p{Lo}\d]/u.test(line.text);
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
function breaksStyle({ glyphs, fonts, approximate }: Sheet, seam: Seam): boolean {
  const { before, row, opener, ended, spare, room } = seam;
  if (!changesStyle(before, row) || (approximate && !ended && isCentred(seam))) return false;
  if (spare > SHORT_EM || ended) return true;
  const runsIn =
    fonts[glyphs.font[row.words[0].start]].bold ||
    (fonts[before.font].bold && !fonts[glyphs.font[before.words[before.words.length - 1].start]].bold) ||
    /[.。] ?\p{L}/u.test(before.text.slice(8)) ||
    isUnspaced(row.text.charCodeAt(0));
  return before.bold ? !(runsIn && room < 1.5) : before === opener;
}

/** Whether a full line of text, or a long line of a centred title, stops in the middle of a sentence. */
function wraps({ before, row, ended, spare, indent }: Seam, bodySize: number): boolean {
  if (ended || before.count <= 12) return false;
  const isTitle =
    row.size > 1.3 * bodySize && before.count > 20 && before.colour === row.colour && !SECTION_NUMBER.test(row.text);
  if (isTitle && Math.abs(centreX(before) - centreX(row)) < row.size) return true;
  // Chinese may break between any two characters, so its full line runs on even into one that starts further out.
  const isFlush = indent < INDENT_EM && indent > -(breaksInHan(before, row) ? MAX_HANG_EM : INDENT_EM);
  return spare < 0 && isFlush && !before.bold && !row.bold && before.monospace === row.monospace;
}

/** The same for a recognised Chinese or Japanese column of a few characters, where kana or an inner stop show prose. */
function wrapsNarrowly({ before, row, ended, room, indent }: Seam): boolean {
  const isProse = /\p{sc=Hiragana}|[，。]./u.test(before.text + row.text);
  return isProse && !ended && before.count > 5 && room < 1.5 && indent < INDENT_EM && before.bold === row.bold;
}

/** Whether a sentence goes on beside a picture, whose outline, and not the paragraph's, makes its lines uneven. */
function runsRoundPicture({ pictures }: Sheet, { before, row, ended }: Seam): boolean {
  if (ended || pictures.length > MAX_PICTURES || !isUnspaced(row.text.charCodeAt(0)) || before.bold !== row.bold)
    return false;
  const isBeside = (picture: Box): boolean =>
    heightOf(picture) > 5 * row.size &&
    meet(picture, boxAround([before, row]), WRAP_REACH_EM * row.size) &&
    (picture.left > before.left || picture.right < before.right) &&
    overlapY(picture, row) > -2 * row.size;
  return pictures.some(isBeside) && before.count > 5;
}

function startsByline({ before, row }: Seam): boolean {
  return widthOf(row) < 0.6 * widthOf(before) && BYLINE.test(row.text) && !SENTENCE_END.test(row.text);
}

/** Whether a rule as wide as both rows runs between them, too low to be an underline. */
function isRuledOff({ rules }: Sheet, { before, row }: Seam): boolean {
  const both = boxAround([before, row]);
  const parts = (rule: Box): boolean =>
    centreY(rule) > before.baseline + UNDERLINE_EM * before.size &&
    rule.bottom < centreY(row) &&
    overlapX(rule, both) > 0.9 * widthOf(both);
  return rules.length < MAX_RULES && rules.some(parts);
}

/** Whether the second of two rows that stand close together starts a paragraph, an item or a heading. */
export function startsParagraph(sheet: Sheet, seam: Seam, bodySize: number): boolean {
  const { before, row, ended, spare } = seam;
  if (before.isTabbed || LEADERS.test(before.text.slice(-24)) || startsItem(seam)) return true;
  if (isJumpLine(row.text) || isJumpLine(before.text)) return true;
  if (row.count < 5 && seam.indent > 6 && BARE_NUMBER.test(row.text)) return true;
  if (startsListing(seam) || endsList(seam) || (before.isFilled && !STARTS_LOWER.test(row.text))) return true;
  if (STARTS_LOWER.test(row.text) && !ended && !before.monospace) return spare > SHORT_EM && before.bold && !row.bold;
  if (ended && (isRuledOff(sheet, seam) || startsByline(seam))) return true;
  if (wraps(seam, bodySize) || runsRoundPicture(sheet, seam)) return false;
  if (sheet.approximate && before.count <= 12 && wrapsNarrowly(seam)) return false;
  if ((ended || spare > 0) && areTaggedApart(sheet, before, row) && row.size < 1.3 * bodySize) return true;
  return (
    breaksStyle(sheet, seam) ||
    startsNote(sheet, seam) ||
    areLabels(seam, bodySize) ||
    breaksShape(seam, !sheet.approximate)
  );
}

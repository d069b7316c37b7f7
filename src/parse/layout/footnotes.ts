import { maxBy } from "../../document/collections.ts";
import { overlapX, widthOf } from "../../document/geometry.ts";
import { FURNITURE_KINDS } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { isJumpLine } from "./jumps.ts";
import { PAGE_NUMBER } from "./patterns.ts";
import type { Style } from "./rows.ts";
import { scriptOf } from "./spans.ts";
import type { Zone } from "./zones.ts";

const NOTE_MARK = /^(?:[*∗†‡§¶①-⑳]|\d{1,3}[.)]? ?[\p{L}“"‘([])/u;
/** Notes are set below this share of the running text's size. */
const SMALL = 0.96;
/** Below this share of the page's height, a line may be a running foot. */
const FOOT = 0.9;
const MAX_NOTES = 120;

/** Whether a zone starts with a superscript. */
function isRaised({ glyphs, approximate }: Sheet, { words, rows }: Zone): boolean {
  return !approximate && rows.length > 0 && scriptOf(glyphs, words[0].start, rows[0]) === "super";
}

/** Whether the number that a zone starts with stands as a superscript at the end of a word above it. */
function isCalled({ glyphs }: Sheet, zone: Zone, zones: readonly Zone[]): boolean {
  const number = /^\d{1,3}(?=[.) ])/.exec(zone.text)?.[0];
  if (!number) return false;
  const calls = ({ words }: Zone): boolean =>
    words.some((word) => word.text.endsWith(number) && scriptOf(glyphs, word.end - number.length, word) === "super");
  return zones.some((other) => other.kind === "paragraph" && other.top < zone.top && calls(other));
}

function isUnderNoteRule({ rules }: Sheet, zone: Zone, above: Zone): boolean {
  const { size } = zone.style;
  return rules.some(
    (rule) =>
      rule.top > Math.max(above.bottom, zone.top - 2.5 * size) &&
      rule.top < zone.top &&
      Math.abs(rule.left - zone.left) < 3 * size &&
      widthOf(rule) > 2 * size &&
      widthOf(rule) < 0.7 * widthOf(above),
  );
}

/** Whether the small print under `above` is a list of its own, such as references or a table's notes. */
function headsSmallPrint(above: Zone, small: readonly Zone[]): boolean {
  const isTitle = above.rows.length === 1 && above.text.length < 30 && !/[.,]$/.test(above.text);
  const isDirectlyUnder = (zone: Zone): boolean =>
    overlapX(zone, above) > 0 && zone.top > above.top && zone.top - above.bottom < 2 * zone.style.size;
  return (isTitle || above.kind === "table") && small.some(isDirectlyUnder);
}

/** Labels the text at the foot of a column that starts with a note's mark or stands under a note rule. */
export function markFootnotes(sheet: Sheet, zones: readonly Zone[], body: Style): void {
  const text = zones.filter((zone) => !PAGE_NUMBER.test(zone.text));
  const isSmall = (zone: Zone): boolean =>
    zone.rows.length > 0 && zone.style.size < SMALL * body.size && !isJumpLine(zone.text);
  const low = text
    .filter((zone) => zone.kind === "paragraph" && zone.rows.length > 0 && zone.bottom > 0.5 * sheet.height)
    .slice(-MAX_NOTES);
  const referred = new Set(
    low.filter((zone) => isRaised(sheet, zone) || (zone.top > 0.7 * sheet.height && isCalled(sheet, zone, text))),
  );
  const main = text.filter((zone) => !isSmall(zone) && !referred.has(zone) && zone.top < FOOT * sheet.height);
  const candidates = low.filter((zone) => isSmall(zone) || referred.has(zone)).sort((a, b) => a.top - b.top);
  const notes: Zone[] = [];
  for (const zone of candidates) {
    const above = maxBy(
      main.filter((other) => overlapX(other, zone) > 0),
      (other) => other.top,
    );
    if (!above || above.top > zone.top) continue;
    const isClear = zone.bottom < FOOT * sheet.height || zone.rows.length > 1 || /^\D|\.$/.test(zone.text);
    const followsNote = notes.some(
      (note) => overlapX(note, zone) > 0 && zone.top - note.bottom < 0.7 * zone.style.size,
    );
    const isMarked = NOTE_MARK.test(zone.text) && isClear && !headsSmallPrint(above, candidates);
    const isTableNote = above.kind === "table" && zone.top - above.bottom < 2 * zone.style.size;
    if (!isTableNote && (referred.has(zone) || isMarked || followsNote || isUnderNoteRule(sheet, zone, above)))
      notes.push(zone);
  }
  for (const note of notes) note.kind = "footnote";
}

/** Labels the small print, other than furniture, that is left under a column of running text, such as a title's note. */
export function markUnmarkedNotes(sheet: Sheet, zones: readonly Zone[], body: Style): void {
  const asides: readonly string[] = [...FURNITURE_KINDS, "footnote"];
  const text = zones.filter((zone) => !asides.includes(zone.kind) && zone.bottom > 0.6 * sheet.height);
  const isSmall = (zone: Zone): boolean =>
    zone.kind === "paragraph" && zone.rows.length > 0 && zone.style.size < 0.92 * body.size && !isJumpLine(zone.text);
  const main = text.filter((zone) => !isSmall(zone));
  for (const zone of text.filter((other) => isSmall(other) && other.top > 0.7 * sheet.height).slice(-MAX_NOTES)) {
    const above = maxBy(
      main.filter((other) => overlapX(other, zone) > 0),
      (other) => other.bottom,
    );
    if (above?.kind === "paragraph" && above.rows.length > 1 && zone.top - above.bottom > 0.6 * body.size)
      zone.kind = "footnote";
  }
}

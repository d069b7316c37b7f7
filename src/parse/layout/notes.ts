import { maxBy } from "../../document/collections.ts";
import { heightOf, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import { FURNITURE_KINDS } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { CAPTION_LABEL, PAGE_NUMBER, TABLE_LABEL } from "./patterns.ts";
import type { Style } from "./rows.ts";
import { scriptOf } from "./spans.ts";
import { type Zone, zoneOfRows } from "./zones.ts";

/** How far a caption may stand from what it describes, in its own ems. */
const CAPTION_REACH_EM = 5;
const NOTE_MARK = /^(?:[*∗†‡§¶①-⑳]|\d{1,3}\.? ?[\p{L}“"‘([])/u;

function distanceTo(caption: Zone, subject: Zone): number {
  return Math.max(0, -overlapX(caption, subject)) * 2 + Math.max(0, -overlapY(caption, subject));
}

/** `Figure 3 shows…` opens a paragraph; `Figure 3. The…` and `Figure 3 The…` open captions. */
function hasLabel(zone: Zone): boolean {
  const label = CAPTION_LABEL.exec(zone.text);
  return label !== null && !/^(?:,| ?\(?[a-z]\)? \p{Ll}| \p{Ll}|\))/u.test(zone.text.slice(label[0].length));
}

/** The zones with a caption's label, where it has a line to itself, joined to the words under it. */
export function withWholeCaptions(zones: readonly Zone[]): readonly Zone[] {
  const isBare = (zone: Zone): boolean =>
    zone.rows.length === 1 && zone.text.length < 16 && CAPTION_LABEL.test(zone.text) && zone.text.split(" ").length < 3;
  const whole = new Set(zones);
  for (const label of zones.filter(isBare)) {
    const isUnder = (zone: Zone): boolean =>
      zone.rows.length > 0 &&
      zone.top > label.top &&
      zone.top - label.bottom < 0.9 * label.style.size &&
      overlapX(zone, label) > 0 &&
      zone.style.size < 1.15 * label.style.size &&
      !isBare(zone);
    const rest = zones.find(isUnder);
    if (rest && whole.delete(rest) && whole.delete(label))
      whole.add(zoneOfRows([...label.rows, ...rest.rows], "caption"));
  }
  return Array.from(whole);
}

/** Labels captions, and binds each to the nearest figure or table of its kind. */
export function markCaptions(zones: readonly Zone[], body: Style): void {
  const subjects = zones.filter((zone) => zone.kind === "figure" || zone.kind === "table");
  for (const zone of zones.filter(({ rows }) => rows.length > 0)) {
    const { size, font, bold } = zone.style;
    if (zone.kind === "caption" || hasLabel(zone)) {
      const kind = TABLE_LABEL.test(zone.text) ? "table" : "figure";
      const near = subjects.filter((subject) => distanceTo(zone, subject) < CAPTION_REACH_EM * size);
      zone.kind = "caption";
      zone.subject = maxBy(
        near,
        (subject) => (subject.kind === kind ? 0 : -CAPTION_REACH_EM * size) - distanceTo(zone, subject),
      );
    } else if (
      size < 0.95 * body.size ||
      (font !== body.font && size < 1.05 * body.size && !(bold && zone.rows.length === 1))
    ) {
      const isUnder = (subject: Zone): boolean =>
        subject.kind === "figure" &&
        heightOf(subject) > 5 * size &&
        zone.top > subject.bottom - size &&
        zone.top < subject.bottom + 1.5 * size &&
        overlapX(zone, subject) > 0.8 * widthOf(zone);
      zone.subject = zone.rows.length < 14 ? subjects.find(isUnder) : undefined;
      if (zone.subject) zone.kind = "caption";
    }
  }
}

/** Labels the small print at the foot of a column that starts with a note's mark or stands under a note rule. */
export function markFootnotes(sheet: Sheet, zones: readonly Zone[], body: Style): void {
  const isSmall = (zone: Zone): boolean => !zone.content && zone.style.size < 0.96 * body.size;
  const main = zones.filter((zone) => !isSmall(zone) && zone.top < 0.9 * sheet.height && !PAGE_NUMBER.test(zone.text));
  const isRaised = (zone: Zone): boolean =>
    !sheet.approximate && scriptOf(sheet.glyphs, zone.words[0].start, zone.rows[0]) === "super";
  const candidates = zones.filter(
    (zone) =>
      zone.kind === "paragraph" &&
      !zone.content &&
      zone.bottom > 0.5 * sheet.height &&
      (isSmall(zone) || isRaised(zone)),
  );
  const notes: Zone[] = [];
  for (const zone of candidates.sort((a, b) => a.top - b.top)) {
    const { size } = zone.style;
    const column = main.filter((other) => other !== zone && overlapX(other, zone) > 0);
    if (
      column.some((other) => other.top > zone.top && !(other.rows.length > 0 && isRaised(other))) ||
      PAGE_NUMBER.test(zone.text)
    )
      continue;
    const above = maxBy(column, (other) => other.bottom);
    if (
      !above ||
      (above.rows.length === 1 && above.text.length < 30 && zone.top - above.bottom < 2 * size && !isRaised(zone))
    )
      continue;
    const isRuled = sheet.rules.some(
      (rule) =>
        rule.top > above.bottom &&
        rule.top < zone.top &&
        zone.top - rule.top < 2.5 * size &&
        Math.abs(rule.left - zone.left) < 3 * size &&
        widthOf(rule) > 2 * size &&
        widthOf(rule) < 0.7 * widthOf(above),
    );
    const followsNote = notes.some((note) => overlapX(note, zone) > 0 && zone.top - note.bottom < 0.7 * size);
    const isMarked =
      isRaised(zone) ||
      (NOTE_MARK.test(zone.text) &&
        (zone.bottom < 0.9 * sheet.height || zone.rows.length > 1 || /^\D|\.$/.test(zone.text)));
    const isTableNote = above.kind === "table" && zone.top - above.bottom < 2 * size;
    if ((isMarked || isRuled || followsNote) && !isTableNote) {
      zone.kind = "footnote";
      notes.push(zone);
    }
  }
}

/** Labels the small print, other than furniture, that is left under a column of running text, such as a title's note. */
export function markUnmarkedNotes(sheet: Sheet, zones: readonly Zone[], body: Style): void {
  const text = zones.filter(
    (zone) =>
      !(FURNITURE_KINDS as readonly string[]).includes(zone.kind) &&
      zone.kind !== "footnote" &&
      zone.bottom > 0.6 * sheet.height,
  );
  const isSmall = (zone: Zone): boolean =>
    zone.kind === "paragraph" && zone.rows.length > 0 && zone.style.size < 0.92 * body.size;
  const main = text.filter((zone) => !isSmall(zone));
  for (const zone of text.filter((other) => isSmall(other) && other.top > 0.75 * sheet.height)) {
    const above = maxBy(
      main.filter((other) => overlapX(other, zone) > 0),
      (other) => other.bottom,
    );
    if (above?.kind === "paragraph" && above.rows.length > 1 && zone.top - above.bottom > 0.6 * body.size)
      zone.kind = "footnote";
  }
}

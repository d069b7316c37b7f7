import { maxBy } from "../../document/collections.ts";
import { heightOf, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import { CAPTION_LABEL, TABLE_LABEL } from "./patterns.ts";
import type { Style } from "./rows.ts";
import { type Zone, zoneOfRows } from "./zones.ts";

/** How far a caption may stand from what it describes, in its own ems. */
const CAPTION_REACH_EM = 5;

function distanceTo(caption: Zone, subject: Zone): number {
  return Math.max(0, -overlapX(caption, subject)) * 2 + Math.max(0, -overlapY(caption, subject));
}

/** Whether text is the last thing in a figure's own panel. */
const isAtFootOf = (figure: Zone, zone: Zone): boolean =>
  zone.top > figure.top && Math.abs(figure.bottom - zone.bottom) < 2 * zone.style.size;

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
        (zone.top > subject.bottom - size || (zone.rows.length > 1 && isAtFootOf(subject, zone))) &&
        zone.top < subject.bottom + 1.5 * size &&
        overlapX(zone, subject) > 0.8 * widthOf(zone);
      zone.subject = zone.rows.length < 14 ? subjects.find(isUnder) : undefined;
      if (zone.subject) zone.kind = "caption";
    }
  }
}

import { areaOf, centreX, heightOf, overlapX, overlapY, sharedArea } from "../../document/geometry.ts";
import { BULLET } from "./patterns.ts";
import type { Zone } from "./zones.ts";

/** Only so many are looked for: a page of thumbnails has no text to wrap round them. */
const MAX_INSETS = 40;
const MAX_PARAGRAPHS = 300;
const MAX_QUOTE_ROWS = 16;

/** Whether a zone reaches from inside one column's paragraph across the gutter and into the next column's. */
function straddles(zone: Zone, prose: readonly Zone[]): boolean {
  const { left, top, right, bottom } = zone;
  const met = prose.filter(
    (text) => text.bottom > top && text.top < bottom && text.right > left && text.left < right && text !== zone,
  );
  const isBeside = (text: Zone): boolean => overlapY(text, zone) > 0.5 * zone.style.size;
  const before = met.find((text) => isBeside(text) && text.left < left - zone.style.size);
  return (
    before !== undefined &&
    met.some((text) => isBeside(text) && text.left > before.right && text.right > right + zone.style.size)
  );
}

/** The figures, captions and pull quotes that running text wraps round. They would hide its gutters. */
export function findInsets(zones: readonly Zone[]): Set<Zone> {
  const prose = zones.filter((zone) => zone.kind === "paragraph" && zone.rows.length > 2).slice(0, MAX_PARAGRAPHS);
  const intruded = (zone: Zone): Zone[] =>
    prose.filter(
      (text) =>
        text.bottom > zone.top &&
        text.top < zone.bottom &&
        text !== zone &&
        sharedArea(text, zone) > 0.05 * areaOf(zone) &&
        overlapY(text, zone) > 1.5 * text.style.size,
    );
  const isFlanked = (zone: Zone): boolean => {
    const beside = prose.filter((text) => overlapY(text, zone) > 0.3 * Math.min(heightOf(zone), heightOf(text)));
    return beside.some((text) => text.right <= zone.left) && beside.some((text) => text.left >= zone.right);
  };
  const figures = zones.filter((zone) => zone.kind === "figure").slice(0, MAX_INSETS);
  const insets = new Set(figures.filter((zone) => intruded(zone).length > 0 || isFlanked(zone)));
  for (const zone of zones) {
    if (zone.subject && insets.has(zone.subject)) insets.add(zone);
    else if (
      zone.rows.length > 0 &&
      zone.rows.length < MAX_QUOTE_ROWS &&
      insets.size < MAX_INSETS &&
      straddles(zone, prose)
    )
      insets.add(zone);
  }
  return insets;
}

/** Where an inset is read: after the text that it cuts into, or else where it stands in its column. */
function placeOf(ordered: readonly Zone[], inset: Zone): number {
  const cutInto = ordered.filter((zone) => zone.rows.length > 2 && sharedArea(zone, inset) > 0);
  if (cutInto.length > 1) return ordered.indexOf(cutInto[cutInto.length - 1]) + 1;
  const isInColumn = (zone: Zone): boolean => overlapX(zone, inset) > 0 && zone.left < centreX(inset);
  const above = ordered.findLastIndex((zone) => zone.top < inset.top && isInColumn(zone));
  const below = ordered.findIndex((zone) => zone.top >= inset.top && isInColumn(zone));
  if (below <= above) return above + 1;
  return above < 0 || inset.top - ordered[above].bottom > ordered[below].top - inset.bottom ? below : above + 1;
}

/** The ordered zones with an inset put next to its caption or figure, or else in its own place, but not inside a list. */
export function withInset(ordered: readonly Zone[], inset: Zone): Zone[] {
  const partner = ordered.findIndex((zone) => zone.subject === inset || zone === inset.subject);
  if (partner >= 0) return ordered.toSpliced(ordered[partner].top < inset.top ? partner + 1 : partner, 0, inset);
  const isItem = (at: number): boolean => BULLET.test(ordered[at]?.text ?? "");
  let place = placeOf(ordered, inset);
  while (isItem(place - 1) && isItem(place)) place++;
  return ordered.toSpliced(place, 0, inset);
}

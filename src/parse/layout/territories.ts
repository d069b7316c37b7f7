import { maxBy } from "../../document/collections.ts";
import { type Box, boxAround, heightOf, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import type { Zone } from "./zones.ts";

/** Type this many times the size of the text may head several columns. */
const TITLE_SCALE = 1.3;
const MAX_TITLES = 60;

/** The room between two boxes that stand apart from left to right. */
function roomBetween(a: Box, b: Box): Pick<Box, "left" | "right"> {
  return { left: Math.min(a.right, b.right), right: Math.max(a.left, b.left) };
}

/**
 * The tops of the columns beside a title's own that start under it, with nothing over them at the title's height.
 * A title in the course of one column heads no other that is also under way.
 */
function openColumns(title: Zone, zones: readonly Zone[], rules: readonly Box[], size: number): Zone[] {
  const under = zones.filter(
    (zone) =>
      zone.top > title.bottom - size &&
      zone.style.size < TITLE_SCALE * size &&
      (zone.rows.length > 1 || zone.kind === "figure"),
  );
  const first = maxBy(
    under.filter((zone) => overlapX(zone, title) > 0),
    (zone) => -zone.top,
  );
  if (!first || first.top > title.bottom + 12 * size) return [];
  const isOpen = (top: Zone): boolean =>
    !zones.some(
      (zone) =>
        zone !== top &&
        zone !== title &&
        overlapX(zone, top) > 0 &&
        zone.bottom > title.top &&
        zone.top < title.bottom - size,
    );
  const over = zones.filter(
    (zone) => zone.rows.length > 0 && zone.bottom <= title.top && zone.bottom > title.top - 8 * size,
  );
  const isRuledOff = (zone: Zone): boolean =>
    rules.some(
      (rule) => rule.top > zone.bottom && rule.bottom < title.bottom && overlapX(rule, zone) > 0.8 * widthOf(zone),
    );
  const isInOneColumn = over.some(
    (zone) => zone.left < title.left + size && zone.right > title.right - size && !isRuledOff(zone),
  );
  const carriesOn = (top: Zone): boolean =>
    isInOneColumn && over.some((zone) => overlapX(zone, top) > 0 && overlapX(zone, title) < 0);
  return under.filter((zone) => zone.top < first.top + 3 * size && isOpen(zone) && !carriesOn(zone));
}

/**
 * How wide each title reigns: a short or centred one heads all the columns that start under it, as far as a rule or the
 * next title's.
 */
export function territoriesOf(zones: readonly Zone[], rules: readonly Box[], size: number): Map<Zone, Box> {
  const titles = zones
    .filter((zone) => zone.rows.length > 0 && zone.style.size > TITLE_SCALE * size && zone.text.length > 2)
    .slice(0, MAX_TITLES);
  const upright = titles.length > 0 ? rules.filter((rule) => heightOf(rule) > Math.max(3 * size, widthOf(rule))) : [];
  const territories = new Map<Zone, Box>();
  for (const title of titles) {
    const walls = [...upright, ...zones].filter((wall) => wall !== title && overlapY(wall, title) > 0);
    const isWalledOff = (from: Box, column: Box): boolean => {
      const room = roomBetween(from, column);
      return walls.some((wall) => wall.right > room.left && wall.left < room.right && wall !== from);
    };
    const rivals = titles.filter((other) => other !== title && overlapY(other, title) > 0);
    const isOwn = (column: Zone): boolean =>
      overlapX(column, title) > 0 ||
      (!isWalledOff(title, column) &&
        !rivals.some((rival) => overlapX(rival, column) > overlapX(title, column) && !isWalledOff(rival, column)));
    const { left, right } = boxAround([title, ...openColumns(title, zones, rules, size).filter(isOwn)]);
    const territory = { left, top: title.top, right, bottom: title.bottom };
    if (!walls.some((wall) => widthOf(wall) > size && overlapX(wall, territory) > 0)) territories.set(title, territory);
  }
  return territories;
}

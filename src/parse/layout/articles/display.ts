import { type Box, heightOf, overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import { isUnspaced } from "../characters.ts";
import { STARTS_LOWER } from "../patterns.ts";
import { isFloat, type Zone, zoneOfRows } from "../zones.ts";
import { nearestAbove, nearestBelow, shareColumn } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { isLeftOpen, opensArticle, startsMidway, wordingOf } from "./wording.ts";

/**
 * Sizes, as multiples of the text's: display type, a headline on a broadsheet, one in a magazine, whose headings within
 * articles are larger, and one that is too large to be anything else.
 */
export const SCALE = { display: 1.15, broadsheet: 1.42, magazine: 1.8, banner: 2.3 };
/** Anything wider, in columns, spans more than one. */
export const SPANNING = 1.3;
/** More lines of large type are text. */
const MAX_ROWS = 7;

export const QUOTED = /^[“"‘'«「].*[”"’'»」][.。]?(?: ?[—–-].{3,50})?$/;

const OPEN_QUOTE = /^[“"«「][^”"»」]*$/;

/** Whether it runs down the page, across the direction of the text. */
export const isUpright = (zone: Zone): boolean => zone.rows.length === 0 && heightOf(zone) > widthOf(zone);

/** Whether a zone is set as headlines, decks and pull quotes are. */
export function isDisplay(zone: Zone, { body, sheet }: Setting): boolean {
  if (zone.role || (zone.kind !== "heading" && zone.kind !== "paragraph") || zone.rows.length > MAX_ROWS) return false;
  if (zone.kind === "paragraph" && sheet.approximate && STARTS_LOWER.test(zone.text)) return false;
  const least = sheet.approximate ? SCALE.broadsheet : SCALE.display;
  return (zone.kind === "heading" || zone.style.size > least * body.size) && /\p{L}.*\p{L}/u.test(wordingOf(zone));
}

const isText = (zone: Zone, setting: Setting): boolean =>
  !isFloat(zone) && zone.rows.length > 0 && !isDisplay(zone, setting);

/** Whether running text stands level with a zone, within the width of `span`. */
export function hasTextBeside(zone: Zone, span: Box, setting: Setting): boolean {
  const isBeside = (other: Zone): boolean => overlapY(other, zone) > setting.body.size / 2 && shareColumn(other, span);
  return setting.zones.some(
    (other) => other !== zone && other.rows.length > 1 && isBeside(other) && isText(other, setting),
  );
}

/** Whether a zone stands in a column whose sentence runs on under it, from above it or from the column before. */
function interrupts(zone: Zone, below: Zone, setting: Setting): boolean {
  const { zones, body, measure, rightToLeft } = setting;
  if (widthOf(zone) > SPANNING * measure || !startsMidway(below) || !isText(below, setting)) return false;
  if (below.style.size > SCALE.display * body.size) return false;
  const above = nearestAbove(zone, zones);
  const headsSeveral = zones.some(
    (other) => Math.abs(other.top - below.top) < body.size && overlapX(other, below) < 0 && overlapX(other, zone) > 0,
  );
  if (above && isLeftOpen(above) && isText(above, setting) && zone.top - above.bottom < 4 * body.size && !headsSeveral)
    return true;
  const [left, right] = rightToLeft
    ? [below.right + body.size, below.right + measure]
    : [below.left - measure, below.left - body.size];
  return !isUnspaced(below.text.charCodeAt(0)) && hasTextBeside(zone, { ...zone, left, right }, setting);
}

/** Whether display type is a pull quote, and no heading of what follows. */
export function isQuote(zone: Zone, setting: Setting): boolean {
  const scale = zone.style.size / setting.body.size;
  const below = nearestBelow(zone, setting.zones);
  if (scale < SCALE.display || isUpright(zone) || (below && opensArticle(below))) return false;
  if (QUOTED.test(zone.text)) return scale < SCALE.banner || widthOf(zone) < SPANNING * setting.measure;
  const isSentence = zone.rows.length > 2 && zone.style.font !== setting.body.font && /[.。]$/.test(zone.text);
  return scale < SCALE.banner && (isSentence || (below !== undefined && interrupts(zone, below, setting)));
}

function goesOnHeadline(above: Zone, zone: Zone, setting: Setting): boolean {
  const least = setting.isBroadsheet ? SCALE.broadsheet : SCALE.magazine;
  const isLarge = (each: Zone): boolean => each.style.size > least * setting.body.size && isDisplay(each, setting);
  const { size, font } = zone.style;
  const isAlike =
    above.style.font === font && Math.abs(above.style.size - size) <= (setting.sheet.approximate ? 0.15 : 0.03) * size;
  return isAlike && isLarge(above) && isLarge(zone) && zone.top - above.bottom <= 0.6 * size;
}

function goesOnQuote(above: Zone, zone: Zone): boolean {
  return OPEN_QUOTE.test(above.text) && zone.top - above.bottom < above.style.size;
}

/** The zones with each headline and pull quote whole: its lines are of any length, and so are often taken for paragraphs. */
export function withWholeDisplays(setting: Setting): Zone[] {
  const isLarge = ({ kind, rows, style }: Zone): boolean =>
    (kind === "heading" || kind === "paragraph") && rows.length > 0 && style.size > SCALE.display * setting.body.size;
  const whole = [...setting.zones];
  for (const zone of whole.filter(isLarge).sort((a, b) => a.top - b.top)) {
    const above = nearestAbove(zone, whole);
    if (!above || !isLarge(above) || nearestBelow(above, whole) !== zone) continue;
    if (!goesOnHeadline(above, zone, setting) && !goesOnQuote(above, zone)) continue;
    whole[whole.indexOf(above)] = zoneOfRows([...above.rows, ...zone.rows], "heading");
    whole.splice(whole.indexOf(zone), 1);
  }
  return whole;
}

import { type Box, boxAround, centreY, heightOf, overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import { isInCapitals } from "../heading-evidence.ts";
import { SECTION_NUMBER, SENTENCE_END, STARTS_LOWER } from "../patterns.ts";
import { isFloat, type Zone } from "../zones.ts";
import { hasTextBeside, isDisplay, isQuote, isUpright, QUOTED, SCALE, SPANNING } from "./display.ts";
import { nearestAbove, nearestBelow } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { frameOf, isWalledBeside, rulesBetween } from "./walls.ts";
import { isLineOfNames, opensArticle } from "./wording.ts";

/** A deck stands within this many of its own ems of its headline, and a kicker within that many. */
const DECK_REACH_EM = 2.6;
const KICKER_REACH_EM = 1.6;
const STANDFIRST_ROWS = 6;

/** A headline with the kicker over it and the decks under it. */
export interface Head extends Box {
  headline: Zone;
  /** In reading order, the headline among them. */
  zones: Zone[];
  /** Only its size speaks for it, so it may yet turn out to be a heading within an article. */
  isDoubtful: boolean;
}

/** The display type stacked under a headline. A deck may also be set into the top of one of its columns. */
function decksUnder(headline: Zone, free: ReadonlySet<Zone>, setting: Setting): Zone[] {
  const { zones, body, walls } = setting;
  const stack = [headline];
  const under = [...free].filter((zone) => zone.top > headline.top && !isUpright(zone) && overlapX(zone, headline) > 0);
  for (const zone of under.sort((a, b) => a.top - b.top)) {
    if (zone.top - Math.max(...stack.map(({ bottom }) => bottom)) > DECK_REACH_EM * zone.style.size) continue;
    const [above, below] = [nearestAbove(zone, zones), nearestBelow(zone, zones)];
    if (!above || !stack.includes(above) || frameOf(walls, zone) !== frameOf(walls, headline)) continue;
    const isInset =
      zone.style.size > SCALE.broadsheet * body.size && !(below && opensArticle(below)) && !QUOTED.test(zone.text);
    if (isInset || !hasTextBeside(zone, headline, setting)) stack.push(zone);
  }
  return [...stack.slice(1), ...standfirstUnder(stack[stack.length - 1], setting)];
}

/** A summary too small for display type: a little larger than the text, or set in other type across its columns. */
function standfirstUnder(display: Zone, setting: Setting): Zone[] {
  const { zones, body, measure } = setting;
  const zone = nearestBelow(display, zones);
  if (zone?.kind !== "paragraph" || zone.role || zone.rows.length > STANDFIRST_ROWS) return [];
  const { size, bold, italic, font } = zone.style;
  const text = nearestBelow(zone, zones);
  const spansColumns = text?.kind === "paragraph" && widthOf(zone) > SPANNING * Math.max(measure, widthOf(text));
  const standsOut = bold !== body.bold || italic !== body.italic || font !== body.font;
  const isNear = zone.top - display.bottom < DECK_REACH_EM * size;
  const isLarger =
    size > SCALE.display * body.size && !hasTextBeside(zone, display, setting) && !STARTS_LOWER.test(zone.text);
  return (isLarger || (spansColumns && standsOut)) && isNear && !isDisplay(zone, setting) && !opensArticle(zone)
    ? [zone]
    : [];
}

function kickerOver(headline: Zone, setting: Setting): Zone[] {
  const { zones, body, walls } = setting;
  const zone = nearestAbove(headline, zones);
  if (!zone || zone.role || isFloat(zone) || zone.rows.length === 0 || zone.rows.length > 2) return [];
  const { size, bold, colour } = zone.style;
  const gap = headline.top - zone.bottom;
  const isLarge = isDisplay(zone, setting) || size > SCALE.display * body.size;
  const standsOut = isLarge || bold !== body.bold || colour !== body.colour || isInCapitals(zone.text);
  if (!standsOut || SENTENCE_END.test(zone.text) || gap > KICKER_REACH_EM * Math.max(size, headline.style.size / 2))
    return [];
  const above = nearestAbove(zone, zones);
  const isRuledOff =
    frameOf(walls, zone) !== frameOf(walls, headline) || (rulesBetween(walls, zone, headline).length > 0 && !isLarge);
  return isRuledOff || (above && !isFloat(above) && zone.top - above.bottom < gap / 2) ? [] : [zone];
}

/** An upright headline with the lines that run down beside it, from the right: its kicker, its deck and its author. */
function uprightStack(headline: Zone, { zones, walls }: Setting): Zone[] {
  const isBeside = (zone: Zone): boolean =>
    isUpright(zone) &&
    !isFloat(zone) &&
    zone.style.size < 0.9 * headline.style.size &&
    overlapY(zone, headline) > 0.5 * heightOf(zone) &&
    -overlapX(zone, headline) < DECK_REACH_EM * zone.style.size &&
    !isWalledBeside(walls, zone, headline);
  return [headline, ...zones.filter(isBeside)].sort((a, b) => b.right - a.right);
}

/** What shows that a head starts an article, other than its size. */
function hasOpening(box: Box, [first]: readonly Zone[], { zones, walls, measure }: Setting): boolean {
  const [above, below] = [nearestAbove(box, zones), nearestBelow(box, zones)];
  const column = { ...(below ?? box), top: centreY(first) };
  const isRuledOff = above !== undefined && above.role !== "quote" && rulesBetween(walls, above, column).length > 0;
  return isRuledOff || !above || widthOf(box) > SPANNING * measure;
}

/** The head round some display type, unless that is a heading within an article. */
function headAround(
  headline: Zone,
  free: ReadonlySet<Zone>,
  taken: ReadonlySet<Zone>,
  setting: Setting,
): Head | undefined {
  const { body, walls, isBroadsheet } = setting;
  const stack = isUpright(headline)
    ? uprightStack(headline, setting)
    : [...kickerOver(headline, setting), headline, ...decksUnder(headline, free, setting)];
  const zones = stack.filter((zone) => !taken.has(zone));
  const box = boxAround(
    zones.filter((zone) => zone === headline || isUpright(zone) || !hasTextBeside(zone, headline, setting)),
  );
  const below = nearestBelow(
    box,
    setting.zones.filter((zone) => !isFloat(zone)),
  );
  const scale = headline.style.size / body.size;
  const head = { ...box, headline, zones, isDoubtful: false };
  if (scale > SCALE.banner || (below && opensArticle(below) && (scale > SCALE.display || below.role))) return head;
  if (
    scale < SCALE.display ||
    (scale < SCALE.magazine && !isBroadsheet && zones.length === 1 && SECTION_NUMBER.test(headline.text))
  )
    return undefined;
  const isSetOff = hasOpening(box, zones, setting);
  if (scale < SCALE.broadsheet) {
    const unpictured = { ...setting, zones: setting.zones.filter((zone) => !isFloat(zone)) };
    return isBroadsheet && (isSetOff || hasOpening(box, zones, unpictured)) ? { ...head, isDoubtful: true } : undefined;
  }
  // A pull quote whose marks were not read has a rule under it as well.
  const isInset =
    below !== undefined && widthOf(box) < SPANNING * setting.measure && rulesBetween(walls, box, below).length > 0;
  if (isSetOff || isUpright(headline) || frameOf(walls, box)) return { ...head, isDoubtful: isInset };
  return isBroadsheet || scale > SCALE.magazine || zones.length > 1 ? { ...head, isDoubtful: true } : undefined;
}

/** A recogniser gives rough sizes and no fonts, so its lines must also stand level. */
function areAlike(a: Zone, b: Zone, approximate: boolean): boolean {
  const difference = Math.abs(a.style.size - b.style.size) / a.style.size;
  if (approximate) return difference < 0.2 && overlapY(a, b) > 0;
  return difference < 0.01 && a.style.font === b.style.font && a.style.colour === b.style.colour;
}

/**
 * Type that is set alike is of one rank. The briefs of a column all have heads, though only some have a rule over
 * them, and a heading that happens to top a column is no more than its fellows within the text.
 */
function withRanksAlike(heads: Head[], others: readonly Zone[], { sheet, body, isBroadsheet }: Setting): Head[] {
  const countAlike = (zones: readonly Zone[], zone: Zone): number =>
    zones.filter((other) => areAlike(zone, other, sheet.approximate)).length;
  const headlines = heads.map(({ headline }) => headline);
  const isHeading = ({ headline }: Head): boolean =>
    !isBroadsheet &&
    !sheet.approximate &&
    headline.style.size < SCALE.magazine * body.size &&
    countAlike(headlines, headline) === 1 &&
    countAlike(others, headline) > 0;
  return [
    ...heads.filter((head) => !isHeading(head)),
    ...others
      .filter((zone) => countAlike(headlines, zone) > 1)
      .map((headline) => ({ ...boxAround([headline]), headline, zones: [headline], isDoubtful: true })),
  ];
}

/** The heads of a page's articles, largest first. What is set into a column, a pull quote or the authors' names, gets its role on the way. */
export function findHeads(setting: Setting): Head[] {
  const weightOf = ({ style }: Zone): number => style.size * (style.bold && !setting.sheet.approximate ? 1.1 : 1);
  const displays = setting.zones.filter((zone) => isDisplay(zone, setting)).sort((a, b) => weightOf(b) - weightOf(a));
  const [free, taken] = [new Set(displays), new Set<Zone>()];
  const heads: Head[] = [];
  for (const zone of displays) {
    if (!free.delete(zone)) continue;
    if (isQuote(zone, setting)) zone.role = isLineOfNames(zone) ? "byline" : "quote";
    const head = zone.role ? undefined : headAround(zone, free, taken, setting);
    for (const member of head?.zones ?? []) {
      free.delete(member);
      taken.add(member);
    }
    if (head) heads.push(head);
  }
  const others = displays.filter((zone) => !zone.role && !taken.has(zone));
  return withRanksAlike(heads, others, setting);
}

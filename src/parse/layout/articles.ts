import { groupBy, maxBy } from "../../document/collections.ts";
import { type Box, centreX, heightOf, overlapX, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import { jumpOf } from "./jumps.ts";
import { type Flow, inReadingOrder } from "./order.ts";
import { SECTION_NUMBER } from "./patterns.ts";
import type { Zone } from "./zones.ts";

/** A headline is at least this many times the size of the text. */
const HEADLINE_SCALE = 1.45;
/** A newspaper's or a magazine's columns are narrower than this share of the page. */
const NARROW_COLUMN = 0.32;
/** Large type within this share of the page's height from its top may name the paper or the section. */
const MASTHEAD = 0.12;
/** A deck stands within this many of its own ems of its headline. */
const DECK_REACH_EM = 3;

const spans = (headline: Box, zone: Box): boolean =>
  overlapX(headline, zone) > 0.3 * Math.min(widthOf(zone), widthOf(headline));

function isMasthead({ width, height }: Sheet, zone: Zone, { rules }: Flow): boolean {
  const underlines = (rule: Box): boolean =>
    widthOf(rule) > 0.85 * width && rule.top > zone.bottom && rule.top < MASTHEAD * height;
  return zone.bottom < 0.4 * MASTHEAD * height || rules.some(underlines);
}

function nearestAbove(zone: Zone, others: readonly Zone[], { territories }: Flow): Zone | undefined {
  const isOver = (other: Zone): boolean =>
    other !== zone && other.bottom < zone.top + zone.style.size && spans(territories.get(other) ?? other, zone);
  return maxBy(others.filter(isOver), (other) => other.bottom);
}

/** Whether a rule as wide as the headline closes its article above the zone. */
function isRuledOff(headline: Zone, zone: Zone, { rules, size, territories }: Flow): boolean {
  const territory = territories.get(headline) ?? headline;
  return rules.some(
    (rule) =>
      rule.top > headline.bottom + 8 * size &&
      rule.top < zone.top &&
      overlapX(rule, territory) > 0.95 * widthOf(territory) &&
      rule.left < centreX(zone) &&
      rule.right > centreX(zone),
  );
}

/** Ties each of the zones, which are in reading order, to the headline over it. */
function assignHeadlines(zones: readonly Zone[], headlines: readonly Zone[], flow: Flow): void {
  zones.forEach((zone, at) => {
    if (zone.headline || headlines.includes(zone)) return;
    const over = nearestAbove(zone, headlines, flow);
    const current = zones[at - 1]?.headline;
    const runsOn =
      current && zone.top > current.top - flow.size && zone.left > current.left && (!over || over.bottom < current.top);
    zone.headline = runsOn ? current : over && !isRuledOff(over, zone, flow) ? over : undefined;
  });
}

/**
 * The zones of a newspaper's or a magazine's page article by article: the headline, its decks, then its columns.
 * Any other page's are returned as they are.
 */
export function inArticles(sheet: Sheet, zones: Zone[], flow: Flow): Zone[] {
  const large = zones.filter(
    (zone) =>
      zone.kind === "heading" &&
      !zone.content &&
      zone.style.size > HEADLINE_SCALE * flow.size &&
      !isMasthead(sheet, zone, flow) &&
      !SECTION_NUMBER.test(zone.text),
  );
  const prose = zones.filter((zone) => zone.kind === "paragraph" && zone.rows.length > 2);
  if (large.length === 0 || prose.length < 5 || median(prose.map(widthOf)) > NARROW_COLUMN * sheet.width) return zones;
  if (zones.some(({ kind, text }) => kind === "formula" || (kind === "heading" && /^(?:abstract|\d\.\d)/i.test(text))))
    return zones;
  const decks = new Set<Zone>();
  for (const zone of large.toSorted((a, b) => a.top - b.top)) {
    const above = nearestAbove(zone, zones, flow);
    const headline = above?.headline ?? above;
    if (!above || !headline || !large.includes(above) || headline.style.size < 1.1 * zone.style.size) continue;
    if (zone.top - above.bottom > DECK_REACH_EM * zone.style.size) continue;
    zone.headline = headline;
    decks.add(zone);
  }
  assignHeadlines(
    zones,
    large.filter((zone) => !decks.has(zone)),
    flow,
  );
  for (const zone of large) zone.level = decks.has(zone) ? 2 : 1;
  for (const zone of zones) {
    if (large.includes(zone) && !decks.has(zone)) zone.role = "headline";
    else if (zone.rows.length < 3 && jumpOf(zone.text)?.isWhole) zone.role = "jump";
  }
  if (large.length - decks.size < 2) return zones;
  const members = groupBy(zones, (zone) => zone.headline);
  return (members.get(undefined) ?? []).flatMap((zone) => {
    const own = members.get(zone) ?? [];
    return [
      zone,
      ...own.filter((member) => decks.has(member)),
      ...inReadingOrder(
        own.filter((member) => !decks.has(member)),
        flow,
      ),
    ];
  });
}

/** The zones with each title that runs down the page put before the column that starts beside it. */
export function withUprightTitlesFirst(zones: Zone[], size: number): Zone[] {
  const titles = zones.filter((zone) => zone.kind === "heading" && zone.content && heightOf(zone) > widthOf(zone));
  return titles.reduce((ordered, title) => {
    const beside = ordered.filter((zone) => zone.rows.length > 2 && Math.abs(zone.top - title.top) < 4 * size);
    const column = maxBy(beside, (zone) => overlapX(zone, title));
    const others = ordered.filter((zone) => zone !== title);
    return column ? others.toSpliced(others.indexOf(column), 0, title) : ordered;
  }, zones);
}

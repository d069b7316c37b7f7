import { maxBy } from "../../../document/collections.ts";
import { type Box, centreY, widthOf } from "../../../document/geometry.ts";
import { lengthOf } from "../characters.ts";
import type { Zone } from "../zones.ts";
import { SCALE } from "./display.ts";
import type { Setting } from "./setting.ts";

/** The shares of the page's height in which a masthead ends and an imprint begins. */
const MASTHEAD_DEPTH = 0.17;
const IMPRINT_DEPTH = 0.04;
/** Longer text in a masthead, such as the weather, is worth reading. */
const LONGEST_LABEL = 90;
/** A paper's or a section's name is no longer, in Latin letters, and a headline seldom so short. */
const LONGEST_NAME = 32;
/** With fewer headlines under it, what looks like a masthead may be a document's title and date. */
const FEWEST_HEADLINES = 3;
/** What a masthead says of its issue: a year, a weekday, a volume or a number. */
const ISSUE =
  /\b(?:18|19|20)\d\d\b|\b(?:vol|no)\. ?[\dIVXLC]|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|星期|第.{1,6}[期号號]|年.{1,3}月/i;

/**
 * Labels as furniture a newspaper's name and the details of its issue, over the rule that runs across the top of the
 * page, and the imprint under that across its foot. `running` are the running heads that were already found.
 */
export function markMasthead({ sheet, zones, walls, body, isBroadsheet }: Setting, running: readonly Zone[]): void {
  const isLarge = (zone: Zone): boolean => zone.style.size > SCALE.broadsheet * body.size;
  const isLong = (zone: Zone): boolean => lengthOf(zone.text) > LONGEST_LABEL && zone.rows.length > 1;
  const over = (rule: Box): Zone[] => zones.filter((zone) => centreY(zone) < rule.top && zone.rows.length > 0);
  const closesMasthead = (rule: Box): boolean =>
    rule.top < MASTHEAD_DEPTH * sheet.height &&
    over(rule).filter(isLong).length < 2 &&
    !over(rule).some((zone) => zone.style.size > SCALE.banner * body.size && lengthOf(zone.text) > LONGEST_NAME);
  const across = walls.level.filter((rule) => widthOf(rule) > 0.8 * sheet.width);
  const rule = maxBy(across.filter(closesMasthead), ({ top }) => top);
  if (!isBroadsheet || !rule || zones.filter((zone) => zone.top > rule.top && isLarge(zone)).length < FEWEST_HEADLINES)
    return;
  const issue = [...running, ...over(rule)].filter(
    (zone) => !isLong(zone) && ISSUE.test(zone.text) && zone.style.size < 2 * body.size,
  );
  // A headline with a rule under it stands wholly below the line that dates the page.
  const bottom = Math.max(...issue.map((zone) => zone.bottom));
  const isHeadline = (zone: Zone): boolean => zone.top > bottom && isLarge(zone);
  const end = Math.min(
    ...over(rule)
      .filter(isHeadline)
      .map(({ top }) => top),
  );
  for (const zone of over(rule)) if (issue.length > 0 && zone.top < end && !isLong(zone)) zone.kind = "header";
  const foot = across.find(({ top }) => top > (1 - IMPRINT_DEPTH) * sheet.height);
  for (const zone of zones)
    if (foot && centreY(zone) > foot.top && zone.rows.length === 1 && !isLarge(zone)) zone.kind = "footer";
}

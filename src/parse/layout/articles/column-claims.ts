import { overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import { sum } from "../../../document/numbers.ts";
import { isUpright, SPANNING } from "./display.ts";
import { type Claim, flows, HEAD_REACH_EM, isHead, lastOf, type Parts, STRENGTH, standsBefore } from "./evidence.ts";
import type { Head } from "./heads.ts";
import type { Leg } from "./legs.ts";
import { nearestAbove, nearestBelow } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { isWalledAbove, rulesBetween } from "./walls.ts";
import { isLeftOpen, opensArticle, startsMidway } from "./wording.ts";

/** A newspaper leaves so many ems only round a rule or between articles, but other pages may between paragraphs. */
const LOOSE_GAP_EM = 2.5;
/** The details of a book under review, or a pointer to another page, have at most so many lines. */
const BRIEF_ROWS = 5;

const isBrief = ({ zones }: Leg): boolean => sum(zones.map(({ rows }) => rows.length)) <= BRIEF_ROWS;

function strengthUnderHead(head: Head, leg: Leg, { legs, asides }: Parts, { body, walls }: Setting): number {
  const isWalled = isWalledAbove(walls, head, leg.zones[0]);
  if (isUpright(head.headline)) return isWalled ? STRENGTH.belowPastRule : STRENGTH.below;
  if (leg.top - head.bottom < HEAD_REACH_EM * body.size) return STRENGTH.underHead;
  const picture = nearestBelow(head, [...asides, ...legs]);
  const spansHead = picture && picture.bottom < leg.top + body.size && overlapX(picture, head) > 0.8 * widthOf(head);
  return isWalled && !(spansHead && asides.includes(picture)) ? STRENGTH.below : STRENGTH.underHeadPastPicture;
}

/** Whether a leg is a few lines straight under a head, which has then hardly begun its text. */
function isOpening(leg: Leg, { heads, legs }: Parts, { body }: Setting): boolean {
  const head = nearestAbove(leg.zones[0], [...heads, ...legs]);
  return isBrief(leg) && head !== undefined && isHead(head) && leg.top - head.bottom < HEAD_REACH_EM * body.size;
}

/** Whether a rule that runs on past a leg's own column parts it from what is above. */
const isRuledAcross = (upper: Leg, leg: Leg, { walls, measure }: Setting): boolean =>
  rulesBetween(walls, lastOf(upper), leg.zones[0]).some(
    (rule) => widthOf(rule) > SPANNING * Math.max(measure, widthOf(leg)),
  );

/** Nothing, where the leg plainly starts afresh. */
function strengthUnderLeg(upper: Leg, leg: Leg, parts: Parts, setting: Setting): number {
  const [first] = leg.zones;
  const gap = (leg.top - upper.bottom) / setting.body.size;
  const isAcross = isRuledAcross(upper, leg, setting);
  if (gap < LOOSE_GAP_EM && !isAcross && isOpening(upper, parts, setting)) return STRENGTH.underOpening;
  if (opensArticle(first)) return leg.zones.length === 1 && first.role === "byline" ? STRENGTH.belowPastRule : 0;
  // The rules over and under a pull quote are its own.
  const isUnderQuote = nearestAbove(first, setting.zones)?.role === "quote";
  const isWalled = (!isUnderQuote || isAcross) && isWalledAbove(setting.walls, lastOf(upper), first);
  if (flows(upper, leg, setting)) return isWalled ? STRENGTH.belowPastRule + 1 : STRENGTH.sentenceRunsDown;
  if (!isWalled) return gap < (setting.isBroadsheet ? 1 : LOOSE_GAP_EM) ? STRENGTH.closeBelow : STRENGTH.below;
  return isAcross && setting.isBroadsheet ? 0 : STRENGTH.belowPastRule;
}

export function claimFromAbove(part: Leg, parts: Parts, setting: Setting): Claim[] {
  const owner = nearestAbove(part.zones[0], [...parts.heads, ...parts.legs]);
  if (!owner) return [];
  const strength = isHead(owner)
    ? strengthUnderHead(owner, part, parts, setting)
    : strengthUnderLeg(owner, part, parts, setting);
  return strength > 0 ? [{ owner, part, strength }] : [];
}

/** Whether a leg stands apart at a column's foot while the sentence over it runs on in the next, as a pointer to another page is. */
export function isInsertion(leg: Leg, legs: readonly Leg[], setting: Setting): boolean {
  const [first] = leg.zones;
  const upper = nearestAbove(first, legs);
  if (!upper || startsMidway(first) || opensArticle(first)) return false;
  const carriesOn = (next: Leg): boolean =>
    standsBefore(upper, next, setting) &&
    overlapY(upper, next) > 0 &&
    startsMidway(next.zones[0]) &&
    flows(upper, next, setting);
  return (
    (isBrief(leg) || isWalledAbove(setting.walls, lastOf(upper), first)) &&
    !isLeftOpen(lastOf(leg)) &&
    nearestAbove(first, setting.zones) === lastOf(upper) &&
    !isRuledAcross(upper, leg, setting) &&
    legs.some(carriesOn)
  );
}

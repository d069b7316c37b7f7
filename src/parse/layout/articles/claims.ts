import { groupBy, maxBy } from "../../../document/collections.ts";
import {
  type Box,
  boxAround,
  centreX,
  heightOf,
  overlapX,
  overlapY,
  shareInside,
  widthOf,
} from "../../../document/geometry.ts";
import { sum } from "../../../document/numbers.ts";
import { SENTENCE_END } from "../patterns.ts";
import type { Zone } from "../zones.ts";
import { isUpright, SPANNING } from "./display.ts";
import type { Head } from "./heads.ts";
import type { Leg } from "./legs.ts";
import { nearestAbove, nearestBelow, shareColumn } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { frameOf, isWalledAbove, isWalledBeside, rulesBetween } from "./walls.ts";
import { flowsInto, isLeftOpen, opensArticle, startsMidway } from "./wording.ts";

/** A head, a leg, or an aside: an exhibit with its captions, or a pull quote. */
export type Part = Head | Leg;

/** A reason to think that `part` is in the article of `owner`. */
export interface Claim {
  owner: Part;
  part: Part;
  strength: number;
}

export interface Parts {
  heads: Head[];
  legs: Leg[];
  asides: Leg[];
}

/** The kinds of evidence, strongest first. Only their order counts. */
const STRENGTH = {
  underHead: 100,
  sameFrame: 95,
  sentenceRunsAcross: 80,
  sentenceRunsDown: 75,
  underHeadPastPicture: 70,
  underOpening: 68,
  closeBelow: 65,
  sentenceRunsBack: 60,
  alignedColumns: 50,
  besideUprightHead: 46,
  below: 40,
  nextInOrder: 30,
  alignedPastRule: 28,
  beside: 20,
  belowPastRule: 15,
  besidePastRule: 5,
};

/** No gutter is wider, in ems, even between ragged columns. */
const GUTTER_EM = 5;
/** Columns whose ends are closer than this, in ems, are level. */
const LEVEL_EM = 1.6;
/** A newspaper leaves so many ems only round a rule or between articles, but other pages may between paragraphs. */
const LOOSE_GAP_EM = 2.5;
/** Text starts within this many ems of its head unless a picture stands between them. */
const HEAD_REACH_EM = 5;
/** The details of a book under review, or a pointer to another page, have at most so many lines. */
const BRIEF_ROWS = 5;

export const isHead = (part: Part): part is Head => "headline" in part;
const isBrief = ({ zones }: Leg): boolean => sum(zones.map(({ rows }) => rows.length)) <= BRIEF_ROWS;
const lastOf = ({ zones }: Part): Zone => zones[zones.length - 1];

/** A short line without a stop is a label or a signature, and no part of a sentence that the column's end has cut. */
function isLabel({ zones: [first, ...others] }: Leg, { measure }: Setting): boolean {
  const isShort = others.length === 0 && first.rows.length === 1 && widthOf(first) < 0.7 * measure;
  return isShort && !SENTENCE_END.test(first.text);
}

function flows(earlier: Leg, later: Leg, setting: Setting): boolean {
  const last = lastOf(earlier);
  if (!flowsInto(last, later.zones[0]) || isLabel(earlier, setting) || isLabel(later, setting)) return false;
  return widthOf(last.rows[last.rows.length - 1]) > 0.5 * widthOf(earlier);
}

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
  if ((isUnderQuote && !isAcross) || !isWalledAbove(setting.walls, lastOf(upper), first))
    return flows(upper, leg, setting)
      ? STRENGTH.sentenceRunsDown
      : gap < (setting.isBroadsheet ? 1 : LOOSE_GAP_EM)
        ? STRENGTH.closeBelow
        : STRENGTH.below;
  if (flows(upper, leg, setting)) return STRENGTH.belowPastRule + 1;
  return isAcross && setting.isBroadsheet ? 0 : STRENGTH.belowPastRule;
}

function claimFromAbove(part: Leg, parts: Parts, setting: Setting): Claim[] {
  const owner = nearestAbove(part.zones[0], [...parts.heads, ...parts.legs]);
  if (!owner) return [];
  const strength = isHead(owner)
    ? strengthUnderHead(owner, part, parts, setting)
    : strengthUnderLeg(owner, part, parts, setting);
  return strength > 0 ? [{ owner, part, strength }] : [];
}

function standsBefore(earlier: Box, later: Box, { body, rightToLeft }: Setting): boolean {
  const gap = -overlapX(earlier, later);
  return (
    centreX(earlier) < centreX(later) !== rightToLeft && gap < GUTTER_EM * body.size && !shareColumn(earlier, later)
  );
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

function strengthAcross(earlier: Leg, later: Leg, setting: Setting): number {
  const isLevel = (edge: "top" | "bottom"): boolean =>
    Math.abs(earlier[edge] - later[edge]) < LEVEL_EM * setting.body.size;
  const alignment = 2 * Number(isLevel("bottom")) + Number(isLevel("top"));
  if (frameOf(setting.walls, earlier) !== frameOf(setting.walls, later)) return STRENGTH.besidePastRule;
  const isWalled = isWalledBeside(setting.walls, earlier, later);
  if (flows(earlier, later, setting)) return STRENGTH.sentenceRunsAcross + alignment - 10 * Number(isWalled);
  if (lastOf(earlier).role === "jump") return STRENGTH.besidePastRule;
  if (alignment > 0) return (isWalled ? STRENGTH.alignedPastRule : STRENGTH.alignedColumns) + alignment;
  return isWalled ? STRENGTH.besidePastRule : STRENGTH.beside + overlapY(earlier, later) / heightOf(later);
}

/** Between a leg and those of the column before it. A centred headline stands over a later leg, which then claims the earlier. */
function claimsAcross(leg: Leg, { legs }: Parts, setting: Setting): Claim[] {
  if (opensArticle(leg.zones[0])) return [];
  return legs
    .filter((other) => overlapY(other, leg) > 0 && standsBefore(other, leg, setting))
    .flatMap((other) => {
      const strength = strengthAcross(other, leg, setting);
      const forward = { owner: other, part: leg, strength };
      const startsLower = other.top > leg.top - LEVEL_EM * setting.body.size;
      return (startsLower && strength > (opensArticle(other.zones[0]) ? 0 : STRENGTH.alignedColumns)) ||
        flows(other, leg, setting)
        ? [forward, { owner: leg, part: other, strength: strength - 0.5 }]
        : forward;
    });
}

/** Text that snakes goes from the foot of one column to the top of the next, which need not be level with it. */
function claimsInOrder({ heads, legs }: Parts, setting: Setting): Claim[] {
  const legOf = new Map(legs.flatMap((leg) => leg.zones.map((zone) => [zone, leg] as const)));
  const read = setting.zones.filter((zone) => legOf.has(zone) || heads.some(({ headline }) => headline === zone));
  return read.flatMap((zone, at) => {
    const [owner, part] = [legOf.get(read[at - 1]), legOf.get(zone)];
    if (!owner || !part || owner === part || part.top > owner.bottom || opensArticle(zone)) return [];
    if (flows(owner, part, setting) && standsBefore(owner, part, setting))
      return { owner, part, strength: STRENGTH.sentenceRunsBack };
    if (isLabel(part, setting)) return [];
    const isWalled = overlapY(owner, part) > 0 && isWalledBeside(setting.walls, owner, part);
    return { owner, part, strength: isWalled ? STRENGTH.beside - 1 : STRENGTH.nextInOrder };
  });
}

/** An upright head claims the text on the side that suits it best, and that on the other only if nothing else will. */
function claimsOfUpright(head: Head, { legs }: Parts, { body, walls }: Setting): Claim[] {
  // A leg may widen under the head, so only what is level with the head counts.
  const flanks = legs
    .map((part) => ({ part, box: boxAround(part.zones.filter((zone) => overlapY(zone, head) > 0)) }))
    .filter(({ box }) => overlapY(box, head) > 0 && !shareColumn(box, head));
  const sides = [...groupBy(flanks, ({ box }) => centreX(box) < centreX(head)).values()].flatMap((side) => {
    const nearest = Math.max(...side.map(({ box }) => overlapX(box, head)));
    const column = side.filter(({ box }) => overlapX(box, head) > nearest - GUTTER_EM * body.size);
    return maxBy(column, ({ box }) => overlapY(box, head)) ?? [];
  });
  const open = sides.filter(({ box }) => !isWalledBeside(walls, box, head));
  const best = maxBy(open, ({ box }) => overlapX(box, head));
  return sides.map((side) => ({
    owner: head,
    part: side.part,
    strength:
      side === best ? STRENGTH.besideUprightHead : open.includes(side) ? STRENGTH.beside + 2 : STRENGTH.besidePastRule,
  }));
}

/** A head that has no text straight under it claims the nearest that starts below it on either side. */
function claimsOfHead(head: Head, parts: Parts, setting: Setting): Claim[] {
  if (isUpright(head.headline)) return claimsOfUpright(head, parts, setting);
  const { body, walls, measure } = setting;
  return parts.legs
    .filter(
      (leg) =>
        leg.top > head.top - body.size &&
        leg.top < head.bottom + HEAD_REACH_EM * body.size &&
        -overlapX(leg, head) < measure / 2,
    )
    .filter((leg) => !isWalledBeside(walls, { ...head, bottom: leg.bottom }, leg))
    .map((part) => ({ owner: head, part, strength: STRENGTH.beside + 1.5 }));
}

/** A frame with at most one head in it holds one article, or a part of one. So, less surely, does a picture. */
function claimsOfFrames({ heads, legs, asides }: Parts, { walls }: Setting): Claim[] {
  const joined = (inside: readonly Part[], strength: number): Claim[] =>
    inside.filter(isHead).length > 1 ? [] : inside.slice(1).map((part) => ({ owner: inside[0], part, strength }));
  const text = [...heads, ...legs];
  const framed = groupBy([...text, ...asides], (part) => frameOf(walls, part));
  framed.delete(undefined);
  return [
    ...Array.from(framed.values()).flatMap((inside) => joined(inside, STRENGTH.sameFrame)),
    ...asides.flatMap((aside) =>
      joined(
        text.filter((part) => shareInside(part, aside) > 0.9),
        STRENGTH.below + 1,
      ),
    ),
  ];
}

/** Every reason to put a leg in an article. */
export function claimsOnText(parts: Parts, setting: Setting): Claim[] {
  return [
    ...claimsOfFrames(parts, setting),
    ...parts.heads.flatMap((head) => claimsOfHead(head, parts, setting)),
    ...parts.legs.flatMap((leg) => [...claimFromAbove(leg, parts, setting), ...claimsAcross(leg, parts, setting)]),
    ...claimsInOrder(parts, setting),
  ];
}

/** A picture goes with the head over it, the text that starts under it, the head that it crowns, or what else is near. */
export function claimsOnAside(
  part: Leg,
  { heads, legs }: Parts,
  { body, walls, measure, isBroadsheet }: Setting,
): Claim[] {
  const text: Part[] = [...heads, ...legs];
  const [above, below] = [nearestAbove(part, text), nearestBelow(part, text)];
  const isFramedAlone =
    isBroadsheet &&
    text.every((other) => frameOf(walls, other) !== frameOf(walls, part)) &&
    frameOf(walls, part) !== undefined;
  const isQuote = part.zones[0].role === "quote";
  const claims: Claim[] = [];
  const gapTo = (other: Box): number => -Math.min(overlapX(other, part), overlapY(other, part)) / body.size;
  const add = (owner: Part, strength: number): number =>
    claims.push({ owner, part, strength: strength - gapTo(owner) / 10 });
  if (above && isHead(above) && gapTo(above) < HEAD_REACH_EM && widthOf(part) < widthOf(above) + 4 * measure)
    add(above, STRENGTH.underHead);
  if (isFramedAlone) return claims;
  if (below && gapTo(below) < HEAD_REACH_EM && (!isWalledAbove(walls, part, below) || (isQuote && !isHead(below))))
    add(below, isHead(below) ? STRENGTH.below : STRENGTH.closeBelow);
  if (above) add(above, isWalledAbove(walls, above, part) && !isQuote ? STRENGTH.belowPastRule : STRENGTH.below);
  for (const other of text.filter((each) => overlapY(each, part) > 0)) {
    if (overlapX(other, part) > body.size) add(other, STRENGTH.sentenceRunsDown);
    else add(other, isWalledBeside(walls, other, part) ? STRENGTH.besidePastRule : STRENGTH.beside);
  }
  return claims;
}

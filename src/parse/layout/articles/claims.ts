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
import type { Zone } from "../zones.ts";
import { isUpright } from "./display.ts";
import type { Head } from "./heads.ts";
import type { Leg } from "./legs.ts";
import { nearestAbove, nearestBelow, shareColumn } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { frameOf, isWalledAbove, isWalledBeside } from "./walls.ts";
import { flowsInto, opensArticle } from "./wording.ts";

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
/** Text starts within this many ems of its head unless a picture stands between them. */
const HEAD_REACH_EM = 5;

export const isHead = (part: Part): part is Head => "headline" in part;
const lastOf = ({ zones }: Part): Zone => zones[zones.length - 1];

/** A short line without a stop is a label or a signature, and no sentence that the column's end has cut. */
function flows(earlier: Part, later: Part): boolean {
  const last = lastOf(earlier);
  return flowsInto(last, later.zones[0]) && widthOf(last.rows[last.rows.length - 1]) > 0.5 * widthOf(earlier);
}

function claimFromAbove(leg: Leg, { heads, legs, asides }: Parts, { body, walls }: Setting): Claim[] {
  const owner = nearestAbove(leg.zones[0], [...heads, ...legs]);
  if (!owner) return [];
  const gap = (leg.top - owner.bottom) / body.size;
  const isWalled = isWalledAbove(walls, isHead(owner) ? owner : lastOf(owner), leg.zones[0]);
  const claim = (strength: number): Claim[] => [{ owner, part: leg, strength }];
  if (isHead(owner)) {
    if (isUpright(owner.headline)) return claim(isWalled ? STRENGTH.belowPastRule : STRENGTH.below);
    if (gap < HEAD_REACH_EM) return claim(STRENGTH.underHead);
    const picture = nearestBelow(owner, [...asides, ...legs]);
    const spansHead =
      picture && picture.bottom < leg.top + body.size && overlapX(picture, owner) > 0.8 * widthOf(owner);
    return claim(isWalled && !(spansHead && asides.includes(picture)) ? STRENGTH.below : STRENGTH.underHeadPastPicture);
  }
  if (opensArticle(leg.zones[0]))
    return leg.zones.length === 1 && leg.zones[0].role === "byline" ? claim(STRENGTH.belowPastRule) : [];
  if (isWalled) return claim(STRENGTH.belowPastRule + Number(flows(owner, leg)));
  return claim(flows(owner, leg) ? STRENGTH.sentenceRunsDown : gap < 1 ? STRENGTH.closeBelow : STRENGTH.below);
}

function standsBefore(earlier: Box, later: Box, { body, rightToLeft }: Setting): boolean {
  const gap = -overlapX(earlier, later);
  return (
    centreX(earlier) < centreX(later) !== rightToLeft && gap < GUTTER_EM * body.size && !shareColumn(earlier, later)
  );
}

function strengthAcross(earlier: Leg, later: Leg, setting: Setting): number {
  const isLevel = (edge: "top" | "bottom"): boolean =>
    Math.abs(earlier[edge] - later[edge]) < LEVEL_EM * setting.body.size;
  const alignment = 2 * Number(isLevel("bottom")) + Number(isLevel("top"));
  if (frameOf(setting.walls, earlier) !== frameOf(setting.walls, later)) return STRENGTH.besidePastRule;
  const isWalled = isWalledBeside(setting.walls, earlier, later);
  if (flows(earlier, later)) return STRENGTH.sentenceRunsAcross + alignment - 10 * Number(isWalled);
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
        flows(other, leg)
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
    return {
      owner,
      part,
      strength:
        flows(owner, part) && standsBefore(owner, part, setting) ? STRENGTH.sentenceRunsBack : STRENGTH.nextInOrder,
    };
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

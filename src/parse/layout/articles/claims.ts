import { maxBy } from "../../../document/collections.ts";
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
import { claimFromAbove } from "./column-claims.ts";
import { isUpright } from "./display.ts";
import {
  type Claim,
  flows,
  GUTTER_EM,
  HEAD_REACH_EM,
  isHead,
  isLabel,
  lastOf,
  type Part,
  type Parts,
  STRENGTH,
  standsBefore,
} from "./evidence.ts";
import type { Head } from "./heads.ts";
import type { Leg } from "./legs.ts";
import { nearestAbove, nearestBelow, shareColumn } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { frameOf, isWalledAbove, isWalledBeside } from "./walls.ts";
import { opensArticle } from "./wording.ts";

/** Columns whose ends are closer than this, in ems, are level. */
const LEVEL_EM = 1.6;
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
  const sides = [...Map.groupBy(flanks, ({ box }) => centreX(box) < centreX(head)).values()].flatMap((side) => {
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
  const framed = Map.groupBy([...text, ...asides], (part) => frameOf(walls, part));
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

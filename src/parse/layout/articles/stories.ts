import { boxAround, centreX, overlapX, overlapY, shareInside } from "../../../document/geometry.ts";
import { isFloat, type Zone } from "../zones.ts";
import { claimsOnAside, claimsOnText } from "./claims.ts";
import { isInsertion } from "./column-claims.ts";
import { isUpright } from "./display.ts";
import { type Claim, isHead, type Part } from "./evidence.ts";
import type { Head } from "./heads.ts";
import { legsOf } from "./legs.ts";
import type { Setting } from "./setting.ts";
import { frameOf, isWalledBeside } from "./walls.ts";

/** An article in the making. */
export interface Story {
  head?: Head;
  /** All but the head's. */
  zones: Zone[];
}

export const isAside = (zone: Zone): boolean => isFloat(zone) || zone.role === "quote";

/** An article's text starts at its headline, never over or before it, and stays in the box that both are in. */
function mayHold([head, ...own]: readonly Part[], part: Part, { body, walls, rightToLeft }: Setting): boolean {
  if (!isHead(head) || part.zones.every(isAside)) return true;
  const frame = frameOf(walls, head);
  const isBoxed =
    frame !== undefined &&
    own.some((other) => other.zones.some((zone) => zone.rows.length > 2) && shareInside(other, frame) > 0.9);
  if (isBoxed && shareInside(part, frame) < 0.5) return false;
  const isAfter = rightToLeft ? centreX(part) < head.left : centreX(part) > head.right;
  const isLabel = part.zones.every((zone) => zone.rows.length < 3);
  return isAfter || isLabel || isUpright(head.headline) || part.top > head.headline.bottom - body.size;
}

/**
 * Grants the claims from the strongest down. A part brings along all that is already joined to it, and what has a head
 * is never claimed, so a weak reason counts only for text that no better one has placed.
 */
function granted(parts: readonly Part[], claims: readonly Claim[], setting: Setting): Story[] {
  const stories = new Map(parts.map((part): [Part, Part[]] => [part, [part]]));
  for (const { owner, part } of claims) {
    const [own, claimed] = [stories.get(owner) ?? [], stories.get(part) ?? []];
    if (own === claimed || isHead(claimed[0]) || !claimed.every((member) => mayHold(own, member, setting))) continue;
    for (const member of claimed) {
      own.push(member);
      stories.set(member, own);
    }
  }
  return Array.from(new Set(stories.values()), (members) => ({
    head: members.find(isHead),
    zones: members.flatMap((member) => (isHead(member) ? [] : member.zones)),
  }));
}

const strongestFirst = (claims: Claim[]): Claim[] => claims.sort((a, b) => b.strength - a.strength);

function storiesUnder(heads: Head[], setting: Setting): Story[] {
  const inHeads = new Set(heads.flatMap(({ zones }) => zones));
  const rest = setting.zones.filter((zone) => !inHeads.has(zone));
  const all = legsOf(
    rest.filter((zone) => !isAside(zone)),
    setting,
  );
  const legs = all.filter((leg) => !isInsertion(leg, all, setting));
  const exhibits = Map.groupBy(rest.filter(isAside), (zone) => zone.subject ?? zone).values();
  const asides = Array.from(exhibits, (zones) => ({ ...boxAround(zones), zones }));
  const parts = { heads, legs, asides };
  // An aside grants only its best claim, or it would join the articles on either side of it.
  const onAsides = asides.flatMap((aside) => strongestFirst(claimsOnAside(aside, parts, setting)).slice(0, 1));
  return granted(
    [...heads, ...all, ...asides],
    [...strongestFirst(claimsOnText(parts, setting)), ...onAsides],
    setting,
  );
}

export const zonesOf = ({ head, zones }: Story): Zone[] => [...(head?.zones ?? []), ...zones];

/** Whether a head has turned out to lead nothing, as a sign in a photograph does, or to stand within a larger one's article. */
function isMistaken({ head, zones }: Story, stories: readonly Story[], setting: Setting): boolean {
  if (!head) return false;
  const isInPicture = setting.zones.some((zone) => zone.kind === "figure" && shareInside(head, zone) > 0.9);
  if (zones.every(isAside) && (isInPicture || (zones.length === 0 && head.zones.length === 1))) return true;
  const surrounds = (other: Story): boolean =>
    (other.head?.headline.style.size ?? 0) > head.headline.style.size &&
    shareInside(head, boxAround(zonesOf(other))) > 0.9;
  return head.isDoubtful && stories.some(surrounds);
}

/** A headline that a wide space has cut in two is mended by the half that leads the text. */
function withOtherHalf(head: Head, mistaken: readonly Head[], { walls }: Setting): Head {
  const { headline } = head;
  const { size } = headline.style;
  const isHalf = (other: Zone): boolean =>
    Math.abs(other.style.size - size) < 0.15 * size &&
    overlapY(other, headline) > size / 2 &&
    -overlapX(other, headline) < 3 * size &&
    !isWalledBeside(walls, other, headline);
  const half = mistaken.map((other) => other.headline).find(isHalf);
  if (!half) return head;
  const zones = head.zones.toSpliced(head.zones.indexOf(headline) + Number(half.left > headline.left), 0, half);
  return { ...head, ...boxAround([head, half]), zones };
}

/** The page's zones, article by article. */
export function storiesOf(heads: Head[], setting: Setting): Story[] {
  const stories = storiesUnder(heads, setting);
  const mistaken = stories.flatMap((story) => (story.head && isMistaken(story, stories, setting) ? story.head : []));
  if (mistaken.length === 0) return stories;
  const kept: Head[] = [];
  for (const head of heads.filter((each) => !mistaken.includes(each))) {
    const spare = mistaken.filter(({ headline }) => kept.every(({ zones }) => !zones.includes(headline)));
    kept.push(withOtherHalf(head, spare, setting));
  }
  return storiesUnder(kept, setting);
}

import { type Box, boxAround } from "../../../document/geometry.ts";
import type { Zone } from "../zones.ts";
import { nearestAbove, nearestBelow } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { isWalledAbove } from "./walls.ts";
import { opensArticle } from "./wording.ts";

/** The most room, in ems, between the paragraphs of a column, and round a heading within it. */
const PARAGRAPH_GAP_EM = 1.3;
const HEADING_GAP_EM = 2.2;

/** A stretch of one column that nothing breaks, and that is therefore all of one article. */
export interface Leg extends Box {
  /** From the top down. */
  zones: Zone[];
}

function followsClosely(upper: Zone, lower: Zone, { body, walls }: Setting): boolean {
  const reach = upper.kind === "heading" || upper.role === "byline" ? HEADING_GAP_EM : PARAGRAPH_GAP_EM;
  if (lower.top - upper.bottom > reach * body.size || (upper.role === "jump" && !opensArticle(upper))) return false;
  return upper.role === "byline" || upper.kind === "heading" || !isWalledAbove(walls, upper, lower);
}

/** The zones of running text, as legs. */
export function legsOf(text: readonly Zone[], setting: Setting): Leg[] {
  const stacks = new Map<Zone, Zone[]>();
  for (const zone of text.toSorted((a, b) => a.top - b.top)) {
    const above = nearestAbove(zone, setting.zones);
    const stack = above && stacks.get(above);
    const isNext = above && stack?.at(-1) === above && followsClosely(above, zone, setting);
    if (stack && isNext && nearestBelow(above, setting.zones) === zone) stack.push(zone);
    stacks.set(zone, stack?.at(-1) === zone ? stack : [zone]);
  }
  return Array.from(new Set(stacks.values()), (zones) => ({ ...boxAround(zones), zones }));
}

import { type Box, boxAround, heightOf, overlapY } from "../../../document/geometry.ts";
import { type Zone, zoneOfRows } from "../zones.ts";
import { nearestAbove, nearestBelow } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { isWalledAbove } from "./walls.ts";
import { opensArticle } from "./wording.ts";

/** The most room, in ems, between the paragraphs of a column, and round a heading within it. */
const PARAGRAPH_GAP_EM = 1.3;
const HEADING_GAP_EM = 2.2;
const SIGN_OFF_WORDS = 3;

/** A stretch of one column that nothing breaks, and that is therefore all of one article. */
export interface Leg extends Box {
  /** From the top down. */
  zones: Zone[];
}

/** The zones with the initials or the page that are set flush right on a paragraph's last line made a part of it. */
export function withSignOffs({ zones, body }: Setting): Zone[] {
  const paragraphs = zones.filter(({ kind, role, rows }) => kind === "paragraph" && !role && rows.length > 0);
  const signs = (tail: Zone, text: Zone): boolean => {
    const last = text.rows[text.rows.length - 1];
    if (tail.left < last.right || overlapY(tail, last) < 0.5 * heightOf(tail)) return false;
    if (text.rows.length > 1) return tail.right < text.right + body.size;
    const column = nearestAbove(text, zones);
    return column !== undefined && Math.abs(column.right - tail.right) < body.size;
  };
  const whole = [...zones];
  for (const tail of paragraphs.filter(({ rows, words }) => rows.length === 1 && words.length <= SIGN_OFF_WORDS)) {
    const text = paragraphs.find((each) => signs(tail, each) && whole.includes(each));
    if (!text || !whole.includes(tail)) continue;
    whole[whole.indexOf(text)] = zoneOfRows([...text.rows, ...tail.rows]);
    whole.splice(whole.indexOf(tail), 1);
  }
  return whole;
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

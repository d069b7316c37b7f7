import { isFurniture } from "../../document/blocks.ts";
import { overlapX, widthOf } from "../../document/geometry.ts";
import type { Block, Relation } from "../../document/model.ts";
import { readsOn } from "./continuation.ts";
import { STARTS_LOWER } from "./patterns.ts";
import { isFloat, type Zone } from "./zones.ts";

/** How many blocks may stand between the parts of a paragraph, not counting figures and notes. */
const MAX_SKIPPED = 3;

/** A block, with the zones that it was made of. */
export interface Placed {
  block: Block;
  zones: Zone[];
}

function isCutFrom(earlier: Zone, later: Zone, interrupted: boolean): boolean {
  const [last, first] = [earlier.rows.at(-1), later.rows[0]];
  if (earlier.role || later.role || (later.article !== earlier.article && later.article !== earlier)) return false;
  if (!last || !first || Math.abs(last.size - first.size) > 0.2 * last.size || !readsOn(earlier.text, later.text))
    return false;
  const isElsewhere = interrupted || later.top < earlier.top || overlapX(earlier, later) < 0;
  if (STARTS_LOWER.test(later.text)) return isElsewhere && Math.abs(last.size - first.size) < 0.12 * last.size;
  const isFull = earlier.rows.length > 1 && widthOf(last) > 0.85 * widthOf(earlier);
  return isElsewhere && isFull && last.bold === first.bold && first.left - later.left < 0.6 * first.size;
}

/** The paragraph, among the last few, that a later one carries on. A lower-case start reaches back past a pull quote or a note. */
function startOf(later: Zone, recent: readonly Placed[], interrupted: boolean): Placed | undefined {
  const endOf = ({ zones }: Placed): Zone => zones[zones.length - 1];
  const last = recent.at(-1);
  const isOpen = STARTS_LOWER.test(later.text) && later.rows.length > 1;
  const earlier = recent.slice(isOpen ? -1 - MAX_SKIPPED : -1, -1).findLast((each) => {
    const zone = endOf(each);
    const isAlike = zone.style.font === later.style.font && zone.article === later.article;
    return (
      canRunOn(each) && isAlike && overlapX(zone, later) < 0 === later.top < zone.top && isCutFrom(zone, later, true)
    );
  });
  if (earlier && /(?:-| (?:to|of|the|an?|and|in))$/.test(endOf(earlier).text.slice(-5))) return earlier;
  return last && canRunOn(last) && isCutFrom(endOf(last), later, interrupted) ? last : earlier;
}

const canRunOn = ({ block }: Placed): boolean => block.kind === "paragraph" || block.kind === "list";

function continuations(placed: readonly Placed[]): Relation[] {
  const relations: Relation[] = [];
  const recent: Placed[] = [];
  let interrupted = false;
  for (const each of placed) {
    const [zone] = each.zones;
    const isAside = isFloat(zone) || zone.role === "quote" || zone.kind === "footnote" || isFurniture(each.block);
    const start = !isAside && each.block.kind === "paragraph" ? startOf(zone, recent, interrupted) : undefined;
    if (start) {
      relations.push({ type: "continues", from: each.block.id, to: start.block.id });
      recent.length = 0;
    }
    if (zone.kind === "formula" || zone.kind === "code") recent.length = 0;
    else if (!isAside) recent.push(each);
    interrupted = isAside;
  }
  return relations;
}

/** What ties a page's blocks to one another. */
export function relationsOf(placed: readonly Placed[]): Relation[] {
  const ids = new Map<Zone | undefined, string>();
  for (const { block, zones } of placed) for (const zone of zones) ids.set(zone, block.id);
  const relations = continuations(placed);
  for (const { block, zones } of placed) {
    const [subject, article] = [ids.get(zones[0].subject), ids.get(zones[0].article)];
    if (subject) relations.push({ type: "captionOf", from: block.id, to: subject });
    if (article) relations.push({ type: "inArticle", from: block.id, to: article });
  }
  return relations;
}

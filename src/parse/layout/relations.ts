import { isFurniture } from "../../document/blocks.ts";
import { overlapX, widthOf } from "../../document/geometry.ts";
import type { Block, Relation } from "../../document/model.ts";
import { readsOn } from "./continuation.ts";
import { STARTS_LOWER } from "./patterns.ts";
import { isFloat, type Zone } from "./zones.ts";

/** A block, with the zones that it was made of. */
export interface Placed {
  block: Block;
  zones: Zone[];
}

function isCutFrom(earlier: Zone, later: Zone, interrupted: boolean): boolean {
  const [last, first] = [earlier.rows.at(-1), later.rows[0]];
  if (!last || !first || Math.abs(last.size - first.size) > 0.2 * last.size || !readsOn(earlier.text, later.text))
    return false;
  const isElsewhere = interrupted || later.top < earlier.top || overlapX(earlier, later) < 0;
  if (STARTS_LOWER.test(later.text)) return isElsewhere && Math.abs(last.size - first.size) < 0.12 * last.size;
  const isFull = earlier.rows.length > 1 && widthOf(last) > 0.85 * widthOf(earlier);
  return isElsewhere && isFull && last.bold === first.bold && first.left - later.left < 0.6 * first.size;
}

function continuations(placed: readonly Placed[]): Relation[] {
  const relations: Relation[] = [];
  let open: Placed | undefined;
  let interrupted = false;
  for (const each of placed) {
    const [zone] = each.zones;
    if (isFloat(zone) || zone.kind === "footnote" || isFurniture(each.block)) {
      interrupted = true;
      continue;
    }
    if (open && each.block.kind === "paragraph" && isCutFrom(open.zones[0], zone, interrupted)) {
      relations.push({ type: "continues", from: each.block.id, to: open.block.id });
    }
    open = each.block.kind === "paragraph" ? each : undefined;
    interrupted = false;
  }
  return relations;
}

/** What ties a page's blocks to one another. */
export function relationsOf(placed: readonly Placed[]): Relation[] {
  const ids = new Map<Zone | undefined, string>();
  for (const { block, zones } of placed) for (const zone of zones) ids.set(zone, block.id);
  const relations = continuations(placed);
  for (const { block, zones } of placed) {
    const [subject, headline] = [ids.get(zones[0].subject), ids.get(zones[0].headline)];
    if (subject) relations.push({ type: "captionOf", from: block.id, to: subject });
    if (headline) relations.push({ type: "inArticle", from: block.id, to: headline });
  }
  return relations;
}

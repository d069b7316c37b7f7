import { boxAround, widthOf } from "../../document/geometry.ts";
import type { Zone } from "./zones.ts";

/** A column of side heads is narrower than this share of its text's, and this share of it is level with a block's top. */
const NARROWER = 0.55;
const LEVEL_SHARE = 0.7;
const MAX_HEADS = 100;

/**
 * Two ordered columns as one, if the first holds the second's side heads: dates, terms or titles that hang beside the
 * top of the block that each leads.
 */
export function withSideHeads(heads: readonly Zone[], text: readonly Zone[]): Zone[] | undefined {
  if (
    heads.length > MAX_HEADS ||
    !heads.every(({ rows, words }) => rows.length > 0 && rows.length < 5 && words.length < 9)
  )
    return undefined;
  if (widthOf(boxAround(heads)) > NARROWER * widthOf(boxAround(text))) return undefined;
  const isLevel = (head: Zone): boolean =>
    text.some(
      (zone) => Math.abs(zone.top - head.top) < 0.8 * head.style.size && zone.text.length > 1.5 * head.text.length,
    );
  if (heads.filter(isLevel).length < LEVEL_SHARE * heads.length) return undefined;
  const leading = Map.groupBy(heads, (head) => text.find((zone) => zone.bottom > head.top + head.style.size / 2));
  return [...text.flatMap((zone) => [...(leading.get(zone) ?? []), zone]), ...(leading.get(undefined) ?? [])];
}

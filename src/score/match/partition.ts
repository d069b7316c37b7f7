import { claimAnchor, findAnchors } from "./anchors.ts";
import { Claims, type Gap, UNCLAIMED } from "./claims.ts";
import { adjoinGap, closeGap, searchGaps } from "./gaps.ts";
import { equalRuns, type Stream } from "./stream.ts";

/**
 * Shares a prediction out among the true blocks, each symbol to one block at most. The prediction's own cuts play no
 * part, so it is split and rejoined as the truth needs, in any order and around whatever interrupts a block.
 *
 * Exact agreements are placed first. What lies between them is then divided by edit-distance tables, which weigh
 * every possible cut at once. An `optional` block gets only what the others leave, and only what resembles it.
 */
export function partition(truth: Stream, prediction: Stream, optional: readonly boolean[]): Claims {
  const claims = new Claims(truth, prediction);
  const blocks = [...truth.blocks.keys()];
  const gapsOf = (areOptional: boolean): Gap[] =>
    blocks.flatMap((block) => (optional[block] === areOptional ? claims.gapsOf(block) : []));

  const anchors = findAnchors(claims);
  const placeAnchors = (areOptional: boolean, asLastResort: boolean): void => {
    for (const anchor of anchors) if (optional[anchor.block] === areOptional) claimAnchor(claims, anchor, asLastResort);
    for (const gap of gapsOf(areOptional)) closeGap(claims, gap);
  };
  const growEnds = (): void => {
    for (const gap of gapsOf(false)) if (gap.earlier) adjoinGap(claims, gap, "after");
    for (const gap of gapsOf(false)) if (gap.later) adjoinGap(claims, gap, "before");
  };

  placeAnchors(false, false);
  placeAnchors(true, false);
  searchGaps(claims, gapsOf(false));
  searchGaps(claims, gapsOf(true));
  growEnds();
  placeAnchors(false, true);
  placeAnchors(true, true);
  growEnds();
  for (const gap of gapsOf(false)) {
    if (!gap.earlier && !gap.later && !adjoinGap(claims, gap, "after")) adjoinGap(claims, gap, "before");
  }
  return claims;
}

/** Gives a block whatever is unclaimed inside it, where `mayEnclose` allows. */
export function encloseInsertions(owners: Int32Array, mayEnclose: (block: number) => boolean): void {
  for (const { start, end } of equalRuns(owners)) {
    const owner = owners[end];
    if (owners[start] === UNCLAIMED && start > 0 && owners[start - 1] === owner && mayEnclose(owner)) {
      owners.fill(owner, start, end);
    }
  }
}

import { boxAround, centreX } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import type { Piece } from "./pieces.ts";

/** Baselines closer than this, in ems, are one. A recogniser's are less exact than a typesetter's. */
const SAME_TIER_EM = 0.3;
const SAME_LOOSE_TIER_EM = 0.45;
/** The slopes that are tried, up to about three degrees: what is left after a page has been straightened. */
const SLOPES = Array.from({ length: 25 }, (_, step) => (step % 2 ? 1 : -1) * Math.ceil(step / 2) * 0.004);
const MIN_PIECES_FOR_SLOPE = 8;

/** Items sorted by baseline, in groups that share one. */
export function onBaselines<T extends { baseline: number; size: number }>(
  sorted: readonly T[],
  approximate: boolean,
): T[][] {
  const tolerance = approximate ? SAME_LOOSE_TIER_EM : SAME_TIER_EM;
  const groups: T[][] = [];
  for (const item of sorted) {
    const group = groups.at(-1);
    const level = group?.[approximate ? group.length >> 1 : 0].baseline ?? -Infinity;
    if (item.baseline - level < tolerance * item.size) group?.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** The slope along which the most pairs of pieces share a baseline. Level wins unless another is clearly better. */
function slopeOf(pieces: readonly Piece[]): number {
  const reach = 0.2 * median(pieces.map((piece) => piece.size));
  let [best, most] = [0, 0];
  for (const slope of SLOPES) {
    const heights = Float64Array.from(pieces, (piece) => piece.baseline - slope * centreX(piece)).sort();
    let pairs = 0;
    for (let [low, high] = [0, 0]; high < heights.length; pairs += high++ - low) {
      while (heights[high] - heights[low] > reach) low++;
    }
    if (pairs > (best === 0 ? 1.15 : 1) * most) [best, most] = [slope, pairs];
  }
  return best;
}

function moveTo(piece: Piece, baseline: number): void {
  const step = baseline - piece.baseline;
  [piece.top, piece.bottom, piece.baseline] = [piece.top + step, piece.bottom + step, baseline];
}

/** Recognised pieces in rows, each moved onto its row's baseline: a scan's rows slope and its baselines waver. */
export function levelledGroups(pieces: Piece[]): Piece[][] {
  if (pieces.length >= MIN_PIECES_FOR_SLOPE) {
    const [slope, middle] = [slopeOf(pieces), centreX(boxAround(pieces))];
    for (const piece of pieces) moveTo(piece, piece.baseline - slope * (centreX(piece) - middle));
  }
  const groups = onBaselines(
    pieces.sort((a, b) => a.baseline - b.baseline),
    true,
  );
  for (const group of groups) {
    const { baseline } = group[group.length >> 1];
    for (const piece of group) moveTo(piece, baseline);
  }
  return groups;
}

/** The reference's `quick_match`. Elements that match no block are dropped, so invented content costs nothing. */
import { assign } from "../../match/assignment.ts";
import { stacked } from "./formula-lines.ts";
import { joined, type PredictedItem, type Row, rowOf, type Side, type TruthItem } from "./rows.ts";
import type { Ruler } from "./ruler.ts";
import { groupIntoRuns, SETTLED } from "./runs.ts";
import { restInSetOrder } from "./set-order.ts";
import { FORMULA, isDiscarded } from "./truth.ts";

/** An assigned pair further apart than this is no match. */
const REJECTED = 0.7;
/** An unmatched block joins an element that holds it within this share of its length. */
const CONTAINED = 0.4;

/** Indices into the two lists being matched. */
interface Match {
  blocks: number[];
  pieces: number[];
}

export function nedMatrix(truths: readonly Side[], predictions: readonly Side[], ruler: Ruler): number[][] {
  return truths.map((truth) => predictions.map((prediction) => ruler.ned(truth.normal, prediction.normal)));
}

export function quickMatch(truths: readonly TruthItem[], predictions: readonly PredictedItem[], ruler: Ruler): Row[] {
  if (truths.length === 1 && predictions.length === 1) {
    return [rowOf(truths, predictions, ruler.ned(truths[0].normal, predictions[0].normal))];
  }
  // Whatever is near a discarded block is taken by it, even if a scored block needs it.
  const discarded = truths.filter(({ category }) => isDiscarded(category));
  const claims = discarded.map((block) =>
    predictions.filter(({ normal }) => ruler.isNear(block.normal, normal, SETTLED)),
  );
  const claimed = new Set(claims.flat());
  const blocks = truths.filter(({ category }) => !isDiscarded(category));
  const pieces = predictions.filter((piece) => !claimed.has(piece));
  const matches = withContainedBlocks(assignRuns(blocks, pieces, ruler), blocks, pieces, ruler);
  return [...toRows(matches, blocks, pieces, ruler), ...toRows(lastClaims(claims), discarded, claims.flat(), ruler)];
}

function lastClaims(claims: readonly PredictedItem[][]): Match[] {
  let total = 0;
  return claims.flatMap(({ length }, block) => {
    total += length;
    return length > 0 ? { blocks: [block], pieces: [total - 1] } : [];
  });
}

function assignRuns(blocks: readonly TruthItem[], pieces: readonly PredictedItem[], ruler: Ruler): Match[] {
  const normals = (sides: readonly Side[]): string[] => sides.map(({ normal }) => normal);
  const groups = groupIntoRuns(normals(blocks), normals(pieces), ruler);
  const fused = groups.map((group) =>
    joined(
      group.map((index) => pieces[index]),
      " ",
    ),
  );
  const costs = nedMatrix(blocks, fused, ruler);
  return assign(costs)
    .filter(([block, group]) => costs[block][group] <= REJECTED)
    .map(([block, group]) => ({ blocks: [block], pieces: groups[group] }));
}

/** Each unmatched text joins the first element that holds it. Later ones that hold it count as used. */
function withContainedBlocks(
  assigned: readonly Match[],
  blocks: readonly TruthItem[],
  pieces: readonly PredictedItem[],
  ruler: Ruler,
): Match[] {
  const placed = new Set(assigned.map((match) => match.blocks[0]));
  const loose = Array.from(blocks.keys()).filter((index) => !placed.has(index) && blocks[index].category !== FORMULA);
  const matches = new Map(assigned.map((match) => [match.pieces.join(), match]));
  const heldBy = new Map<string, number[]>();
  for (const [index, { normal }] of pieces.entries()) {
    const held = heldBy.getOrInsertComputed(normal, () =>
      loose.filter((block) => ruler.holds(normal, blocks[block].normal, (share) => share < CONTAINED)),
    );
    if (held.length === 0) continue;
    const members = [...(matches.get(`${index}`)?.blocks ?? []), ...held.filter((block) => !placed.has(block))];
    matches.set(`${index}`, { blocks: members.sort((a, b) => a - b), pieces: [index] });
    for (const block of held) placed.add(block);
  }
  return Array.from(matches.values());
}

/** Blocks that are still unmatched get the unused elements, however far off. */
function toRows(
  matches: readonly Match[],
  blocks: readonly TruthItem[],
  pieces: readonly PredictedItem[],
  ruler: Ruler,
): Row[] {
  const rows = matches
    .filter((match) => match.blocks.length > 0)
    .map((match) =>
      matchedRow(
        match.blocks.map((index) => blocks[index]),
        match.pieces.map((index) => pieces[index]),
        ruler,
      ),
    );
  const waiting = restInSetOrder(blocks.length, new Set(matches.flatMap((match) => match.blocks))).map(
    (index) => blocks[index],
  );
  const unused = restInSetOrder(pieces.length, new Set(matches.flatMap((match) => match.pieces))).map(
    (index) => pieces[index],
  );
  const partners = new Map(
    assign(nedMatrix(waiting, unused, ruler)).map(([block, piece]) => [waiting[block], unused[piece]]),
  );
  const alone = waiting.filter((block) => !partners.has(block)).sort((a, b) => a.index - b.index);
  return [
    ...rows,
    ...Array.from(partners, ([block, piece]) => rowOf([block], [piece], 1)),
    ...alone.map((block) => rowOf([block], [], 1)),
  ];
}

function matchedRow(blocks: readonly TruthItem[], pieces: readonly PredictedItem[], ruler: Ruler): Row {
  const row = rowOf(blocks, pieces, ruler.ned(joined(blocks).normal, joined(pieces, " ").normal));
  const { kind, origin } = pieces[0].source;
  if (pieces.length > 1 && (origin === "margin" || (kind === "formula" && origin !== "rescued"))) {
    row.prediction = { ...row.prediction, raw: stacked(pieces.map(({ raw }) => raw)) };
  }
  return row;
}

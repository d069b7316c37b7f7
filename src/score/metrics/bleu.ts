import { type Box, centreY } from "../../document/geometry.ts";

function gramsOf(tokens: readonly string[], size: number): string[] {
  return tokens.slice(size - 1).map((_, at) => tokens.slice(at, at + size).join(" "));
}

/** BLEU (Papineni et al., 2002) of a reordering of the reference, so with no penalty for brevity; unsmoothed. */
function bleu(reference: readonly string[], candidate: readonly string[], longest: number): number {
  let product = 1;
  for (let size = 1; size <= Math.min(longest, candidate.length); size++) {
    const unused = new Map<string, number>();
    for (const gram of gramsOf(reference, size)) unused.set(gram, (unused.get(gram) ?? 0) + 1);
    const grams = gramsOf(candidate, size);
    const shared = grams.filter((gram) => {
      const left = unused.get(gram) ?? 0;
      unused.set(gram, left - 1);
      return left > 0;
    });
    product *= shared.length / grams.length;
  }
  return product ** (1 / longest);
}

export interface PlacedText {
  text: string;
  region: Box;
}

/** Top to bottom in rows, each from left to right. A row holds what is centred above the foot of its first member. */
function inRasterOrder(pieces: readonly PlacedText[]): PlacedText[] {
  const rows: PlacedText[][] = [];
  for (const piece of pieces.toSorted((a, b) => centreY(a.region) - centreY(b.region))) {
    const row = rows.at(-1);
    if (row && centreY(piece.region) < row[0].region.bottom) row.push(piece);
    else rows.push([piece]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.region.left - b.region.left));
}

/**
 * How plain a layout is: the BLEU of its words read straight across and down, against their true order. One column
 * scores 1. `pieces` are words or lines in reading order; each Chinese character counts as a word.
 */
export function layoutBleu(pieces: readonly PlacedText[], longestGram: number = 4): number {
  const wordsOf = (order: readonly PlacedText[]): string[] =>
    order.flatMap(({ text }) => text.match(/\p{sc=Han}|[^\s\p{sc=Han}]+/gu) ?? []);
  return bleu(wordsOf(pieces), wordsOf(inRasterOrder(pieces)), longestGram);
}

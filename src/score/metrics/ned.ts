import { codePoints, levenshtein, normalisedDistance, type Symbols } from "./levenshtein.ts";
import { strictTexts } from "./strict-text.ts";

/** A string, compared by code point, or a list whose items are compared as a `Map` compares keys. */
export type Sequence = string | readonly unknown[];

function toSymbols(a: Sequence, b: Sequence): [Symbols, Symbols] {
  if (typeof a === "string" && typeof b === "string") return [codePoints(a), codePoints(b)];
  const numbers = new Map<unknown, number>();
  const numberOf = (item: unknown): number => {
    if (!numbers.has(item)) numbers.set(item, numbers.size);
    return numbers.get(item) as number;
  };
  return [Int32Array.from<unknown>(a, numberOf), Int32Array.from<unknown>(b, numberOf)];
}

/** Levenshtein distance. */
export function editDistance(truth: Sequence, prediction: Sequence): number {
  return truth === prediction ? 0 : levenshtein(...toSymbols(truth, prediction));
}

export interface NedOptions {
  /** Ignore line wrapping and variant forms of quotes, dashes and ligatures. Signs, digits and scripts still count. */
  strict?: boolean;
}

/**
 * Normalised edit distance: 0 for equal inputs, 1 for inputs with nothing in common.
 *
 * @example ned("kitten", "sitting") // 3 / 7
 */
export function ned(truth: Sequence, prediction: Sequence, { strict = false }: NedOptions = {}): number {
  if (truth === prediction) return 0;
  if (strict && typeof truth === "string" && typeof prediction === "string") {
    const [expected, found] = strictTexts(truth, prediction);
    return ned(expected, found);
  }
  return normalisedDistance(...toSymbols(truth, prediction));
}

import { boxAround, overlapY } from "../../document/geometry.ts";
import type { TextWord } from "../layout/text.ts";

/** `(3)`, `(2.14b)`, `(A.1)`, `(36.)`, `(*)`, `(IV)`. */
export const EQUATION_NUMBER =
  /^[(（](?:[A-Z]{0,2}[.-]?\d{1,3}(?:[.\-–]\d{1,3}){0,2}\.?[a-z]?['′*]?|[*∗†⋆]{1,3}|[A-Z]{1,3}|[IVX]+)[)）]$/;

/** The word that numbers a row, standing clear of the rest at either end. `size` is the row's em. */
export function numberOf(words: readonly TextWord[], size: number): TextWord | undefined {
  return words.find((word) => {
    if (words.length === 1 || !EQUATION_NUMBER.test(word.text)) return false;
    const others = words.filter((other) => other !== word);
    const level = others.filter((other) => overlapY(other, word) > -size);
    const { left, right } = boxAround(level.length > 0 ? level : others);
    return word.left - right > 0.45 * size || left - word.right > 1.3 * size;
  });
}

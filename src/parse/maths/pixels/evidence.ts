import type { MathsSymbol } from "../symbol.ts";
import { FUNCTIONS } from "../vocabulary.ts";

/** What a text recogniser writes for some part of nearly any formula. */
export const MATHS_MARK = /[=≠≡≈≤≥∈∑∏∫√∂∇∞⊂⊆→α-ωΓΔΘΛΠΣΦΨΩ]/;

export function isVariable({ text, face }: MathsSymbol): boolean {
  return /\p{L}/u.test(text) && (face !== "roman" || /\p{Script=Greek}/u.test(text));
}

const SHORT_WORDS =
  /^(a[mnst]|b[ey]|do|go|he|i[fnst]|m[ey]|no|o[fnr]|so|to|u[ps]|we|e[gnst]|ie|al|vs|d[eiu]|l[aeo]|s[ei]|un|zu|im|il)$/i;

/** Whether a recognised word is one of a language, as `where` is and `dx` and `sin` are not. */
export function isProseWord(text: string): boolean {
  const letters = /^[("“‘'[]?([a-zA-ZÀ-ɏЀ-ӿ]+(?:[-'’][a-zA-Z]+)*)[-.,;:?!)"”’\]]*$/.exec(text)?.[1];
  if (!letters || /^[a-z]+[A-Z]/.test(letters) || FUNCTIONS.has(letters)) return /^(?:[a-zA-Z]\.){2}/.test(text);
  return letters.length === 2
    ? SHORT_WORDS.test(letters)
    : letters.length > 2 && /[aeiouAEIOUÀ-ɏЀ-ӿ]|^[A-Zb-z]*y$|^[A-Z]+$/.test(letters) && !/^[dxyz]+$/.test(letters);
}

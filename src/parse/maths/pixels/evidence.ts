import { mean } from "../../../document/numbers.ts";
import type { MathsSymbol } from "../symbol.ts";
import { FUNCTIONS, signOf } from "../vocabulary.ts";
import type { InkSymbol } from "./read.ts";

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

/** Even a doubtful reading of a display is worth more than the recogniser's, but not below this. */
const LEAST_SURENESS = 0.5;

/** Whether some signs make a display, and not a row of words or figures. */
export function isFormula(symbols: readonly InkSymbol[]): boolean {
  const operates = symbols.some(
    ({ text }) => /relation|operator|radical|binary/.test(signOf(text)?.role ?? "") && text !== ":",
  );
  const letters = symbols.filter(({ text }) => /\p{L}/u.test(text));
  const variables = letters.filter(isVariable).length / Math.max(1, letters.length);
  const scripted = symbols.some(({ size }) => size !== symbols[0].size);
  const equation = symbols.some(({ text }) => text === "=") && letters.length < 0.5 * symbols.length;
  const shaped = operates ? variables > 0.2 || (scripted && equation) : scripted && variables > 0.7;
  return shaped && mean(symbols.map(({ sureness }) => sureness)) > LEAST_SURENESS;
}

import type { Span } from "./model.ts";

const ON_THE_LINE = "0123456789+-−=()";
const SHIFTED = { super: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎" };

/** A span's text for output without markup. Raised and lowered figures keep their place, or 10³ would read as 103. */
export function plainText({ text, script }: Span): string {
  if (!script || /\p{L}/u.test(text)) return text;
  return Array.from(text, (character) => SHIFTED[script][ON_THE_LINE.indexOf(character)] ?? character).join("");
}

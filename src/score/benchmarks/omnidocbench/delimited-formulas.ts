/** What becomes of one delimited formula: its margins are cut off as text, and a row of sums is cut into its sums. */
import { ANY_MATHS, collapsed, count, type Enclosed, enclosed, replaceSpans } from "./delimited.ts";
import type { Element, Place } from "./element.ts";
import { plainText } from "./plain-text.ts";
import { hasNumbers, LONG_ARROW, withoutInnerDelimiters } from "./rescue.ts";

const SPACING = String.raw`\\(?:q?quad|enspace|[,;:])\s*`;
const LEADING_NUMBER = new RegExp(
  String.raw`^(\\left\(\s*[0-9IVXivx]+\s*\\right\)|\(\s*[0-9IVXivx]+\s*\))\s*(?:${SPACING})*`,
);
const TRAILING_PHRASES = [String.raw`\\text\s*\{[^{}]*\}`, String.raw`\((?=[^)]*[A-Za-z])[^)]*\)`].map(
  (phrase) => new RegExp(String.raw`${SPACING}(${phrase}\.?)$`),
);
const TRAILING_SPACING = new RegExp(`${SPACING}$`);
/** How far from its end a formula is searched for a caption. */
const MAX_CAPTION_LENGTH = 1000;
const MAX_SUM_LENGTH = 160;

const REWRAPPED = ANY_MATHS.filter(([open]) => open !== "\\[");

/** An inline formula also stays in its paragraph. */
export function elementsOfFormula(source: string, { start, end }: Enclosed): { inline: boolean; elements: Element[] } {
  const line = source.slice(start, end).replaceAll("\n", " ");
  const parts = enclosed(line, REWRAPPED);
  const inline = parts.length > 0 && !(parts[0].open === "$$" && parts[0].inner);
  const wrapped = replaceSpans(line, parts, ({ open, inner }) => `\\[${(open === "$$") === inline ? "" : inner}\\]`);
  const { content, margins } = withoutMargins(wrapped, { start, end });
  const formulas = cutIntoSums(content, { start, end })
    .map((formula): Element => (inline ? { ...formula, origin: "inline" } : formula))
    .filter((formula) => !inline || !isMereLabel(formula.content));
  return { inline, elements: [...formulas, ...margins] };
}

const innerOf = (wrapped: string): string => collapsed(wrapped.slice(2, -2));

function withoutMargins(wrapped: string, { start, end }: Place): { content: string; margins: Element[] } {
  const margins: Element[] = [];
  const addMargin = (latex: string, place: Place): void => {
    margins.push({ kind: "text", origin: "margin", ...place, content: collapsed(plainText(latex)) });
  };
  let latex = innerOf(wrapped);
  const number = LEADING_NUMBER.exec(latex);
  if (number) addMargin(number[1], { start, end: Math.min(end, start + number[1].length) });
  latex = latex.slice(number?.[0].length);
  for (let caption = trailingCaption(latex); caption; caption = trailingCaption(latex)) {
    addMargin(caption[1], { start: Math.max(start, end - caption[1].length), end });
    latex = latex.slice(0, -caption[0].length).trimEnd();
  }
  if (margins.length === 0) return { content: wrapped, margins };
  for (let space = endOf(latex, TRAILING_SPACING); space; space = endOf(latex, TRAILING_SPACING)) {
    latex = latex.slice(0, -space[0].length).trimEnd();
  }
  return latex ? { content: `\\[ ${latex} \\]`, margins } : { content: collapsed(wrapped), margins: [] };
}

const endOf = (latex: string, pattern: RegExp): RegExpExecArray | null =>
  pattern.exec(latex.slice(-MAX_CAPTION_LENGTH));

function trailingCaption(latex: string): RegExpExecArray | undefined {
  return (
    TRAILING_PHRASES.map((phrase) => endOf(latex, phrase)).find((match) => match && isCaption(match[1])) ?? undefined
  );
}

function isCaption(latex: string): boolean {
  const text = plainText(latex);
  const letters = count(text, /[A-Za-z]/g);
  const signs = count(latex, /\\[A-Za-z]+|[=<>≤≥÷×±∑∫√_^{}]/g);
  if (letters >= 10 && count(text, /[A-Za-z]{2,}/g) >= 2 && signs <= 6) return true;
  return letters >= 14 && !/\p{Nd}/u.test(text) && signs <= 3;
}

function isSum(latex: string): boolean {
  return (
    latex.length <= MAX_SUM_LENGTH &&
    !/\\(?:begin\{|end\{|mathbf|left|right|cdot|lambda|(?:var)?Gamma|text|[pb]?matrix)/.test(latex) &&
    /[=≈≠≤≥]|\\(?:approx|neq|leq|geq)/.test(latex) &&
    hasNumbers(latex)
  );
}

function cutIntoSums(content: string, { start, end }: Place): Element[] {
  const sums = innerOf(content)
    .split(/\\q?quad/)
    .map((sum) => sum.trim())
    .filter(Boolean);
  if (sums.length < 2 || !sums.every(isSum)) return [{ kind: "formula", start, end, content }];
  const share = Math.floor((end - start) / sums.length);
  return sums.map((sum, index) => ({
    kind: "formula",
    start: start + index * share,
    end: index === sums.length - 1 ? end : start + (index + 1) * share,
    content: `\\[ ${sum} \\]`,
  }));
}

function isMereLabel(content: string): boolean {
  const latex = withoutInnerDelimiters(content).replace(/\s/g, "");
  return latex.search(LONG_ARROW) === 0 || /^(?:[A-Za-z0-9._,]{1,24}|[ΓγλμνxyzuvwMNOabcABC0-9._,]{1,24})$/.test(latex);
}

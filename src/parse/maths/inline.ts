import { type Box, boxAround } from "../../document/geometry.ts";
import { glyphBox, type Sheet } from "../../document/sheet.ts";
import type { InlineMaths, TextLine } from "../layout/text.ts";
import { claimedInline } from "./claims.ts";
import { barsIn, isHinted, isPartOf, type MathsPage, mathsPage, readGlyphs } from "./page.ts";
import { isOperand, links, SPACE, THIN_SPACE, type Token, tokensOf } from "./tokens.ts";

const isLetter = (token: Token): boolean => isOperand(token) && /^\p{L}/u.test(token.text) && token.role === "ordinary";

/** Whether the space before `token` lies inside a formula. `depth` counts the brackets that are open. */
function bridges(before: Token, token: Token, depth: number): boolean {
  // A script after a stop is a footnote's mark.
  if (token.script && !before.script && /^[.,]$/.test(before.text) && !before.mathsFont) return false;
  if (token.gap < SPACE) return true;
  if (before.text === "." && !before.mathsFont && token.text !== "." && token.text !== ",") return false;
  if (before.text === ":" || token.text === ":") return token.text === ":" || before.gap > SPACE || depth > 0;
  if (links(before) || links(token) || before.kind === "name" || depth > 0) return true;
  if (before.role === "punctuation") return before.mathsFont || token.gap < THIN_SPACE + 0.02;
  if (before.script && token.role === "open" && token.mathsFont) return token.gap < 0.55;
  // The gap that a drawn root leaves.
  if (before.mathsFont && token.mathsFont && token.gap > 0.7) return token.gap < 1.3;
  if (isOperand(token) && (isOperand(before) || before.script)) return token.gap < 0.24;
  return (
    token.gap < THIN_SPACE + (before.script ? 0.06 : 0) || token.script || token.text === "|" || before.text === "|"
  );
}

/** The stretches of a line that hold no prose. */
function stretchesOf(tokens: readonly Token[], isProse: (at: number) => boolean): Token[][] {
  const stretches: Token[][] = [];
  let open: Token[] | undefined;
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    if (isProse(at)) {
      open = undefined;
      continue;
    }
    if (!open || !bridges(tokens[at - 1], token, depth)) {
      open = [];
      depth = 0;
      stretches.push(open);
    }
    open.push(token);
    if (token.role === "open" || token.role === "close") depth = Math.max(0, depth + (token.role === "open" ? 1 : -1));
  }
  return stretches;
}

/** Without the sentence's own punctuation and brackets at either end. */
function trimmed(stretch: readonly Token[]): readonly Token[] {
  let [start, end] = [0, stretch.length];
  const count = (role: string): number => stretch.slice(start, end).filter((token) => token.role === role).length;
  const isStop = (token: Token): boolean => /^[.,;:?]$/.test(token.text) && !token.script;
  while (start < end) {
    const [first, last] = [stretch[start], stretch[end - 1]];
    const surplus = count("open") - count("close");
    const own = (token: Token): boolean => token.kind === "sign" && !token.mathsFont && !token.script;
    if (isStop(last) || (own(last) && ((last.role === "close" && surplus < 0) || last.role === "open"))) end--;
    else if (isStop(first) || (own(first) && ((first.role === "open" && surplus > 0) || first.role === "close")))
      start++;
    else break;
  }
  return stretch.slice(start, end);
}

/** `p < 0.05`, as any report of a study writes it. */
const isStatistic = (text: string, typeset: boolean): boolean =>
  /^\(?[pP][<>=≤≥]0?\.\d+\)?$/.test(text) ||
  (!typeset && /^\(?(\p{L}2?(\([\d,]+\))?[<>=≤≥≈]-?[\d.,]*\d%?[,;]?)+\)?$/u.test(text));

/** Figures and signs with no letter, which are a formula only if a maths font shows that they were set as one. */
function isArithmetic(stretch: readonly Token[]): boolean {
  if (stretch[0].script || !stretch.some(({ kind }) => kind === "number")) return false;
  if (stretch.every(({ mathsFont }) => mathsFont)) return stretch.some(({ role }) => role !== "ordinary");
  const operators = stretch.filter(links);
  return operators.some(({ mathsFont }) => mathsFont) && (operators.length > 1 || stretch.some(({ script }) => script));
}

function isFormula(stretch: readonly Token[], page: MathsPage, italicProse: boolean): boolean {
  const text = stretch.map((token) => token.text).join("");
  const sure = stretch.some(({ kind }) => kind === "maths");
  if (/^[\d.,]+[kM]?Ω$/.test(text) || isStatistic(text, sure || page.italicVariables)) return false;
  // Where the text is set in a maths font, so are its bold words.
  if (/^[A-Za-z][a-z]{3,}$/.test(text) && stretch.every(({ face }) => face === "bold")) return false;
  if (sure) return stretch.length > 1 || isLetter(stretch[0]) || stretch[0].mathsFont;
  if (!stretch.some(isLetter)) return isArithmetic(stretch);
  if (stretch.length > 2 && stretch.some((token) => token.role === "relation" && links(token))) return true;
  const abbreviation =
    /^\(?(\p{L}\.)+\p{L}?\)?$|^\(?\p{L}{2,}\)?$/u.test(text) && !stretch.some(({ script }) => script);
  return page.italicVariables && !abbreviation && (!italicProse || stretch.length > 1);
}

/** Whether some figures make a fraction, or stand under a root. */
function isBuilt(page: MathsPage, indices: readonly number[], size: number): boolean {
  const boxes = indices.map((index) => glyphBox(page.sheet.glyphs, index));
  const box = boxAround(boxes);
  const divides = (bar: Box): boolean =>
    boxes.some(({ bottom }) => bottom < bar.top) && boxes.some(({ top }) => top > bar.bottom);
  return barsIn(page, box, size).some(divides) || page.drawn.some((sign) => sign.text === "√" && isPartOf(box, sign));
}

/** The formulas in a line of prose, as positions in `glyphs`, which lists the line's glyphs word by word. */
export function findInlineMaths(sheet: Sheet, line: TextLine, glyphs: readonly number[]): InlineMaths[] {
  if (sheet.formulas) return claimedInline(sheet.formulas, sheet.glyphs, glyphs);
  const page = mathsPage(sheet);
  if (!page || line.turn !== 0 || !isHinted(page, line)) return [];
  const tokens = tokensOf(page, glyphs, line.size);
  const italicProse = tokens.some(({ kind, face, text }) => kind === "word" && face === "italic" && text.length > 3);
  const isProse = (at: number): boolean => {
    const token = tokens[at];
    if (token.face === "mono" && !token.mathsFont) return true;
    if (token.text === "-" && !links(token))
      return !token.script && (token.gap < SPACE || tokens.some(({ mathsFont }) => mathsFont));
    if (token.kind === "variable" && italicProse && /^[aAI]$/.test(token.text)) {
      return ![tokens[at - 1], tokens[at + 1]].some((other) => other && (links(other) || other.script));
    }
    return token.kind === "word";
  };
  return stretchesOf(tokens, isProse).flatMap((whole) => {
    const stretch = trimmed(whole);
    if (stretch.length === 0) return [];
    const [start, end] = [stretch[0].start, stretch[stretch.length - 1].end];
    const own = glyphs.slice(start, end);
    if (
      !isFormula(stretch, page, italicProse) &&
      !(stretch.some(({ kind }) => kind === "number") && isBuilt(page, own, line.size))
    )
      return [];
    const { latex } = readGlyphs(page, own, line.size);
    return latex ? [{ start, end, latex }] : [];
  });
}

import type { Sheet } from "../../document/sheet.ts";
import type { InlineMaths, TextLine } from "../layout/text.ts";
import { type MathsPage, mathsPage, readGlyphs } from "./page.ts";
import { SPACE, type Token, tokensOf } from "./tokens.ts";

/** A thin space, as after a comma in a formula, is narrower than this many ems; a space between words is not. */
const THIN_SPACE = 0.21;

const UNITS = /^(m|s|g|l|L|M|A|V|W|F|H|J|N|T|Pa|mol|Hz|eV|K|C|Ci|Sv|Gy|rad|b)$/;

const isOperand = ({ kind }: Token): boolean => kind === "maths" || kind === "variable";
const isLetter = (token: Token): boolean => isOperand(token) && /^\p{L}/u.test(token.text) && token.role === "ordinary";
const isHyphen = (token: Token, page: MathsPage, index: number): boolean =>
  token.text === "-" && page.sheet.glyphs.code[index] !== 0x2212 && !token.mathsFont && !page.hints[index];
const links = ({ role, text }: Token): boolean =>
  role === "relation" || role === "binary" || role === "operator" || text === "…" || text === "⋯";

/** Whether a word belongs to the formula beside it: a script, `Hom(`, `dx` in italics, or a bold letter. */
function isPartOfFormula(tokens: readonly Token[], at: number): boolean {
  const [before, word, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!/^[a-zA-Z]+$/.test(word.text)) return false;
  if (word.script) return word.gap < THIN_SPACE || (before !== undefined && links(before)) || before?.script === true;
  const touchesAfter = after !== undefined && after.gap < SPACE;
  const operates = (token: Token | undefined): boolean =>
    token !== undefined && links(token) && token.text !== ":" && (token.text !== "-" || token.mathsFont);
  if (touchesAfter && word.text.length <= 8 && (after.role === "open" || (after.script && isOperand(after))))
    return true;
  const inside =
    (before?.role === "open" && word.gap < SPACE) ||
    operates(before) ||
    operates(after) ||
    (touchesAfter && after.script);
  if (word.face === "italic")
    return (
      word.text.length <= 3 &&
      (inside ||
        (touchesAfter && isOperand(after)) ||
        (word.gap < THIN_SPACE &&
          before !== undefined &&
          before.kind !== "word" &&
          before.role !== "punctuation" &&
          before.text !== "-"))
    );
  if (word.text.length === 1)
    return inside || (touchesAfter && isOperand(after)) || (word.face === "bold" && word.gap < THIN_SPACE);
  return operates(before) && (operates(after) || (after !== undefined && after.gap < THIN_SPACE && isOperand(after)));
}

/** Whether the space before `token` lies inside a formula. `depth` counts the brackets that are open. */
function bridges(before: Token, token: Token, depth: number): boolean {
  if (token.gap < SPACE) return true;
  if (before.text === "." && !before.mathsFont && token.text !== "." && token.text !== ",") return false;
  if (before.text === ":" && before.gap < SPACE && depth === 0) return false;
  if (links(before) || links(token) || before.kind === "name" || depth > 0) return true;
  if (before.role === "punctuation") return before.mathsFont || token.gap < THIN_SPACE;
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
  (!typeset && /^\(?\p{L}2?(\([\d,]+\))?[<>=≤≥≈]-?[\d.,]+%?\)?$/u.test(text));

function isFormula(stretch: readonly Token[], next: Token | undefined, page: MathsPage, italicProse: boolean): boolean {
  const text = stretch.map((token) => token.text).join("");
  const sure = stretch.some(({ kind }) => kind === "maths");
  if (
    /^[\d.,]*[μΩ][a-zA-Z]?$/.test(text) &&
    /^\d|μ/.test(text) &&
    (/[a-zA-Z]$/.test(text)
      ? stretch.at(-1)?.face === "roman"
      : next !== undefined && next.gap < SPACE && UNITS.test(next.text))
  )
    return false;
  if (isStatistic(text, sure || page.typeset)) return false;
  if (sure) return stretch.length > 1 || isLetter(stretch[0]) || stretch[0].mathsFont;
  const letters = stretch.filter(isLetter);
  const operators = stretch.filter((token) => links(token) && token.text !== ":");
  if (letters.length === 0) {
    const worked = operators.some((token) => token.mathsFont) && stretch.some((token) => token.kind === "number");
    return worked && !stretch[0].script && (operators.length > 1 || stretch.some((token) => token.script));
  }
  if (page.typeset) return !italicProse || stretch.length > 1;
  return operators.some(({ role }) => role === "relation") && stretch.length > 2;
}

/** The formulas in a line of prose, as positions in `glyphs`, which lists the line's glyphs word by word. */
export function findInlineMaths(sheet: Sheet, line: TextLine, glyphs: readonly number[]): InlineMaths[] {
  const page = mathsPage(sheet);
  if (!page || line.turn !== 0 || !glyphs.some((index) => page.hints[index])) return [];
  const tokens = tokensOf(page, glyphs, line.size);
  const italicProse = tokens.some(({ kind, face, text }) => kind === "word" && face === "italic" && text.length > 3);
  const isProse = (at: number): boolean => {
    const token = tokens[at];
    if (token.face === "mono" && !token.mathsFont) return true;
    if (isHyphen(token, page, glyphs[token.start])) return !token.script && (page.typeset || token.gap < SPACE);
    if (token.kind === "variable" && italicProse && /^[aAI]$/.test(token.text)) return !isPartOfFormula(tokens, at);
    return token.kind === "word" && !isPartOfFormula(tokens, at);
  };
  return stretchesOf(tokens, isProse).flatMap((whole) => {
    const stretch = trimmed(whole);
    if (stretch.length === 0) return [];
    const [start, end] = [stretch[0].start, stretch[stretch.length - 1].end];
    if (
      !isFormula(
        stretch,
        tokens.find((token) => token.start === end),
        page,
        italicProse,
      )
    )
      return [];
    const { latex } = readGlyphs(page, glyphs.slice(start, end), line.size);
    return latex ? [{ start, end, latex }] : [];
  });
}

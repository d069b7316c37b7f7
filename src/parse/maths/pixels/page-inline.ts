import { type Box, boxAround, centreX, grown, holdsCentre } from "../../../document/geometry.ts";
import { mean } from "../../../document/numbers.ts";
import { glyphBox, type InkFormula } from "../../../document/sheet.ts";
import { isUnspaced } from "../../layout/characters.ts";
import type { TextLine } from "../../layout/text.ts";
import { isProseWord, isVariable, MATHS_MARK } from "./evidence.ts";
import type { Blot, PageInk } from "./page-ink.ts";
import { type InkSymbol, readSymbols } from "./read.ts";

/** Inline, the recogniser's text is a fair fallback, so a reading must be at least this sure to replace it. */
const SURE = 0.25;

interface Stretch extends Box {
  text: string;
}

/** A line's words, parted also where ideographs begin and end and before the `-word` of `n-fold`. */
function piecesOf({ sheet: { glyphs } }: PageInk, line: TextLine): Stretch[] {
  return line.words.flatMap((word) =>
    Array.from(
      word.text.matchAll(/[\u2e80-\uffef]+|-[a-z]{3,}.*|(?:(?!-[a-z]{3})[^\u2e80-\uffef])+/g),
      ({ 0: text, index }) => {
        const first = Math.min(word.start + index, word.end - 1);
        const boxes = Array.from({ length: Math.min(text.length, word.end - first) }, (_, at) =>
          glyphBox(glyphs, first + at),
        );
        return { ...boxAround(boxes), text };
      },
    ),
  );
}

const isText = ({ text }: Stretch): boolean => isUnspaced(text.charCodeAt(0)) || isProseWord(text.replace(/^-/, ""));

/** The stretches of a line between its words of prose, each widened halfway to them. */
function stretchesOf(pieces: readonly Stretch[], size: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (let start = 0; start < pieces.length; start++) {
    if (isText(pieces[start])) continue;
    let end = start + 1;
    while (end < pieces.length && !isText(pieces[end]) && !/[a-zA-Z)]\.$/.test(pieces[end - 1].text)) end++;
    const own = pieces.slice(start, end);
    const box = boxAround(own);
    const left = start > 0 ? Math.min(box.left, pieces[start - 1].right + 0.1 * size) : box.left - size;
    const right = end < pieces.length ? Math.max(box.right, pieces[end].left - 0.1 * size) : box.right + size;
    stretches.push({ ...box, left, right, text: own.map(({ text }) => text).join(" ") });
    start = end - 1;
  }
  return stretches;
}

const isPromising = ({ text }: Stretch): boolean =>
  MATHS_MARK.test(text) ||
  (/[a-zA-Z]/.test(text) && !/^[aAI]$|^\(?[a-z]{1,3}\)|^\W*\d+[a-z]{1,2}\W*$|\d{4}|@|:\/\//.test(text));

/** Without the sentence's own punctuation and brackets at either end. */
function trimmed(symbols: readonly InkSymbol[]): InkSymbol[] {
  const kept = [...symbols];
  const surplus = (): number =>
    kept.filter(({ text }) => "([{".includes(text)).length - kept.filter(({ text }) => ")]}".includes(text)).length;
  while (kept.length > 0) {
    const [first, last] = [kept[0].text, kept[kept.length - 1].text];
    if (".,;:(".includes(last) || (last === ")" && surplus() < 0)) kept.pop();
    else if (".,;:)".includes(first) || (first === "(" && surplus() > 0)) kept.shift();
    else break;
  }
  return kept;
}

/** A recogniser is the better reader of a plain number, so a formula that has lost one of its numbers is misread. */
function keepsDecimals(latex: string, { text }: Stretch): boolean {
  return (text.match(/\d\.\d+/g) ?? []).every((number) => latex.includes(number));
}

/** The formulas in a line of prose, among the blots that stand on it. */
export function inkInline(page: PageInk, line: TextLine, blots: readonly Blot[], em: number): InkFormula[] {
  return stretchesOf(piecesOf(page, line), line.size)
    .filter(isPromising)
    .flatMap((stretch) => {
      const own = blots.filter((blot) => centreX(blot) > stretch.left && centreX(blot) < stretch.right);
      const symbols = trimmed(
        page
          .symbolsOf(own, line.words, em, true)
          .filter((symbol) => centreX(symbol) > stretch.left && centreX(symbol) < stretch.right),
      );
      const letters = symbols.filter(({ text }) => /\p{L}/u.test(text));
      const variables = letters.filter(isVariable);
      if (variables.length === 0 || (variables.length < 0.5 * letters.length && !MATHS_MARK.test(stretch.text)))
        return [];
      const { latex, confidence } = readSymbols(symbols);
      if (!latex || confidence < SURE || mean(symbols.map(({ sureness }) => sureness)) < 0.7) return [];
      if (!keepsDecimals(latex, stretch)) return [];
      // The recogniser's glyphs are claimed by their centres, which lie on the line whatever the formula's ink does.
      const { left, top, right, bottom } = boxAround(symbols);
      const box = grown(
        { left, right, top: Math.min(top, stretch.top), bottom: Math.max(bottom, stretch.bottom) },
        0.05 * em,
        0,
      );
      return line.words.some((word) => holdsCentre(word, box) || holdsCentre(box, word))
        ? [{ ...box, latex, confidence, display: false }]
        : [];
    });
}

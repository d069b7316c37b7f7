import { boxAround, centreY, grown, holdsCentre, overlapX } from "../../document/geometry.ts";
import type { Formula } from "../../document/model.ts";
import { type Glyphs, glyphBox, type InkFormula, type Sheet } from "../../document/sheet.ts";
import { type Found, glyphCount, type InlineMaths, type TextLine, type TextWord } from "../layout/text.ts";
import { EQUATION_NUMBER } from "./equation-number.ts";

export type FoundFormula = Found<Formula> & { confidence: number };

/** An equation's number may stand this many points from it: a column's width, at a body size of 10. */
const NUMBER_REACH = 220;

/** Whether most of some words are a recogniser's attempts at displays, whose bars and columns can look like a table's. */
export function areInDisplays({ formulas = [] }: Sheet, words: readonly TextWord[]): boolean {
  const displays = formulas.filter(({ display }) => display);
  return words.filter((word) => displays.some((display) => holdsCentre(display, word))).length > 0.7 * words.length;
}

/** Whether something else, such as a table, has already taken most of the glyphs under a formula. */
function isTaken(formula: InkFormula, glyphs: Glyphs, left: readonly TextWord[]): boolean {
  let under = 0;
  for (let index = 0; index < glyphs.count; index++) if (holdsCentre(formula, glyphBox(glyphs, index))) under++;
  return 2 * glyphCount(left) < under;
}

/** The displays that were read from pixels, each with the recognised words that it replaces and its number. */
export function claimedDisplays({ formulas = [], glyphs }: Sheet, lines: readonly TextLine[]): FoundFormula[] {
  const free = new Set(lines.flatMap((line) => line.words));
  const numbers = lines.flatMap(({ words }) =>
    [...new Set([words[0], words[words.length - 1]])].filter(({ text }) => EQUATION_NUMBER.test(text)),
  );
  return formulas
    .filter(({ display }) => display)
    .flatMap((formula) => {
      const words = [...free].filter((word) => holdsCentre(grown(formula, 1), word));
      if (isTaken(formula, glyphs, words)) return [];
      const level = [...free].filter(
        (word) => centreY(word) > formula.top && centreY(word) < formula.bottom && !words.includes(word),
      );
      const number = numbers.find((word) => {
        const span = boxAround([word, formula]);
        const clear = level.every((other) => other === word || overlapX(other, span) <= 0);
        return (
          level.includes(word) &&
          clear &&
          overlapX(word, formula) > (word.left > formula.left ? -NUMBER_REACH : -NUMBER_REACH / 2)
        );
      });
      if (number) words.push(number);
      for (const word of words) free.delete(word);
      const content: Formula = { kind: "formula", latex: formula.latex, ...(number && { number: number.text }) };
      return { box: boxAround([formula, ...words]), content, words, confidence: formula.confidence };
    });
}

/** The inline formulas that were read from pixels, as positions in a line's list of glyphs. */
export function claimedInline(formulas: readonly InkFormula[], glyphs: Glyphs, line: readonly number[]): InlineMaths[] {
  if (formulas.length === 0) return [];
  const boxes = line.map((index) => glyphBox(glyphs, index));
  const found = formulas.flatMap((formula) => {
    const start = formula.display ? -1 : boxes.findIndex((box) => holdsCentre(formula, box));
    return start < 0
      ? []
      : { start, end: boxes.findLastIndex((box) => holdsCentre(formula, box)) + 1, latex: formula.latex };
  });
  return found.sort((a, b) => a.start - b.start).filter(({ start }, at) => at === 0 || start >= found[at - 1].end);
}

import { type Box, boxAround, grown, heightOf, holdsCentre, overlapX, overlapY } from "../../../document/geometry.ts";
import { mean } from "../../../document/numbers.ts";
import type { InkFormula } from "../../../document/sheet.ts";
import type { TextLine, TextWord } from "../../layout/text.ts";
import { numberOf } from "../equation-number.ts";
import { MOST_SYMBOLS } from "../geometry/read.ts";
import { signOf } from "../vocabulary.ts";
import { isBar } from "./clusters.ts";
import { isProseWord, isVariable, MATHS_MARK } from "./evidence.ts";
import type { Blot, PageInk } from "./page-ink.ts";
import { type InkSymbol, readSymbols, roughEm } from "./read.ts";

/** Rows at most this many ems apart may be lines of one formula. */
const LINE_GAP = 1.35;

/** Even a doubtful reading of a display is worth more than the recogniser's, but not below this. */
const LEAST_SURENESS = 0.5;

interface InkRow extends Box {
  symbols: InkSymbol[];
}

/** Whether some ink is worth reading: the recogniser saw maths in it, or it holds a fraction. */
function isPromising(blots: readonly Blot[], words: readonly TextWord[], em: number): boolean {
  if (blots.length < 3 || heightOf(boxAround(blots)) < 0.5 * em) return false;
  if (words.some(({ text }) => MATHS_MARK.test(text) || /[a-zA-Z][+(]|\+[a-zA-Z]/.test(text))) return true;
  const over = (bar: Box, side: number): boolean =>
    blots.some(
      (blot) =>
        overlapX(blot, bar) > 0 &&
        side * (blot.top - bar.top) > 0 &&
        overlapY(blot, bar) > -0.6 * em &&
        !isBar(blot, em),
    );
  return (
    words.some(({ text }) => /[a-zA-Z]/.test(text)) &&
    blots.some((bar) => isBar(bar, em) && over(bar, 1) && over(bar, -1))
  );
}

function isFormula(symbols: readonly InkSymbol[]): boolean {
  const operates = symbols.some(
    ({ text }) => /relation|operator|radical|binary/.test(signOf(text)?.role ?? "") && text !== ":",
  );
  const letters = symbols.filter(({ text }) => /\p{L}/u.test(text));
  const scripted =
    letters.some(isVariable) &&
    symbols.some(({ size }) => size !== symbols[0].size) &&
    letters.filter(isVariable).length > 0.7 * letters.length;
  return (
    (operates || scripted) &&
    letters.filter(isVariable).length > 0.2 * letters.length &&
    mean(symbols.map(({ sureness }) => sureness)) > LEAST_SURENESS
  );
}

function continues(last: InkRow, next: InkRow, em: number): boolean {
  const near = overlapY(last, next) > -LINE_GAP * em && overlapX(last, next) > 0;
  return (
    near &&
    /relation|binary/.test(signOf(next.symbols[0].text)?.role ?? "") &&
    next.symbols[0].text !== "∴" &&
    next.left > last.left + em
  );
}

/** All of a picture's ink as one formula, if it is one block with no line of prose at its left edge. */
export function loneFormula(
  page: PageInk,
  lines: readonly TextLine[],
  prose: readonly TextLine[],
): InkFormula | undefined {
  if (page.blots.length < 2 || page.blots.length > MOST_SYMBOLS) return undefined;
  const em = roughEm(page.blots);
  const number = numberOf(
    lines.flatMap((line) => line.words),
    2 * em,
  );
  const blots = page.blots
    .filter((blot) => !(number && holdsCentre(grown(number, 1), blot)))
    .sort((a, b) => a.top - b.top);
  const box = boxAround(blots);
  let bottom = box.top;
  for (const blot of blots) {
    if (blot.top - bottom > 1.5 * em) return undefined;
    bottom = Math.max(bottom, blot.bottom);
  }
  if (heightOf(box) > 16 * em || (lines.length > 1 && prose.some((line) => line.left < box.left + em)))
    return undefined;
  const symbols = page.symbolsOf(
    blots,
    lines.flatMap((line) => line.words),
    em,
    false,
  );
  const { latex, confidence } = isFormula(symbols) ? readSymbols(symbols) : { latex: "", confidence: 0 };
  return latex ? { ...box, latex, confidence, display: true } : undefined;
}

/** The display formulas among the clusters of ink that no line of prose accounts for. */
export function inkDisplays(
  page: PageInk,
  clusters: readonly Blot[][],
  lines: readonly TextLine[],
  em: number,
): InkFormula[] {
  const words = lines.flatMap((line) => line.words);
  const rows = clusters.flatMap((cluster): InkRow[] => {
    const around = grown(boxAround(cluster), 1);
    const within = words.filter((word) => holdsCentre(around, word)).sort((a, b) => a.left - b.left);
    const sentence =
      within.length > 0 && (isProseWord(within[0].text) || within[0].text > "\u2e80") && within[1]?.text[0] !== "=";
    if (sentence && heightOf(around) < 1.8 * em && within[0].left < around.left + em) return [];
    const number = numberOf(within, 0.4 * em);
    const blots = number ? cluster.filter((blot) => !holdsCentre(grown(number, 1), blot)) : cluster;
    if (!isPromising(blots, within, em)) return [];
    const symbols = page.symbolsOf(blots, within, em, false);
    return symbols.length > 0 && isFormula(symbols) ? [{ ...boxAround(blots), symbols }] : [];
  });
  const displays: InkRow[][] = [];
  for (const row of rows.sort((a, b) => a.top - b.top)) {
    const open = displays.find((display) =>
      continues({ ...display[display.length - 1], left: display[0].left }, row, em),
    );
    if (open) open.push(row);
    else displays.push([row]);
  }
  return displays.flatMap((display) => {
    const { latex, confidence } = readSymbols(display.flatMap((row) => row.symbols));
    return latex ? [{ ...boxAround(display), latex, confidence, display: true }] : [];
  });
}

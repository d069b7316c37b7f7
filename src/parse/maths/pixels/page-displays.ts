import {
  type Box,
  boxAround,
  grown,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  widthOf,
} from "../../../document/geometry.ts";
import type { InkFormula } from "../../../document/sheet.ts";
import type { TextLine, TextWord } from "../../layout/text.ts";
import { numberOf } from "../equation-number.ts";
import { signOf } from "../vocabulary.ts";
import { isBar } from "./clusters.ts";
import { isFormula, isProseWord, MATHS_MARK } from "./evidence.ts";
import type { Blot, PageInk } from "./page-ink.ts";
import { type InkSymbol, readSymbols } from "./read.ts";

/** Rows at most this many ems apart may be lines of one formula. */
const LINE_GAP = 1.35;

/** A row of a formula has fewer pieces of ink than this. More are a picture's, and slow to read. */
const MOST_BLOTS = 500;

interface InkRow extends Box {
  symbols: InkSymbol[];
}

/** Whether some ink is worth reading: the recogniser saw maths in it, or it holds a fraction. */
function isPromising(blots: readonly Blot[], words: readonly TextWord[], em: number): boolean {
  const wordy =
    words.filter(({ text }) => text.length > 3 && isProseWord(text)).length > Math.max(4, 0.4 * words.length);
  if (wordy || blots.length < 3 || blots.length > MOST_BLOTS || heightOf(boxAround(blots)) < 0.5 * em) return false;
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
    blots.some((bar) => isBar(bar, em) && widthOf(bar) < 12 * em && over(bar, 1) && over(bar, -1))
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
    return isFormula(symbols) ? [{ ...boxAround(blots), symbols }] : [];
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

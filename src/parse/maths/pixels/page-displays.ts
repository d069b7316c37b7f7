import { UnionFind } from "../../../document/collections.ts";
import {
  type Box,
  boxAround,
  centreX,
  grown,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  widthOf,
} from "../../../document/geometry.ts";
import { mean } from "../../../document/numbers.ts";
import type { InkFormula } from "../../../document/sheet.ts";
import type { TextLine, TextWord } from "../../layout/text.ts";
import { numberOf } from "../equation-number.ts";
import { MOST_SYMBOLS } from "../geometry/read.ts";
import { DOUBTFUL } from "../symbol.ts";
import { signOf } from "../vocabulary.ts";
import { isVariable, MATHS_MARK } from "./evidence.ts";
import type { Blot, PageInk } from "./page-ink.ts";
import { type InkSymbol, readSymbols, roughEm } from "./read.ts";

/** Blots on one level that are at most this many ems apart are in one formula: `\qquad` is 2. */
const ROW_GAP = 2.4;
/** Rows at most this many ems apart may be lines of one formula. */
const LINE_GAP = 0.9;

interface InkRow extends Box {
  symbols: InkSymbol[];
}

const isBar = (blot: Box, em: number): boolean => heightOf(blot) < 0.25 * em && widthOf(blot) > 0.42 * em;

function belongTogether(a: Blot, b: Blot, em: number): boolean {
  const [across, down] = [overlapX(a, b), overlapY(a, b)];
  if (down > 0.4 * Math.min(heightOf(a), heightOf(b)))
    return across > -(Math.min(heightOf(a), heightOf(b)) < 0.4 * em ? 1.2 : ROW_GAP) * em;
  if (across < -0.2 * em || down < -0.7 * em) return false;
  const [bar, other] = widthOf(a) > widthOf(b) ? [a, b] : [b, a];
  const under = other.left > bar.left - 0.1 * em && other.right < bar.right + 0.1 * em;
  if (isBar(bar, em) && under && !isBar(other, em))
    return down > -(widthOf(bar) > 0.9 * em || Math.abs(centreX(bar) - centreX(other)) < 0.1 * em ? 0.62 : 0.3) * em;
  // Limits stand clear of their operator; accents, dots and scripts hardly.
  const operator = Math.max(heightOf(a), heightOf(b)) > 1.15 * em && Math.min(heightOf(a), heightOf(b)) < 0.7 * em;
  return down > -(operator && across > 0 ? 0.4 : 0.22) * em;
}

function clustersOf(blots: readonly Blot[], em: number): Blot[][] {
  const sorted = blots.toSorted((a, b) => a.top - b.top);
  const sets = new UnionFind(sorted.length);
  for (const [at, blot] of sorted.entries()) {
    for (let other = at + 1; other < sorted.length && sorted[other].top < blot.bottom + em; other++) {
      if (belongTogether(blot, sorted[other], em)) sets.join(at, other);
    }
  }
  const clusters = sets.groups(sorted);
  const boxes = clusters.map(boxAround);
  const wholes = new UnionFind(clusters.length);
  for (const [at, box] of boxes.entries()) {
    for (let other = at + 1; other < boxes.length && boxes[other].top < box.bottom + em; other++) {
      const [a, b] = heightOf(box) < heightOf(boxes[other]) ? [box, boxes[other]] : [boxes[other], box];
      const level = overlapY(a, b) > 0.6 * heightOf(a) && overlapX(a, b) > -1.2 * em;
      const limit =
        heightOf(a) < 0.85 * em && widthOf(a) < 0.5 * widthOf(b) && overlapX(a, b) > 0 && overlapY(a, b) > -0.3 * em;
      if (level || limit) wholes.join(at, other);
    }
  }
  return wholes.groups(clusters).map((parts) => parts.flat());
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
    mean(symbols.map(({ sureness }) => sureness)) > DOUBTFUL
  );
}

function continues(last: InkRow, next: InkRow, em: number): boolean {
  const near = overlapY(last, next) > -LINE_GAP * 1.5 * em && overlapX(last, next) > 0;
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

/** The display formulas in the ink that no line of prose accounts for. */
export function inkDisplays(
  page: PageInk,
  loose: readonly Blot[],
  lines: readonly TextLine[],
  prose: readonly TextLine[],
  em: number,
): InkFormula[] {
  const words = lines.flatMap((line) => line.words);
  const rows = clustersOf(loose, em).flatMap((cluster): InkRow[] => {
    const around = grown(boxAround(cluster), 1);
    if (
      prose.some(
        (line) =>
          overlapY(line, around) > 0.5 * Math.min(heightOf(line), heightOf(around)) && overlapX(line, around) > -em,
      )
    )
      return [];
    const within = words.filter((word) => holdsCentre(around, word));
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

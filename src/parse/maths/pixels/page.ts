import { groupBy, maxBy } from "../../../document/collections.ts";
import { centreX, centreY, heightOf, holdsCentre, overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import { median, sum } from "../../../document/numbers.ts";
import type { InkFormula, Sheet } from "../../../document/sheet.ts";
import type { Raster } from "../../../raster/raster.ts";
import { findLines } from "../../layout/lines.ts";
import { lineText, type TextLine } from "../../layout/text.ts";
import { isProseWord, MATHS_MARK } from "./evidence.ts";
import { inkDisplays, loneFormula } from "./page-displays.ts";
import { type Blot, PageInk } from "./page-ink.ts";
import { inkInline } from "./page-inline.ts";

/** A line is prose when words of a language make up this share of its characters. */
const PROSE_SHARE = 0.3;

/** A picture of one formula gives the recogniser no more lines than this, matrices included. */
const MOST_LONE_LINES = 40;

function isProse(line: TextLine): boolean {
  const lengths = line.words.flatMap(({ text }) =>
    isProseWord(text) ? text.length : Array.from(text.matchAll(/[\u3040-\u9fff]/g), () => 2),
  );
  const share = sum(lengths) / sum(line.words.map(({ text }) => text.length));
  return (
    share > 2 * PROSE_SHARE ||
    (lengths.length >= 2 && share > PROSE_SHARE && isProseWord(line.words[0].text)) ||
    lengths.length >= 5
  );
}

/** The lines of running text. Words in a display, such as `if` and `since`, are not: they stand in from the margin. */
function proseAmong(lines: readonly TextLine[]): TextLine[] {
  const wordy = lines.filter(isProse);
  const maths = lines.filter((line) => !wordy.includes(line) && MATHS_MARK.test(lineText(line)));
  return wordy.filter((line) => {
    const opensWithMaths =
      MATHS_MARK.test(lineText(line)) &&
      !line.words.slice(0, 2).some(({ text }) => isProseWord(text) || text > "\u2e80");
    const followsMaths = maths.some(
      (other) =>
        overlapY(other, line) > 0.3 * line.size && other.left < line.left && overlapX(other, line) > -2 * line.size,
    );
    if (!opensWithMaths && !followsMaths) return true;
    const near = wordy.filter(
      (other) => other !== line && overlapY(other, line) > -12 * line.size && overlapX(other, line) > 0,
    );
    return near.length > 0 && Math.min(...near.map(({ left }) => left)) > line.left - line.size;
  });
}

/** The line of prose that a blot stands on. */
function lineUnder(blot: Blot, prose: readonly TextLine[]): TextLine | undefined {
  const [x, y] = [centreX(blot), centreY(blot)];
  const near = prose.filter(
    ({ left, right, baseline, size }) =>
      y > baseline - 1.05 * size && y < baseline + 0.4 * size && x > left - 0.5 * size && x < right + 0.5 * size,
  );
  return maxBy(near, ({ baseline, size }) => -Math.abs(baseline - 0.3 * size - y));
}

/** How many times larger the em that the classifier sees is than the recogniser's size, from a few lines of prose. */
function emRatio(page: PageInk, owned: ReadonlyMap<TextLine | undefined, Blot[]>, prose: readonly TextLine[]): number {
  const latin = prose.filter((line) => line.words.filter(({ text }) => isProseWord(text)).length >= 4).slice(0, 3);
  const ratios = latin.map((line) => {
    const blots = (owned.get(line) ?? []).toSorted((a, b) => a.left - b.left).slice(0, 20);
    return Math.max(0, ...page.symbolsOf(blots, [], line.size, false).map(({ size }) => size)) / line.size;
  });
  return median(ratios.filter((ratio) => ratio > 0.8 && ratio < 1.25)) || 1;
}

/**
 * Finds and reads the formulas in the ink of a recognised page, for `Sheet.formulas`. `image` is grey, evenly lit and
 * in the sheet's frame. A page whose text shows no sign of maths is not looked at.
 */
export function findInkFormulas(sheet: Sheet, image: Raster, pixelsPerPoint: number): InkFormula[] {
  const lines = findLines(sheet).filter(({ turn }) => turn === 0);
  const prose = proseAmong(lines);
  const marked = lines.some((line) => MATHS_MARK.test(lineText(line)));
  const sparse = lines.length <= MOST_LONE_LINES && prose.length <= lines.length / 2;
  if (!marked && !sparse) return [];
  const page = new PageInk(sheet, image, pixelsPerPoint);
  const lone = sparse ? loneFormula(page, lines, prose) : undefined;
  if (lone || lines.length === 0) return lone ? [lone] : [];
  const size = median((prose.length > 2 ? prose : lines).map((line) => line.size));
  const print = page.blots.filter(
    (blot) =>
      heightOf(blot) < 12 * size && widthOf(blot) < 30 * size && Math.max(widthOf(blot), heightOf(blot)) > 0.07 * size,
  );
  const owned = groupBy(print, (blot) => lineUnder(blot, prose));
  const ratio = emRatio(page, owned, prose);
  const displays = inkDisplays(page, owned.get(undefined) ?? [], lines, prose, ratio * size);
  const inline = prose
    .filter((line) => !displays.some((display) => holdsCentre(display, line) && overlapY(display, line) > 0))
    .flatMap((line) => inkInline(page, line, owned.get(line) ?? [], ratio * line.size));
  return [...displays, ...inline];
}

import { maxBy } from "../../../document/collections.ts";
import {
  type Box,
  boxAround,
  centreX,
  centreY,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  widthOf,
} from "../../../document/geometry.ts";
import { median, sum } from "../../../document/numbers.ts";
import type { InkFormula, Sheet } from "../../../document/sheet.ts";
import type { Raster } from "../../../raster/raster.ts";
import { findLines } from "../../layout/lines.ts";
import { lineText, type TextLine } from "../../layout/text.ts";
import { clustersOf } from "./clusters.ts";
import { isProseWord, MATHS_MARK } from "./evidence.ts";
import { inkDisplays } from "./page-displays.ts";
import { type Blot, PageInk } from "./page-ink.ts";
import { inkInline } from "./page-inline.ts";

/** A line is prose when words of a language make up this share of its characters. */
const PROSE_SHARE = 0.3;

/** A page with no more lines than this, few of them prose, is looked at whatever they say. */
const FEW_LINES = 12;

/** Without a display or this share of marked lines, a lone letter is a word, such as `y`, and a mark may be a speck. */
const MARKED_SHARE = 0.03;

/** A dense page of print has about 10,000 pieces of ink. Several times that is noise. */
const MOST_BLOTS = 40_000;

/** A display stands at least this many ems in from the margin. */
const INDENT = 2.2;

/** The lengths of a line's words of prose, with each ideograph as a short word. */
const proseWords = (line: TextLine): number[] =>
  line.words.flatMap(({ text }) =>
    isProseWord(text) ? text.length : Array.from(text.matchAll(/[\u3040-\u9fff]/g), () => 1.5),
  );

function isProse(line: TextLine): boolean {
  const lengths = proseWords(line);
  const share = sum(lengths) / sum(line.words.map(({ text }) => text.length));
  return share > 2 * PROSE_SHARE || (lengths.length >= 2 && share > PROSE_SHARE) || lengths.length >= 4;
}

/** The lines that are surely running text. A few words may be part of a display, and so may more, far from the margin. */
function runningText(prose: readonly TextLine[], lines: readonly TextLine[]): TextLine[] {
  const long = prose.filter((line) => proseWords(line).length >= 3);
  return long.filter((line) => {
    const { left, size, words } = line;
    const opensWithMaths =
      MATHS_MARK.test(lineText(line)) && !words.slice(0, 2).some(({ text }) => isProseWord(text) || text > "\u2e80");
    const follows = (other: TextLine): boolean =>
      other.left < left &&
      overlapY(other, line) > 0.3 * size &&
      overlapX(other, line) > -2 * size &&
      !prose.includes(other);
    if (!opensWithMaths && !lines.some(follows)) return true;
    const near = long.filter(
      (other) => other !== line && overlapY(other, line) > -12 * size && overlapX(other, line) > 0,
    );
    return near.length > 0 && Math.min(...near.map((other) => other.left)) > left - INDENT * size;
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

/** The line of prose that some ink reaches into, as the top of a tall inline fraction does. */
function lineBeside(box: Box, prose: readonly TextLine[]): TextLine | undefined {
  const near = prose.filter(
    (line) =>
      overlapX(line, box) > -line.size &&
      overlapY(line, box) > (widthOf(box) < 5 * line.size ? -0.15 : 0.4) * line.size,
  );
  return maxBy(near, (line) => overlapY(line, box));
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
  const prose = lines.filter(isProse);
  const marked = lines.filter((line) => MATHS_MARK.test(lineText(line)));
  const isScant = lines.length <= FEW_LINES && prose.length <= lines.length / 2;
  if (lines.length === 0 || !(marked.length > 0 || isScant)) return [];
  const page = new PageInk(sheet, image, pixelsPerPoint);
  const running = runningText(prose, lines);
  const size = median((running.length > 2 ? running : lines).map((line) => line.size));
  const pictures = sheet.pictures.filter((picture) => heightOf(picture) > 8 * size);
  const print = page.blots.filter(
    (blot) =>
      heightOf(blot) < 12 * size &&
      widthOf(blot) < 30 * size &&
      !pictures.some((picture) => holdsCentre(picture, blot)),
  );
  if (print.length > MOST_BLOTS) return [];
  const owned = Map.groupBy(print, (blot) => lineUnder(blot, running));
  const ratio = emRatio(page, owned, running);
  const apart: Blot[][] = [];
  for (const cluster of clustersOf(owned.get(undefined) ?? [], ratio * size)) {
    const line = lineBeside(boxAround(cluster), running);
    if (line) owned.set(line, [...(owned.get(line) ?? []), ...cluster]);
    else apart.push(cluster);
  }
  const displays = inkDisplays(page, apart, lines, ratio * size);
  const blotsOn = (line: TextLine): Blot[] => owned.get(line) ?? apart.flat().filter((blot) => lineUnder(blot, [line]));
  const isMathematical = displays.length > 0 || marked.length >= MARKED_SHARE * lines.length;
  const inline = prose
    .filter((line) => isMathematical || marked.includes(line))
    .filter((line) => !displays.some((display) => holdsCentre(display, line)))
    .flatMap((line) => inkInline(page, line, blotsOn(line), ratio * line.size));
  return [...displays, ...inline];
}

import { expect, test } from "vitest";
import { blankRaster } from "../../raster/pixels.ts";
import { graphicsOf, paint } from "./graphics.ts";
import type { ReadLine } from "./lines.ts";
import { trackOfBox } from "./tracks.ts";
import { withoutWritingLines } from "./writing-paper.ts";

const EM = 20;

/** Twelve lines of letters 12 pixels wide, from x = 100 to 292. */
const lines = Array.from({ length: 12 }, (_, row): ReadLine => {
  const [top, bottom] = [100 + 30 * row, 114 + 30 * row];
  const glyphs = Array.from({ length: 16 }, (_, at) => ({
    ...{ left: 100 + 12 * at, right: 112 + 12 * at, top, bottom },
    ...{ text: "n", confidence: 1, spaceBefore: false, rise: 0, stroke: 2 },
  }));
  const track = trackOfBox({ left: 100, right: 292, top, bottom });
  return { track, glyphs, turn: 0, baseline: bottom, size: EM, confidence: 1, contrast: 1 };
});

test("a streak through the text is no rule, but a line beside it is", () => {
  const page = blankRaster({ width: 500, height: 600 }, 1);
  for (const left of [165, 320]) paint(page, { left, right: left + 2, top: 20, bottom: 580 }, 0);
  expect(graphicsOf(page, page, lines, EM).rules.map(({ left }) => left)).toEqual([320]);
});

test("the dark edges of a scan are no picture, but a dark block is", () => {
  const page = blankRaster({ width: 800, height: 800 }, 1, 0);
  paint(page, { left: 30, top: 30, right: 770, bottom: 770 }, 255);
  paint(page, { left: 400, top: 400, right: 600, bottom: 600 }, 0);
  const { pictures } = graphicsOf(page, page, lines, EM);
  expect(pictures).toHaveLength(1);
  expect(pictures[0].left).toBeGreaterThan(380);
});

test("writing paper is known although writing hides some of its lines", () => {
  const ruled = Array.from({ length: 24 }, (_, row) => ({ left: 20, right: 480, top: 30 * row, bottom: 30 * row + 1 }));
  const page = { width: 500, height: 800 };
  expect(
    withoutWritingLines(
      ruled.filter((_, row) => row % 5 !== 2),
      page,
    ),
  ).toEqual([]);
  expect(withoutWritingLines(ruled.slice(0, 8), page)).toHaveLength(8);
});

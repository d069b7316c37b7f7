import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeShared, sharedPath } from "../../../../test/support/shared.ts";
import { mean } from "../../../document/numbers.ts";
import { Random } from "../../../document/random.ts";
import type { Sheet } from "../../../document/sheet.ts";
import { encodePng } from "../../../io/images/codec.ts";
import { decodeImage } from "../../../io/images/document.ts";
import { openSource } from "../../../io/open.ts";
import type { SourcePage } from "../../../io/source.ts";
import { isValidLatex } from "../../../latex/validity.ts";
import { blankRaster } from "../../../raster/pixels.ts";
import { cdm } from "../../../score/metrics/cdm.ts";
import { layOut } from "../../layout/page.ts";
import { PROSE, timesPage } from "../pages.fixture.ts";
import { DOUBTFUL, isDoubtfulFormula } from "../symbol.ts";
import { findInkFormulas } from "./page.ts";
import { pageOfFormula, withDoubtfulFormulasReread } from "./pictures.ts";
import { readInkFormula } from "./read.ts";

const FRACTION: [string, number, number][] = [
  ["*y*_{*k*} =", 230, 110],
  ["α + *x*^{2}", 257, 102],
  ["2", 268, 120],
];
const BAR: [number, number, number] = [256, 107, 288];
const LATEX = "y_{k}=\\frac{\\alpha+x^{2}}{2}";

test.each([2, 3, 6])("a formula is read at %i pixels to the point", async (scale) => {
  const reading = readInkFormula(await (await timesPage(FRACTION, [BAR])).render({ scale, channels: 1 }));
  expect(reading.latex).toBe(LATEX);
  expect(reading.confidence).toBeGreaterThan(DOUBTFUL);
});

test("letters that touch are cut apart", async () => {
  const page = await timesPage([
    ["*a*", 100, 100],
    ["*b*", 105, 100],
    ["= 2", 115, 100],
  ]);
  expect(readInkFormula(await page.render({ scale: 4, channels: 1 })).latex).toBe("ab=2");
});

test("blank paper is no formula, and blots are a doubtful one that still compiles", () => {
  const paper = blankRaster({ width: 300, height: 80 }, 1);
  expect(readInkFormula(paper)).toEqual({ latex: "", confidence: 0 });
  const random = new Random(1);
  for (let blot = 0; blot < 150; blot++) {
    const [x, y] = [random.integer(0, 290), random.integer(20, 50)];
    for (let row = y; row < y + 8; row++) paper.data.fill(0, row * 300 + x, row * 300 + x + random.integer(2, 8));
  }
  const { latex, confidence } = readInkFormula(paper);
  expect(confidence).toBeLessThan(DOUBTFUL);
  expect(isValidLatex(latex)).toBe(true);
});

test("a picture of one formula is its page, and a picture of a sentence is not", async () => {
  const pictureOf = async (page: SourcePage) =>
    (await openSource(await encodePng(await page.render({ scale: 3 })), {})).page(1);
  const formula = await pageOfFormula(await pictureOf(await timesPage([...FRACTION, ["(3)", 460, 110]], [BAR])));
  expect(formula?.blocks).toMatchObject([{ kind: "formula", latex: LATEX, number: "(3)" }]);
  const sentence = await timesPage([["This holds whenever *a* = *b*, as we saw.", 60, 145]]);
  expect(await pageOfFormula(await pictureOf(sentence))).toBeUndefined();
});

test("a formula with a sign that its font does not name is read again from its pixels", async () => {
  const source = await timesPage([[PROSE, 60, 60], [PROSE, 60, 75], ...FRACTION, [PROSE, 60, 145]], [BAR]);
  const sheet = source.textLayer() as Sheet;
  sheet.glyphs.code[sheet.glyphs.code.indexOf("α".charCodeAt(0))] = 0xfffd;
  const page = layOut(sheet, { pageNumber: 1, lines: false });
  expect(page.blocks.map(isDoubtfulFormula)).toEqual([false, true, false]);
  expect((await withDoubtfulFormulasReread(page, source)).blocks[1]).toMatchObject({ latex: LATEX });
});

/** Lays a page out as if its text layer were what a recogniser had read. */
async function recognised(page: SourcePage) {
  const sheet = page.textLayer() as Sheet;
  const formulas = findInkFormulas(sheet, await page.render({ scale: 3, channels: 1 }), 3);
  return { formulas, blocks: layOut({ ...sheet, formulas }, { pageNumber: 1, lines: false }).blocks };
}

test("a page's formulas replace the words that were recognised in them", async () => {
  const page = await timesPage(
    [
      [PROSE, 60, 60],
      [PROSE, 60, 75],
      ...FRACTION,
      ["(3)", 460, 110],
      ["This holds whenever *a*^{2} = *b*, as we saw in the last part of the proof.", 60, 145],
    ],
    [BAR],
  );
  expect((await recognised(page)).blocks).toMatchObject([
    { kind: "paragraph" },
    { kind: "formula", latex: LATEX, number: "(3)" },
    {
      spans: [
        { text: "This holds whenever " },
        { text: "a^{2}=b", maths: true },
        { text: ", as we saw in the last part of the proof." },
      ],
    },
  ]);
});

test("prose and figures are left to the recogniser", async () => {
  const page = await timesPage([
    [PROSE, 60, 60],
    ["In all, the total = 120 for the *first* year of the study.", 60, 75],
    ["2024 - 2025", 230, 110],
  ]);
  expect((await recognised(page)).formulas).toEqual([]);
});

describeShared("im2latex", () => {
  test("its first formulas are read", async () => {
    const scores: number[] = [];
    for (const line of readFileSync(sharedPath("corpus/im2latex/truth.jsonl"), "utf8").split("\n").slice(0, 8)) {
      const { image, latex } = JSON.parse(line);
      const grey = await decodeImage(readFileSync(sharedPath(`corpus/im2latex/images/${image}`)), 1);
      scores.push(cdm(latex, readInkFormula(grey).latex));
    }
    expect(mean(scores)).toBeGreaterThan(0.95);
  });
});

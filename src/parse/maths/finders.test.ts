import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeShared, sharedPath } from "../../../test/support/shared.ts";
import { mean } from "../../document/numbers.ts";
import { GlyphFlag, type Sheet } from "../../document/sheet.ts";
import { openSource } from "../../io/open.ts";
import type { SourcePage } from "../../io/source.ts";
import { cdm } from "../../score/metrics/cdm.ts";
import { layOut } from "../layout/page.ts";
import { PROSE, timesPage } from "./pages.fixture.ts";

const blocksOf = (page: SourcePage, change = (_: Sheet) => {}) => {
  const sheet = page.textLayer() as Sheet;
  change(sheet);
  return layOut(sheet, { pageNumber: 1, lines: false }).blocks;
};

async function inlineIn(text: string, change?: (sheet: Sheet) => void) {
  const blocks = blocksOf(
    await timesPage([
      [PROSE, 60, 60],
      [text, 60, 75],
      [PROSE, 60, 90],
    ]),
    change,
  );
  expect(blocks.filter(({ kind }) => kind !== "paragraph")).toEqual([]);
  return blocks
    .flatMap((block) => ("spans" in block ? block.spans : []))
    .flatMap((span) => (span.maths ? span.text : []));
}

const renamed = (name: string) => (sheet: Sheet) => {
  for (const font of sheet.fonts) if (font.italic) font.name = name;
};

test("a numbered display is a formula between its paragraphs", async () => {
  const page = await timesPage(
    [
      [PROSE, 60, 60],
      [PROSE, 60, 75],
      ["*y*_{*i*} =", 230, 110],
      ["α + *x*^{2}", 256, 102],
      ["2", 268, 120],
      ["(2.1)", 460, 110],
      [PROSE, 60, 145],
    ],
    [[255, 107, 287]],
  );
  expect(blocksOf(page)).toMatchObject([
    { kind: "paragraph" },
    { kind: "formula", latex: "y_{i}=\\frac{\\alpha+x^{2}}{2}", number: "(2.1)" },
    { kind: "paragraph" },
  ]);
});

test("an inline formula leaves the sentence its punctuation and brackets", async () => {
  expect(
    await inlineIn("This holds for every point (when *f*(*x*) = *x*^{2} + 1), as we saw in the last part."),
  ).toEqual(["f(x)=x^{2}+1"]);
});

test("a letter of a maths font is a formula by itself", async () => {
  expect(
    await inlineIn("Take the *n*-fold product of the space with itself, and call it *X*.", renamed("CMMI10")),
  ).toEqual(["n", "X"]);
});

test.each([
  "The effect was *significant* (*p* < 0.05, *n* = 24) in all of the groups that we studied.",
  "About 5% of the cells were 10 μm wide, or 3.2 ± 0.4 m^{2} in all, as Smith^{12} found.",
  "The α-helix and vitamin *C* are found in *E. coli* at a ratio of 2 × 3 and ≥ 65 times.",
  "Set the option with width = 100 and then run the whole of the program once more.",
])("prose stays prose: %s", async (text) => {
  expect(await inlineIn(text)).toEqual([]);
});

test("a TeX font's own codes are decoded", async () => {
  const raw = (sheet: Sheet) => {
    renamed("CMMI10")(sheet);
    const at = sheet.glyphs.code.indexOf("Q".charCodeAt(0));
    sheet.glyphs.code[at] = 0x0b;
    sheet.glyphs.flags[at] |= GlyphFlag.unmapped;
  };
  expect(await inlineIn("Take the angle *Q* between the two lines, which is the same at either end.", raw)).toEqual([
    "\\alpha",
  ]);
});

test.each([
  ["Unicode's alphabets", 0x1d465, 0x32],
  ["glyph numbers", 0x754, 0xb36],
])("Cambria Math is read from %s", async (_, x, two) => {
  const cambria = (sheet: Sheet) => {
    renamed("CambriaMath")(sheet);
    const at = sheet.glyphs.code.indexOf("Q".charCodeAt(0));
    sheet.glyphs.code.set([x, two], at);
    for (const font of sheet.fonts) font.italic = false;
  };
  expect(
    await inlineIn("Take the square *Q*^{*Z*} of the distance, which is the same at either end.", cambria),
  ).toEqual(["x^{2}"]);
});

describeShared("pdf-parse-bench", () => {
  test.each(["001", "003", "011", "017", "019"])("page %s has its display formulas, in order", async (name) => {
    const read = (ending: string) => readFileSync(sharedPath(`corpus/pdf-parse-bench/formulas/${name}.${ending}`));
    const blocks: { type: string; data: string }[] = JSON.parse(read("json").toString());
    const truth = blocks.filter(({ type }) => type === "display-formula");
    const found = blocksOf(await (await openSource(read("pdf"), {})).page(1)).filter(
      (block) => block.kind === "formula",
    );
    expect(found).toHaveLength(truth.length);
    expect(mean(truth.map(({ data }, at) => cdm(data, found[at].latex)))).toBeGreaterThan(0.95);
  });
});

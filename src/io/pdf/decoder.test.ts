import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeShared, sharedPath } from "../../../test/support/shared.ts";
import type { Sheet } from "../../document/sheet.ts";
import { openFile } from "../open.ts";
import { mathsNameText, nameText, numberInName } from "./glyph-names.ts";
import { glyphText } from "./pdf.fixture.ts";

test("glyph names are read by Adobe's convention, TeX's and the printer drivers'", () => {
  expect(["f_f_i.liga", "one.sups", "uni00E90301", "u1D465", "g27"].map(nameText)).toEqual([
    "ffi",
    "1",
    "é\u0301",
    "𝑥",
    "",
  ]);
  expect(["summationdisplay", "parenleftBigg", "Rbbb", "Ncal", "H11005"].map(mathsNameText)).toEqual([..."∑(ℝ𝒩="]);
  expect(["G41", "C65", "65", "CP"].map(numberInName)).toEqual([65, 65, 65, undefined]);
});

describeShared("real fonts with no usable Unicode map", () => {
  async function firstSheet(folder: string, pattern: RegExp): Promise<Sheet> {
    const path = sharedPath("corpus", folder);
    const source = await openFile(join(path, readdirSync(path).find((name) => pattern.test(name)) ?? ""));
    return (await source.page(1)).textLayer() as Sheet;
  }

  test.each([
    ["the font program's character map", "awkward", /^cid-font/, "The quick brown fox"],
    ["a ligature's name", "awkward", /^tagged-two-column/, "Workflows"],
    ["the name of a glyph that macOS maps to a key", "awkward", /^encrypted-no/, "efforts"],
    ["the order of glyphs", "olmocr-bench/multi_column/pdfs", /^081875.*page_17/, "praseodymium"],
    ["the codes of TeX's bitmap fonts", "olmocr-bench/multi_column/pdfs", /^09f90a.*page_7/, "Theperformance"],
  ])("are read by %s", async (_, folder, pattern, words) => {
    expect(glyphText(await firstSheet(folder, pattern))).toContain(words);
  });

  test("are left out where nothing says what they print, and their places are given", async () => {
    const sheet = await firstSheet("awkward", /^zh-broken-tounicode/);
    expect(sheet.excluded.unreadable).toBeGreaterThan(200);
    expect(sheet.unread?.length).toBeGreaterThan(10);
  });
});

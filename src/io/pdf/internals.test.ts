import { expect, test } from "vitest";
import { PdfFile } from "./file.ts";
import { charactersByGlyph, glyphName } from "./font-program.ts";
import { NativeFont } from "./internals.ts";
import { loadPage } from "./page.ts";
import { pdfOf } from "./pdf.fixture.ts";
import { loadPdfium } from "./pdfium.ts";
import { readTextLayer } from "./text-layer.ts";

async function pageOf(content: string) {
  return loadPage(new PdfFile(await loadPdfium(), await pdfOf(content), ""), 1);
}

test("characters, origins and boxes are those that PDFium's own text page gives", async () => {
  const page = await pageOf(
    "BT /F 1 Tf .02 Tc 90 Tz 14 3 -3 14 100 500 Tm [(Qu) 40 (ay\xe9) -30 (g.)] TJ /S 2 Tf (ab) Tj ET",
  );
  const { api, scratch } = page.pdfium;
  const { glyphs } = readTextLayer(page);
  const text = api.FPDFText_LoadPage(page.handle);
  expect([glyphs.count, api.FPDFText_CountChars(text)]).toEqual([9, 9]);
  for (let n = 0; n < glyphs.count; n++) {
    api.FPDFText_GetCharBox(text, n, scratch, scratch + 8, scratch + 16, scratch + 24);
    api.FPDFText_GetCharOrigin(text, n, scratch + 32, scratch + 40);
    const [left, right, bottom, top, x, y] = new Float64Array(api.memory.buffer, scratch, 6);
    const theirs = [api.FPDFText_GetUnicode(text, n), left, right, 800 - bottom, 800 - top, x, 800 - y];
    const ours = [glyphs.code, glyphs.left, glyphs.right, glyphs.bottom, glyphs.top, glyphs.x, glyphs.y];
    expect(ours.map((column) => column[n])).toEqual(theirs.map((value) => expect.closeTo(value, 2)));
  }
});

test("a font's face names its glyphs and maps them back to characters", async () => {
  const { pdfium, handle } = await pageOf("BT /F 10 Tf (x) Tj ET");
  const font = new NativeFont(pdfium, pdfium.api.FPDFTextObj_GetFont(pdfium.api.FPDFPage_GetObject(handle, 0)));
  expect([font.type3, font.composite, font.vertical, font.width(38), font.namedText(38)]).toEqual([
    false,
    false,
    false,
    0.667,
    "&",
  ]);
  expect(glyphName(pdfium, font.face, font.glyph(38))).toBe("ampersand");
  expect(charactersByGlyph(pdfium, font.face).get(font.glyph(38))).toBe(38);
});

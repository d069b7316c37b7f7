import { allocateGlyphs, type Font, GlyphFlag, type Sheet } from "../../document/sheet.ts";
import { readGraphics } from "./graphics.ts";
import { compose, mapBox, scratchBox, scratchMatrix } from "./matrix.ts";
import type { PdfPage } from "./page.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

function readFont(pdfium: Pdfium, handle: Pointer): Font {
  const name = pdfium
    .utf8((buffer, bytes) => pdfium.api.FPDFFont_GetBaseFontName(handle, buffer, bytes))
    .replace(/^[A-Z]{6}\+/, "");
  return {
    name,
    bold: /bold|black|heavy|demi|CMBX|-Medi/i.test(name),
    italic: /ital|obli|CMTI|CMMI|-It/i.test(name),
    monospace: /mono|courier|CMTT|consol/i.test(name),
    trusted: true,
    witness: "text-layer",
  };
}

export function readTextLayer(page: PdfPage): Sheet {
  const { pdfium, toSheet } = page;
  const { api, scratch } = pdfium;
  const text = api.FPDFText_LoadPage(page.handle);
  const count = api.FPDFText_CountChars(text);
  const glyphs = allocateGlyphs(count);
  const fonts: Font[] = [];
  const fontIndex = new Map<Pointer, number>();
  let [object, font, size, turn, colour, flags] = [0, 0, 0, 0, 0, 0];
  for (let n = 0; n < count; n++) {
    const code = api.FPDFText_GetUnicode(text, n);
    if (code === 32 || code === 10 || code === 13 || code === 0xa0) {
      if (!api.FPDFText_IsGenerated(text, n)) flags = GlyphFlag.spaceBefore;
      continue;
    }
    if (api.FPDFText_GetTextObject(text, n) !== object) {
      object = api.FPDFText_GetTextObject(text, n);
      const handle = api.FPDFTextObj_GetFont(object);
      font = fontIndex.get(handle) ?? fonts.push(readFont(pdfium, handle)) - 1;
      fontIndex.set(handle, font);
      api.FPDFText_GetMatrix(text, n, scratch);
      const { a, b, c, d } = compose(scratchMatrix(pdfium), toSheet);
      size = Math.abs((api.FPDFText_GetFontSize(text, n) * (a * d - b * c)) / Math.hypot(a, b));
      turn = Math.round(Math.atan2(b, a) / (Math.PI / 2)) & 3;
      api.FPDFPageObj_GetFillColor(object, scratch, scratch + 4, scratch + 8, scratch + 12);
      colour = (pdfium.int(0) << 16) | (pdfium.int(1) << 8) | pdfium.int(2);
    }
    const at = glyphs.count++;
    api.FPDFText_GetLooseCharBox(text, n, scratch);
    const loose = scratchBox(pdfium, toSheet);
    api.FPDFText_GetCharBox(text, n, scratch, scratch + 16, scratch + 8, scratch + 24);
    api.FPDFText_GetCharOrigin(text, n, scratch + 32, scratch + 40);
    const [doubles, d] = [pdfium.doubles, scratch >> 3];
    const box = mapBox(toSheet, doubles[d], doubles[d + 1], doubles[d + 2], doubles[d + 3]);
    glyphs.code[at] = code === 2 || code === 0xfffe ? 45 : code;
    glyphs.left[at] = box.left;
    glyphs.top[at] = box.top;
    glyphs.right[at] = box.right;
    glyphs.bottom[at] = box.bottom;
    const x = toSheet.a * doubles[d + 4] + toSheet.c * doubles[d + 5] + toSheet.e;
    const y = toSheet.b * doubles[d + 4] + toSheet.d * doubles[d + 5] + toSheet.f;
    glyphs.x[at] = x;
    glyphs.y[at] = y;
    glyphs.advance[at] = [loose.right - x, loose.bottom - y, x - loose.left, y - loose.top][turn];
    glyphs.size[at] = size;
    glyphs.font[at] = font;
    glyphs.turn[at] = turn;
    glyphs.colour[at] = colour;
    glyphs.flags[at] = flags;
    flags = 0;
  }
  api.FPDFText_ClosePage(text);
  const { width, height } = page;
  const graphics = readGraphics(page);
  return {
    width,
    height,
    approximate: false,
    glyphs,
    fonts,
    ...graphics,
    links: [],
    tags: [],
    outline: [],
    excluded: {},
  };
}

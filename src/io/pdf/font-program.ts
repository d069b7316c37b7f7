/** Asks FreeType, inside PDFium, what an embedded font says of its own glyphs. `internals.ts` gives the face. */
import type { Pdfium, Pointer } from "./pdfium.ts";

/** Fields of FreeType's structures, in 32-bit words. */
const FaceField = { flags: 2, style: 3, glyphCount: 4, charmapCount: 9, charmaps: 10, driver: 24 } as const;
const CharmapField = { encoding: 1, class: 3 } as const;
const MODULE_GET_INTERFACE = 8;
const CHARMAP_NEXT = 4;

const FaceFlag = { trueType: 1 << 3, glyphNames: 1 << 9 } as const;
const StyleFlag = { italic: 1, bold: 2 } as const;
/** The four bytes of `unic`. */
const UNICODE_ENCODING = 0x756e6963;
const MAX_NAME_BYTES = 64;
const MAX_CHARACTERS = 0x20000;

export function faceStyle(pdfium: Pdfium, face: Pointer): { bold: boolean; italic: boolean; trueType: boolean } {
  const has = (field: number, flag: number): boolean => face !== 0 && (pdfium.field(face, field) & flag) !== 0;
  return {
    bold: has(FaceField.style, StyleFlag.bold),
    italic: has(FaceField.style, StyleFlag.italic),
    trueType: has(FaceField.flags, FaceFlag.trueType),
  };
}

/** The PostScript name of a glyph, such as `f_f_i`; empty when the font keeps no names. */
export function glyphName(pdfium: Pdfium, face: Pointer, glyph: number): string {
  if (!face || glyph <= 0 || !(pdfium.field(face, FaceField.flags) & FaceFlag.glyphNames)) return "";
  const driver = pdfium.field(face, FaceField.driver);
  const getInterface = pdfium.functionAt(pdfium.field(driver, 0), MODULE_GET_INTERFACE);
  const service = pdfium.withString("glyph-dict", (id) => getInterface(driver, id));
  if (!service || glyph >= pdfium.field(face, FaceField.glyphCount)) return "";
  const { scratch } = pdfium;
  pdfium.bytes[scratch] = 0;
  pdfium.functionAt(service, 0)(face, glyph, scratch, MAX_NAME_BYTES);
  return String.fromCharCode(...pdfium.bytes.subarray(scratch, pdfium.bytes.indexOf(0, scratch)));
}

/** The lowest code point that leads to each glyph in the font's Unicode character map. */
export function charactersByGlyph(pdfium: Pdfium, face: Pointer): Map<number, number> {
  const characters = new Map<number, number>();
  const charmap = Array.from({ length: face && pdfium.field(face, FaceField.charmapCount) }, (_, n) =>
    pdfium.field(pdfium.field(face, FaceField.charmaps), n),
  ).find((each) => pdfium.field(each, CharmapField.encoding) === UNICODE_ENCODING);
  if (!charmap) return characters;
  const next = pdfium.functionAt(pdfium.field(charmap, CharmapField.class), CHARMAP_NEXT);
  pdfium.ints[pdfium.scratch >> 2] = 0;
  for (let n = 0; n < MAX_CHARACTERS; n++) {
    const glyph = next(charmap, pdfium.scratch);
    if (!glyph) break;
    if (!characters.has(glyph)) characters.set(glyph, pdfium.int());
  }
  return characters;
}

/**
 * What PDFium knows of a text object but its C API does not give: the character codes as the file has them, and
 * the font's own answers about each. The API's `FPDFText_*` route costs as much again as loading the page, and it
 * reorders, mirrors and drops characters without saying so.
 *
 * The positions below are those of the one WebAssembly build that package.json pins, which is the same on every
 * platform. `internals.test.ts` checks them against `FPDFText_*`, and fails if an upgrade moves one.
 */
import type { Box } from "../../document/geometry.ts";
import type { NativeFunction, Pdfium, Pointer } from "./pdfium.ts";

/** Fields, in 32-bit words from the start of their object. A vector is its first address, then its end. */
const TextObjectField = { codes: 26, positions: 29 } as const;
const FontField = { face: 8, encoding: 39, names: 297 } as const;
const FaceField = { freeType: 6 } as const;
const StringField = { references: 0, length: 1, characters: 3 } as const;

/** Slots in the table of `CPDF_Font`'s virtual methods. */
const FontMethod = { isType3: 4, isComposite: 5, isVertical: 15, glyph: 20, unicode: 21, width: 24, box: 25 } as const;

/** Stands among a text object's codes where the file adjusts the spacing. */
export const KERNING = -1;

/** Where a text object's characters are, as indices into `Pdfium.ints` and `Pdfium.floats`. */
export interface CharacterArrays {
  count: number;
  codes: number;
  /** The pen's distance along the line in text space, for every character but the first, which is at 0. */
  positions: number;
}

export function characterArrays({ ints }: Pdfium, textObject: Pointer): CharacterArrays {
  const at = textObject >> 2;
  const codes = ints[at + TextObjectField.codes] >> 2;
  const count = (ints[at + TextObjectField.codes + 1] >> 2) - codes;
  return { count, codes, positions: ints[at + TextObjectField.positions] >> 2 };
}

/** The box of a glyph's ink, in fractions of the font size from the pen's position, with y running up. */
export type Ink = Box;

const UNITS_PER_EM = 1000;

/** A `CPDF_Font`. Lengths are fractions of the font size. */
export class NativeFont {
  readonly type3: boolean;
  /** Whether codes select glyphs by CID, so that they mean nothing by themselves. */
  readonly composite: boolean;
  readonly vertical: boolean;
  readonly #pdfium: Pdfium;
  readonly #font: Pointer;
  readonly #unicode: (font: Pointer, code: number) => Pointer;
  readonly #glyph: (font: Pointer, code: number, isVertical: Pointer) => number;
  readonly #width: (font: Pointer, code: number) => number;
  readonly #box: (result: Pointer, font: Pointer, code: number) => void;

  constructor(pdfium: Pdfium, font: Pointer) {
    const method = (slot: number): NativeFunction => pdfium.functionAt(pdfium.field(font, 0), slot);
    this.#pdfium = pdfium;
    this.#font = font;
    this.#unicode = method(FontMethod.unicode);
    this.#glyph = method(FontMethod.glyph);
    this.#width = method(FontMethod.width);
    this.#box = method(FontMethod.box);
    this.type3 = method(FontMethod.isType3)(font) !== 0;
    this.composite = method(FontMethod.isComposite)(font) !== 0;
    this.vertical = method(FontMethod.isVertical)(font) !== 0;
  }

  /** By the font's /ToUnicode map, or else its encoding; empty when neither has the code. */
  text(code: number): string {
    const string = this.#unicode(this.#font, code);
    if (!string) return "";
    const { ints, api } = this.#pdfium;
    const at = string >> 2;
    let text = "";
    for (let n = 0; n < ints[at + StringField.length]; n++) {
      text += characterOf(ints[at + StringField.characters + n]);
    }
    if (--ints[at + StringField.references] === 0) api.free(string);
    return text;
  }

  /** By the name of the code's glyph alone, whatever /ToUnicode says; empty for a composite font. */
  namedText(code: number): string {
    const unicode = this.composite ? 0 : this.#pdfium.field(this.#font, FontField.encoding + (code & 0xff));
    return unicode ? characterOf(unicode) : "";
  }

  /** The name that a Type 3 font's /Differences give a code. Other fonts forget theirs once they are loaded. */
  type3Name(code: number): string {
    const pdfium = this.#pdfium;
    const names = pdfium.field(this.#font, FontField.names);
    const string = names < pdfium.field(this.#font, FontField.names + 1) ? pdfium.field(names, code & 0xff) : 0;
    if (!string) return "";
    const start = string + 4 * StringField.characters;
    return pdfium.bytes.toString("latin1", start, start + pdfium.field(string, StringField.length));
  }

  /** The `FT_Face` that draws the font; null for a Type 3 font. */
  get face(): Pointer {
    const face = this.#pdfium.field(this.#font, FontField.face);
    return face && this.#pdfium.field(face, FaceField.freeType);
  }

  /** The code's glyph in the face; 0 or less when it has none. */
  glyph(code: number): number {
    return this.#glyph(this.#font, code, this.#pdfium.scratch);
  }

  width(code: number): number {
    return this.#width(this.#font, code) / UNITS_PER_EM;
  }

  ink(code: number): Ink {
    const pdfium = this.#pdfium;
    this.#box(pdfium.scratch, this.#font, code);
    return {
      left: pdfium.int(0) / UNITS_PER_EM,
      top: Math.max(pdfium.int(1), pdfium.int(3)) / UNITS_PER_EM,
      right: pdfium.int(2) / UNITS_PER_EM,
      bottom: Math.min(pdfium.int(1), pdfium.int(3)) / UNITS_PER_EM,
    };
  }
}

/** The halves of a surrogate pair arrive apart, and join when they are concatenated. */
function characterOf(unicode: number): string {
  return String.fromCodePoint(unicode >= 0 && unicode <= 0x10ffff ? unicode : 0xfffd);
}

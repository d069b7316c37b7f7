import { median } from "../../document/numbers.ts";
import type { Font } from "../../document/sheet.ts";
import { charactersByGlyph, glyphName } from "./font-program.ts";
import { fontStyle, isMathsFont } from "./font-style.ts";
import { mathsNameText, nameText } from "./glyph-names.ts";
import { NativeFont } from "./internals.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";
import { codePointsOf, isPlain, isReadable, isRightToLeft, spelt } from "./spelling.ts";
import { isSymbolFont, privateUseText, symbolText } from "./symbol-fonts.ts";

/**
 * How a character's text is known: the font `stated` it; it is `guessed` from the code; it is a maths font's
 * `raw` code; it is `unknown`; or it is a control code that draws nothing, and so an `oddSpace`.
 */
export type Basis = "stated" | "guessed" | "raw" | "unknown" | "oddSpace";

/** One code of a font. Lengths are fractions of the font size from the pen's position, with y running up. */
export interface Character {
  /** Its place among the characters that its font has learnt. */
  index: number;
  /** Code points from left to right: several for a ligature, none for white space. */
  letters: number[];
  basis: Basis;
  advance: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** True for a letter that the machine has no font to draw. */
  undrawn: boolean;
}

export const REPLACEMENT = 0xfffd;

const UNITS_PER_EM = 1000;
/** The usual ink of a letter and of an ideograph, in ems, for fonts that cannot give their own. */
const LETTER_INK = { top: 0.7, bottom: -0.05 };
const IDEOGRAPH_INK = { top: 0.83, bottom: -0.09 };
const FIRST_IDEOGRAPHIC = 0x2e80;
/** The median width of a text font's characters, in ems. */
const USUAL_WIDTH = 0.53;

/** Where TeX's text encodings, OT1 and T1, differ from ASCII. Its bitmap fonts carry no other clue. */
const TEX_TEXT: Record<number, string> = {
  ...{ 11: "ff", 12: "fi", 13: "fl", 14: "ffi", 15: "ffl", 18: "`", 19: "´", 21: "–", 22: "—", 25: "ß" },
  ...{ 27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl", 16: "“", 17: "”", 127: "¨", 136: "•" },
  ...{ 34: "”", 39: "’", 92: "“", 96: "‘", 123: "–", 124: "—" },
};

/** A font of an open document, which learns each of its characters once. */
export class PdfFont {
  readonly name: string;
  readonly style: Pick<Font, "bold" | "italic" | "monospace">;
  readonly vertical: boolean;
  readonly maths: boolean;
  /** The true em in font sizes: 1, except in a Type 3 font that draws in units of its own. */
  readonly em: number;
  readonly #pdfium: Pdfium;
  readonly #native: NativeFont;
  /** Null unless the font is embedded: a substitute knows nothing of the file's glyphs. */
  readonly #face: Pointer;
  readonly #embedded: boolean;
  /** Whether even a plain letter may stand for something else in this font. */
  readonly #special: boolean;
  /** By code. Those of a simple font are all in the array, which is quicker. */
  readonly #low = new Array<Character | undefined>(256).fill(undefined);
  readonly #high = new Map<number, Character>();
  #learnt = 0;
  #byGlyph: Map<number, number> | undefined;

  constructor(pdfium: Pdfium, handle: Pointer) {
    const { api } = pdfium;
    this.#pdfium = pdfium;
    this.#native = new NativeFont(pdfium, handle);
    this.#embedded = api.FPDFFont_GetIsEmbedded(handle) === 1;
    this.#face = this.#embedded ? this.#native.face : 0;
    const fullName = pdfium.utf8((buffer, bytes) => api.FPDFFont_GetBaseFontName(handle, buffer, bytes));
    this.name = fullName.replace(/^([A-Z]{6}\+)+/, "");
    this.style = fontStyle(pdfium, handle, this.name, this.#face);
    this.vertical = this.#native.vertical;
    this.maths = isMathsFont(this.name);
    this.#special = this.maths || isSymbolFont(this.name);
    this.em = this.#native.type3 ? type3Em(this.#native) : 1;
  }

  get characterCount(): number {
    return this.#learnt;
  }

  character(code: number): Character {
    const known = code < this.#low.length ? this.#low[code] : this.#high.get(code);
    if (known) return known;
    const character = this.#learn(code);
    if (code < this.#low.length) this.#low[code] = character;
    else this.#high.set(code, character);
    return character;
  }

  /** A character that looks like one of the font's, but is spelt otherwise. */
  respelt(character: Character, letters: number[]): Character {
    return { ...character, index: this.#learnt++, letters, basis: "stated" };
  }

  #learn(code: number): Character {
    const index = this.#learnt++;
    const advance = this.#native.width(code) / UNITS_PER_EM;
    this.#native.measure(code);
    const left = this.#pdfium.int(0) / UNITS_PER_EM;
    const y0 = this.#pdfium.int(1) / UNITS_PER_EM;
    const right = this.#pdfium.int(2) / UNITS_PER_EM;
    const y1 = this.#pdfium.int(3) / UNITS_PER_EM;
    const inked = right > left && y0 !== y1;
    const [text, basis] = this.#read(code, inked);
    const letters = codePointsOf(text);
    if (letters.length > 1 && isRightToLeft(text)) letters.reverse();
    // A substitute's ideographs are measured as if it were absent, so that every machine gives the same boxes.
    const ideographic = letters[0] >= FIRST_IDEOGRAPHIC && !this.#embedded;
    const undrawn = !inked && !this.#embedded && letters.length > 0;
    if (inked && !ideographic && !this.#isGlyphless) {
      return { index, letters, basis, advance, left, top: Math.max(y0, y1), right, bottom: Math.min(y0, y1), undrawn };
    }
    const { top, bottom } = letters[0] >= FIRST_IDEOGRAPHIC ? IDEOGRAPH_INK : LETTER_INK;
    return {
      index,
      letters,
      basis,
      advance,
      left: 0,
      top: top * this.em,
      right: advance,
      bottom: bottom * this.em,
      undrawn,
    };
  }

  /** Tesseract's font for hidden text, whose codes are Unicode and whose one glyph stands for them all. */
  get #isGlyphless(): boolean {
    return this.name === "GlyphLessFont";
  }

  #read(code: number, inked: boolean): [text: string, basis: Basis] {
    const stated = this.#native.text(code) || (this.#isGlyphless ? String.fromCharCode(code) : "");
    if (!this.#special && isPlain(stated)) return [stated, "stated"];
    const drawsNothing = !inked && (this.#embedded || !this.#native.composite) && !this.#isGlyphless;
    if (/^\s+$/.test(stated) && !(inked && (this.maths || /[^ \xa0]/.test(stated)))) return ["", "stated"];
    if (!inked && (stated === "\xad" || stated === "\uf020")) return ["", "stated"];
    if (drawsNothing && !isReadable(stated)) return ["", code === 32 ? "stated" : "oddSpace"];
    const text = this.#known(code, stated);
    if (text) return [spelt(text), "stated"];
    if (/^\s+$/.test(stated) || (!inked && code === 32)) return ["", "stated"];
    if (this.maths && !this.#native.composite) return [String.fromCharCode(code), "raw"];
    const guess = this.#guess(code);
    return guess ? [guess, "guessed"] : [String.fromCharCode(REPLACEMENT), "unknown"];
  }

  /** The first believable answer of the font's many ways to say what a code shows; empty if there is none. */
  #known(code: number, stated: string): string {
    const name = (): string => glyphName(this.#pdfium, this.#face, this.#native.glyph(code));
    const symbol = symbolText(this.name, stated.codePointAt(0) ?? code & 0xff, name);
    if (symbol) return symbol;
    // Tools that rewrite a PDF often map a maths font's big operators to the letters whose codes they have.
    const corrected = this.maths && !/[^\0-\xff]/.test(stated) ? mathsNameText(name()) : "";
    if (corrected) return corrected;
    const readable = (text: string): string => {
      const plain = text.replace(/\p{Co}/gu, (each) => privateUseText(this.name, codePointsOf(each)[0]) || each);
      return isReadable(plain) && plain.trim() ? plain : "";
    };
    return (
      readable(stated) ||
      readable(this.#native.namedText(code)) ||
      readable(nameText(name())) ||
      readable(this.#programText(code))
    );
  }

  /** By the character map inside the font program. A simple font's map is keyed by the PDF's own codes. */
  #programText(code: number): string {
    if (!this.#native.composite) return "";
    this.#byGlyph ??= charactersByGlyph(this.#pdfium, this.#face);
    const unicode = this.#byGlyph.get(this.#native.glyph(code));
    return unicode ? String.fromCodePoint(Math.min(unicode, 0x10ffff)) : "";
  }

  #guess(code: number): string {
    if (this.#native.composite) return "";
    const text = (this.#native.type3 && TEX_TEXT[code]) || String.fromCharCode(code);
    return isReadable(text) ? spelt(text) : "";
  }
}

function type3Em(font: NativeFont): number {
  const widths = Array.from({ length: 128 }, (_, code) => Math.abs(font.width(code))).filter(Boolean);
  const em = median(widths) / UNITS_PER_EM / USUAL_WIDTH;
  return em > 2.5 || em < 0.35 ? em : 1;
}

/** Beyond this many, the fonts are let go: a file merged from many others would otherwise fill the memory. */
const MAX_HELD_FONTS = 96;

/** A document's fonts. Holding them also stops PDFium from parsing each again for every page. */
export class FontStore {
  readonly #pdfium: Pdfium;
  readonly #document: Pointer;
  readonly #held = new Map<Pointer, { font: PdfFont; holder: Pointer }>();

  constructor(pdfium: Pdfium, document: Pointer) {
    this.#pdfium = pdfium;
    this.#document = document;
  }

  get(handle: Pointer): PdfFont {
    let held = this.#held.get(handle);
    if (!held) {
      const holder = this.#pdfium.api.FPDFPageObj_CreateTextObj(this.#document, handle, 1);
      held = { font: new PdfFont(this.#pdfium, handle), holder };
      this.#held.set(handle, held);
    }
    return held.font;
  }

  /** Call between pages. */
  trim(): void {
    if (this.#held.size > MAX_HELD_FONTS) this.release();
  }

  release(): void {
    for (const { holder } of this.#held.values()) this.#pdfium.api.FPDFPageObj_Destroy(holder);
    this.#held.clear();
  }
}

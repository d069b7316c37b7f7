import { charactersByGlyph, glyphName } from "./font-program.ts";
import { isMathsFont } from "./font-style.ts";
import { mathsNameText, nameText, numberInName } from "./glyph-names.ts";
import type { NativeFont } from "./internals.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";
import { codePointsOf, isPlain, isReadable, spelt } from "./spelling.ts";
import { isSymbolFont, privateUseText, symbolText } from "./symbol-fonts.ts";

/**
 * How a character's text is known: the font `stated` it; it is `guessed` from the code; it is a maths font's
 * `raw` code; it is `unknown`; or it is a control code that draws nothing, and so an `oddSpace`.
 */
export type Basis = "stated" | "guessed" | "raw" | "unknown" | "oddSpace";

export const REPLACEMENT = 0xfffd;
/** Tesseract's font for hidden text, whose codes are Unicode and whose one glyph stands for them all. */
export const GLYPHLESS = "GlyphLessFont";

/** Where TeX's text encodings, OT1 and T1, differ from ASCII. Its bitmap fonts carry no other clue. */
const TEX_TEXT: Record<number, string> = {
  ...{ 11: "ff", 12: "fi", 13: "fl", 14: "ffi", 15: "ffl", 18: "`", 19: "´", 21: "–", 22: "—", 25: "ß" },
  ...{ 27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl", 16: "“", 17: "”", 127: "¨", 136: "•" },
  ...{ 34: "”", 39: "’", 92: "“", 96: "‘", 123: "–", 124: "—" },
};

/** Calibri's ligatures by glyph number, which is what a map that lacks them yields: `informaƟon`. */
const CALIBRI_LIGATURES: Record<number, string> = { 332: "ft", 414: "tf", 415: "ti", 425: "tt", 427: "tti" };

/** macOS maps the codes below 32 in TeX's fonts, which are ligatures and Greek, to the signs on its keys: `e↵ort`. */
const MAC_KEYS = /^[⇥⇤⌅⇧⌃⌥⌦↵✏⇣⌘✓◆⌫⇠⇡⇢⌧]$/;
const COMPUTER_MODERN = /^CM[A-Z]+\d/;

/** Some makers map a ligature to its first letter alone. */
const LIGATURE_STARTS = "ftT";

/** Most fonts hold ASCII's glyphs in order, so that a glyph's number is this much below its character's. */
const GLYPH_ORDER_OFFSETS = [29, 31, 32];
/** Lower-case letters by their reach: short, rising and hanging. */
const LETTER_SHAPES = ["acemnorsuvwxz", "bdhkl", "gpqy"];
const FEWEST_SHAPES = 8;

/** The punctuation that Windows has where Latin-1 has control codes. */
const WINDOWS_MARKS = "‘’“”•–—";
const FIRST_WINDOWS_MARK = 0x91;

/** Works out what the codes of one font show. */
export class Decoder {
  readonly #pdfium: Pdfium;
  readonly #font: NativeFont;
  readonly #name: string;
  /** Null unless the font is embedded: a substitute knows nothing of the file's glyphs. */
  readonly #face: Pointer;
  readonly #maths: boolean;
  /** Whether even a plain letter may stand for something else in this font. */
  readonly #special: boolean;
  #byGlyph: Map<number, number> | undefined;
  #offset: number | undefined;
  #numbered: boolean | undefined;

  constructor(pdfium: Pdfium, font: NativeFont, name: string, face: Pointer) {
    this.#pdfium = pdfium;
    this.#font = font;
    this.#name = name;
    this.#face = face;
    this.#maths = isMathsFont(name);
    this.#special = this.#maths || isSymbolFont(name);
  }

  /** `inked` says whether the code's glyph draws anything. White space is the empty text. */
  decode(code: number, inked: boolean): [text: string, basis: Basis] {
    const stated = this.#stated(code);
    if (!this.#special && isPlain(stated)) return [stated, "stated"];
    if (this.#isSpace(code, stated, inked)) return ["", "stated"];
    // A composite font that is not embedded may draw nothing only because the machine lacks it.
    const blank = !inked && (this.#face !== 0 || !this.#font.composite);
    if (blank && !isReadable(stated)) return ["", "oddSpace"];
    const text = this.#mended(code, stated);
    if (text) return [spelt(text), "stated"];
    if (this.#maths && !this.#font.composite) return [String.fromCharCode(code), "raw"];
    if (/^\s+$/.test(stated)) return ["", "stated"];
    const guess = this.#guess(code);
    return guess ? [spelt(guess), "guessed"] : [String.fromCharCode(REPLACEMENT), "unknown"];
  }

  #stated(code: number): string {
    const text = this.#font.text(code);
    if (text.length === 1 && LIGATURE_STARTS.includes(text)) {
      const named = nameText(this.#glyphName(code));
      return named.startsWith(text) ? named : text;
    }
    if (MAC_KEYS.test(text) && COMPUTER_MODERN.test(this.#name)) return "";
    if (this.#name === GLYPHLESS) return text || String.fromCharCode(code);
    const numbered = this.#name.startsWith("Calibri") && (text === "" || text.charCodeAt(0) === code);
    return (numbered && CALIBRI_LIGATURES[code]) || text;
  }

  /** Some fonts draw a mark for a space, but in a maths font the code of a space is a bracket's. */
  #isSpace(code: number, stated: string, inked: boolean): boolean {
    if (inked) return !this.#maths && /^[ \xa0]+$/.test(stated);
    return /^[\s\xad\uf020]+$/.test(stated) || (code === 32 && !isReadable(stated));
  }

  #glyphName(code: number): string {
    if (this.#font.type3) return this.#font.type3Name(code);
    return glyphName(this.#pdfium, this.#face, this.#font.glyph(code));
  }

  /** The first believable answer of the font's many ways to say what a code shows; empty if there is none. */
  #mended(code: number, stated: string): string {
    const name = (): string => this.#glyphName(code);
    const symbol = symbolText(this.#name, stated.codePointAt(0) ?? code & 0xff, name);
    if (symbol) return symbol;
    // Tools that rewrite a PDF often map a maths font's big operators to the letters whose codes they have.
    const corrected = this.#maths && !/[^\0-\xff]/.test(stated) ? mathsNameText(name()) : "";
    if (corrected) return corrected;
    const readable = (text: string): string => {
      const plain = text.replace(/\p{Co}/gu, (each) => privateUseText(this.#name, codePointsOf(each)[0]) || each);
      return isReadable(plain) && plain.trim() ? plain : "";
    };
    return (
      readable(stated) ||
      readable(this.#font.namedText(code)) ||
      readable(nameText(name())) ||
      readable(this.#programText(code))
    );
  }

  /** By the character map inside the font program. A simple font's map is keyed by the PDF's own codes. */
  #programText(code: number): string {
    if (!this.#font.composite) return "";
    this.#byGlyph ??= charactersByGlyph(this.#pdfium, this.#face);
    const unicode = this.#byGlyph.get(this.#font.glyph(code));
    return unicode ? String.fromCodePoint(Math.min(unicode, 0x10ffff)) : "";
  }

  #guess(code: number): string {
    if (this.#font.composite) {
      this.#offset ??= GLYPH_ORDER_OFFSETS.find((offset) => this.#hasLettersAt(offset)) ?? NaN;
      const unicode = code + this.#offset;
      return unicode > 0x20 && unicode < 0x7f ? String.fromCharCode(unicode) : "";
    }
    const number = (this.#namesAreNumbers() ? numberInName(this.#glyphName(code)) : undefined) ?? code;
    const asTex = this.#font.type3 && number === code;
    const text = (asTex && TEX_TEXT[code]) || WINDOWS_MARKS[number - FIRST_WINDOWS_MARK] || String.fromCharCode(number);
    return isReadable(text) ? text : "";
  }

  /** A few names such as `C1` are a coincidence. */
  #namesAreNumbers(): boolean {
    if (this.#numbered === undefined) {
      const names = Array.from({ length: 256 }, (_, code) => this.#glyphName(code)).filter(Boolean);
      this.#numbered = names.filter((name) => numberInName(name) !== undefined).length > 0.8 * names.length;
    }
    return this.#numbered;
  }

  /** Whether the glyphs that an offset would make lower-case letters all have those letters' shapes. */
  #hasLettersAt(offset: number): boolean {
    const seen = LETTER_SHAPES.map((letters) =>
      codePointsOf(letters).flatMap((letter) => (this.#face ? (this.#shapeOf(letter - offset) ?? []) : [])),
    );
    const agree = seen.every((shapes, expected) => shapes.length > 0 && shapes.every((shape) => shape === expected));
    return agree && seen.flat().length >= FEWEST_SHAPES;
  }

  /** An index into `LETTER_SHAPES`; undefined for a glyph that the font's subset lacks. */
  #shapeOf(code: number): number | undefined {
    if (this.#font.glyph(code) <= 0) return undefined;
    const { left, top, right, bottom } = this.#font.ink(code);
    if (right <= left) return undefined;
    return bottom < -0.1 ? 2 : Number(top > 0.63);
  }
}

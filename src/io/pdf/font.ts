import { median } from "../../document/numbers.ts";
import type { Font } from "../../document/sheet.ts";
import { type Basis, Decoder, GLYPHLESS } from "./decoder.ts";
import { fontStyle, isMathsFont } from "./font-style.ts";
import { type Ink, NativeFont } from "./internals.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";
import { codePointsOf, isRightToLeft } from "./spelling.ts";
import { hasFallbackFor } from "./system-fonts.ts";

/** One code of a font. Lengths are fractions of the font size from the pen's position, with y running up. */
export interface Character extends Ink {
  /** Its place among the characters that its font has learnt. */
  index: number;
  /** Code points from left to right: several for a ligature, none for white space. */
  letters: number[];
  basis: Basis;
  advance: number;
  /** True for a letter that the machine has no font to draw. */
  undrawn: boolean;
}

/** The usual ink of a letter and of an ideograph, in ems, for fonts that cannot give their own. */
const LETTER_INK = { top: 0.7, bottom: -0.05 };
const IDEOGRAPH_INK = { top: 0.83, bottom: -0.09 };
const FIRST_IDEOGRAPHIC = 0x2e80;
/** The median width of a text font's characters, in ems. */
const USUAL_WIDTH = 0.53;

/** A font of an open document, which learns each of its characters once. */
export class PdfFont {
  readonly name: string;
  readonly style: Pick<Font, "bold" | "italic" | "monospace">;
  readonly vertical: boolean;
  readonly maths: boolean;
  /** The true em in font sizes: 1, except in a Type 3 font that draws in units of its own. */
  readonly em: number;
  /** Whether any character learnt so far is written from right to left. */
  hasRightToLeft = false;
  readonly #native: NativeFont;
  readonly #decoder: Decoder;
  readonly #embedded: boolean;
  /** By code. Those of a simple font are all in the array, which is quicker. */
  readonly #low = new Array<Character | undefined>(256).fill(undefined);
  readonly #high = new Map<number, Character>();
  #learnt = 0;

  constructor(pdfium: Pdfium, handle: Pointer) {
    const { api } = pdfium;
    this.#native = new NativeFont(pdfium, handle);
    this.#embedded = api.FPDFFont_GetIsEmbedded(handle) === 1;
    const face = this.#embedded ? this.#native.face : 0;
    const fullName = pdfium.utf8((buffer, bytes) => api.FPDFFont_GetBaseFontName(handle, buffer, bytes));
    this.name = fullName.replace(/^([A-Z]{6}\+)+/, "");
    this.style = fontStyle(pdfium, handle, this.name, face);
    this.vertical = this.#native.vertical;
    this.maths = isMathsFont(this.name);
    this.em = this.#native.type3 ? type3Em(this.#native) : 1;
    this.#decoder = new Decoder(pdfium, this.#native, this.name, face);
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
    const advance = this.#native.width(code);
    const own = this.#native.ink(code);
    const inked = own.right > own.left && own.top > own.bottom;
    const [text, basis] = this.#decoder.decode(code, inked);
    const letters = codePointsOf(text);
    if (isRightToLeft(text)) {
      letters.reverse();
      this.hasRightToLeft = true;
    }
    // A substitute's ideographs are measured as if it were absent, so that every machine gives the same boxes.
    const ideographic = letters.length > 0 && letters[0] >= FIRST_IDEOGRAPHIC;
    const measured = inked && (this.#embedded || !ideographic) && this.name !== GLYPHLESS;
    const { left, top, right, bottom } = measured ? own : usualInk(ideographic, advance, this.em);
    const undrawn = !inked && !this.#embedded && letters.length > 0 && !hasFallbackFor(letters[0]);
    return { index: this.#learnt++, letters, basis, advance, left, top, right, bottom, undrawn };
  }
}

function usualInk(ideographic: boolean, advance: number, em: number): Ink {
  const { top, bottom } = ideographic ? IDEOGRAPH_INK : LETTER_INK;
  return { left: 0, top: top * em, right: advance, bottom: bottom * em };
}

function type3Em(font: NativeFont): number {
  const widths = Array.from({ length: 128 }, (_, code) => Math.abs(font.width(code))).filter(Boolean);
  const em = median(widths) / USUAL_WIDTH;
  return em > 2.5 || em < 0.35 ? em : 1;
}

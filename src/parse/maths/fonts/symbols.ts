import { GlyphFlag, type Glyphs, glyphBox, type Sheet } from "../../../document/sheet.ts";
import { type Face, type MathsSymbol, UNKNOWN } from "../symbol.ts";
import { usualSpelling } from "../vocabulary.ts";
import { styledLetter } from "./alphabets.ts";
import { CAMBRIA_GLYPHS } from "./encodings.ts";
import { type Family, familyOf } from "./families.ts";

/** `ϕ` reaches above this many ems and `φ` does not. Fonts disagree about which has which code. */
const PHI_ASCENT = 0.57;

/**
 * Makes the glyphs of maths fonts fit for prose, in place: those with only their font's own numbers get Unicode, and a
 * `×` or a decimal point no longer counts as emphasis because its font is slanted.
 */
export function decodeMathsGlyphs({ glyphs, fonts }: Sheet): void {
  const { count, code, flags, font } = glyphs;
  const families = fonts.map(familyOf);

  for (const [at, { encoding }] of families.entries()) if (encoding) fonts[at] = { ...fonts[at], italic: false };
  const cambria = fonts.map(({ name }) => /^Cambria ?Math/.test(name));
  for (let index = 0; index < count; index++) {
    if (cambria[font[index]]) code[index] = CAMBRIA_GLYPHS.get(code[index])?.codePointAt(0) ?? code[index];
    if (!(flags[index] & GlyphFlag.unmapped)) continue;
    const raw = String.fromCharCode(code[index]);
    code[index] = (families[font[index]].encoding?.[code[index]] ?? (/[\da-z]/i.test(raw) ? raw : UNKNOWN)).charCodeAt(
      0,
    );
    flags[index] &= ~GlyphFlag.unmapped;
  }
}

/** A glyph as a plain character and its face. */
export function characterOf(glyphs: Glyphs, index: number, family: Family): [string, Face] {
  const code = glyphs.code[index];
  const [plain, face] = styledLetter(code) ?? [usualSpelling(String.fromCodePoint(code)), family.face];
  if (plain !== "φ" && plain !== "ϕ") return [plain, face];
  return [glyphs.y[index] - glyphs.top[index] > PHI_ASCENT * glyphs.size[index] ? "ϕ" : "φ", face];
}

/** Word writes each letter of a maths alphabet twice, once for each half of its surrogate pair. */
function repeats(glyphs: Glyphs, index: number): boolean {
  const before = index - 1;
  return (
    glyphs.code[index] > 0xffff &&
    glyphs.code[before] === glyphs.code[index] &&
    glyphs.left[before] === glyphs.left[index] &&
    glyphs.top[before] === glyphs.top[index]
  );
}

/** Variation selectors and the invisible operators. */
const isInvisible = (code: number): boolean => (code >= 0xfe00 && code <= 0xfe0f) || (code >= 0x2061 && code <= 0x2064);

export function symbolsOf(glyphs: Glyphs, indices: readonly number[], families: readonly Family[]): MathsSymbol[] {
  return indices
    .filter((index) => !repeats(glyphs, index) && !isInvisible(glyphs.code[index]))
    .map((index) => {
      const [text, face] = characterOf(glyphs, index, families[glyphs.font[index]]);
      const { left, top, right, bottom } = glyphBox(glyphs, index);
      return { left, top, right, bottom, text, face, size: glyphs.size[index], baseline: glyphs.y[index] };
    });
}

import { type Box, boxAround, centreY, heightOf, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { TextLine } from "../layout/text.ts";
import { drawnSigns } from "./drawn.ts";
import { type Family, familyOf } from "./fonts/families.ts";
import { symbolsOf } from "./fonts/symbols.ts";
import { readFormula } from "./geometry/read.ts";
import type { MathsSymbol, Reading } from "./symbol.ts";

/** What the finders need to know of a sheet that may hold maths. */
export interface MathsPage {
  sheet: Sheet;
  /** One for each of the sheet's fonts. */
  families: Family[];
  /** Its formulas take their Latin letters from the text's italic, so a lone italic letter is likely a variable. */
  italicVariables: boolean;
  /** 1 for each glyph that suggests a formula. A line with none is prose. */
  hints: Uint8Array;
  /** The rules that may be fraction bars. */
  bars: Box[];
  /** The roots and brackets that are paths. */
  drawn: MathsSymbol[];
}

/** No fraction bar is thicker than this many points. */
const THICKEST_BAR = 2.5;

const pages = new WeakMap<Sheet, MathsPage | undefined>();

/** `=`, or a character from Unicode's blocks of operators and maths alphabets. */
function isMathsCode(code: number): boolean {
  if (code < 0x2200) return code === 0x3d;
  return code <= 0x22ff || (code >= 0x1d400 && code <= 0x1d7ff);
}

/** Signs that tables and prose put beside figures. */
const isEveryday = (code: number): boolean => code < 0x3d || "−±×≤≥≈∼>°∙·μ".includes(String.fromCharCode(code));

function isNearItalics({ glyphs: { count, font } }: Sheet, families: readonly Family[], index: number): boolean {
  for (let other = Math.max(0, index - 4); other < Math.min(count, index + 5); other++) {
    if (families[font[other]].face === "italic") return true;
  }
  return false;
}

const isLatinCode = (code: number): boolean => (code | 32) >= 0x61 && (code | 32) <= 0x7a;

/** An upright maths font that sets more lower-case letters than this on a page is the font of its text too. */
const MOST_UPRIGHT_LETTERS = 150;

function demoteTextFonts({ glyphs: { count, code, font } }: Sheet, families: Family[]): void {
  for (const [at, family] of families.entries()) {
    if (family.use !== "maths" || family.encoding) continue;
    let letters = 0;
    for (let index = 0; index < count; index++)
      if (font[index] === at && code[index] >= 0x61 && code[index] <= 0x7a) letters++;
    if (letters > MOST_UPRIGHT_LETTERS) families[at] = { ...family, use: "text" };
  }
}

/** The glyphs that suggest a formula. */
function hintedGlyphs(sheet: Sheet, families: readonly Family[]): number[] {
  const { count, code, font } = sheet.glyphs;
  const hinted: number[] = [];
  for (let index = 0; index < count; index++) {
    const character = code[index];
    const { use } = families[font[index]];
    // Bullets come from symbol fonts on pages that have no maths.
    if (!(use !== "text" ? character !== 0x2022 && character !== 0xf0b7 : isMathsCode(character))) continue;
    if (use === "maths" || !isEveryday(character) || isNearItalics(sheet, families, index)) hinted.push(index);
  }
  return hinted;
}

function survey(sheet: Sheet): MathsPage | undefined {
  const { count, code, font } = sheet.glyphs;
  if (sheet.approximate) return undefined;
  const families = sheet.fonts.map(familyOf);
  demoteTextFonts(sheet, families);
  const hinted = hintedGlyphs(sheet, families);
  if (hinted.length === 0) return undefined;
  const hints = new Uint8Array(count);
  let [others, latin] = [false, false];
  for (const index of hinted) {
    hints[index] = 1;
    if (families[font[index]].use !== "maths" || families[font[index]].face !== "italic") continue;
    if (isLatinCode(code[index])) latin = true;
    else others = true;
  }
  const italicVariables =
    others && !latin && !sheet.fonts.some(({ name }) => /^(CMTI|SFTI|LMRoman\d+-Italic)/.test(name));
  if (italicVariables) markLoneItalics(sheet, families, hints);
  const bars = sheet.rules.filter((rule) => heightOf(rule) < THICKEST_BAR && widthOf(rule) > 1.5 * heightOf(rule));
  const drawn = drawnSigns(sheet, hints);
  return { sheet, families, italicVariables, hints, bars: [...bars, ...drawn.bars], drawn: drawn.symbols };
}

/** Times and Charter maths take their Latin variables from the text's italic. */
function markLoneItalics({ glyphs }: Sheet, families: readonly Family[], hints: Uint8Array): void {
  const { count, font } = glyphs;
  for (let index = 1; index < count; index++) {
    if (font[index] !== font[index - 1] && families[font[index]].face === "italic") hints[index] = 1;
  }
}

/** Undefined for a sheet with no sign of maths, which costs one pass over its character codes. */
export function mathsPage(sheet: Sheet): MathsPage | undefined {
  if (!pages.has(sheet)) pages.set(sheet, survey(sheet));
  return pages.get(sheet);
}

export function isHinted({ hints }: MathsPage, { words }: TextLine): boolean {
  for (const { start, end } of words) for (let index = start; index < end; index++) if (hints[index]) return true;
  return false;
}

/** The bars within a box of ink whose em is `size`, or just over or under it. */
export function barsIn(page: MathsPage, box: Box, size: number): Box[] {
  return page.bars.filter(
    (bar) =>
      bar.left > box.left - 0.35 * size &&
      bar.right < box.right + 0.35 * size &&
      centreY(bar) > box.top - 0.3 * size &&
      centreY(bar) < box.bottom + 0.22 * size,
  );
}

/** Whether a drawn sign stands among the glyphs in `box`, or at their edge with its open side to them. */
export function isPartOf(box: Box, sign: MathsSymbol): boolean {
  const [before, after] = ["√([|", ")]|"].map((signs) => (signs.includes(sign.text) ? 0.7 * sign.size : 0));
  return (
    sign.right > box.left - before &&
    sign.left < box.right + after &&
    centreY(sign) > box.top - 0.3 * sign.size &&
    centreY(sign) < box.bottom
  );
}

export function readGlyphs(page: MathsPage, indices: readonly number[], size: number): Reading {
  const symbols = symbolsOf(page.sheet.glyphs, indices, page.families);
  const around = boxAround(symbols);
  const drawn = page.drawn.filter((sign) => isPartOf(around, sign));
  return readFormula([...symbols, ...drawn], barsIn(page, boxAround([around, ...drawn]), size));
}

import { type Box, boxAround, centreY, heightOf, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { TextLine } from "../layout/text.ts";
import { type Family, familyOf } from "./fonts/families.ts";
import { symbolsOf } from "./fonts/symbols.ts";
import { readFormula } from "./geometry/read.ts";
import type { Reading } from "./symbol.ts";

/** What the finders need to know of a sheet that may hold maths. */
export interface MathsPage {
  sheet: Sheet;
  /** One for each of the sheet's fonts. */
  families: Family[];
  /** Some of its letters are set in a maths font, so a lone italic letter is likely a variable too. */
  typeset: boolean;
  /** 1 for each glyph that suggests a formula. A line with none is prose. */
  hints: Uint8Array;
  /** The rules that may be fraction bars. */
  bars: Box[];
}

/** No fraction bar is thicker than this many points. */
const THICKEST_BAR = 2.5;

const pages = new WeakMap<Sheet, MathsPage | undefined>();

/** `=`, or a character from Unicode's blocks of operators and maths alphabets. */
function isMathsCode(code: number): boolean {
  if (code < 0x2200) return code === 0x3d;
  return code <= 0x22ff || (code >= 0x1d400 && code <= 0x1d7ff);
}

function survey(sheet: Sheet): MathsPage | undefined {
  const { count, code, font } = sheet.glyphs;
  if (sheet.approximate) return undefined;
  const families = sheet.fonts.map(familyOf);
  const special = families.map(({ use }) => use !== "text");
  let hints: Uint8Array | undefined;
  let typeset = false;
  for (let index = 0; index < count; index++) {
    const character = code[index];
    // Bullets come from symbol fonts on pages that have no maths.
    if (!(special[font[index]] ? character !== 0x2022 && character !== 0xf0b7 : isMathsCode(character))) continue;
    hints ??= new Uint8Array(count);
    hints[index] = 1;
    typeset ||= families[font[index]].use === "maths" && families[font[index]].face === "italic";
  }
  if (!hints) return undefined;
  if (typeset) markLoneItalics(sheet, families, hints);
  const bars = sheet.rules.filter((rule) => heightOf(rule) < THICKEST_BAR && widthOf(rule) > 1.5 * heightOf(rule));
  return { sheet, families, typeset, hints, bars };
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

export function readGlyphs(page: MathsPage, indices: readonly number[], size: number): Reading {
  const symbols = symbolsOf(page.sheet.glyphs, indices, page.families);
  return readFormula(symbols, barsIn(page, boxAround(symbols), size));
}

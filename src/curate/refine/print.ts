import { type Box, boxAround, grown, holdsCentre, type Size, scaled, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { GlyphFlag, glyphBox, type Sheet } from "../../document/sheet.ts";
import type { SourcePage } from "../../io/source.ts";
import { familyOf } from "../../parse/maths/fonts/families.ts";
import { decodeMathsGlyphs, symbolsOf } from "../../parse/maths/fonts/symbols.ts";
import type { MathsSymbol } from "../../parse/maths/symbol.ts";

export interface Mark extends MathsSymbol {
  /** Light on a dark ground. */
  light?: boolean;
  spaceBefore?: boolean;
}

/** What a trusted text layer has in one region. Lengths are points on the page. */
export interface Print {
  box: Box;
  /** In the order of the source. */
  marks: Mark[];
  /** The glyphs just outside it. */
  neighbours: Box[];
  /** The usual size of the marks. */
  em: number;
  /** Those of the whole page. */
  rules: Box[];
  /** Pictures, paths and unreadable text, of which the marks say nothing. */
  drawings: Box[];
}

/** Points by which a region, which is rounded, may miss its own ink. */
const SLACK = 1;

const isLight = (colour: number): boolean => (colour >> 16) + ((colour >> 8) & 255) + (colour & 255) > 600;

export function boxOf(region: Box, { width, height }: Size): Box {
  return grown(scaled(region, width, height), SLACK);
}

/** A page's text layer, if it is the typesetter's own. */
export function exactSheet(page: SourcePage): Sheet | undefined {
  const sheet = page.textLayer();
  if (!sheet || sheet.approximate) return undefined;
  decodeMathsGlyphs(sheet);
  return sheet;
}

/** Undefined where the region has no glyphs, or has some that are turned or were recognised. */
export function printIn(sheet: Sheet, region: Box): Print | undefined {
  const { glyphs, fonts } = sheet;
  const box = boxOf(region, sheet);
  const families = fonts.map(familyOf);
  const marks: Mark[] = [];
  const neighbours: Box[] = [];
  for (let index = 0; index < glyphs.count; index++) {
    const glyph = glyphBox(glyphs, index);
    if (!holdsCentre(box, glyph)) {
      if (holdsCentre(grown(box, 2 * glyphs.size[index]), glyph)) neighbours.push(glyph);
      continue;
    }
    const [symbol] = symbolsOf(glyphs, [index], families);
    if (!symbol) continue;
    if (glyphs.turn[index] !== 0 || fonts[glyphs.font[index]].witness !== "text-layer") return undefined;
    const spaceBefore = (glyphs.flags[index] & GlyphFlag.spaceBefore) !== 0;
    marks.push({ ...symbol, light: isLight(glyphs.colour[index]), spaceBefore });
  }
  if (marks.length === 0) return undefined;
  const around = boxAround([box, ...marks]);
  const drawings = [...sheet.pictures, ...(sheet.unread ?? [])].filter(
    (drawing) => holdsCentre(box, drawing) && widthOf(drawing) < 0.9 * widthOf(box),
  );
  return { box: around, marks, neighbours, em: median(marks.map(({ size }) => size)), rules: sheet.rules, drawings };
}

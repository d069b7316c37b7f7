import {
  type Box,
  boxAround,
  grown,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  widthOf,
} from "../../document/geometry.ts";
import { glyphBox, type Sheet } from "../../document/sheet.ts";
import type { MathsSymbol } from "./symbol.ts";

/** Signs that a page draws as paths instead of glyphs, with the bars of its roots. */
export interface Drawn {
  symbols: MathsSymbol[];
  bars: Box[];
}

/** A page with more paths than this has a chart on it, and looking at each would cost too much. */
const MOST_PATHS = 120;

type Inked = Box & { size: number };

const signAt = ({ left, top, right, bottom }: Box, text: string, size: number): MathsSymbol => ({
  left,
  top,
  right,
  bottom,
  text,
  face: "roman",
  size,
  baseline: bottom,
});

/** A root is one path: its contents fill it but for the sign at the left. */
function rootOf(path: Box, glyphs: readonly Inked[]): Drawn | undefined {
  const inside = glyphs.filter((glyph) => holdsCentre(path, glyph));
  if (inside.length === 0) return undefined;
  const size = Math.max(...inside.map((glyph) => glyph.size));
  const { left, top, right, bottom } = boxAround(inside);
  const sign = left - path.left;
  const snug = path.right - right < 0.45 * size && top - path.top < 0.9 * size && path.bottom - bottom < 0.6 * size;
  if (!snug || top < path.top || sign < 0.55 * size || sign > 2.2 * size) return undefined;
  const joint = path.left + Math.min(sign, size) - 0.05 * size;
  const bar = { left: joint, top: path.top, right: path.right, bottom: path.top + 0.04 * size };
  return { symbols: [signAt({ ...path, right: joint }, "√", size)], bars: [bar] };
}

/** A tall, narrow path is a bracket if it has a twin. */
function bracketOf(path: Box, sheet: Sheet, paths: readonly Box[], glyphs: readonly Inked[]): Drawn | undefined {
  const near = glyphs.find((glyph) => holdsCentre(grown(path, 2.5 * glyph.size, 0), glyph));
  if (!near || widthOf(path) > 0.8 * near.size || heightOf(path) < 2 * near.size) return undefined;
  const twins = paths.filter(
    (other) =>
      Math.abs(other.top - path.top) + Math.abs(other.bottom - path.bottom) + Math.abs(widthOf(other) - widthOf(path)) <
      1,
  );
  if (twins.length % 2 === 1) return undefined;
  const straight = sheet.rules.some((rule) => overlapX(rule, path) > 0 && overlapY(rule, path) > 0.9 * heightOf(path));
  const pair = widthOf(path) < 0.15 * near.size ? "||" : straight ? "[]" : "()";
  return {
    symbols: [signAt(path, pair[twins.filter((other) => other.left < path.left).length % 2], near.size)],
    bars: [],
  };
}

/** Browsers print KaTeX's and MathML's roots and tallest brackets as paths. Only those at hinted glyphs are taken. */
export function drawnSigns(sheet: Sheet, hints: Uint8Array): Drawn {
  const paths = sheet.pictures.filter((picture) => picture.vector && heightOf(picture) > 4 && heightOf(picture) < 200);
  if (paths.length === 0 || paths.length > MOST_PATHS) return { symbols: [], bars: [] };
  const glyphs: Inked[] = [];
  for (let index = hints.indexOf(1); index >= 0; index = hints.indexOf(1, index + 1)) {
    glyphs.push(Object.assign(glyphBox(sheet.glyphs, index), { size: sheet.glyphs.size[index] }));
  }
  const found = paths.flatMap((path) => bracketOf(path, sheet, paths, glyphs) ?? rootOf(path, glyphs) ?? []);
  return { symbols: found.flatMap(({ symbols }) => symbols), bars: found.flatMap(({ bars }) => bars) };
}

import {
  type Box,
  boxAround,
  centreX,
  centreY,
  grown,
  holdsCentre,
  overlapX,
  widthOf,
} from "../../document/geometry.ts";
import { componentsOf } from "../../raster/components.ts";
import { darkerThan } from "../../raster/ink.ts";
import { cropped } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { type ReadLine, textOfLine } from "./lines.ts";

const INK_LEVEL = 190;
/** In ems: the most room between a numerator and its denominator, and between a fraction and the text that it is in. */
const WIDEST_GAP = 0.8;
const FURTHEST_TEXT = 2.5;

interface Placed {
  line: ReadLine;
  box: Box;
}

/**
 * The lines, with each small stacked fraction made one line, `2/17`, on the baseline of the text beside it.
 * Apart, its two numbers look like rows of a table. A sum's underline has no text level with it, and is left alone.
 */
export function withFractionsJoined(lines: readonly ReadLine[], even: Raster, em: number): ReadLine[] {
  const placed = lines.filter((line) => line.turn === 0).map((line) => ({ line, box: boxAround(line.glyphs) }));
  const numbers = placed.filter(({ line }) => /^\d{1,3}$/.test(textOfLine(line)));
  const joined = new Map<ReadLine, ReadLine[]>();
  for (const upper of numbers) {
    const lower = numbers.find(({ box }) => {
      const gap = box.top - upper.box.bottom;
      return gap > 0 && gap < WIDEST_GAP * em && Math.abs(centreX(box) - centreX(upper.box)) < 0.2 * em;
    });
    if (!lower || joined.has(upper.line)) continue;
    const whole = boxAround([upper.box, lower.box]);
    const gap = { ...whole, top: upper.box.bottom, bottom: lower.box.top };
    const level = placed.filter(({ box }) => Math.abs(centreY(box) - centreY(gap)) < 0.25 * em);
    const beside = level.find(({ box }) => overlapX(box, whole) < 0 && overlapX(box, whole) > -FURTHEST_TEXT * em);
    if (!beside || !holdsBar(even, gap, em)) continue;
    // The bar may have been read as a dash.
    for (const { line, box } of level) if (line.glyphs.length === 1 && holdsCentre(gap, box)) joined.set(line, []);
    joined.set(upper.line, [fractionOf(upper, lower, beside.line)]).set(lower.line, []);
  }
  return lines.flatMap((line) => joined.get(line) ?? [line]);
}

/** Whether a stroke runs the width of the gap, and not much further. */
function holdsBar(even: Raster, gap: Box, em: number): boolean {
  const strokes = componentsOf(darkerThan(cropped(even, grown(gap, em, 0)), INK_LEVEL));
  return strokes.some((stroke) => widthOf(stroke) >= 0.9 * widthOf(gap) && widthOf(stroke) < widthOf(gap) + 0.8 * em);
}

function fractionOf(upper: Placed, lower: Placed, { baseline, size }: ReadLine): ReadLine {
  const whole = boxAround([upper.box, lower.box]);
  const parts = [...upper.line.glyphs, { ...upper.line.glyphs[0], text: "/" }, ...lower.line.glyphs];
  const width = widthOf(whole) / parts.length;
  const glyphs = parts.map((glyph, at) => ({
    ...glyph,
    ...whole,
    left: whole.left + at * width,
    right: whole.left + (at + 1) * width,
    rise: 0,
  }));
  return { ...upper.line, glyphs, baseline, size, confidence: Math.min(upper.line.confidence, lower.line.confidence) };
}

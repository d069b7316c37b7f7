/** Browsers and layout programs draw a list's bullets as small shapes. These are made glyphs, so that the list is seen. */
import { type Box, centreY, heightOf, widthOf } from "../../document/geometry.ts";
import { GlyphFlag } from "../../document/sheet.ts";
import type { PlacedRun } from "./place.ts";
import type { Sieve } from "./sieve.ts";

export interface Dot extends Box {
  /** 0xRRGGBB. */
  colour: number;
}

export const BULLET = 0x2022;

/** More dots than this are a chart's points or a halftone. */
export const MOST_DOTS = 200;
/** In points. */
const SIDE = { least: 1.8, most: 9 };
/** In ems of the text: a bullet's side, its middle's height above the baseline, and the gap after it. */
const SIZE = { least: 0.2, most: 0.5 };
const RISE = { least: 0.15, most: 0.55 };
const GAP = { least: 0.25, most: 2 };

const within = (value: number, { least, most }: typeof SIDE): boolean => value >= least && value <= most;

export function isDot(box: Box): boolean {
  return within(widthOf(box), SIDE) && Math.abs(widthOf(box) - heightOf(box)) < 0.15 * widthOf(box);
}

/** A chart's key has dots before its labels too, but in other colours than theirs. */
export function placeBullets(dots: readonly Dot[], runs: readonly PlacedRun[], sieve: Sieve): void {
  const { glyphs } = sieve;
  const taken = new Set<PlacedRun>();
  for (const dot of dots) {
    const level = runs.filter(({ start }) => within((glyphs.y[start] - centreY(dot)) / glyphs.size[start], RISE));
    const item = level.find(({ start, left }) => within((left - dot.right) / glyphs.size[start], GAP));
    if (!item || taken.has(item) || !sieve.keeps(item.start) || glyphs.turn[item.start] !== 0) continue;
    const size = glyphs.size[item.start];
    const startsLine = !level.some(({ left, right }) => left < item.left && right > dot.left - size);
    if (!startsLine || !within(widthOf(dot) / size, SIZE) || dot.colour !== glyphs.colour[item.start]) continue;
    taken.add(item);
    appendDrawn(sieve, BULLET, dot, item.start);
    glyphs.flags[item.start] |= GlyphFlag.spaceBefore;
  }
}

/** Adds a glyph for a shape, in the type of the glyph `next` and just before it. */
export function appendDrawn(sieve: Sieve, code: number, shape: Box, next: number): void {
  const { glyphs } = sieve;
  const index = glyphs.count++;
  for (const column of [glyphs.y, glyphs.size, glyphs.font, glyphs.colour, glyphs.tag]) column[index] = column[next];
  for (const side of ["left", "top", "right", "bottom"] as const) glyphs[side][index] = shape[side];
  glyphs.code[index] = code;
  glyphs.x[index] = shape.left;
  glyphs.advance[index] = widthOf(shape);
  sieve.move(index, glyphs.count, next);
}

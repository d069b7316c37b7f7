import { GlyphFlag, type Glyphs } from "../../document/sheet.ts";
import type { Sieve } from "./sieve.ts";

/** Overprinting and shadows shift a copy by less than this, in ems; the `ll` of a condensed font is further apart. */
const MOST_SHIFT = 0.1;
/** A smaller shift than this, in ems, does not make the letter look any heavier. */
const LEAST_BOLD_SHIFT = 0.005;
/** The side of the squares that glyphs are filed by, in points. It is also the most that a copy can be shifted. */
const CELL = 16;

/** Tall brackets are built from overlapping copies of one piece. */
const isPiece = (code: number): boolean => (code >= 0x239b && code <= 0x23d0) || code === 0x2223 || code === 0x2016;

/** Drops each glyph that is drawn over a copy of itself, and marks the copy bold if the two thicken each other. */
export function dropDuplicates(sieve: Sieve): void {
  const { glyphs } = sieve;
  const mask = 2 ** Math.ceil(Math.log2(2 * glyphs.count + 2)) - 1;
  // A hash table of glyph indices, plus one: `latest` starts each bucket's chain and `earlier` continues it.
  const latest = new Int32Array(mask + 1);
  const earlier = new Int32Array(glyphs.count);
  const bucket = (code: number, column: number, row: number): number =>
    (Math.imul(code, 0x9e3779b1) + Math.imul(column, 7919) + Math.imul(row, 104729)) & mask;

  const originalOf = (index: number): number => {
    const code = glyphs.code[index];
    const x = glyphs.x[index];
    const y = glyphs.y[index];
    const reach = Math.min(CELL, MOST_SHIFT * glyphs.size[index]);
    for (let row = Math.floor((y - reach) / CELL); row * CELL <= y + reach; row++) {
      for (let column = Math.floor((x - reach) / CELL); column * CELL <= x + reach; column++) {
        for (let other = latest[bucket(code, column, row)] - 1; other >= 0; other = earlier[other] - 1) {
          if (glyphs.code[other] === code && isCopy(glyphs, index, other, reach)) return other;
        }
      }
    }
    return -1;
  };

  for (let index = 0; index < glyphs.count; index++) {
    if (!sieve.keeps(index) || isPiece(glyphs.code[index]) || glyphs.flags[index] & GlyphFlag.unmapped) continue;
    const original = originalOf(index);
    if (original >= 0) {
      sieve.drop(index, "duplicate");
      if (thickens(glyphs, index, original)) glyphs.flags[original] |= GlyphFlag.fauxBold;
      continue;
    }
    const home = bucket(glyphs.code[index], Math.floor(glyphs.x[index] / CELL), Math.floor(glyphs.y[index] / CELL));
    earlier[index] = latest[home];
    latest[home] = index + 1;
  }
}

function isCopy({ x, y, size, turn, advance }: Glyphs, a: number, b: number, reach: number): boolean {
  const shift = Math.max(Math.abs(x[a] - x[b]), Math.abs(y[a] - y[b]));
  const alike = turn[a] === turn[b] && Math.abs(size[a] - size[b]) < 0.1 * size[a];
  return alike && shift <= reach && shift < 0.5 * advance[a];
}

function thickens({ x, y, size, colour }: Glyphs, a: number, b: number): boolean {
  return colour[a] === colour[b] && Math.abs(x[a] - x[b]) + Math.abs(y[a] - y[b]) > LEAST_BOLD_SHIFT * size[a];
}

import type { Box } from "../../document/geometry.ts";
import { GlyphFlag, type Glyphs } from "../../document/sheet.ts";
import type { Character } from "./font.ts";
import type { Run } from "./runs.ts";

/** A run whose glyphs are those from `start` up to `end`, with the box around them. */
export interface PlacedRun extends Box {
  run: Run;
  start: number;
  end: number;
}

/** Further than this from a quarter turn, in radians, text is slanted. A skewed scan's hidden text stays within it. */
const SLANT = 0.09;
/** A space that leaves a smaller gap than this, in ems, has been kerned away and separates nothing. */
const NARROWEST_SPACE = 0.03;
/** In vertical writing the pen runs down the middle of the line, this far above each glyph's own baseline, in ems. */
const VERTICAL_RISE = 0.88;
/** How far the middle of an ideograph is from its baseline, in ems. */
const IDEOGRAPH_MIDDLE = 0.38;

export function letterCount(runs: readonly Run[]): number {
  let count = 0;
  for (const { characters } of runs) for (const { letters } of characters) count += letters.length;
  return count;
}

/** Whether the text matrix leans the glyphs over, which is how a font with no italic is made to look italic. */
export function isSheared({ matrix: { a, b, c, d } }: Run): boolean {
  return Math.abs(a * c + b * d) > 0.12 * Math.abs(a * d - b * c);
}

/** Writes runs into the glyph columns, one after another. */
export class Placer {
  readonly #glyphs: Glyphs;
  #afterSpace = false;
  /** Where the last glyph's advance ended. */
  #endX = NaN;
  #endY = NaN;

  constructor(glyphs: Glyphs) {
    this.#glyphs = glyphs;
  }

  place(run: Run, font: number, tag: number): PlacedRun {
    const glyphs = this.#glyphs;
    const { a, b, c, d } = run.matrix;
    const { vertical, em } = run.font;
    const start = glyphs.count;
    const placed = { run, start, end: start, left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const sign = Math.sign(run.fontSize);
    const angle = vertical ? Math.atan2(-d * sign, -c * sign) : Math.atan2(b * sign, a * sign);
    const quarters = Math.round(angle / (Math.PI / 2));
    const size = Math.abs((run.fontSize * em * (a * d - b * c)) / Math.hypot(a, b)) || 0;
    const flags =
      (vertical ? GlyphFlag.vertical : 0) |
      (run.thickened ? GlyphFlag.fauxBold : 0) |
      (Math.abs(angle - quarters * (Math.PI / 2)) > SLANT ? GlyphFlag.slanted : 0);
    for (let n = 0; n < run.characters.length; n++) {
      const character = run.characters[n];
      if (character.letters.length === 0) this.#afterSpace = true;
      else this.#placeCharacter(placed, character, run.pens[n], size, flags);
    }
    placed.end = glyphs.count;
    for (let index = start; index < placed.end; index++) {
      glyphs.size[index] = size;
      glyphs.font[index] = font;
      glyphs.turn[index] = quarters & 3;
      glyphs.colour[index] = run.colour ?? 0;
      glyphs.tag[index] = tag;
    }
    return placed;
  }

  /** A ligature's letters take equal slices of it. */
  #placeCharacter(placed: PlacedRun, character: Character, pen: number, size: number, flags: number): void {
    const glyphs = this.#glyphs;
    const { matrix, fontSize, font, colour } = placed.run;
    const { a, b, c, d, e, f } = matrix;
    const { letters } = character;
    const step = (character.advance * fontSize) / letters.length;
    const slice = ((character.right - character.left) * fontSize) / letters.length;
    const originX = font.vertical ? (-character.advance * fontSize) / 2 : pen;
    const originY = font.vertical ? pen - VERTICAL_RISE * fontSize : 0;
    const [y0, y1] = [originY + character.bottom * fontSize, originY + character.top * fontSize];
    for (let n = 0; n < letters.length; n++) {
      const index = glyphs.count++;
      const x0 = originX + character.left * fontSize + n * slice;
      const x1 = x0 + slice;
      const left = Math.min(a * x0, a * x1) + Math.min(c * y0, c * y1) + e;
      const top = Math.min(b * x0, b * x1) + Math.min(d * y0, d * y1) + f;
      const right = Math.max(a * x0, a * x1) + Math.max(c * y0, c * y1) + e;
      const bottom = Math.max(b * x0, b * x1) + Math.max(d * y0, d * y1) + f;
      const penX = font.vertical ? -IDEOGRAPH_MIDDLE * fontSize : pen + n * step;
      const penY = font.vertical ? pen : 0;
      const [x, y] = [a * penX + c * penY + e, b * penX + d * penY + f];
      const moveX = font.vertical ? -c * fontSize : a * step;
      const moveY = font.vertical ? -d * fontSize : b * step;
      const touches = Math.abs(x - this.#endX) + Math.abs(y - this.#endY) < NARROWEST_SPACE * size;
      const spaced = this.#afterSpace && (!touches || colour === undefined);
      glyphs.code[index] = letters[n];
      glyphs.left[index] = left;
      glyphs.top[index] = top;
      glyphs.right[index] = right;
      glyphs.bottom[index] = bottom;
      glyphs.x[index] = x;
      glyphs.y[index] = y;
      glyphs.advance[index] = Math.sqrt(moveX * moveX + moveY * moveY);
      glyphs.flags[index] =
        flags | (spaced ? GlyphFlag.spaceBefore : 0) | (character.basis === "raw" ? GlyphFlag.unmapped : 0);
      this.#afterSpace = false;
      this.#endX = x + moveX;
      this.#endY = y + moveY;
      if (left < placed.left) placed.left = left;
      if (top < placed.top) placed.top = top;
      if (right > placed.right) placed.right = right;
      if (bottom > placed.bottom) placed.bottom = bottom;
    }
  }
}

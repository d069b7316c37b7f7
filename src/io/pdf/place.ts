import type { Box } from "../../document/geometry.ts";
import { GlyphFlag, type Glyphs } from "../../document/sheet.ts";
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
  for (const { characters } of runs) for (let n = 0; n < characters.length; n++) count += characters[n].letters.length;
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

  constructor(glyphs: Glyphs) {
    this.#glyphs = glyphs;
  }

  place(run: Run, font: number, tag: number): PlacedRun {
    const glyphs = this.#glyphs;
    const { a, b, c, d } = run.matrix;
    const { vertical, em } = run.font;
    const sign = Math.sign(run.fontSize);
    const angle = vertical ? Math.atan2(-d * sign, -c * sign) : Math.atan2(b * sign, a * sign);
    const quarters = Math.round(angle / (Math.PI / 2));
    const size = Math.abs((run.fontSize * em * (a * d - b * c)) / Math.sqrt(a * a + b * b)) || 0;
    const flags =
      (vertical ? GlyphFlag.vertical : 0) |
      (run.thickened ? GlyphFlag.fauxBold : 0) |
      (Math.abs(angle - quarters * (Math.PI / 2)) > SLANT ? GlyphFlag.slanted : 0);
    const start = glyphs.count;
    this.#placeLetters(run, size, flags);
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let index = start; index < glyphs.count; index++) {
      glyphs.size[index] = size;
      glyphs.font[index] = font;
      glyphs.turn[index] = quarters & 3;
      glyphs.colour[index] = run.colour ?? 0;
      glyphs.tag[index] = tag;
      if (glyphs.left[index] < left) left = glyphs.left[index];
      if (glyphs.top[index] < top) top = glyphs.top[index];
      if (glyphs.right[index] > right) right = glyphs.right[index];
      if (glyphs.bottom[index] > bottom) bottom = glyphs.bottom[index];
    }
    return { left, top, right, bottom, run, start, end: glyphs.count };
  }

  /** A ligature's letters take equal slices of it. */
  #placeLetters({ characters, pens, matrix, fontSize, font, colour }: Run, size: number, flags: number): void {
    const glyphs = this.#glyphs;
    const { a, b, c, d, e, f } = matrix;
    const { vertical } = font;
    // A recogniser stretches each hidden word to meet the next, so its spaces have no width.
    const narrowest = colour === undefined ? 0 : NARROWEST_SPACE * size;
    const stretch = Math.abs(fontSize) * Math.sqrt(vertical ? c * c + d * d : a * a + b * b);
    for (let n = 0; n < characters.length; n++) {
      const character = characters[n];
      const { letters } = character;
      if (letters.length === 0) this.#afterSpace = true;
      const ownFlags = character.basis === "raw" ? flags | GlyphFlag.unmapped : flags;
      const share = 1 / letters.length;
      const penX = vertical ? -IDEOGRAPH_MIDDLE * fontSize : pens[n];
      const penY = vertical ? pens[n] : 0;
      const inkX = (vertical ? (-character.advance * fontSize) / 2 : penX) + character.left * fontSize;
      const inkY = vertical ? penY - VERTICAL_RISE * fontSize : 0;
      const halfWidth = ((character.right - character.left) * fontSize * share) / 2;
      const halfHeight = ((character.top - character.bottom) * fontSize) / 2;
      const reachX = Math.abs(a * halfWidth) + Math.abs(c * halfHeight);
      const reachY = Math.abs(b * halfWidth) + Math.abs(d * halfHeight);
      const middleY = inkY + character.bottom * fontSize + halfHeight;
      for (let letter = 0; letter < letters.length; letter++) {
        const index = glyphs.count++;
        const middleX = inkX + (2 * letter + 1) * halfWidth;
        const x = a * middleX + c * middleY + e;
        const y = b * middleX + d * middleY + f;
        const along = penX + letter * share * character.advance * fontSize;
        glyphs.code[index] = letters[letter];
        glyphs.left[index] = x - reachX;
        glyphs.top[index] = y - reachY;
        glyphs.right[index] = x + reachX;
        glyphs.bottom[index] = y + reachY;
        glyphs.x[index] = a * along + c * penY + e;
        glyphs.y[index] = b * along + d * penY + f;
        glyphs.advance[index] = (vertical ? 1 : character.advance) * share * stretch;
        glyphs.flags[index] = ownFlags;
        if (this.#afterSpace) this.#markSpace(index, narrowest);
      }
    }
  }

  #markSpace(index: number, narrowest: number): void {
    const { x, y, advance, flags } = this.#glyphs;
    const last = Math.max(0, index - 1);
    const step = Math.abs(x[index] - x[last]) + Math.abs(y[index] - y[last]);
    if (Math.abs(step - advance[last]) >= narrowest) flags[index] |= GlyphFlag.spaceBefore;
    this.#afterSpace = false;
  }
}

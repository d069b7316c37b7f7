import { type Box, boxAround, grown, heightOf, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import { type Font, GlyphFlag, type Glyphs, glyphBox } from "../../document/sheet.ts";
import { REPLACEMENT } from "./decoder.ts";
import { BULLET } from "./drawn-bullets.ts";
import type { Sieve } from "./sieve.ts";

/** Unread glyphs further apart than this, in ems, are in different spans. */
const SPAN_GAP = 1.2;
/** A wider gap than this, in ems, ends a word. */
const WORD_GAP = 0.15;

/** Drops the glyphs of distrusted fonts. Returns where they were, and the words that have an unknown letter. */
export function dropUnread(sieve: Sieve, fonts: readonly Font[]): Box[] {
  const { glyphs } = sieve;
  const spans: Box[] = [];
  for (let index = 0; index < glyphs.count; index++) {
    const { trusted } = fonts[glyphs.font[index]];
    if ((trusted && glyphs.code[index] !== REPLACEMENT) || !sieve.keeps(index)) continue;
    if (isBullet(glyphs, index)) {
      glyphs.code[index] = BULLET;
      continue;
    }
    if (!trusted) sieve.drop(index, "unreadable");
    const box = trusted ? wordAround(glyphs, index) : lineBox(glyphs, index);
    const last = spans.at(-1);
    const [along, across] = glyphs.turn[index] & 1 ? [overlapY, overlapX] : [overlapX, overlapY];
    const size = glyphs.size[index];
    if (last && along(last, box) > -SPAN_GAP * size && across(last, box) > 0.4 * size) {
      spans[spans.length - 1] = boxAround([last, box]);
    } else spans.push(box);
  }
  return spans;
}

/** A glyph's box, made as tall as its line so that a comma's meets its neighbours'. */
function lineBox(glyphs: Glyphs, index: number): Box {
  const box = glyphBox(glyphs, index);
  const size = glyphs.size[index];
  if (glyphs.turn[index] !== 0) return grown(box, 0.1 * size);
  return boxAround([box, { ...box, top: glyphs.y[index] - 0.7 * size, bottom: glyphs.y[index] + 0.1 * size }]);
}

/** How far the pen jumps between a glyph and the next, in ems; Infinity when they are not on one upright line. */
function gapAfter({ count, x, y, advance, size }: Glyphs, index: number): number {
  if (index < 0 || index + 1 >= count || Math.abs(y[index + 1] - y[index]) > 0.4 * size[index]) return Infinity;
  return Math.abs(x[index + 1] - x[index] - advance[index]) / size[index];
}

function wordAround(glyphs: Glyphs, index: number): Box {
  const joinsNext = (at: number): boolean =>
    gapAfter(glyphs, at) < WORD_GAP && !(glyphs.flags[at + 1] & GlyphFlag.spaceBefore);
  const boxes = [lineBox(glyphs, index)];
  for (let at = index - 1; joinsNext(at); at--) boxes.push(lineBox(glyphs, at));
  for (let at = index; joinsNext(at); at++) boxes.push(lineBox(glyphs, at + 1));
  return boxAround(boxes);
}

/** A small, squarish sign in a font of its own that starts a line and stands apart from the text that follows. */
function isBullet(glyphs: Glyphs, index: number): boolean {
  const box = glyphBox(glyphs, index);
  const [width, height] = [widthOf(box), heightOf(box)];
  const compact = height < 0.75 * glyphs.size[index] && width < 1.5 * height && height < 1.5 * width;
  const gap = gapAfter(glyphs, index);
  const apart = gapAfter(glyphs, index - 1) > 2 && gap > WORD_GAP && gap < 4;
  return compact && apart && glyphs.font[index + 1] !== glyphs.font[index];
}

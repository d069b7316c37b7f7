import { centreX, widthOf } from "../../document/geometry.ts";
import { isUnspaced } from "../layout/characters.ts";
import type { ReadGlyph, ReadLine } from "./lines.ts";

/** The pieces of one line have baselines within this many ems, though a crease runs between them. */
const SAME_BASELINE_EM = 0.5;
/** The margins of two pieces overlap by no more than this many ems, and so hold no more than this many letters. */
const OVERLAP = { em: 2, letters: 4 };
/** Two readings of one letter have their middles within this many ems. */
const SAME_LETTER_EM = 0.3;

/**
 * The lines, with those that the detector broke at a crease or a stain made whole. The pieces reach into each other,
 * so that the letters at the break are read twice.
 */
export function withSeamsClosed(lines: readonly ReadLine[]): ReadLine[] {
  const whole: ReadLine[] = [];
  for (const line of lines.toSorted((a, b) => a.glyphs[0].left - b.glyphs[0].left)) {
    const at = whole.findLastIndex((before) => reachesInto(before, line));
    if (at < 0) whole.push(line);
    else whole[at] = joined(whole[at], line);
  }
  return whole;
}

const endOf = ({ glyphs }: ReadLine): number => glyphs[glyphs.length - 1].right;

function reachesInto(before: ReadLine, after: ReadLine): boolean {
  const em = Math.min(before.size, after.size);
  if (Math.abs(before.baseline - after.baseline) > SAME_BASELINE_EM * em || before.turn + after.turn > 0) return false;
  const overlap = endOf(before) - after.glyphs[0].left;
  const isAlike = Math.max(before.size, after.size) < 1.4 * em;
  return isAlike && overlap > 0 && overlap < OVERLAP.em * em && endOf(after) > endOf(before);
}

function joined(before: ReadLine, after: ReadLine): ReadLine {
  const repeated = repeatedLetters(before.glyphs, after.glyphs, before.size);
  const [first, ...rest] = after.glyphs;
  const spaced = { ...first, spaceBefore: !isUnspaced(first.text.charCodeAt(0)) };
  const longer = before.glyphs.length >= after.glyphs.length ? before : after;
  return { ...longer, glyphs: [...before.glyphs, ...[spaced, ...rest].slice(repeated)] };
}

/** How many letters at the start of `after` are those that end `before`. */
function repeatedLetters(before: readonly ReadGlyph[], after: readonly ReadGlyph[], em: number): number {
  const isSame = (a: ReadGlyph, b: ReadGlyph): boolean =>
    a.text === b.text && Math.abs(centreX(a) - centreX(b)) < Math.max(SAME_LETTER_EM * em, widthOf(a) / 2);
  let count = Math.min(OVERLAP.letters, before.length, after.length);
  while (count > 0 && !before.slice(-count).every((glyph, at) => isSame(glyph, after[at]))) count--;
  return count;
}

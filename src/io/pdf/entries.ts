/** Sets form values as glyphs in their fields, so that layout reads each beside its label. */
import { type Box, centreY, heightOf, holdsCentre, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { GlyphFlag, type Glyphs, glyphBox } from "../../document/sheet.ts";
import { type Entry, TICKED, UNTICKED } from "./annotations.ts";
import type { Sieve } from "./sieve.ts";
import { codePointsOf, isRightToLeft, spelt } from "./spelling.ts";

const USUAL_SIZE = 10;
/** In ems. */
const LETTER_WIDTH = 0.5;
const LEADING = 1.2;
const CAP_HEIGHT = 0.7;
/** What a form prints to show where to tick or write. */
const BLANKS = new Set(codePointsOf("☐□❑❒○❍◯_"));

export function entryLetterCount(entries: readonly Entry[]): number {
  return entries.reduce((count, { text }) => count + spelt(text).length, 0);
}

export function placeEntries(entries: readonly Entry[], sieve: Sieve, font: number): void {
  const { glyphs } = sieve;
  const printed = glyphs.count;
  const usualSize = printed > 0 ? median(glyphs.size.subarray(0, printed)) : USUAL_SIZE;
  for (const entry of entries) {
    const tick = entry.text === TICKED || entry.text === UNTICKED;
    const size = tick ? usualSize : Math.min(usualSize, heightOf(entry));
    const lines = linesOf(entry, Math.max(1, Math.floor(widthOf(entry) / (LETTER_WIDTH * size))));
    const leading = Math.min(LEADING * size, heightOf(entry) / lines.length);
    const first = entry.multiline ? entry.top + leading : labelBaseline(glyphs, printed, entry, size);
    for (let index = 0; index < printed; index++) {
      if (BLANKS.has(glyphs.code[index]) && holdsCentre(entry, glyphBox(glyphs, index))) sieve.drop(index, "duplicate");
    }
    for (const [n, line] of lines.entries()) {
      const height = lines.length > 1 ? leading / LEADING : size;
      const width = Math.min(tick ? size : LETTER_WIDTH * size, widthOf(entry) / line.length);
      placeLine(glyphs, line, { x: entry.left, y: first + n * leading, size: height, width, font });
    }
  }
}

/** The value's lines, each as code points from left to right with 32 between words. */
function linesOf({ text, multiline }: Entry, columns: number): number[][] {
  const wrapping = new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S+`, "gu");
  const lines = multiline ? (text.match(wrapping) ?? []) : [text.trim()];
  return lines.map((line) => {
    const words = line.split(/\s+/).map((word) => {
      const letters = codePointsOf(spelt(word).replace(/\p{Cc}/gu, ""));
      return isRightToLeft(word) ? letters.reverse() : letters;
    });
    return (isRightToLeft(line) ? words.reverse() : words).flatMap((word, n) => (n > 0 ? [32, ...word] : word));
  });
}

/** The baseline of the nearest printed text that is level with the field, or else one that centres the value. */
function labelBaseline(glyphs: Glyphs, printed: number, field: Box, size: number): number {
  const centred = centreY(field) + (CAP_HEIGHT * size) / 2;
  let [baseline, nearest] = [centred, Infinity];
  for (let index = 0; index < printed; index++) {
    if (Math.abs(glyphs.y[index] - centred) > size / 2) continue;
    const distance = Math.max(field.left - glyphs.right[index], glyphs.left[index] - field.right);
    if (distance < nearest) [baseline, nearest] = [glyphs.y[index], distance];
  }
  return baseline;
}

function placeLine(
  glyphs: Glyphs,
  line: readonly number[],
  { x, y, size, width, font }: { x: number; y: number; size: number; width: number; font: number },
): void {
  for (const [n, code] of line.entries()) {
    if (code === 32) continue;
    const index = glyphs.count++;
    glyphs.code[index] = code;
    glyphs.x[index] = x + n * width;
    glyphs.y[index] = y;
    glyphs.left[index] = x + n * width;
    glyphs.right[index] = x + (n + 1) * width;
    glyphs.top[index] = y - CAP_HEIGHT * size;
    glyphs.bottom[index] = y;
    glyphs.advance[index] = width;
    glyphs.size[index] = size;
    glyphs.font[index] = font;
    glyphs.flags[index] = n === 0 || line[n - 1] === 32 ? GlyphFlag.spaceBefore : 0;
  }
}

/** Sets form values as glyphs in their fields, so that layout reads each beside its label. */
import { type Box, centreY, heightOf, holdsCentre, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { GlyphFlag, type Glyphs, glyphBox } from "../../document/sheet.ts";
import { type Entry, TICKED, UNTICKED } from "./annotations.ts";
import { type Form, HALF_CAPITAL, type Label, labelOf } from "./labels.ts";
import type { Sieve } from "./sieve.ts";
import { codePointsOf, isRightToLeft, spelt } from "./spelling.ts";

const USUAL_SIZE = 10;
/** In ems. */
const LETTER_WIDTH = 0.5;
const LEADING = 1.2;
const SPACE = 0.3;
/** What a form prints to show where to tick. */
const BLANKS = new Set(codePointsOf("☐□❑❒○❍◯"));

export function entryLetterCount(entries: readonly Entry[]): number {
  return entries.reduce((count, { text }) => count + spelt(text).length, 0);
}

/** `fields` includes the empty ones, which stand between a value and the text further left. */
export function placeEntries(fields: readonly Entry[], rules: readonly Box[], sieve: Sieve, font: number): void {
  const { glyphs } = sieve;
  const printed = glyphs.count;
  const size = printed > 0 ? median(glyphs.size.subarray(0, printed)) : USUAL_SIZE;
  const form = { glyphs, printed, size, fields, rules };
  for (const entry of fields.filter(({ text }) => text.trim())) {
    const tick = entry.text === TICKED || entry.text === UNTICKED;
    for (let index = 0; tick && index < printed; index++) {
      if (BLANKS.has(glyphs.code[index]) && holdsCentre(entry, glyphBox(glyphs, index))) sieve.drop(index, "duplicate");
    }
    const start = glyphs.count;
    const label = labelOf(form, entry, tick);
    placeValue(form, entry, label, tick, font);
    if (!label || glyphs.count === start) continue;
    sieve.move(start, glyphs.count, label.side === "right" ? label.glyph : label.glyph + 1);
    if (label.side === "left") bridge(glyphs, label.glyph, start);
    if (label.side === "right") bridge(glyphs, start, label.glyph);
  }
}

function placeValue(
  { glyphs, size: usual }: Form,
  entry: Entry,
  label: Label | undefined,
  tick: boolean,
  font: number,
): void {
  const lines = linesOf(entry, Math.max(1, Math.floor(widthOf(entry) / (LETTER_WIDTH * usual))));
  const size = lines.length > 1 ? Math.min(usual, heightOf(entry) / lines.length / LEADING) : usual;
  const unlabelled = entry.multiline ? entry.top + size : centreY(entry) + HALF_CAPITAL * size;
  const first = label && label.side !== "above" && lines.length === 1 ? glyphs.y[label.glyph] : unlabelled;
  for (const [n, line] of lines.entries()) {
    const width = Math.min(tick ? size : LETTER_WIDTH * size, widthOf(entry) / line.length);
    placeLine(glyphs, line, { x: entry.left, y: first + n * LEADING * size, size, width, font });
  }
}

/** Lets a glyph reach to a word space before the next, as a tab does, so that the two are one line. */
function bridge({ x, right, advance, size, flags }: Glyphs, from: number, to: number): void {
  advance[from] = Math.max(0.1 * size[from], x[to] - x[from] - SPACE * size[from]);
  right[from] = x[from] + advance[from];
  flags[to] |= GlyphFlag.spaceBefore;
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
    glyphs.top[index] = y - 2 * HALF_CAPITAL * size;
    glyphs.bottom[index] = y;
    glyphs.advance[index] = width;
    glyphs.size[index] = size;
    glyphs.font[index] = font;
    glyphs.flags[index] = GlyphFlag.entered | (n === 0 || line[n - 1] === 32 ? GlyphFlag.spaceBefore : 0);
  }
}

import type { Box } from "../../document/geometry.ts";
import type { Content } from "../../document/model.ts";
import { GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";

/** The glyphs from `start` up to `end`, with the box of their ink. Scripts stay in the word that they touch. */
export interface TextWord extends Box {
  start: number;
  end: number;
  /** The glyphs' characters in the source's order, with nothing mended. */
  text: string;
  /** False when it touches the word before it, as the parts of a word that was drawn out of order do. */
  spaced: boolean;
  /** Those of its line. */
  baseline: number;
  size: number;
}

/** Words on one baseline with no gap wider than about an em: a line of a column, a table's cell, or a part of either. */
export interface TextLine extends Box {
  /** From left to right, or along the direction of a turned line. */
  words: TextWord[];
  /** The baseline's y; for a turned line, see `across`. */
  baseline: number;
  /** The em of the main text, not of its scripts. */
  size: number;
  /** As `Glyphs.turn`. */
  turn: number;
}

/** A table or a display formula. Its box, and any `region` inside its content, are in the sheet's points. */
export interface Found<C extends Content> {
  box: Box;
  content: C;
  /** The words that it takes out of the page's text: the very objects of the lines it was found among. */
  words: TextWord[];
  /** How many of their glyphs only draw a leader or a rule, and are not in the content. */
  ruling?: number;
  /** From 0 to 1; certain by default. */
  confidence?: number;
}

/** Inline maths over the positions from `start` up to `end` in a line's list of glyphs. */
export interface InlineMaths {
  start: number;
  end: number;
  latex: string;
}

/** A glyph's pen position along its line, growing in the direction of writing. */
export function along(glyphs: Glyphs, index: number): number {
  const turn = glyphs.turn[index];
  const position = turn & 1 ? glyphs.y[index] : glyphs.x[index];
  return turn < 2 ? position : -position;
}

/** A glyph's baseline, growing towards the next line. */
export function across(glyphs: Glyphs, index: number): number {
  const turn = glyphs.turn[index];
  const position = turn & 1 ? glyphs.x[index] : glyphs.y[index];
  return turn === 0 || turn === 3 ? position : -position;
}

/** The word made of the glyphs from `start` up to `end`. */
export function wordOf(
  glyphs: Glyphs,
  start: number,
  end: number,
  line: Pick<TextLine, "baseline" | "size">,
): TextWord {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  let text = "";
  for (let index = start; index < end; index++) {
    if (glyphs.left[index] < left) left = glyphs.left[index];
    if (glyphs.top[index] < top) top = glyphs.top[index];
    if (glyphs.right[index] > right) right = glyphs.right[index];
    if (glyphs.bottom[index] > bottom) bottom = glyphs.bottom[index];
    const code = glyphs.code[index];
    text += code > 0xffff ? String.fromCodePoint(code) : String.fromCharCode(code);
  }
  return { left, top, right, bottom, start, end, text, spaced: true, baseline: line.baseline, size: line.size };
}

export function glyphsOf(words: readonly TextWord[]): number[] {
  const indices: number[] = [];
  for (const word of words) for (let index = word.start; index < word.end; index++) indices.push(index);
  return indices;
}

export function glyphCount(words: readonly TextWord[]): number {
  let count = 0;
  for (const word of words) count += word.end - word.start;
  return count;
}

/** A line's characters as they come, to test against patterns. `spansOf` gives the text to print. */
export function lineText(line: Pick<TextLine, "words">): string {
  let text = "";
  for (const word of line.words) text += text && word.spaced ? ` ${word.text}` : word.text;
  return text;
}

/** Whether a recogniser has marked the sheet's lines and spaces, so that they need not be told from gaps. */
export function hasMarkedLines({ glyphs }: Sheet): boolean {
  return (glyphs.flags[0] & GlyphFlag.lineStart) !== 0;
}

/** A word at another place. Copies are made here, not by spreading, as the compiler needs all words to be of one shape. */
export function movedWord(
  { start, end, text }: TextWord,
  { left, top, right, bottom }: Box,
  line: Pick<TextLine, "baseline" | "size">,
  spaced: boolean,
): TextWord {
  return { left, top, right, bottom, start, end, text, spaced, baseline: line.baseline, size: line.size };
}

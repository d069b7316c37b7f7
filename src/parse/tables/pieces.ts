import { type Box, boxAround, widthOf } from "../../document/geometry.ts";
import { GlyphFlag, type Sheet } from "../../document/sheet.ts";
import { isUnspaced } from "../layout/characters.ts";
import { lineText, type TextWord } from "../layout/text.ts";
import { cellTagOf } from "./tags.ts";
import { isValue, startsInLowerCase } from "./wording.ts";

/** One line of one cell, as far as gaps and rules can tell. Its height is that of a capital, whatever its letters. */
export interface Piece extends Box {
  words: TextWord[];
  text: string;
  baseline: number;
  size: number;
  bold: boolean;
  value: boolean;
  /** The tag of its cell in a tagged PDF, or -1. */
  tag: number;
  /** The first and last column that it lies in, once they are known. */
  first: number;
  last: number;
}

/** The pieces on one baseline, from left to right. */
export interface Tier extends Box {
  pieces: Piece[];
  baseline: number;
  size: number;
}

const CAPITAL_EM = 0.68;
/** A line this long, in ems, reads as a sentence rather than a label. */
const WORDY_EM = 13;

export function isSlanted({ glyphs }: Sheet, word: TextWord): boolean {
  return (glyphs.flags[word.start] & GlyphFlag.slanted) !== 0;
}

/** Where words stand in the grid. A slanted heading belongs to the column that its foot is in. */
function footprintOf(sheet: Sheet, words: TextWord[]): Box {
  const box = boxAround(words);
  const { start, baseline, size } = words[0];
  if (isSlanted(sheet, words[0])) {
    const last = words[words.length - 1].end - 1;
    const foot = sheet.glyphs.y[start] >= sheet.glyphs.y[last] ? start : last;
    return {
      left: sheet.glyphs.x[foot],
      top: box.top,
      right: sheet.glyphs.x[foot] + size,
      bottom: sheet.glyphs.y[foot],
    };
  }
  if (sheet.glyphs.turn[start] === 0) [box.top, box.bottom] = [baseline - CAPITAL_EM * size, baseline];
  return box;
}

export function pieceOf(sheet: Sheet, words: TextWord[]): Piece {
  const { left, top, right, bottom } = footprintOf(sheet, words);
  const { start, size } = words[0];
  const text = lineText({ words });
  return {
    left,
    top,
    right,
    bottom,
    words,
    text,
    baseline: bottom,
    size,
    bold: sheet.fonts[sheet.glyphs.font[start]].bold,
    value: isValue(text),
    tag: cellTagOf(sheet, words[0]),
    first: 0,
    last: 0,
  };
}

export const textOfTier = (tier: Tier): string => tier.pieces.map((piece) => piece.text).join(" ");

/** Whether a tier reads as a line of a paragraph, however far its spaces are stretched. */
export function isRunningText({ pieces, size }: Tier, minWords: number): boolean {
  if (pieces.length === 1)
    return minWords === 1 || isWordy(pieces[0]) || (pieces[0].words.length >= minWords && !pieces[0].value);
  if (pieces.some((piece, at) => at > 0 && piece.left - pieces[at - 1].right > 1.3 * size)) return false;
  const words = pieces.flatMap((piece) => piece.words);
  return words.length >= minWords && 2 * words.filter((word) => startsInLowerCase(word.text)).length > words.length;
}

export function isWordy(piece: Piece): boolean {
  const spaced = piece.words.length > 2 || isUnspaced(piece.text.charCodeAt(piece.text.length >> 1));
  return widthOf(piece) > WORDY_EM * piece.size && spaced && !piece.value;
}

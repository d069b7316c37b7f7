import { type Box, boxAround, centreY, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { isUnspaced } from "../layout/characters.ts";
import { lineText, type TextLine, type TextWord } from "../layout/text.ts";
import { splitWord } from "../layout/words.ts";
import { covers, type Stroke, strokesBetween } from "./ruling.ts";
import { isValue, startsInLowerCase, startsWithBullet } from "./wording.ts";

/** One line of one cell, as far as gaps and rules can tell. Its height is that of a capital, whatever its letters. */
export interface Piece extends Box {
  words: TextWord[];
  text: string;
  baseline: number;
  size: number;
  bold: boolean;
  value: boolean;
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

/** A wider gap, in ems, may part two cells. Few justified spaces are wider, and few gutters narrower. */
const CELL_GAP_EM = 0.5;
/** A typewriter's space is 0.6 em, and a recogniser's boxes are loose. */
const LOOSE_CELL_GAP_EM = 0.85;
const SAME_TIER_EM = 0.3;
const CAPITAL_EM = 0.68;
/** A line this long, in ems, reads as a sentence rather than a label. */
const WORDY_EM = 13;

const LEADER = /(?:[.·…_]\s?){4,}$/u;
const CURRENCY = /^\p{Sc}$/u;

export function pieceOf(sheet: Sheet, words: TextWord[]): Piece {
  const { left, top, right, bottom } = boxAround(words);
  const { start, baseline, size } = words[0];
  const upright = sheet.glyphs.turn[start] === 0;
  const text = lineText({ words });
  return {
    left,
    top: upright ? baseline - CAPITAL_EM * size : top,
    right,
    bottom: upright ? baseline : bottom,
    words,
    text,
    baseline: upright ? baseline : bottom,
    size,
    bold: sheet.fonts[sheet.glyphs.font[start]].bold,
    value: isValue(text),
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

function isCellGap({ glyphs, fonts, approximate }: Sheet, before: TextWord, after: TextWord): boolean {
  const loose = approximate || fonts[glyphs.font[after.start]].monospace;
  const limit = (loose ? LOOSE_CELL_GAP_EM : CELL_GAP_EM) * after.size;
  if (after.left - before.right <= limit) return false;
  const reach = Math.max(before.right, glyphs.x[before.end - 1] + glyphs.advance[before.end - 1]);
  return Math.min(after.left, glyphs.x[after.start]) - reach > limit;
}

/** The line's words, without the dots that lead the eye from a label to its figures. */
function withoutLeaders(sheet: Sheet, line: TextLine): TextWord[] {
  if (line.words.length === 1 && widthOf(line) < 5 * line.size) return line.words;
  const isDots = (word?: TextWord): boolean => word !== undefined && /^[.·…]+$/u.test(word.text);
  return line.words.flatMap((word, at, words) => {
    if (!/[.·…]$/u.test(word.text)) return [word];
    if (isDots(word)) return word.text.length > 3 || isDots(words[at - 1]) || isDots(words[at + 1]) ? [] : [word];
    const leader = LEADER.exec(word.text);
    if (!leader) return [word];
    return splitWord(sheet.glyphs, word, sheet.glyphs.left[word.end - leader[0].length]).slice(0, 1);
  });
}

function cutAt(sheet: Sheet, words: TextWord[], x: number): TextWord[] {
  const isCut = (word: TextWord): boolean => x > word.left + 0.3 * word.size && x < word.right - 0.3 * word.size;
  return words.flatMap((word) => (isCut(word) ? splitWord(sheet.glyphs, word, x) : [word]));
}

function piecesOfLine(sheet: Sheet, line: TextLine, vertical: readonly Stroke[]): Piece[] {
  if (line.turn !== 0) return [pieceOf(sheet, line.words)];
  const walls = strokesBetween(vertical, line.left, line.right).filter((wall) => covers(wall, centreY(line)));
  let words = withoutLeaders(sheet, line);
  for (const wall of walls) if (wall.drawn) words = cutAt(sheet, words, wall.at);
  const groups: TextWord[][] = [];
  for (const [at, word] of words.entries()) {
    const before = words[at - 1];
    const parts = (wall: Stroke): boolean => 2 * wall.at > before.left + before.right && wall.at < word.left + 1;
    const walled = at > 0 && walls.some((wall) => parts(wall) && wall.at > before.right - 0.3 * word.size);
    if (at === 0 || walled || isCellGap(sheet, before, word)) groups.push([word]);
    else groups[groups.length - 1].push(word);
  }
  return groups.map((group) => pieceOf(sheet, group));
}

/** Bullets and currency signs are set apart from what follows them, yet share its cell. */
function leadsInto(sign: Piece, next: Piece): boolean {
  if (sign.text.length > 1) return false;
  if (CURRENCY.test(sign.text)) return next.value && !CURRENCY.test(next.text[0]);
  return startsWithBullet(sign.text) && next.text.length > 3 && next.left - sign.right < 2.5 * next.size;
}

function tierOf(sheet: Sheet, found: Piece[], vertical: readonly Stroke[]): Tier {
  const pieces: Piece[] = [];
  const { baseline, size } = found[found.length >> 1];
  for (const piece of found.sort((a, b) => a.left - b.left)) {
    const before = pieces.at(-1);
    const isWalled = (left: Piece): boolean =>
      strokesBetween(vertical, left.right, piece.left).some((wall) => covers(wall, centreY(piece)));
    if (before && leadsInto(before, piece) && !isWalled(before)) {
      pieces[pieces.length - 1] = pieceOf(sheet, [...before.words, ...piece.words]);
    } else pieces.push(piece);
  }
  const { left, top, right, bottom } = boxAround(pieces);
  return { left, top, right, bottom, pieces, baseline, size };
}

/** Items sorted by baseline, in groups that share one. */
export function onBaselines<T extends { baseline: number; size: number }>(sorted: readonly T[]): T[][] {
  const groups: T[][] = [];
  for (const item of sorted) {
    const group = groups.at(-1);
    if (group && item.baseline - group[0].baseline < SAME_TIER_EM * item.size) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** The lines as tiers from top to bottom, cut at wide gaps and at vertical rules. */
export function tiersOf(sheet: Sheet, lines: readonly TextLine[], vertical: readonly Stroke[]): Tier[] {
  const pieces = lines.flatMap((line) => piecesOfLine(sheet, line, vertical));
  pieces.sort((a, b) => a.baseline - b.baseline);
  return onBaselines(pieces).map((group) => tierOf(sheet, group, vertical));
}

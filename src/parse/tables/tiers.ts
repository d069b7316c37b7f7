import { boxAround, centreY, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { TextLine, TextWord } from "../layout/text.ts";
import { splitWord } from "../layout/words.ts";
import { levelledGroups, onBaselines } from "./baselines.ts";
import { isSlanted, type Piece, pieceOf, type Tier } from "./pieces.ts";
import { covers, type Stroke, strokesBetween } from "./ruling.ts";
import { cellTagOf } from "./tags.ts";
import { startsInLowerCase, startsWithBullet } from "./wording.ts";

/** A wider gap, in ems, may part two cells. Few justified spaces are wider, and few gutters narrower. */
const CELL_GAP_EM = 0.5;
/** A typewriter's space is 0.6 em, and a recogniser's boxes are loose. */
const LOOSE_CELL_GAP_EM = 0.85;

const LEADER = /(?:[.·…_]\s?){4,}$/u;
const CURRENCY = /^\p{Sc}$/u;

function isCellGap(sheet: Sheet, before: TextWord, after: TextWord): boolean {
  const { glyphs, fonts, approximate } = sheet;
  if (isSlanted(sheet, after)) return Math.abs(glyphs.y[after.start] - glyphs.y[before.end - 1]) > after.size;
  if (glyphs.tag[before.start] !== glyphs.tag[after.start] && cellTagOf(sheet, before) !== cellTagOf(sheet, after))
    return true;
  const loose = approximate || fonts[glyphs.font[after.start]].monospace;
  const limit = (loose ? LOOSE_CELL_GAP_EM : CELL_GAP_EM) * after.size;
  if (after.left - before.right <= limit) return false;
  const reach = Math.max(before.right, glyphs.x[before.end - 1] + glyphs.advance[before.end - 1]);
  return Math.min(after.left, glyphs.x[after.start]) - reach > limit;
}

const endsInDot = ({ text }: TextWord): boolean => ".·…".includes(text[text.length - 1]);

/** The line's words, without the dots that lead the eye from a label to its figures. */
function withoutLeaders(sheet: Sheet, line: TextLine): TextWord[] {
  const isPlaceholder = line.words.length === 1 && widthOf(line) < 5 * line.size;
  if (
    isPlaceholder ||
    !line.words.some((word) => endsInDot(word) && (word.text.length === 1 || LEADER.test(word.text)))
  )
    return line.words;
  const isDots = (word?: TextWord): boolean => word !== undefined && /^[.·…]+$/u.test(word.text);
  return line.words.flatMap((word, at, words) => {
    if (!endsInDot(word)) return [word];
    if (isDots(word)) return word.text.length > 3 || isDots(words[at - 1]) || isDots(words[at + 1]) ? [] : [word];
    const leader = LEADER.exec(word.text);
    if (!leader) return [word];
    return splitWord(sheet.glyphs, word, sheet.glyphs.left[word.end - leader[0].length]).slice(0, 1);
  });
}

/** Cuts the words that a rule runs through, unless it falls between the touching letters of one. */
function cutAt(sheet: Sheet, words: TextWord[], x: number): TextWord[] {
  return words.flatMap((word) => {
    if (x < word.left + 0.3 * word.size || x > word.right - 0.3 * word.size) return [word];
    const parts = splitWord(sheet.glyphs, word, x);
    const unbroken =
      parts.length > 1 && parts[1].left - parts[0].right < 0.15 * word.size && startsInLowerCase(parts[1].text);
    return unbroken ? [word] : parts;
  });
}

function piecesOfLine(sheet: Sheet, line: TextLine, vertical: readonly Stroke[]): Piece[] {
  if (line.turn !== 0) return [pieceOf(sheet, line.words)];
  const walls = strokesBetween(isSlanted(sheet, line.words[0]) ? [] : vertical, line.left, line.right).filter((wall) =>
    covers(wall, centreY(line)),
  );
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

/** The lines as tiers from top to bottom, cut at wide gaps and at vertical rules. */
export function tiersOf(sheet: Sheet, lines: readonly TextLine[], vertical: readonly Stroke[]): Tier[] {
  const pieces: Piece[] = [];
  for (const line of lines) for (const piece of piecesOfLine(sheet, line, vertical)) pieces.push(piece);
  const groups = sheet.approximate
    ? levelledGroups(pieces)
    : onBaselines(
        pieces.sort((a, b) => a.baseline - b.baseline),
        false,
      );
  return groups.map((group) => tierOf(sheet, group, vertical));
}

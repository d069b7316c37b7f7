import { maxBy } from "../../document/collections.ts";
import type { Glyphs } from "../../document/sheet.ts";
import { isLetter, isRightToLeft } from "./characters.ts";
import { along, glyphsOf, type TextLine } from "./text.ts";
import { gapBetween, isSpace } from "./words.ts";

/** In a list of glyph indices, a space. */
export const SPACE = -1;

type Direction = "left" | "right" | "number" | "neutral";

function directionOf(code: number): Direction {
  const isDigit = (code >= 48 && code <= 57) || (code >= 0x660 && code <= 0x669) || (code >= 0x6f0 && code <= 0x6f9);
  if (isDigit) return "number";
  if (isRightToLeft(code)) return "right";
  return isLetter(code) ? "left" : "neutral";
}

/** The share of the lines' letters that are written from right to left. */
export function rightToLeftShare(glyphs: Glyphs, lines: readonly TextLine[]): number {
  let [right, left] = [0, 0];
  for (const line of lines) {
    for (const { start, end } of line.words) {
      const code = glyphs.code[(start + end) >> 1];
      if (isRightToLeft(code) || isRightToLeft(glyphs.code[start]) || isRightToLeft(glyphs.code[end - 1]))
        right += end - start;
      else if (isLetter(code)) left += end - start;
    }
  }
  return right && right / (right + left);
}

/** A line's glyphs from left to right, with a space at each gap. A letter and its marks stay together, as a cluster. */
function visualClusters(glyphs: Glyphs, line: TextLine): number[][] {
  const all = glyphsOf(line.words);
  const isMark = (index: number): boolean => /\p{Mn}/u.test(String.fromCodePoint(glyphs.code[index]));
  const letters = all.every(isMark) ? all : all.filter((index) => !isMark(index));
  const centre = (index: number): number => along(glyphs, index) + glyphs.advance[index] / 2;
  const clusters = letters.sort((a, b) => centre(a) - centre(b)).map((index) => [index]);
  for (const mark of letters === all ? [] : all.filter(isMark)) {
    const middle = (glyphs.left[mark] + glyphs.right[mark]) / 2;
    maxBy(clusters, ([index]) => -Math.abs(centre(index) - middle))?.push(mark);
  }
  return clusters.flatMap((cluster, at) => {
    const [before, index] = [clusters[at - 1]?.[0], cluster[0]];
    const inkGap = line.turn === 0 ? glyphs.left[index] - glyphs.right[before] : Infinity;
    return at > 0 && isSpace(glyphs, before, index, Math.min(inkGap, gapBetween(glyphs, before, index)))
      ? [[SPACE], cluster]
      : [cluster];
  });
}

/** Where the stretch that starts at `from` and runs against the line's direction ends. */
function endOfEmbedding(
  directions: Direction[],
  isBlank: (at: number) => boolean,
  from: number,
  own: Direction,
): number {
  let end = from + 1;
  let hasLetters = directions[from] !== "number";
  for (let at = end; at < directions.length && directions[at] !== own; at++) {
    if (directions[at] === "neutral") continue;
    const joinsNumber = at === end || (at === end + 1 && !isBlank(end));
    hasLetters ||= directions[at] !== "number";
    if (!hasLetters && !joinsNumber) break;
    end = at + 1;
  }
  return end;
}

/** A line that holds right-to-left text, as glyph indices and spaces in the order of reading. */
export function logicalOrder(glyphs: Glyphs, line: TextLine, rightToLeft: boolean): number[] {
  const reorder = (clusters: number[][], own: Direction): number[][] => {
    const directions = clusters.map(([index]) => (index === SPACE ? "neutral" : directionOf(glyphs.code[index])));
    const ordered: number[][] = [];
    for (let at = 0; at < clusters.length;) {
      const opposes =
        own === "right" ? directions[at] === "left" || directions[at] === "number" : directions[at] === "right";
      const end = opposes ? endOfEmbedding(directions, (n) => clusters[n][0] === SPACE, at, own) : at + 1;
      const stretch = clusters.slice(at, end).reverse();
      for (const cluster of opposes && own === "left" ? reorder(stretch, "right") : stretch) ordered.push(cluster);
      at = end;
    }
    return ordered;
  };
  const visual = visualClusters(glyphs, line);
  return (rightToLeft ? reorder(visual.reverse(), "right") : reorder(visual, "left")).flat();
}

const MIRRORS = "()[]{}«»";

/** Right-to-left text with its brackets turned round, if the source gave them by their shape and not their meaning. */
export function withBracketsMended<T extends { text: string }>(parts: readonly T[]): readonly T[] {
  const whole = parts.map(({ text }) => text).join("");
  const count = (pattern: RegExp): number => whole.match(pattern)?.length ?? 0;
  if (count(/(?:^|\s)[)\]]\S|\S[([](?=[\s.,،]|$)/g) <= count(/(?:^|\s)[([]\S|\S[)\]](?=[\s.,،]|$)/g)) return parts;
  return parts.map((part) => ({
    ...part,
    text: part.text.replace(/[()[\]{}«»]/g, (bracket) => MIRRORS[MIRRORS.indexOf(bracket) ^ 1]),
  }));
}

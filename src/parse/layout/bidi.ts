import type { Glyphs } from "../../document/sheet.ts";
import { isLetter, isRightToLeft } from "./characters.ts";
import { along, type TextLine } from "./text.ts";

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

/** A line's glyphs from left to right. A ligature's letters and a letter's marks stay together, as one cluster. */
function visualClusters(glyphs: Glyphs, line: TextLine): number[][] {
  const centre = ([index]: number[]): number => along(glyphs, index) + glyphs.advance[index] / 2;
  return line.words.flatMap((word, at) => {
    const clusters: number[][] = [];
    const marks: number[] = [];
    for (let index = word.start; index < word.end; index++) {
      const last = clusters.at(-1);
      if (word.end - word.start > marks.length + 1 && /\p{Mn}/u.test(String.fromCodePoint(glyphs.code[index])))
        marks.push(index);
      else if (last && glyphs.left[index] === glyphs.left[last[0]] && glyphs.right[index] === glyphs.right[last[0]])
        last.push(index);
      else clusters.push([index]);
    }
    for (const mark of marks) {
      const distance = (cluster: number[]): number =>
        Math.abs(centre(cluster) - (glyphs.left[mark] + glyphs.right[mark]) / 2);
      clusters.reduce((a, b) => (distance(b) < distance(a) ? b : a)).push(mark);
    }
    clusters.sort((a, b) => centre(a) - centre(b));
    return at > 0 && word.spaced ? [[SPACE], ...clusters] : clusters;
  });
}

/** Where the stretch that starts at `from` and runs against the line's direction ends. */
function endOfEmbedding(
  directions: Direction[],
  isSpace: (at: number) => boolean,
  from: number,
  own: Direction,
): number {
  let end = from + 1;
  let hasLetters = directions[from] !== "number";
  for (let at = end; at < directions.length && directions[at] !== own; at++) {
    if (directions[at] === "neutral") continue;
    const joinsNumber = at === end || (at === end + 1 && !isSpace(end));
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
    for (let at = 0; at < clusters.length; ) {
      const opposes =
        own === "right" ? directions[at] === "left" || directions[at] === "number" : directions[at] === "right";
      const end = opposes ? endOfEmbedding(directions, (n) => clusters[n][0] === SPACE, at, own) : at + 1;
      const stretch = clusters.slice(at, end).reverse();
      ordered.push(...(opposes && own === "left" ? reorder(stretch, "right") : stretch));
      at = end;
    }
    return ordered;
  };
  const visual = visualClusters(glyphs, line);
  return (rightToLeft ? reorder(visual.reverse(), "right") : reorder(visual, "left")).flat();
}

import { median } from "../../document/numbers.ts";
import { GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";
import { isLetter, isUnspaced } from "./characters.ts";
import { along, hasMarkedLines, type TextLine, type TextWord, wordOf } from "./text.ts";

/** A wider gap, in ems, starts a word. The tightest justified spaces are about 0.17, the loosest kerns about 0.1. */
const WORD_GAP_EM = 0.14;
/** Han and kana are spread to fill a line, so only a much wider gap is a space. */
const UNSPACED_GAP_EM = 0.45;
/** A space character that moves the pen less than this is not seen, as between the touching runs of `7.7`. */
const SEEN_SPACE_EM = 0.04;
/** Letters further apart than this are items in a row, not one letter-spaced word. */
const MAX_TRACKING_EM = 0.7;
const MIN_TRACKED_PAIRS = 3;

/** The room between two glyphs on a line, whichever comes first; negative where they overlap. */
export function gapBetween(glyphs: Glyphs, a: number, b: number): number {
  const from = along(glyphs, a);
  const to = along(glyphs, b);
  return Math.max(to - from - glyphs.advance[a], from - to - glyphs.advance[b]);
}

/** The letter spacing of a run, in points: 0 unless nearly all of its neighbouring letters stand apart. */
function trackingOf(glyphs: Glyphs, start: number, end: number, size: number): number {
  const gaps: number[] = [];
  let [touching, inAlphabetOrder] = [0, 0];
  for (let index = start + 1; index < end && touching < 4; index++) {
    if (!isLetter(glyphs.code[index]) || !isLetter(glyphs.code[index - 1])) continue;
    if (glyphs.font[index] !== glyphs.font[index - 1]) continue;
    const gap = gapBetween(glyphs, index - 1, index);
    if (gap < SEEN_SPACE_EM * size) touching++;
    else gaps.push(gap);
    if (glyphs.code[index] === glyphs.code[index - 1] + 1) inAlphabetOrder++;
  }
  if (touching >= 4 || gaps.length < MIN_TRACKED_PAIRS + 4 * touching || inAlphabetOrder > gaps.length / 2) return 0;
  const tracking = median(gaps);
  return tracking < MAX_TRACKING_EM * size ? tracking : 0;
}

/** Whether a reader sees a space between two glyphs that are `gap` apart beyond the letter spacing. */
export function isSpace(glyphs: Glyphs, before: number, after: number, gap: number): boolean {
  const size = Math.max(glyphs.size[before], glyphs.size[after]);
  const unspaced = isUnspaced(glyphs.code[before]) || isUnspaced(glyphs.code[after]);
  return gap > (unspaced ? UNSPACED_GAP_EM : WORD_GAP_EM) * size;
}

/** The words of a run of glyphs that share a line. */
export function wordsOfRun(
  sheet: Sheet,
  start: number,
  end: number,
  line: Pick<TextLine, "baseline" | "size">,
): TextWord[] {
  const { glyphs, approximate } = sheet;
  const isMarked = hasMarkedLines(sheet);
  const tracking = isMarked ? 0 : trackingOf(glyphs, start, end, line.size);
  const seenSpace = (tracking > 0 ? WORD_GAP_EM : SEEN_SPACE_EM) * line.size;
  const words: TextWord[] = [];
  let first = start;
  let from = along(glyphs, start);
  let to = from + glyphs.advance[start];
  for (let index = start + 1; index < end; index++) {
    const position = along(glyphs, index);
    const reach = position + glyphs.advance[index];
    const gap = Math.max(position - to, from - reach) - tracking;
    const typed = (glyphs.flags[index] & GlyphFlag.spaceBefore) !== 0;
    const breaks = (typed && (approximate || gap > seenSpace)) || (!isMarked && isSpace(glyphs, index - 1, index, gap));
    if (breaks) {
      words.push(wordOf(glyphs, first, index, line));
      first = index;
    }
    from = breaks ? position : Math.min(from, position);
    to = breaks ? reach : Math.max(to, reach);
  }
  words.push(wordOf(glyphs, first, end, line));
  return words;
}

/** The parts of an upright word on either side of `x`, such as a column's border; the word itself if none is cut off. */
export function splitWord(glyphs: Glyphs, word: TextWord, x: number): TextWord[] {
  const isBefore = (index: number): boolean => glyphs.left[index] + glyphs.right[index] < 2 * x;
  let cut = word.start + 1;
  while (cut < word.end && isBefore(cut) === isBefore(word.start)) cut++;
  return cut < word.end ? [wordOf(glyphs, word.start, cut, word), wordOf(glyphs, cut, word.end, word)] : [word];
}

import { codePoints, commonLengthsByEnd, distancesByEnd, indelRatio, type Symbols } from "../../metrics/levenshtein.ts";
import { collapseSpaces } from "../python-text.ts";

/** What the benchmark does to both sides before it compares them. */
export function normalise(text: string): string {
  const unmarked = text
    .replace(/<br\/?>/g, " ")
    .replace(/\*\*([^\n]*?)\*\*/g, "$1")
    .replace(/__([^\n]*?)__/g, "$1")
    .replace(/<\/?b>/g, "")
    .replace(/<\/?i>/g, "")
    .replace(/(\*\*|__)([^\n]*?)\1/g, "$2")
    .replace(/([*_])([^\n]*?)\1/g, "$2");
  return collapseSpaces(unmarked)
    .normalize("NFC")
    .replace(/[‘’‚]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[–—‑‒−]/g, "-")
    .replaceAll("＿", "_")
    .replaceAll("\u00b5", "\u03bc");
}

/** The ratio that a text must reach when `maxDiffs` slips are allowed. */
export function thresholdFor(expected: string, maxDiffs: number | null | undefined): number {
  return 1 - (maxDiffs ?? 0) / Math.max(1, codePoints(expected).length);
}

/** RapidFuzz gives percentages. The trip there and back can change the last bit, and with it a verdict on the line. */
const reaches = (ratio: number, threshold: number): boolean => (ratio * 100) / 100 >= threshold;

export function ratioReaches(a: string, b: string, threshold: number): boolean {
  return a === b || (threshold < 1 && reaches(indelRatio(codePoints(a), codePoints(b)), threshold));
}

function someWindowReaches(needle: Symbols, text: Symbols, threshold: number): boolean {
  const size = needle.length;
  const suffices = (common: number, length: number): boolean =>
    reaches(1 - (size + length - 2 * common) / (size + length), threshold);
  // Windows may hang over either end of the text.
  if (commonLengthsByEnd(needle, text.subarray(0, size)).some(suffices)) return true;
  if (commonLengthsByEnd(needle.toReversed(), text.subarray(-size).toReversed()).some(suffices)) return true;
  for (let start = 0; start + size <= text.length;) {
    const common = commonLengthsByEnd(needle, text.subarray(start, start + size))[size];
    if (suffices(common, size)) return true;
    // Each step gains one common character at most.
    start += Math.max(1, Math.floor(threshold * size) - common);
  }
  return false;
}

/** Whether RapidFuzz's `partial_ratio` reaches the threshold. The shorter string is sought in the longer. */
export function partialRatioReaches(a: string, b: string, threshold: number): boolean {
  if (!a || !b) return a === b || threshold <= 0;
  if (a.includes(b) || b.includes(a)) return true;
  if (threshold >= 1) return false;
  const [x, y] = [codePoints(a), codePoints(b)];
  return (
    (x.length <= y.length && someWindowReaches(x, y, threshold)) ||
    (y.length <= x.length && someWindowReaches(y, x, threshold))
  );
}

/** Where the matches within `maxDiffs` edits start. Of those at neighbouring offsets, only the nearest counts. */
export function nearMatchStarts(needle: string, text: string, maxDiffs: number): number[] {
  const distances = distancesByEnd(codePoints(needle).reverse(), codePoints(text).reverse(), "anywhere").reverse();
  const starts: number[] = [];
  for (let at = 0; at < distances.length; at++) {
    if (distances[at] > maxDiffs) continue;
    let nearest = at;
    for (; distances[at] <= maxDiffs; at++) if (distances[at] < distances[nearest]) nearest = at;
    starts.push(nearest);
  }
  return starts;
}

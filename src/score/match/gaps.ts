import { PageloomError } from "../../document/errors.ts";
import { sum } from "../../document/numbers.ts";
import { distancesByEnd, type Symbols } from "../metrics/levenshtein.ts";
import { type Claims, type Gap, lengthOf, UNCLAIMED } from "./claims.ts";
import { SEED_LENGTH } from "./common-runs.ts";
import { equalRuns, type Range, SPACE } from "./stream.ts";

/** A stretch is recognised anywhere on the page with up to this share of errors. Unrelated prose has over 0.6. */
const MAX_ERROR_SHARE = 0.4;

/** Two unrelated texts of 200,000 characters, or about five seconds of search. */
const MAX_SEARCH_AREA = 4e10;

/** Hands a gap the unclaimed stretch between its two claims, if that is no longer than a misreading would be. */
export function closeGap(claims: Claims, gap: Gap): boolean {
  if (!gap.earlier || !gap.later) return false;
  const between = { start: gap.earlier.prediction.end, end: gap.later.prediction.start };
  if (lengthOf(between) > lengthOf(gap) + 2) return false;
  for (let at = between.start; at < between.end; at++) if (claims.owners[at] !== UNCLAIMED) return false;
  claims.add(gap.block, gap, between);
  return true;
}

/**
 * How much of the start of `text` stands for `pattern`. Each symbol taken earns half an edit, so that a misread one
 * is taken and an extra one is left.
 */
function lengthTaken(pattern: Symbols, text: Symbols): number {
  const distances = distancesByEnd(pattern, text, "start");
  let best = 0;
  for (let end = 1; end < distances.length; end++)
    if (distances[end] - end / 2 < distances[best] - best / 2) best = end;
  return best;
}

interface Sighting {
  /** Which unclaimed run it lies in. */
  run: number;
  end: number;
}

/** Where the nearest match of a gap ends; of equally near ones, that closest to where its neighbours suggest. */
function sight(claims: Claims, gap: Gap, free: readonly Range[]): Sighting | undefined {
  const pattern = claims.truth.symbols.subarray(gap.start, gap.end);
  const isPart = gap.earlier !== undefined || gap.later !== undefined;
  if (isPart && pattern.length < 2) return undefined;
  const expected = gap.later && !gap.earlier ? claims.placeAfter(gap) : claims.placeBefore(gap) + pattern.length;
  let least = isPart && pattern.length < SEED_LENGTH ? 0 : Math.floor(MAX_ERROR_SHARE * pattern.length);
  let best: Sighting | undefined;
  for (const [run, { start, end }] of free.entries()) {
    if (end - start < pattern.length - least) continue;
    if (start < (gap.earlier?.prediction.end ?? 0) || end > (gap.later?.prediction.start ?? end)) continue;
    const distances = distancesByEnd(pattern, claims.prediction.symbols.subarray(start, end), "anywhere");
    for (let at = start + 1; at <= end; at++) {
      const distance = distances[at - start];
      if (distance > least || (best && distance === least && Math.abs(at - expected) >= Math.abs(best.end - expected)))
        continue;
      least = distance;
      best = { run, end: at };
    }
  }
  return best;
}

/** Looks for each gap, longest first, in all that is unclaimed. */
export function searchGaps(claims: Claims, gaps: readonly Gap[]): void {
  if (gaps.length === 0) return;
  const free = equalRuns(claims.owners).filter(({ start }) => claims.owners[start] === UNCLAIMED);
  if (sum(gaps.map(lengthOf)) * sum(free.map(lengthOf)) > MAX_SEARCH_AREA) {
    throw new PageloomError("limit-exceeded", "The two texts are too long and too unlike to be matched.", {
      hint: "Check that they are of the same document, and score it page by page.",
    });
  }
  for (const gap of gaps.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    const sighting = sight(claims, gap, free);
    if (!sighting) continue;
    const { run, end } = sighting;
    const before = claims.prediction.symbols.slice(Math.max(free[run].start, end - 2 * lengthOf(gap)), end);
    const start = end - lengthTaken(claims.truth.symbols.slice(gap.start, gap.end).reverse(), before.reverse());
    claims.add(gap.block, gap, { start, end });
    free.splice(run, 1, { start: free[run].start, end: start }, { start: end, end: free[run].end });
  }
}

/** Takes the unclaimed stretch beside a gap's neighbour as its misreading, however poor. */
export function adjoinGap(claims: Claims, gap: Gap, side: "after" | "before"): boolean {
  const { owners, prediction, truth } = claims;
  const reach = 2 * lengthOf(gap);
  const pattern = truth.symbols.slice(gap.start, gap.end);
  const isWhole = !gap.earlier && !gap.later;
  let start = side === "after" ? claims.placeBefore(gap) : claims.placeAfter(gap);
  let end = start;
  if (side === "after") {
    if (isWhole && owners[start] === UNCLAIMED && prediction.symbols[start] === SPACE) end = ++start;
    while (end - start < reach && owners[end] === UNCLAIMED) end++;
    end = start + lengthTaken(pattern, prediction.symbols.subarray(start, end));
  } else {
    if (isWhole && owners[end - 1] === UNCLAIMED && prediction.symbols[end - 1] === SPACE) start = --end;
    while (end - start < reach && owners[start - 1] === UNCLAIMED) start--;
    start = end - lengthTaken(pattern.reverse(), prediction.symbols.slice(start, end).reverse());
  }
  if (end > start) claims.add(gap.block, gap, { start, end });
  return end > start;
}

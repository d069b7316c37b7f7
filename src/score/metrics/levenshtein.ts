/** Code points, or other whole numbers below `SYMBOL_LIMIT`. */
export type Symbols = Int32Array;

/** The first symbol that is no code point. Those from here up are free for tags and other tokens. */
export const FIRST_FREE_SYMBOL = 0x110000;
export const SYMBOL_LIMIT = 0x120000;

const WORD_BITS = 32;

/** For each symbol, where it stands in the strip being compared. All zero between calls. */
const places = new Int32Array(SYMBOL_LIMIT);

export function codePoints(text: string): Symbols {
  const symbols = new Int32Array(text.length);
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at) as number;
    symbols[count++] = point;
    if (point > 0xffff) at++;
  }
  return count === text.length ? symbols : symbols.subarray(0, count);
}

function mark(pattern: Symbols, start: number, end: number): void {
  for (let at = start; at < end; at++) places[pattern[at]] |= 1 << (at - start);
}

function unmark(pattern: Symbols, start: number, end: number): void {
  for (let at = start; at < end; at++) places[pattern[at]] = 0;
}

/** Room for one row of differences, kept between calls because most are small and frequent. */
let scratch = new Int8Array(1024);

function scratchRow(length: number, value: number): Int8Array {
  if (scratch.length < length) scratch = new Int8Array(length * 2);
  for (let at = 0; at < length; at++) scratch[at] = value;
  return scratch;
}

/**
 * Myers's bit-parallel algorithm (1999), 32 rows of the table at a time. `steps[j]` is how much the table grows from
 * column j to j + 1: given for the top row, and overwritten with the bottom row's.
 */
function sweep(
  pattern: Symbols,
  from: number,
  to: number,
  text: Symbols,
  start: number,
  end: number,
  steps: Int8Array,
): void {
  for (let top = from; top < to; top += WORD_BITS) {
    const bottom = Math.min(to, top + WORD_BITS);
    const lastBit = bottom - top - 1;
    mark(pattern, top, bottom);
    let rises = -1;
    let falls = 0;
    for (let at = start; at < end; at++) {
      const step = steps[at - start];
      const fellIn = step >>> 31;
      const equal = places[text[at]];
      const vertical = equal | falls;
      const seeded = equal | fellIn;
      const horizontal = ((((seeded & rises) + rises) | 0) ^ rises) | seeded;
      const grows = falls | ~(horizontal | rises);
      const shrinks = rises & horizontal;
      steps[at - start] = ((grows >>> lastBit) & 1) - ((shrinks >>> lastBit) & 1);
      const grown = (grows << 1) | (-step >>> 31);
      rises = (shrinks << 1) | fellIn | ~(vertical | grown);
      falls = grown & vertical;
    }
    unmark(pattern, top, bottom);
  }
}

/** The same for a pattern that fits one word, as most table cells do, and so needs no row to be kept. */
function shortDistance(a: Symbols, b: Symbols, start: number, endA: number, endB: number): number {
  const lastBit = endA - start - 1;
  let distance = endA - start;
  let rises = -1;
  let falls = 0;
  mark(a, start, endA);
  for (let at = start; at < endB; at++) {
    const vertical = places[b[at]] | falls;
    const level = ((((vertical & rises) + rises) | 0) ^ rises) | vertical;
    const grows = falls | ~(level | rises);
    const shrinks = rises & level;
    distance += ((grows >>> lastBit) & 1) - ((shrinks >>> lastBit) & 1);
    const grown = (grows << 1) | 1;
    rises = (shrinks << 1) | ~(level | grown);
    falls = grown & level;
  }
  unmark(a, start, endA);
  return distance;
}

/**
 * Ukkonen's furthest-reaching diagonals (1985), whose time grows with the square of the distance: far quicker than
 * the table on long texts that nearly agree. Returns -1 when the distance is over `limit`. `stride` is how far a
 * substitution goes along a diagonal: 0 where there are none.
 */
function smallDistance(a: Symbols, b: Symbols, [start, endA, endB]: Differing, limit: number, stride: 0 | 1): number {
  if (Math.abs(endB - endA) > limit) return -1;
  const goal = endB - endA;
  const centre = limit + 1;
  const reach = new Int32Array(2 * limit + 3).fill(-2);
  reach[centre] = start - stride;
  for (let distance = 0; distance <= limit; distance++) {
    let left = -2;
    const last = Math.min(distance, endB - start);
    for (let diagonal = Math.max(-distance, start - endA); diagonal <= last; diagonal++) {
      const own = reach[centre + diagonal];
      let at = Math.min(Math.max(left, own + stride, reach[centre + diagonal + 1] + 1), endA, endB - diagonal);
      while (at < endA && at + diagonal < endB && a[at] === b[at + diagonal]) at++;
      reach[centre + diagonal] = at;
      left = own;
    }
    if (reach[centre + goal] === endA) return distance;
  }
  return -1;
}

/** What is left of two sequences without their common beginning and end. */
type Differing = [start: number, endA: number, endB: number];

function differing(a: Symbols, b: Symbols): Differing {
  let start = 0;
  let endA = a.length;
  let endB = b.length;
  while (start < endA && start < endB && a[start] === b[start]) start++;
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1]) {
    endA--;
    endB--;
  }
  return [start, endA, endB];
}

/** The distance up to which `smallDistance` is tried. A failed attempt then adds about a fifth to the table's time. */
function smallLimit([start, endA, endB]: Differing): number {
  return Math.floor(Math.sqrt(((endA - start) * (endB - start)) / (4 * WORD_BITS)));
}

/** The least number of insertions, deletions and substitutions that turn one sequence into the other. */
export function levenshtein(a: Symbols, b: Symbols): number {
  if (a.length > b.length) return levenshtein(b, a);
  const stretch = differing(a, b);
  const [start, endA, endB] = stretch;
  const rows = endA - start;
  const columns = endB - start;
  if (rows === 0) return columns;
  if (rows <= WORD_BITS) return shortDistance(a, b, start, endA, endB);
  if (rows > 4 * WORD_BITS) {
    const distance = smallDistance(a, b, stretch, smallLimit(stretch), 1);
    if (distance >= 0) return distance;
  }
  const steps = scratchRow(columns, 1);
  sweep(a, start, endA, b, start, endB, steps);
  let distance = rows;
  for (let at = 0; at < columns; at++) distance += steps[at];
  return distance;
}

/** Levenshtein distance over the longer length; 0 when both are empty. */
export function normalisedDistance(a: Symbols, b: Symbols): number {
  return levenshtein(a, b) / Math.max(a.length, b.length, 1);
}

/**
 * For each offset in `text`, from 0 to its length, the distance from `pattern` to the stretch that ends there: the
 * stretch from the text's start, or the nearest one from `anywhere`.
 */
export function distancesByEnd(pattern: Symbols, text: Symbols, from: "start" | "anywhere"): Int32Array {
  const steps = scratchRow(text.length, from === "start" ? 1 : 0);
  sweep(pattern, 0, pattern.length, text, 0, text.length, steps);
  const distances = new Int32Array(text.length + 1);
  distances[0] = pattern.length;
  for (let at = 0; at < text.length; at++) distances[at + 1] = distances[at] + steps[at];
  return distances;
}

/** The length of the longest common subsequence of `pattern` and each prefix of `text` (Crochemore et al., 2001). */
export function commonLengthsByEnd(pattern: Symbols, text: Symbols): Int32Array {
  const carries = scratchRow(text.length, 0);
  for (let top = 0; top < pattern.length; top += WORD_BITS) {
    const bottom = Math.min(pattern.length, top + WORD_BITS);
    mark(pattern, top, bottom);
    let unused = -1;
    for (let at = 0; at < text.length; at++) {
      const taken = unused & places[text[at]];
      const total = (unused + taken + carries[at]) | 0;
      carries[at] = (taken | (unused & ~total)) >>> 31;
      unused = total | (unused & ~taken);
    }
    unmark(pattern, top, bottom);
  }
  const lengths = new Int32Array(text.length + 1);
  for (let at = 0; at < text.length; at++) lengths[at + 1] = lengths[at] + carries[at];
  return lengths;
}

/** 1 − insert/delete distance / summed length, as RapidFuzz's `ratio` but from 0 to 1; 1 when both are empty. */
export function indelRatio(a: Symbols, b: Symbols): number {
  const total = a.length + b.length;
  const stretch = differing(a, b);
  const small = smallDistance(a, b, stretch, smallLimit(stretch), 0);
  return total === 0 ? 1 : 1 - (small >= 0 ? small : total - 2 * commonLengthsByEnd(a, b)[b.length]) / total;
}

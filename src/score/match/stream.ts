import { codePoints, type Symbols } from "../metrics/levenshtein.ts";
import { needSpace } from "../metrics/strict-text.ts";

export const SPACE = 0x20;

/** From `start` up to, but not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/** The strict texts of a page's blocks, end to end. The symbols are the same however the page was cut into blocks. */
export interface Stream {
  symbols: Symbols;
  blocks: Range[];
}

export interface StreamBlock {
  text: string;
  /** It stops in the middle of a word. */
  broken?: boolean;
}

export function streamOf(blocks: readonly StreamBlock[]): Stream {
  const symbols = new Int32Array(blocks.reduce((room, { text }) => room + text.length + 1, 0));
  let end = 0;
  let ending = "";
  const ranges = blocks.map(({ text, broken }) => {
    if (text && needSpace(ending, text)) symbols[end++] = SPACE;
    if (text) ending = broken ? "" : ending.slice(-1) + text.slice(-2);
    const points = codePoints(text);
    symbols.set(points, end);
    end += points.length;
    return { start: end - points.length, end };
  });
  return { symbols: symbols.subarray(0, end), blocks: ranges };
}

export function withoutEndSpaces(symbols: Symbols, { start, end }: Range): Range {
  const first = start < end && symbols[start] === SPACE ? start + 1 : start;
  return { start: first, end: first < end && symbols[end - 1] === SPACE ? end - 1 : end };
}

/** The longest ranges over which the values are equal, in order. */
export function equalRuns(values: Int32Array, { start, end }: Range = { start: 0, end: values.length }): Range[] {
  const runs: Range[] = [];
  for (let from = start, at = start + 1; at <= end; at++) {
    if (at < end && values[at] === values[from]) continue;
    runs.push({ start: from, end: at });
    from = at;
  }
  return runs;
}

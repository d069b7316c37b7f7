import type { Symbols } from "../metrics/levenshtein.ts";

/** The shortest exact agreement that is taken as evidence. Shorter ones are common between unrelated sentences. */
export const SEED_LENGTH = 8;

/** A seed that occurs more often than this says little about where it belongs. */
const MAX_OCCURRENCES = 16;

export interface CommonRun {
  inA: number;
  inB: number;
  length: number;
}

function seedHash(symbols: Symbols, at: number, bits: number): number {
  let hash = 0;
  for (let offset = 0; offset < SEED_LENGTH; offset++) hash = Math.imul(hash ^ symbols[at + offset], 0x9e3779b1);
  return hash >>> (32 - bits);
}

function runThrough(a: Symbols, b: Symbols, inA: number, inB: number): CommonRun {
  let back = 0;
  while (back < inA && back < inB && a[inA - back - 1] === b[inB - back - 1]) back++;
  let ahead = 0;
  while (inA + ahead < a.length && inB + ahead < b.length && a[inA + ahead] === b[inB + ahead]) ahead++;
  return { inA: inA - back, inB: inB - back, length: back + ahead };
}

/** The longest stretches that two sequences share, in time near to linear. Of much-repeated ones only some are found. */
export function commonRuns(a: Symbols, b: Symbols): CommonRun[] {
  const bits = 33 - Math.clz32(b.length);
  const first = new Int32Array(1 << bits).fill(-1);
  const counts = new Int32Array(1 << bits);
  const next = new Int32Array(b.length);
  for (let at = b.length - SEED_LENGTH; at >= 0; at--) {
    const hash = seedHash(b, at, bits);
    next[at] = first[hash];
    first[hash] = at;
    counts[hash]++;
  }

  const runs: CommonRun[] = [];
  const reachByDiagonal = new Int32Array(a.length + b.length);
  let reach = 0;
  for (let inA = 0; inA + SEED_LENGTH <= a.length; inA++) {
    const hash = seedHash(a, inA, bits);
    if (counts[hash] > MAX_OCCURRENCES && inA + SEED_LENGTH <= reach) continue;
    for (let inB = first[hash], tried = 0; inB >= 0 && tried < MAX_OCCURRENCES; inB = next[inB], tried++) {
      const diagonal = inB - inA + a.length;
      if (reachByDiagonal[diagonal] > inA || a[inA] !== b[inB]) continue;
      const run = runThrough(a, b, inA, inB);
      if (run.length < SEED_LENGTH) continue;
      runs.push(run);
      reachByDiagonal[diagonal] = run.inA + run.length;
      reach = Math.max(reach, run.inA + run.length);
    }
  }
  return runs;
}

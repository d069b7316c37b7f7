import { maxBy } from "../../document/collections.ts";
import { Random } from "../../document/random.ts";
import type { Candidate, Plan, Pool } from "./pool.ts";

/** Draws that are tried for each part of a plan. */
const TRIALS = 12;

function tokensMissed(records: readonly Candidate[], due: readonly number[], start: number): number {
  let [owed, missed] = [start, 0];
  for (let at = 0; at < records.length; at++) {
    owed += due[at];
    missed += (due[at] - Math.floor(owed)) * records[at].tokens;
    owed %= 1;
  }
  return Math.abs(missed);
}

/**
 * How many copies of each record to train on; those with none are absent. Sampling is systematic along a part's
 * records in order of length, from whichever of a few random starts comes nearest to the part's planned tokens.
 */
export function drawCopies(pool: Pool, plan: Plan, cap: number, seed: number | string): Map<Candidate, number> {
  const random = new Random(seed, "draw");
  const copies = new Map<Candidate, number>();
  const seen = new Uint32Array(pool.records.length);
  for (const { records, passes } of plan) {
    const sorted = random.shuffled(records).sort((a, b) => a.tokens - b.tokens);
    const due = sorted.map((record) => passes * pool.weightOf(record));
    const starts = Array.from({ length: TRIALS }, () => random.next());
    let owed = maxBy(starts, (start) => -tokensMissed(sorted, due, start)) as number;
    for (const [at, record] of sorted.entries()) {
      owed += due[at];
      // What the cap refuses stays owed, and goes to the next record, which is about as long.
      const count = Math.min(Math.floor(owed), cap - seen[record.duplicates]);
      if (count === 0) continue;
      copies.set(record, count);
      seen[record.duplicates] += count;
      owed -= count;
    }
  }
  return copies;
}

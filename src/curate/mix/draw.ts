import { maxBy } from "../../document/collections.ts";
import { sum } from "../../document/numbers.ts";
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
  return missed;
}

function byTaskAndSource(plan: Plan): Plan {
  return plan.flatMap(({ records, passes }) =>
    Array.from(Map.groupBy(records, ({ task, source }) => `${task} ${source}`).values(), (own) => ({
      records: own,
      passes,
    })),
  );
}

/**
 * How many copies of each record to train on; those with none are absent. Sampling is systematic along a part's
 * records in order of length, from whichever of a few random starts keeps the part, its task and its source nearest
 * to their planned tokens.
 */
export function drawCopies(pool: Pool, plan: Plan, cap: number, seed: number | string): Map<Candidate, number> {
  const random = new Random(seed, "draw");
  const copies = new Map<Candidate, number>();
  const seen = new Uint32Array(pool.records.length);
  const arrears = new Map<string, number>();
  for (const { records, passes } of byTaskAndSource(plan)) {
    const sorted = random.shuffled(records).sort((a, b) => a.tokens - b.tokens);
    const due = sorted.map((record) => passes * pool.weightOf(record));
    const accounts = [`task ${sorted[0].task}`, `source ${sorted[0].source}`];
    const behind = [0, ...accounts.map((account) => arrears.get(account) ?? 0)];
    const starts = Array.from({ length: TRIALS }, () => random.next());
    const trials = starts.map((start) => ({ start, missed: tokensMissed(sorted, due, start) }));
    const best = maxBy(trials, ({ missed }) => -sum(behind.map((tokens) => (tokens + missed) ** 2))) ?? trials[0];
    for (const account of accounts) arrears.set(account, (arrears.get(account) ?? 0) + best.missed);
    let owed = best.start;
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

import { sum } from "../../document/numbers.ts";
import { plannedTokens } from "./plan.ts";
import type { Candidate, Plan, Pool } from "./pool.ts";

/** Shares of tokens: in the pool with duplicates counted once, in the plan, and in what was drawn. */
export interface Shares {
  natural: number;
  planned: number;
  realised: number;
}

export interface Account {
  /** With their repeats. */
  records: number;
  distinctRecords: number;
  plannedTokens: number;
  tokens: number;
  byTask: Record<string, Shares>;
  bySource: Record<string, Shares>;
  byCluster: Record<string, Shares>;
}

/** What a plan meant to give each task, source and cluster, and what was drawn. */
export function accountOf(pool: Pool, plan: Plan, copies: ReadonlyMap<Candidate, number>): Account {
  const [natural, planned] = [pool.tokensIn(), plannedTokens(pool, plan)];
  const realised = sum(Array.from(copies, ([{ tokens }, count]) => tokens * count));
  function by(key: "task" | "source" | "cluster"): Record<string, Shares> {
    const rows = new Map<string | number, Shares>();
    for (const { records, passes } of plan) {
      for (const record of records) {
        const row = rows.get(record[key]) ?? { natural: 0, planned: 0, realised: 0 };
        const tokens = record.tokens * pool.weightOf(record);
        row.natural += tokens / natural;
        row.planned += (passes * tokens) / planned;
        row.realised += ((copies.get(record) ?? 0) * record.tokens) / (realised || 1);
        rows.set(record[key], row);
      }
    }
    return Object.fromEntries(rows);
  }
  return {
    records: sum(copies.values()),
    distinctRecords: copies.size,
    plannedTokens: Math.round(planned),
    tokens: realised,
    byTask: by("task"),
    bySource: by("source"),
    byCluster: by("cluster"),
  };
}

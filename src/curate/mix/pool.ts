import type { RecordTask } from "../export/records.ts";

/** A training record, as far as mixing cares. */
export interface Candidate {
  task: RecordTask;
  source: string;
  /** Loss-bearing target tokens. */
  tokens: number;
  /** Records that teach the same thing, such as a page and its worn copies, share this number. It counts from 0. */
  duplicates: number;
  /** Its page's cluster. */
  cluster: number;
  /** Its cluster among the records of its task: for a whole page, the page's. */
  ownCluster: number;
  /** The target is known to misread it, or it needed more than consensus. */
  difficult: boolean;
  /** An audit found the target's error on it to be a real gap. */
  gap: boolean;
}

/** Candidates with their duplicates counted, so that a group of duplicates weighs as one record. */
export class Pool {
  readonly records: readonly Candidate[];
  readonly #sizes: Uint32Array;

  constructor(records: readonly Candidate[]) {
    this.records = records;
    this.#sizes = new Uint32Array(records.length);
    for (const { duplicates } of records) this.#sizes[duplicates]++;
  }

  /** How much of one record this is: 1, or its part of its group. */
  weightOf({ duplicates }: Candidate): number {
    return 1 / this.#sizes[duplicates];
  }

  /** The tokens in one pass over some records, each group of duplicates seen once. */
  tokensIn(records: readonly Candidate[] = this.records): number {
    let total = 0;
    for (const record of records) total += record.tokens * this.weightOf(record);
    return total;
  }
}

/** How many passes to make over each of some sets of records. No record is in two, and those in none are left out. */
export type Plan = { records: readonly Candidate[]; passes: number }[];

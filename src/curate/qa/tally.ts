import type { DropReason, Proposal, QuestionType } from "../../corpus/pair.ts";

/** How many pairs were proposed, and what became of them. */
export interface PairTally {
  proposed: number;
  kept: number;
  /** Kept over proposed; null when nothing was proposed. */
  retention: number | null;
  /** Kept pairs that a person confirmed or corrected. */
  gold: number;
  /** Of the kept pairs. */
  types: Partial<Record<QuestionType, number>>;
  dropped: Partial<Record<DropReason, number>>;
  /** By the model's name in the settings, or `rules`. */
  generators: Record<string, { proposed: number; kept: number }>;
}

export function tallyOf(pairs: Iterable<Proposal & { reviewer?: string }>): PairTally {
  const tally: PairTally = { proposed: 0, kept: 0, retention: null, gold: 0, types: {}, dropped: {}, generators: {} };
  for (const { pair, dropped, reviewer } of pairs) {
    tally.generators[pair.generator] ??= { proposed: 0, kept: 0 };
    for (const counts of [tally, tally.generators[pair.generator]]) {
      counts.proposed++;
      if (!dropped) counts.kept++;
    }
    if (dropped) tally.dropped[dropped] = (tally.dropped[dropped] ?? 0) + 1;
    else tally.types[pair.type] = (tally.types[pair.type] ?? 0) + 1;
    if (!dropped && reviewer !== undefined) tally.gold++;
    tally.retention = tally.kept / tally.proposed;
  }
  return tally;
}

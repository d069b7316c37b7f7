import type { Tier } from "../../corpus/verdict.ts";
import { sum } from "../../document/numbers.ts";
import { divided } from "../mix/projection.ts";

/** What the cross-checked pages of a cluster came to. `unsettled` ones failed or wait for a parser. */
export type Outcomes = Record<Tier | "invalid" | "unsettled", number>;

export interface Stratum {
  /** Pages not yet drawn. */
  left: number;
  outcomes: Outcomes;
}

/** The pilot takes this much of a budget, and each later round as much again, on what the earlier ones have shown. */
const ROUND_SHARE = 0.25;

/** Fewer pages than this say too little of a cluster to drop it. */
const FEWEST_TO_DROP = 3;

/** A Hard page is worth less than a Medium one, since it needs more work before it has a label. */
const HARD_WORTH = 0.6;

/** As if one more page had been seen, of this worth: an Easy pilot lowers a cluster's weight and never ends it. */
const PRIOR_WORTH = 0.2;

/** Above 1, so that the worth of a cluster's pages outweighs its size. */
const WORTH_POWER = 1.5;

export function noOutcomes(): Outcomes {
  return { easy: 0, medium: 0, hard: 0, invalid: 0, unsettled: 0 };
}

/** Low for a mostly Easy cluster, high for a mixed one, and 0 for a mostly invalid one. */
export function weightOf({ left, outcomes }: Stratum): number {
  const { easy, medium, hard, invalid } = outcomes;
  const seen = easy + medium + hard + invalid;
  if (seen >= FEWEST_TO_DROP && invalid > seen / 2) return 0;
  const worth = (medium + HARD_WORTH * hard + PRIOR_WORTH) / (seen + 1);
  return Math.sqrt(left + seen) * worth ** WORTH_POWER;
}

/** Whole numbers with the same sum, by largest remainder. */
function rounded(amounts: readonly number[]): number[] {
  const counts = amounts.map(Math.floor);
  const byRemainder = [...amounts.keys()].sort((a, b) => (amounts[b] % 1) - (amounts[a] % 1));
  for (const at of byRemainder.slice(0, Math.round(sum(amounts) - sum(counts)))) counts[at]++;
  return counts;
}

/**
 * Diversity- and difficulty-aware sampling: how many pages to cross-check next from each cluster. The first round is a
 * pilot, equal in every cluster. All are 0 once the budget is spent, or nothing valid is left.
 */
export function nextRound(strata: readonly Stratum[], budget: number): number[] {
  const spent = sum(strata.flatMap(({ outcomes }) => Object.values(outcomes)));
  const size = Math.min(budget - spent, Math.max(strata.length, Math.ceil(ROUND_SHARE * budget)));
  const weights = strata.map((stratum) => (spent === 0 ? 1 : weightOf(stratum)));
  const capacities = strata.map(({ left }) => left);
  return rounded(divided(size, weights, capacities));
}

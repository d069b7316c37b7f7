import { clamp, sum } from "../../document/numbers.ts";

/** Halvings of the search for the scale's logarithm, which take it to the last bit. */
const HALVINGS = 80;
const WIDEST_LOG = 700;

/**
 * The shares nearest to a positive `proposal` in KL divergence that sum to 1 and keep their bounds. By the KKT
 * conditions they are `clamp(c * proposal, low, high)` for one scalar c. The bounds must leave room for a sum of 1.
 */
export function projectShares(proposal: readonly number[], low: readonly number[], high: readonly number[]): number[] {
  const sharesAt = (log: number): number[] =>
    proposal.map((weight, at) => clamp(Math.exp(log) * weight, low[at], high[at]));
  let [below, above] = [-WIDEST_LOG, WIDEST_LOG];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (below + above) / 2;
    if (sum(sharesAt(middle)) < 1) below = middle;
    else above = middle;
  }
  return sharesAt(above);
}

/** Divides `total` in proportion to `weights`. What one has no capacity for goes to the others, while any has room. */
export function divided(total: number, weights: readonly number[], capacities: readonly number[]): number[] {
  if (total <= 0) return weights.map(() => 0);
  const high = capacities.map((capacity) => capacity / total);
  return projectShares(
    weights,
    high.map(() => 0),
    high,
  ).map((share) => share * total);
}

import { mean } from "../../document/numbers.ts";
import type { Random } from "../../document/random.ts";

const SHUFFLES = 2000;

/** Each cluster's excess, in proportion to its standard error, when `values` are dealt to them in order. */
function excesses(values: Float64Array, sizes: readonly number[]): number[] {
  let at = 0;
  return sizes.map((size) => {
    let total = 0;
    for (const end = at + size; at < end; at++) total += values[at];
    return total / Math.sqrt(size);
  });
}

/**
 * For each cluster, the chance that some cluster would stand out as far if errors had nothing to do with clusters: a
 * permutation test on the greatest excess (Westfall and Young). It assumes no distribution, as errors are mostly 0.
 */
export function chancesOfExcess(clusters: readonly (readonly number[])[], random: Random): number[] {
  const all = clusters.flat();
  const [centre, sizes] = [mean(all), clusters.map(({ length }) => length)];
  const values = Float64Array.from(all, (value) => value - centre);
  // The allowance keeps rounding from breaking a tie.
  const observed = excesses(values, sizes).map((excess) => excess - 1e-9);
  const reached = observed.map(() => 1);
  for (let shuffle = 0; shuffle < SHUFFLES; shuffle++) {
    for (let last = values.length - 1; last > 0; last--) {
      const [other, value] = [random.integer(0, last), values[last]];
      values[last] = values[other];
      values[other] = value;
    }
    const greatest = Math.max(...excesses(values, sizes));
    for (const [at, excess] of observed.entries()) if (greatest >= excess) reached[at]++;
  }
  return reached.map((count) => count / (SHUFFLES + 1));
}

import { sum } from "../../document/numbers.ts";
import { Random } from "../../document/random.ts";
import { nextRound, noOutcomes, type Stratum } from "./ddas.ts";

/**
 * Spends a budget on a pool of 30 clusters with sizes by Zipf's law. The 5 largest are 5% difficult; each other is
 * so or 60% difficult, by chance; the last is invalid. `lift` is the difficult pages found over a uniform sample's.
 */
export function longTailedTrial(budget: number, seed: number): { strata: Stratum[]; lift: number } {
  const random = new Random(seed);
  const strata = Array.from({ length: 30 }, (_, rank) => ({
    left: Math.round(20_000 / (rank + 1)),
    outcomes: noOutcomes(),
  }));
  const rates = strata.map((_, rank) => (rank === 29 ? 0 : rank >= 5 && random.chance(0.4) ? 0.6 : 0.05));
  const uniform = (budget * sum(strata.map(({ left }, at) => left * rates[at]))) / sum(strata.map(({ left }) => left));
  for (let counts = nextRound(strata, budget); sum(counts) > 0; counts = nextRound(strata, budget)) {
    for (const [at, stratum] of strata.entries()) {
      stratum.left -= counts[at];
      for (let page = 0; page < counts[at]; page++)
        stratum.outcomes[
          at === 29 ? "invalid" : random.chance(rates[at]) ? random.pick(["medium", "hard"] as const) : "easy"
        ]++;
    }
  }
  return { strata, lift: sum(strata.map(({ outcomes }) => outcomes.medium + outcomes.hard)) / uniform };
}

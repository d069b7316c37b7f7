import { Random } from "../../document/random.ts";
import type { Candidate } from "./pool.ts";

const shares = { page: 40, region: 25, table: 25, formula: 10 };
export const BROAD = { shares, rho: 0.5, clusterPower: 0.5, difficultWeight: 2, cap: 4 };
export const TARGETED = { alpha: 1, beta: 1, thetaMin: 0.5, thetaMax: 3, hardShare: 0.3, cap: 4 };

const LENGTHS = { page: 900, region: 60, table: 500, formula: 40 };
const TASKS = Object.keys(LENGTHS) as (keyof typeof LENGTHS)[];

/** Records of very unequal sources, clusters and lengths. One in ten repeats an earlier one. */
export function madeCandidates(count: number, seed: number, clusters = 8): Candidate[] {
  const random = new Random(seed);
  const records: Candidate[] = [];
  for (let at = 0; at < count; at++) {
    const [task, cluster] = [random.pick(TASKS), Math.floor(clusters * random.next() ** 2)];
    const [source, tokens] = [
      random.chance(0.9) ? "large" : "small",
      Math.ceil(LENGTHS[task] * random.between(0.1, 2)),
    ];
    const fresh = { task, source, tokens, duplicates: at, cluster, ownCluster: cluster, difficult: false, gap: false };
    const original = at > 0 && random.chance(0.1) ? records[random.integer(0, Math.min(at - 1, 200))] : fresh;
    records.push({ ...original, difficult: random.chance(0.2), gap: random.chance(0.05) });
  }
  return records;
}

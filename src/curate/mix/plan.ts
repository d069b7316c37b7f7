import { clamp, sum } from "../../document/numbers.ts";
import type { RecordTask } from "../export/records.ts";
import type { Candidate, Plan, Pool } from "./pool.ts";
import { divided, projectShares } from "./projection.ts";

export interface BroadSettings {
  /** Of tokens, by task. */
  shares: Partial<Record<RecordTask, number>>;
  /** 1 keeps sources at their natural sizes, and 0 makes them equal. */
  rho: number;
  /** The same for clusters. */
  clusterPower: number;
  /** How many times as often a difficult record is seen as an easy one of its cluster. */
  difficultWeight: number;
  /** The most times that a group of duplicates is seen. */
  cap: number;
}

/** One way of dividing a budget: by what, and what each part weighs, given its tokens. */
interface Level {
  keyOf(record: Candidate): unknown;
  weightOf(tokens: number, record: Candidate): number;
}

/**
 * Stage I: a token budget divided by task, source, cluster and difficulty in turn. Each part's records are then equally
 * likely, with its token share over their mean length as its probability.
 */
export function broadPlan(pool: Pool, budget: number, settings: BroadSettings): Plan {
  const { shares, rho, clusterPower, difficultWeight, cap } = settings;
  const levels: Level[] = [
    { keyOf: ({ task }) => task, weightOf: (_, { task }) => shares[task] ?? 0 },
    { keyOf: ({ source }) => source, weightOf: (tokens) => tokens ** rho },
    { keyOf: ({ ownCluster }) => ownCluster, weightOf: (tokens) => tokens ** clusterPower },
    {
      keyOf: ({ difficult }) => difficult,
      weightOf: (tokens, { difficult }) => tokens * (difficult ? difficultWeight : 1),
    },
  ];
  function planFor(records: readonly Candidate[], tokens: number, [level, ...rest]: Level[]): Plan {
    if (!level) return [{ records, passes: tokens / pool.tokensIn(records) }];
    const parts = [...Map.groupBy(records, level.keyOf).values()];
    const sizes = parts.map((part) => pool.tokensIn(part));
    const weights = parts.map((part, at) => level.weightOf(sizes[at], part[0]));
    const capacities = sizes.map((size) => cap * size);
    return divided(tokens, weights, capacities).flatMap((own, at) => planFor(parts[at], own, rest));
  }
  return planFor(pool.records, budget, levels);
}

export interface TargetedSettings {
  /** The power of the natural shares in the proposal. */
  alpha: number;
  /** How strongly a cluster's score tilts it. */
  beta: number;
  /** The least and the most that a cluster's share may be, as multiples of its natural one. */
  thetaMin: number;
  thetaMax: number;
  /** The hard stream's share of the budget. */
  hardShare: number;
  cap: number;
}

/** Beyond this every tilt is at its bound, and its exponential would overflow. */
const STEEPEST_TILT = 50;

/**
 * Stage II: a hard stream of real gaps, and replay of the whole pool with the shares p^alpha * exp(beta * score),
 * projected onto their bounds. `hardTokens` is what the hard stream came to under the cap.
 */
export function targetedPlan(
  pool: Pool,
  budget: number,
  scores: ReadonlyMap<number, number>,
  { alpha, beta, thetaMin, thetaMax, hardShare, cap }: TargetedSettings,
): { plan: Plan; hardTokens: number } {
  const [all, hard] = [pool.tokensIn(), pool.tokensIn(pool.records.filter(({ gap }) => gap))];
  // Half of the cap is kept for replay, which also draws on the hard records.
  const hardPasses = hard > 0 ? Math.min((hardShare * budget) / hard, cap / 2) : 0;
  const replay = Math.min(budget - hardPasses * hard, (cap - hardPasses) * all);
  const clusters = [...Map.groupBy(pool.records, ({ cluster }) => cluster)];
  const natural = clusters.map(([, records]) => pool.tokensIn(records) / all);
  const tilts = clusters.map(([cluster]) => clamp(beta * (scores.get(cluster) ?? 0), -STEEPEST_TILT, STEEPEST_TILT));
  const most = Math.min(thetaMax, ((cap - hardPasses) * all) / replay);
  const shares = projectShares(
    natural.map((share, at) => share ** alpha * Math.exp(tilts[at])),
    natural.map((share) => thetaMin * share),
    natural.map((share) => most * share),
  );
  const plan = clusters.flatMap(([, members], at) =>
    Array.from(
      Map.groupBy(members, ({ gap }) => gap),
      ([gap, records]) => ({ records, passes: (shares[at] * replay) / (natural[at] * all) + (gap ? hardPasses : 0) }),
    ),
  );
  return { plan, hardTokens: hardPasses * hard };
}

export function plannedTokens(pool: Pool, plan: Plan): number {
  return sum(plan.map(({ records, passes }) => passes * pool.tokensIn(records)));
}

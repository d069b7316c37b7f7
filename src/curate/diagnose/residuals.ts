import { CHANNELS } from "../../document/model.ts";
import { mean, sum } from "../../document/numbers.ts";
import { Random } from "../../document/random.ts";
import { type Interval, intervalsOf, resample } from "../../score/summary.ts";
import type { Errors, Measure } from "./errors.ts";
import { chancesOfExcess } from "./excess.ts";

export const MEASURES: readonly Measure[] = ["page", ...CHANNELS];

/** The target's errors on one probe page. */
export interface Probe {
  cluster: number;
  /** Pages of one group are not independent evidence. */
  group: string;
  errors: Errors;
}

export interface Residual {
  pages: number;
  /** Kish's effective number of groups. */
  effective: number;
  /** The mean that was observed. */
  error: number;
  /** The 95% bootstrap interval of `error` over groups; null with too few. */
  interval: Interval | null;
  /** `error`, shrunk towards the whole probe's. */
  residual: number;
  /** How far `residual` lies above the whole probe's error, in standard deviations of a page's. */
  score: number;
  /** It is higher than chance explains, allowing for all the clusters and channels that were looked at. */
  weak: boolean;
}

export interface ClusterResiduals {
  cluster: number;
  /** The page's score, with a part of its worst channel's. It ranks the clusters and tilts the mix. */
  priority: number;
  weak: boolean;
  residuals: Partial<Record<Measure, Residual>>;
}

export interface Residuals {
  pages: number;
  groups: number;
  /** Of the whole probe. */
  errors: Partial<Record<Measure, number>>;
  /** Whether there are groups enough for the order of `clusters` to mean anything. */
  ranked: boolean;
  /** The worst first. */
  clusters: ClusterResiduals[];
}

export interface ResidualSettings {
  /** The number of groups at which a cluster's own error and the whole probe's count equally. */
  shrinkage: number;
  seed: number;
}

/** A cluster with fewer groups gets no interval, and is never called weak. */
export const FEWEST_GROUPS = 3;

/** Ranking needs this many groups in all, and two clusters with intervals. */
export const FEWEST_GROUPS_TO_RANK = 15;

/** The accepted chance of calling any cluster weak when none is. */
const FALSE_ALARMS = 0.02;

/** An excess of less than half a percent is not worth data, however certain it is. */
const LEAST_EXCESS = 0.005;

/** Errors that vary less than this are all but equal, and must not be magnified into scores. */
const LEAST_DEVIATION = 0.02;

const CHANNEL_WEIGHT = 0.5;

/** By cluster, then by group: the errors of the pages that have this measure. */
function valuesOf(probes: readonly Probe[], measure: Measure): [number, number[][]][] {
  const present = probes.filter(({ errors }) => errors[measure] !== null);
  return Array.from(
    Map.groupBy(present, ({ cluster }) => cluster),
    ([cluster, own]) => [
      cluster,
      Array.from(Map.groupBy(own, ({ group }) => group).values(), (pages) =>
        pages.map(({ errors }) => errors[measure] ?? 0),
      ),
    ],
  );
}

function intervalOf(groups: readonly number[][], seed: number): Interval | null {
  if (groups.length < FEWEST_GROUPS) return null;
  const pages = groups.map((errors) => errors.map((error) => ({ figures: { error } })));
  return intervalsOf(resample(pages, undefined, seed)).error;
}

function residualsOn(
  probes: readonly Probe[],
  measure: Measure,
  { shrinkage, seed }: ResidualSettings,
): { overall: number; byCluster: Map<number, Residual> } {
  const clusters = valuesOf(probes, measure);
  const all = clusters.flatMap(([, groups]) => groups.flat());
  const overall = mean(all);
  const deviation = Math.max(LEAST_DEVIATION, Math.sqrt(mean(all.map((error) => (error - overall) ** 2))));
  const groupMeans = clusters.map(([, groups]) => groups.map(mean));
  const chances = chancesOfExcess(groupMeans, new Random(seed, measure));
  const entries = clusters.map(([cluster, groups], at): [number, Residual] => {
    const [pages, error] = [groups.flat().length, mean(groups.flat())];
    const effective = pages ** 2 / sum(groups.map(({ length }) => length ** 2));
    const excess = ((error - overall) * effective) / (effective + shrinkage);
    const interval = intervalOf(groups, seed);
    const weak = interval !== null && excess >= LEAST_EXCESS && chances[at] <= FALSE_ALARMS / MEASURES.length;
    return [
      cluster,
      { pages, effective, error, interval, residual: overall + excess, score: excess / deviation, weak },
    ];
  });
  return { overall, byCluster: new Map(entries) };
}

/** Where the target is worse than it is on the whole, by cluster and channel. */
export function residualsOf(probes: readonly Probe[], settings: ResidualSettings): Residuals {
  const measured = MEASURES.map((measure) => ({ measure, ...residualsOn(probes, measure, settings) })).filter(
    ({ byCluster }) => byCluster.size > 0,
  );
  const groups = new Set(probes.map(({ group }) => group)).size;
  const withIntervals = [...(measured[0]?.byCluster.values() ?? [])].filter(({ interval }) => interval).length;
  const ranked = groups >= FEWEST_GROUPS_TO_RANK && withIntervals >= 2;
  const clusters = [...new Set(probes.map(({ cluster }) => cluster))].map((cluster): ClusterResiduals => {
    const residuals: ClusterResiduals["residuals"] = {};
    for (const { measure, byCluster } of measured) {
      const own = byCluster.get(cluster);
      if (own) residuals[measure] = { ...own, weak: ranked && own.weak };
    }
    const worstChannel = Math.max(0, ...CHANNELS.map((channel) => residuals[channel]?.score ?? 0));
    const priority = (residuals.page?.score ?? 0) + CHANNEL_WEIGHT * worstChannel;
    return { cluster, priority, weak: Object.values(residuals).some(({ weak }) => weak), residuals };
  });
  return {
    pages: probes.length,
    groups,
    errors: Object.fromEntries(measured.map(({ measure, overall }) => [measure, overall])),
    ranked,
    clusters: clusters.sort(
      (a, b) => Number(b.weak) - Number(a.weak) || b.priority - a.priority || a.cluster - b.cluster,
    ),
  };
}

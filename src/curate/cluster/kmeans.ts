import { maxBy } from "../../document/collections.ts";
import { sum } from "../../document/numbers.ts";
import type { Random } from "../../document/random.ts";
import { meanOf } from "./pca.ts";

type Point = readonly number[];

const STARTS = 3;
const MOST_ROUNDS = 30;

/** Candidates for each next starting centre. Taking the best of several rarely leaves a small group without one. */
const CANDIDATES = 4;

function squaredDistance(a: Point, b: Point): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += (a[at] - b[at]) * (a[at] - b[at]);
  return total;
}

export function nearest(centres: readonly Point[], point: Point): { cluster: number; distance: number } {
  let [cluster, least] = [0, Infinity];
  for (let at = 0; at < centres.length; at++) {
    const squared = squaredDistance(centres[at], point);
    if (squared < least) [cluster, least] = [at, squared];
  }
  return { cluster, distance: Math.sqrt(least) };
}

function drawn(weights: readonly number[], random: Random): number {
  let left = random.next() * sum(weights);
  return weights.findIndex((weight) => {
    left -= weight;
    return left < 0;
  });
}

/** Greedy k-means++ (Arthur and Vassilvitskii, 2007). */
function startingCentres(points: readonly Point[], count: number, random: Random): Point[] {
  const centres = [random.pick(points)];
  let gaps = points.map((point) => squaredDistance(point, centres[0]));
  while (centres.length < count && sum(gaps) > 0) {
    const trials = Array.from({ length: CANDIDATES }, () => {
      const centre = points.at(drawn(gaps, random)) as Point;
      return { centre, gaps: points.map((point, at) => Math.min(gaps[at], squaredDistance(point, centre))) };
    });
    const best = maxBy(trials, (trial) => -sum(trial.gaps)) as (typeof trials)[number];
    centres.push(best.centre);
    gaps = best.gaps;
  }
  return centres;
}

function settled(points: readonly Point[], start: readonly Point[]): number[][] {
  let centres = start;
  for (let round = 1; ; round++) {
    const groups = [...Map.groupBy(points, (point) => nearest(centres, point).cluster).values()];
    const moved = groups.sort((a, b) => b.length - a.length).map(meanOf);
    if (round === MOST_ROUNDS || moved.every((centre, at) => squaredDistance(centre, centres[at]) === 0)) return moved;
    centres = moved;
  }
}

/** At most `count` centres, that of the largest cluster first. */
export function fitCentres(points: readonly Point[], count: number, random: Random): number[][] {
  const fits = Array.from({ length: STARTS }, () => settled(points, startingCentres(points, count, random)));
  return maxBy(fits, (centres) => -sum(points.map((point) => nearest(centres, point).distance ** 2))) as number[][];
}

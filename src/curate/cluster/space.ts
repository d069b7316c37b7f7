import { clamp, sum } from "../../document/numbers.ts";
import { Random } from "../../document/random.ts";
import { fitCentres, nearest } from "./kmeans.ts";
import { fitPca, meanOf, type Pca, projector, type Vector } from "./pca.ts";

/** What a page or a crop is clustered by. */
export interface Features {
  /** Each scaled so that a difference of 1 is a different kind of thing. */
  structure: Vector;
  embedding?: Vector;
}

/** Everything that is fitted, and then frozen. */
export interface Space {
  /** Of the embeddings; absent where there were none. */
  pca?: Pca;
  /** What the coordinates from `pca` are multiplied by. */
  visualScale: number;
  centres: number[][];
  /** The plane in which the map is drawn. */
  plane: Pca;
}

export interface Placement {
  cluster: number;
  /** From its centre. */
  distance: number;
  x: number;
  y: number;
}

export interface SpaceSettings {
  /** By default it grows with the root of the pool's size. */
  clusters?: number;
  /** The spread of the structural features against that of the embedding. */
  structureWeight: number;
  seed: number;
}

const VISUAL_AXES = 24;

/** Centres from this many rows are as good as from millions, and the rest are only assigned. */
const MOST_ROWS_FITTED = 20_000;

/** Structure that varies less than this is all of a kind, and must not silence the embedding with it. */
const LEAST_SPREAD = 0.25;

/** Few enough that a probe of a ninth as many pages has several in each. */
function clustersFor(size: number): number {
  return clamp(Math.round(Math.sqrt(size / 6)), 2, 64);
}

/** The rows that a space is fitted on: all of them, or a seeded sample. */
export function rowsToFit<T>(rows: readonly T[], seed: number): T[] {
  return new Random(seed, "rows").shuffled(rows).slice(0, MOST_ROWS_FITTED);
}

function pointMaker({ pca, visualScale }: Pick<Space, "pca" | "visualScale">): (features: Features) => number[] {
  const project = pca && projector(pca);
  return ({ structure, embedding }) => {
    const point = project && embedding ? project(embedding).map((value) => value * visualScale) : [];
    for (let at = 0; at < structure.length; at++) point.push(structure[at]);
    return point;
  };
}

function spreadOf(rows: readonly Vector[]): number {
  const variances = meanOf(rows).map((mean, at) => sum(rows.map((row) => (row[at] - mean) ** 2)) / rows.length);
  return Math.sqrt(sum(variances));
}

/** Clusters `rows`, which stand for a pool of `size`: k-means on the embedding's principal axes joined with structure. */
export function fitSpace(rows: readonly Features[], size: number, settings: SpaceSettings): Space {
  const embeddings = rows.flatMap(({ embedding }) => (embedding ? [embedding] : []));
  const pca = embeddings.length > 0 ? fitPca(embeddings, VISUAL_AXES) : undefined;
  const structural = Math.max(LEAST_SPREAD, spreadOf(rows.map(({ structure }) => structure)));
  const visualScale = structural / settings.structureWeight / (Math.sqrt(sum(pca?.variances ?? [])) || 1);
  const points = rows.map(pointMaker({ pca, visualScale }));
  const centres = fitCentres(points, settings.clusters ?? clustersFor(size), new Random(settings.seed, "centres"));
  return { pca, visualScale, centres, plane: fitPca(points, 2) };
}

/** A function that assigns anything, old or new, to the frozen centres. */
export function placer(space: Space): (features: Features) => Placement {
  const [pointOf, onPlane] = [pointMaker(space), projector(space.plane)];
  return (features) => {
    const point = pointOf(features);
    const [x = 0, y = 0] = onPlane(point);
    const { cluster, distance } = nearest(space.centres, point);
    return { cluster, distance, x, y };
  };
}

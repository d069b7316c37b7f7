import { Random } from "../../document/random.ts";

export type Vector = ArrayLike<number>;

export interface Pca {
  mean: number[];
  /** Orthonormal, the widest first. */
  axes: number[][];
  /** The variance along each axis. */
  variances: number[];
}

/** Rounds of orthogonal iteration. Axes of nearly equal variance may stay mixed, which changes no distance. */
const ROUNDS = 40;

/** What is left of a unit of variance after this is rounding error. */
const NEGLIGIBLE = 1e-9;

export function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

export function meanOf(rows: readonly Vector[]): number[] {
  const mean = new Array<number>(rows[0].length).fill(0);
  for (const row of rows) for (let at = 0; at < mean.length; at++) mean[at] += row[at] / rows.length;
  return mean;
}

function covarianceOf(rows: readonly Vector[], mean: readonly number[]): Float64Array[] {
  const columns = mean.map((centre, at) => Float64Array.from(rows, (row) => row[at] - centre));
  const covariance = mean.map(() => new Float64Array(mean.length));
  for (const [a, column] of columns.entries()) {
    for (let b = 0; b <= a; b++) covariance[a][b] = covariance[b][a] = dot(column, columns[b]) / rows.length;
  }
  return covariance;
}

/** Gram-Schmidt. A vector that adds no direction is dropped. */
function orthonormal(vectors: readonly Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (const vector of vectors) {
    for (const axis of basis) {
      const along = dot(vector, axis);
      for (let at = 0; at < vector.length; at++) vector[at] -= along * axis[at];
    }
    const length = Math.sqrt(dot(vector, vector));
    if (length > NEGLIGIBLE) basis.push(vector.map((value) => value / length));
  }
  return basis;
}

/** The `count` directions in which the rows vary most; fewer if they span fewer. */
export function fitPca(rows: readonly Vector[], count: number): Pca {
  const mean = meanOf(rows);
  const covariance = covarianceOf(rows, mean);
  const stretched = (axis: Float64Array): Float64Array => Float64Array.from(covariance, (row) => dot(row, axis));
  const random = new Random("pca");
  let axes: Float64Array[] = Array.from({ length: count }, () => Float64Array.from(mean, () => random.between(-1, 1)));
  for (let round = 0; round < ROUNDS; round++) axes = orthonormal(axes.map(stretched));
  return { mean, axes: axes.map((axis) => [...axis]), variances: axes.map((axis) => dot(axis, stretched(axis))) };
}

/** A function from a row to its coordinates along the axes. */
export function projector({ mean, axes }: Pca): (row: Vector) => number[] {
  const typed = axes.map((axis) => Float64Array.from(axis));
  const centred = new Float64Array(mean.length);
  return (row) => {
    for (let at = 0; at < centred.length; at++) centred[at] = row[at] - mean[at];
    return typed.map((axis) => dot(axis, centred));
  };
}

import { type Box, heightOf, type Point, widthOf } from "../../document/geometry.ts";
import { clamp } from "../../document/numbers.ts";
import { leastSquares, type Observation } from "../../raster/linear.ts";

/** A smooth function over a box, which keeps its edge values beyond it. */
export type Surface = (x: number, y: number) => number;

/** Asks that a surface be greater at `a` than at `b` by `difference`. */
export interface Tie {
  a: Point;
  b: Point;
  difference: number;
  weight: number;
  /** A tie that is missed by much more than this is taken to be false. */
  tolerance: number;
}

/** Control points along each side of the quadratic B-spline: enough for a fold or two. */
const SIDE = 11;
const REWEIGHTINGS = 3;
/** The cost of bending, against a tie of weight 1. */
const STIFFNESS = 0.03;

/** The surface that best keeps the ties without needless bends. It is fitted robustly, so some ties may be false. */
export function fitSurface(domain: Box, ties: readonly Tie[]): Surface {
  const observations = ties.map(({ a, b, difference, weight }) => {
    const terms = new Array<number>(SIDE * SIDE).fill(0);
    visitBasis(domain, a.x, a.y, (control, share) => {
      terms[control] += share;
    });
    visitBasis(domain, b.x, b.y, (control, share) => {
      terms[control] -= share;
    });
    return { terms, value: difference, weight };
  });
  const bends = bendingCosts();
  const ridge = new Array<number>(SIDE * SIDE).fill(1e-6);
  let controls = leastSquares([...observations, ...bends], ridge);
  const surface: Surface = (x, y) => {
    let value = 0;
    visitBasis(domain, x, y, (control, share) => {
      value += controls[control] * share;
    });
    return value;
  };
  for (let round = 0; round < REWEIGHTINGS; round++) {
    for (const [at, { a, b, difference, weight, tolerance }] of ties.entries()) {
      const miss = (surface(a.x, a.y) - surface(b.x, b.y) - difference) / tolerance;
      observations[at].weight = weight / (1 + miss * miss);
    }
    controls = leastSquares([...observations, ...bends], ridge);
  }
  return surface;
}

function visitBasis(domain: Box, x: number, y: number, visit: (control: number, share: number) => void): void {
  const [column, across] = sharesAt((x - domain.left) / widthOf(domain));
  const [row, down] = sharesAt((y - domain.top) / heightOf(domain));
  for (let j = 0; j < 3; j++) for (let i = 0; i < 3; i++) visit((row + j) * SIDE + column + i, across[i] * down[j]);
}

function sharesAt(fraction: number): [first: number, shares: number[]] {
  const place = clamp(fraction, 0, 1 - 1e-9) * (SIDE - 2);
  const t = place % 1;
  return [Math.floor(place), [(1 - t) ** 2 / 2, 0.5 + t * (1 - t), (t * t) / 2]];
}

/** Second differences of the control points: along, down and, more cheaply since perspective needs it, twisted. */
function bendingCosts(): Observation[] {
  const costs: Observation[] = [];
  const add = (weight: number, ...parts: [control: number, factor: number][]): void => {
    const terms = new Array<number>(SIDE * SIDE).fill(0);
    for (const [control, factor] of parts) terms[control] = factor;
    costs.push({ terms, value: 0, weight });
  };
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [row, column] = [Math.floor(at / SIDE), at % SIDE];
    if (column > 1) add(STIFFNESS, [at - 2, 1], [at - 1, -2], [at, 1]);
    if (row > 1) add(STIFFNESS, [at - 2 * SIDE, 1], [at - SIDE, -2], [at, 1]);
    if (row > 0 && column > 0) add(STIFFNESS / 4, [at - SIDE - 1, 1], [at - SIDE, -1], [at - 1, -1], [at, 1]);
  }
  return costs;
}

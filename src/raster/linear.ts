/** Solves n equations, each n coefficients and then the right-hand side, by Gauss-Jordan elimination in place. */
export function solveLinear(equations: number[][]): number[] {
  const size = equations.length;
  for (let column = 0; column < size; column++) {
    let pivot = column;
    for (let row = column + 1; row < size; row++) {
      if (Math.abs(equations[row][column]) > Math.abs(equations[pivot][column])) pivot = row;
    }
    [equations[column], equations[pivot]] = [equations[pivot], equations[column]];
    const lead = equations[column];
    for (const equation of equations) {
      if (equation === lead) continue;
      const factor = equation[column] / lead[column];
      for (let term = column; term <= size; term++) equation[term] -= factor * lead[term];
    }
  }
  return equations.map((equation, row) => equation[size] / equation[row]);
}

export interface Observation {
  terms: readonly number[];
  value: number;
  weight: number;
}

/** The coefficients that best give each value from its terms, each pulled towards zero by its entry in `ridge`. */
export function leastSquares(observations: readonly Observation[], ridge: readonly number[]): number[] {
  const size = ridge.length;
  const normal = ridge.map((pull, row) => Array.from({ length: size + 1 }, (_, term) => (term === row ? pull : 0)));
  for (const { terms, value, weight } of observations) {
    for (let row = 0; row < size; row++) {
      const scale = weight * terms[row];
      if (scale === 0) continue;
      const equation = normal[row];
      for (let term = 0; term < size; term++) equation[term] += scale * terms[term];
      equation[size] += scale * value;
    }
  }
  return solveLinear(normal);
}

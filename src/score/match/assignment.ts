export type CostMatrix = readonly ArrayLike<number>[];

/** Crouse's shortest augmenting paths (2016), for no more rows than columns. */
class Solver {
  readonly columnOf: Int32Array;
  readonly #costs: CostMatrix;
  readonly #rowOf: Int32Array;
  readonly #rowPrice: Float64Array;
  readonly #columnPrice: Float64Array;
  readonly #distance: Float64Array;
  readonly #reachedFrom: Int32Array;
  readonly #unvisited: Int32Array;

  constructor(costs: CostMatrix) {
    const columns = costs[0].length;
    this.#costs = costs;
    this.columnOf = new Int32Array(costs.length).fill(-1);
    this.#rowOf = new Int32Array(columns).fill(-1);
    this.#rowPrice = new Float64Array(costs.length);
    this.#columnPrice = new Float64Array(columns);
    this.#distance = new Float64Array(columns);
    this.#reachedFrom = new Int32Array(columns);
    this.#unvisited = new Int32Array(columns);
    for (let row = 0; row < costs.length; row++) this.#add(row);
  }

  #add(newRow: number): void {
    const visited = this.#search(newRow);
    const sink = visited[visited.length - 1];
    const length = this.#distance[sink];
    this.#rowPrice[newRow] += length;
    for (const column of visited) {
      if (column !== sink) this.#rowPrice[this.#rowOf[column]] += length - this.#distance[column];
      this.#columnPrice[column] -= length - this.#distance[column];
    }
    for (let column = sink; column >= 0;) {
      const row = this.#reachedFrom[column];
      const released = this.columnOf[row];
      this.#rowOf[column] = row;
      this.columnOf[row] = column;
      column = released;
    }
  }

  /** The columns in order of distance from a row, up to the first free one. The order of scanning decides ties. */
  #search(newRow: number): number[] {
    const distance = this.#distance.fill(Infinity);
    const unvisited = this.#unvisited;
    let remaining = unvisited.length;
    for (let at = 0; at < remaining; at++) unvisited[at] = remaining - at - 1;
    const visited: number[] = [];
    for (let row = newRow, reached = 0; row >= 0;) {
      const costs = this.#costs[row];
      let nearest = 0;
      let lowest = Infinity;
      for (let at = 0; at < remaining; at++) {
        const column = unvisited[at];
        const through = reached + costs[column] - this.#rowPrice[row] - this.#columnPrice[column];
        if (through < distance[column]) {
          distance[column] = through;
          this.#reachedFrom[column] = row;
        }
        if (distance[column] < lowest || (distance[column] === lowest && this.#rowOf[column] < 0)) {
          lowest = distance[column];
          nearest = at;
        }
      }
      if (lowest === Infinity) throw new RangeError("An assignment needs finite costs.");
      reached = lowest;
      visited.push(unvisited[nearest]);
      row = this.#rowOf[unvisited[nearest]];
      unvisited[nearest] = unvisited[--remaining];
    }
    return visited;
  }
}

/**
 * The cheapest pairing of rows with columns, by rising row. The shorter side is paired in full. Among equally cheap
 * pairings it picks the one that SciPy's `linear_sum_assignment` does, which published scores depend on.
 */
export function assign(costs: CostMatrix): [row: number, column: number][] {
  const columns = costs[0]?.length ?? 0;
  if (columns === 0) return [];
  if (costs.length <= columns) return Array.from(new Solver(costs).columnOf, (column, row) => [row, column]);
  const transposed = Array.from({ length: columns }, (_, column) => Float64Array.from(costs, (row) => row[column]));
  return assign(transposed)
    .map(([column, row]): [number, number] => [row, column])
    .sort((a, b) => a[0] - b[0]);
}

/** The similarities of the best one-to-one pairing of two lists, over the longer one's length; 1 if both are empty. */
export function pairedSimilarity<T>(
  truth: readonly T[],
  prediction: readonly T[],
  similarity: (a: T, b: T) => number,
): number {
  const size = Math.max(truth.length, prediction.length);
  const costs = truth.map((a) => prediction.map((b) => -similarity(a, b)));
  return size === 0 ? 1 : assign(costs).reduce((total, [row, column]) => total - costs[row][column], 0) / size;
}

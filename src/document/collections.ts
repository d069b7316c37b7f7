/** The first item with the greatest score. */
export function maxBy<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (best === undefined || score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}

/** Disjoint sets of the numbers from 0 up to `size`. A set's root is its smallest member. */
export class UnionFind {
  readonly #parent: Int32Array;

  constructor(size: number) {
    this.#parent = new Int32Array(size);
    for (let member = 0; member < size; member++) this.#parent[member] = member;
  }

  root(member: number): number {
    const parent = this.#parent;
    let at = member;
    while (parent[at] !== at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  join(a: number, b: number): void {
    const rootA = this.root(a);
    const rootB = this.root(b);
    this.#parent[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }

  /** The sets, with `items[n]` in place of the number n. */
  groups<T>(items: readonly T[]): T[][] {
    const groups = Map.groupBy(items.keys(), (member) => this.root(member));
    return Array.from(groups.values(), (members) => members.map((member) => items[member]));
  }
}

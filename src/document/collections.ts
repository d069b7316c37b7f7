/** `Map.groupBy`, which Node 20 lacks. Groups and their members keep the order of `items`. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * `{ ...base, ...more }` for code that runs often. In Node 20 a literal that opens with a spread gives each object a
 * hidden class of its own, which is slow to make and slows every function that reads it.
 */
export function extended<Base extends object, More extends object>(base: Base, more: More): Base & More {
  return Object.assign({}, base, more);
}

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
    const groups = groupBy(items.keys(), (member) => this.root(member));
    return Array.from(groups.values(), (members) => members.map((member) => items[member]));
  }
}

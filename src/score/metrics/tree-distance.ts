import { PageloomError } from "../../document/errors.ts";
import { normalisedDistance, type Symbols } from "./levenshtein.ts";

/** Inserting or deleting a node costs 1. Replacing one costs 1 across labels, and otherwise the NED of the contents. */
export interface Tree {
  label: string;
  content?: Symbols;
  children: Tree[];
}

const NO_CONTENT: Symbols = new Int32Array(0);

/** Indels allowed on the first try, beyond those that the sizes force: enough for a few slipped cells. */
const FIRST_SLACK = 8;

/** Pairs lighter than this are quicker to work out again than to look up. */
const WORTH_REMEMBERING = 256;

/** Some ten seconds of work: two tables of 10,000 cells with nothing in common. */
const MAX_STEPS = 2e8;

/** A tree in post-order, where a node's descendants are the range from `first[node]` up to the node. */
class FlatTree {
  readonly label: number[] = [];
  readonly content: Symbols[] = [];
  readonly first: number[] = [];
  readonly depth: number[] = [];
  /** For a leaf, the depth of the highest node whose first leaf it is. */
  readonly opens: number[] = [];
  height = 0;

  constructor(root: Tree, labels: Map<string, number>) {
    this.#add(root, 0, labels);
  }

  #add(node: Tree, depth: number, labels: Map<string, number>): void {
    const first = this.label.length;
    for (const child of node.children) this.#add(child, depth + 1, labels);
    if (!labels.has(node.label)) labels.set(node.label, labels.size);
    this.label.push(labels.get(node.label) as number);
    this.content.push(node.content ?? NO_CONTENT);
    this.first.push(first);
    this.depth.push(depth);
    this.opens.push(depth);
    this.opens[first] = depth;
    this.height = Math.max(this.height, depth);
  }
}

/**
 * Zhang and Shasha's recurrence (1989), with subtrees compared only when they could improve the answer, and only
 * within a band around the diagonal (Touzet, 2005). A mapping that leaves the band needs more indels than the band
 * allows, so a result within that allowance is exact, and any other result is the allowance for a second, exact pass.
 */
class Comparison {
  readonly #a: FlatTree;
  readonly #b: FlatTree;
  readonly #known = new Map<number, number>();
  /** Rows of the table for each depth of recursion: one for each open ancestor, then the last two. */
  readonly #rows: Float64Array[][] = [];
  #steps = 0;

  constructor(a: Tree, b: Tree) {
    const labels = new Map<string, number>();
    this.#a = new FlatTree(a, labels);
    this.#b = new FlatTree(b, labels);
  }

  distance(): number {
    return this.#paired(this.#a.label.length - 1, this.#b.label.length - 1);
  }

  /** The distance between two subtrees whose roots are mapped to each other. */
  #paired(i: number, j: number): number {
    const a = this.#a;
    const b = this.#b;
    const belowA = i - a.first[i];
    const belowB = j - b.first[j];
    const heavy = (belowA + (a.content[i].length >> 2)) * (belowB + (b.content[j].length >> 2)) >= WORTH_REMEMBERING;
    const key = i * b.label.length + j;
    let distance = heavy ? this.#known.get(key) : undefined;
    if (distance !== undefined) return distance;
    distance = a.label[i] === b.label[j] ? normalisedDistance(a.content[i], b.content[j]) : 1;
    distance += belowA === 0 || belowB === 0 ? belowA + belowB : this.#below(i, j, Math.abs(belowA - belowB));
    if (heavy) this.#known.set(key, distance);
    return distance;
  }

  #below(i: number, j: number, forced: number): number {
    const allowance = forced + FIRST_SLACK;
    const found = this.#banded(i, j, FIRST_SLACK / 2, Infinity);
    return found <= allowance + 2
      ? found
      : Math.min(found, this.#banded(i, j, Math.floor((found - forced) / 2), found));
  }

  /** The distance between the nodes' descendants, `margin` off the diagonal at most. Past `bound` it may be too high. */
  #banded(rootA: number, rootB: number, margin: number, bound: number): number {
    const a = this.#a;
    const firstB = this.#b.first;
    const startA = a.first[rootA];
    const startB = firstB[rootB];
    const rowCount = rootA - startA;
    const width = rootB - startB;
    const surplus = width - rowCount;
    const low = Math.min(0, surplus) - margin;
    const high = Math.max(0, surplus) + margin;
    this.#spend(Math.min(rowCount * width, rowCount * (high - low + 1)));
    const rows = this.#rowsAt(a.depth[rootA]);
    let above = rows[a.height];
    let row = rows[a.height + 1];
    for (let column = Math.min(width, high); column >= 0; column--) above[column] = column;
    for (let done = 0; done < rowCount; done++) {
      const i = startA + done;
      const from = Math.max(0, done + low);
      const to = Math.min(width, done + high);
      for (let depth = Math.max(a.opens[i], a.depth[rootA] + 1); depth < a.depth[i]; depth++) {
        copyRange(above, rows[depth], from, to);
      }
      const beforeA = a.first[i] - startA;
      const before = beforeA === done ? above : rows[a.depth[i]];
      if (to < width) above[to + 1] = Infinity;
      let left = done + low < 0 ? done + 1 : Infinity;
      row[from] = left;
      for (let column = from; column <= to && column < width; column++) {
        const j = startB + column;
        const beforeB = firstB[j] - startB;
        const offset = beforeB - beforeA;
        left = Math.min(left, above[column + 1]) + 1;
        if (offset >= low && offset <= high) {
          const least = before[beforeB] + Math.abs(column - done - offset);
          const promising = least < left && least + Math.abs(surplus - column + done) < bound;
          if (promising) left = Math.min(left, before[beforeB] + this.#paired(i, j));
        }
        row[column + 1] = left;
      }
      const spare = above;
      above = row;
      row = spare;
    }
    return above[width];
  }

  #rowsAt(depth: number): Float64Array[] {
    this.#rows[depth] ??= Array.from({ length: this.#a.height + 2 }, () => new Float64Array(this.#b.label.length));
    return this.#rows[depth];
  }

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps <= MAX_STEPS) return;
    const sizes = `${this.#a.label.length} and ${this.#b.label.length}`;
    throw new PageloomError("limit-exceeded", `Trees of ${sizes} elements differ too much to be compared exactly.`, {
      hint: "Score the table in parts.",
    });
  }
}

function copyRange(source: Float64Array, target: Float64Array, from: number, to: number): void {
  for (let at = from; at <= to; at++) target[at] = source[at];
}

/** The exact edit distance between two ordered trees whose roots correspond. */
export function treeDistance(a: Tree, b: Tree): number {
  return new Comparison(a, b).distance();
}

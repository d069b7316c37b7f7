import { expect, test } from "vitest";
import { Random } from "../../document/random.ts";
import { codePoints, normalisedDistance } from "./levenshtein.ts";
import { type Tree, treeDistance } from "./tree-distance.ts";

/** The definition, on forests: the last root is deleted, inserted or replaced. */
function byDefinition(a: Tree, b: Tree) {
  const ids = new Map<Tree, number>();
  const idOf = (node: Tree) => ids.get(node) ?? ids.set(node, ids.size).size - 1;
  const known = new Map<string, number>();
  const opened = (forest: Tree[]) => [...forest.slice(0, -1), ...forest[forest.length - 1].children];
  const distance = (f: Tree[], g: Tree[]): number => {
    if (!f.length) return g.length ? 1 + distance(f, opened(g)) : 0;
    if (!g.length) return 1 + distance(opened(f), g);
    const key = `${f.map(idOf)} ${g.map(idOf)}`;
    if (known.has(key)) return known.get(key);
    const [x, y] = [f.at(-1), g.at(-1)];
    const rename = x.label === y.label ? normalisedDistance(x.content, y.content) : 1;
    const replaced = rename + distance(x.children, y.children) + distance(f.slice(0, -1), g.slice(0, -1));
    const least = Math.min(replaced, 1 + distance(opened(f), g), 1 + distance(f, opened(g)));
    known.set(key, least);
    return least;
  };
  return distance(a.children, b.children);
}

function randomForest(random: Random, size: number): Tree[] {
  const forest: Tree[] = [];
  for (let left = size; left > 0;) {
    const below = random.chance(0.6) ? 0 : random.integer(0, Math.min(left - 1, 7));
    const content = codePoints(random.pick(["", "ab", "abc", "xyz"]));
    forest.push({ label: random.pick(["p", "q", "r"]), content, children: randomForest(random, below) });
    left -= below + 1;
  }
  return forest;
}

test("equals the definition, also when the best mapping lies far off the diagonal", () => {
  const random = new Random("trees");
  for (let round = 0; round < 60; round++) {
    const [shared, before, after] = [round % 2 ? 22 : 3, 14, 14].map((most) =>
      randomForest(random, random.integer(0, most)),
    );
    const a = { label: "root", children: [...before, ...shared] };
    const b = { label: "root", children: [...structuredClone(shared), ...after] };
    expect(treeDistance(a, b)).toBeCloseTo(byDefinition(a, b), 9);
  }
});

import { expect, test } from "vitest";
import { Random } from "../../document/random.ts";
import { fitPca } from "./pca.ts";
import { fitSpace, placer } from "./space.ts";

test("PCA finds the widest direction and its variance, and no more axes than there are", () => {
  const { axes, variances } = fitPca(
    [-2, -1, 1, 2].map((along) => [1 + 3 * along, 4 * along, 7]),
    3,
  );
  expect(axes.map((axis) => axis.map(Math.abs))).toEqual([[0.6, 0.8, 0].map((value) => expect.closeTo(value, 9))]);
  expect(variances[0]).toBeCloseTo(62.5, 6);
});

test("kinds that differ only in embedding, or only in structure, are told apart, on rows not fitted too", () => {
  const random = new Random(1);
  const noise = () => random.between(-0.05, 0.05);
  const rowOf = (kind: number) => ({
    embedding: Array.from({ length: 40 }, (_, at) => Number(at === kind % 3) + noise()),
    structure: [Math.floor(kind / 3) + noise(), noise()],
  });
  const sizes = [400, 60, 30, 20, 10, 6];
  const rows = sizes.flatMap((size, kind) => Array.from({ length: size }, () => rowOf(kind)));
  const space = fitSpace(rows, rows.length, { clusters: 6, structureWeight: 1, seed: 0 });
  const place = placer(JSON.parse(JSON.stringify(space)));
  expect(sizes.map((_, kind) => place(rowOf(kind)).cluster)).toEqual([0, 1, 2, 3, 4, 5]);
});

test("rows that are all alike make one cluster", () => {
  const row = { structure: [1, 0], embedding: [0.5, 0.5] };
  const space = fitSpace([row, row], 2, { structureWeight: 1, seed: 0 });
  expect([space.centres.length, placer(space)(row)]).toEqual([1, { cluster: 0, distance: 0, x: 0, y: 0 }]);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { assign } from "./assignment.ts";

function cheapest(costs: number[][], free = [...costs[0].keys()]): number {
  if (costs.length === 0) return 0;
  return Math.min(
    ...free.map(
      (column) =>
        costs[0][column] +
        cheapest(
          costs.slice(1),
          free.filter((other) => other !== column),
        ),
    ),
  );
}

test("finds the cheapest pairing, whichever side is longer", async () => {
  const matrix = fc.array(fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 5, maxLength: 5 }), {
    minLength: 1,
    maxLength: 5,
  });
  await fc.assert(
    fc.property(matrix, (costs) => {
      const transposed = costs[0].map((_, column) => costs.map((row) => row[column]));
      for (const one of [costs, transposed])
        expect(assign(one).reduce((total, [row, column]) => total + one[row][column], 0)).toBe(cheapest(costs));
    }),
  );
});

test("equal costs pair in order, and an empty side pairs nothing", () => {
  expect(
    assign([
      [1, 1, 1],
      [1, 1, 1],
    ]),
  ).toEqual([
    [0, 0],
    [1, 1],
  ]);
  expect([assign([]), assign([[], []])]).toEqual([[], []]);
});

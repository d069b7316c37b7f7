import { expect, test } from "vitest";
import { RECORD_TASKS } from "../curate/export/records.ts";
import { isMiddling, withReplay } from "./recipes.ts";

const samples = (name: string, count: number) =>
  RECORD_TASKS.flatMap((task) => Array.from({ length: count }, (_, n) => ({ id: `${name} ${task} ${n}`, task })));

test("replay keeps the paper's ratios, and never counts a Hard sample or repeats a record", () => {
  const hard = samples("hard", 12);
  const replayed = (count: number) => {
    const mixed = withReplay(hard, [...hard, ...samples("easy", count)], 0);
    expect(new Set(mixed.map(({ id }) => id)).size).toBe(mixed.length);
    expect(mixed).toEqual(expect.arrayContaining(hard));
    return Object.fromEntries(
      RECORD_TASKS.map((task) => [task, mixed.filter((each) => each.task === task).length - 12]),
    );
  };
  expect(replayed(1000)).toEqual({ layout: 2, page: 600, region: 600, formula: 300, table: 120, figure: 48 });
  expect(replayed(100)).toMatchObject({ layout: 2, region: 100, figure: 48 });
});

test.each([
  [[0.2, 0.8], true],
  [[0.5, 0.5], false],
  [[0.95, 1], false],
  [[0, 0.1], false],
])("rollouts with the rewards %j can teach: %s", (rewards, expected) => {
  expect(isMiddling(rewards, [0.1, 0.9])).toBe(expected);
});

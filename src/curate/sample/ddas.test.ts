import { expect, test } from "vitest";
import { sum } from "../../document/numbers.ts";
import { longTailedTrial } from "./ddas.fixture.ts";
import { nextRound, noOutcomes } from "./ddas.ts";
import { scriptOf } from "./scripts.ts";

test.each([1, 2, 3, 4, 5])(
  "on a long tail it finds twice the Medium and Hard pages, and drops what is invalid (seed %i)",
  (seed) => {
    const { strata, lift } = longTailedTrial(1000, seed);
    expect(lift).toBeGreaterThan(2);
    expect(sum(strata.flatMap(({ outcomes }) => Object.values(outcomes)))).toBe(1000);
    expect(strata[29].outcomes.invalid).toBeLessThanOrEqual(9);
  },
);

test("a round takes no more than a cluster has, nor than the budget", () => {
  const strata = [1, 50, 50].map((left) => ({ left, outcomes: noOutcomes() }));
  expect(nextRound(strata, 44)).toEqual([1, 5, 5]);
  expect(sum(nextRound(strata, 2))).toBe(2);
});

test("a text's script is that of most of it", () => {
  expect(["Plain words", "文档解析 with PDF", "日本語の文書です", "12 + 3"].map(scriptOf)).toEqual([
    "latin",
    "han",
    "kana",
    undefined,
  ]);
});

import { expect, test } from "vitest";
import { describeShared } from "../../../test/support/shared.ts";
import { oracle } from "../oracles.fixture.ts";
import { teds, tedsScores } from "./teds.ts";

describeShared("TEDS beside the reference", () => {
  test.each(["pairs.jsonl", "pubtabnet.jsonl"])("agrees within 1e-6 on every pair of %s", (file) => {
    const pairs = oracle("teds", file);
    const wrong = pairs.filter((pair) => {
      const ours = tedsScores(pair.norm_gt ?? pair.gt, pair.norm_pred ?? pair.pred);
      return !(Math.abs(ours.teds - pair.teds) < 1e-6 && Math.abs(ours.tedsStructure - pair.teds_s) < 1e-6);
    });
    expect(pairs.length).toBeGreaterThan(10);
    expect(wrong.map(({ id }) => id)).toEqual([]);
  });
});

test("a changed cell costs its NED, and nothing in TEDS-S", () => {
  const pair = ["12", "13"].map((text) => `<table><tr><td>${text}</td></tr></table>`);
  expect(teds(pair[0], pair[1])).toBe(0.75);
  expect(teds(pair[0], pair[1], { structureOnly: true })).toBe(1);
  expect(teds(pair[0], "no table")).toBe(0);
});

test("strict TEDS ignores how a table is spelt, which the published one does not", () => {
  const truth = "<table><thead><tr><th><b>m²</b></th></tr></thead><tr><td>−1</td></tr></table>";
  const prediction = "<table><tr><td>$m^2$</td></tr><tr><td> -1</td></tr></table>";
  expect(teds(truth, prediction, { strict: true })).toBe(1);
  expect(teds(truth, prediction)).toBeLessThan(0.7);
});

test("a table of 2,000 cells that lost a row loses exactly that", () => {
  const rows = Array.from({ length: 100 }, (_, row) => `<tr>${`<td>${row}</td>`.repeat(20)}</tr>`);
  expect(teds(`<table>${rows.join("")}`, `<table>${rows.toSpliced(40, 1).join("")}`)).toBeCloseTo(0.99, 9);
});

test("endless nesting is refused", () => {
  expect(() => teds("<table></table>", `<table>${"<div>".repeat(10_000)}`)).toThrow("nests elements");
});

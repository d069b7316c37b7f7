import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeShared, sharedPath } from "../../../../test/support/shared.ts";
import { oracle } from "../../oracles.fixture.ts";
import { withArgumentsAsArrays } from "./cases.ts";
import { formulaLines } from "./formula-lines.ts";
import { formsForCdm } from "./matrices.ts";
import { normalisedFormula, normalisedText } from "./normalise.ts";
import { normalisedCellText, normalisedTable } from "./normalise-table.ts";

describeShared("the reference's vectors", () => {
  test("text", () => {
    for (const { input, output } of oracle("normalisation", "text.jsonl")) expect(normalisedText(input)).toBe(output);
  });

  test("formulas and their lines", () => {
    for (const { input, output, lines } of oracle("normalisation", "formula.jsonl")) {
      expect(normalisedFormula(input)).toBe(output);
      expect(formulaLines(input)?.map(({ content }) => content.slice(2, -2)) ?? null).toEqual(lines);
    }
  });

  test("cells", () => {
    const cells = JSON.parse(readFileSync(sharedPath("oracles", "normalisation", "table-cells.json"), "utf8"));
    for (const [given, expected] of Object.entries(cells)) {
      expect(normalisedCellText(given).normalize("NFKC")).toBe(expected.normalize("NFKC"));
    }
  });

  test("tidied matrices", () => {
    const rows = oracle("matching", "formula-pages.jsonl").flatMap(({ formula }) =>
      formula.filter((row) => row.pred_alt),
    );
    const tidied = rows.map(({ gt, pred }) => formsForCdm(gt, pred).predictions.at(-1).replace(/\s/g, ""));
    expect(rows.length).toBeGreaterThan(10);
    expect(tidied).toEqual(rows.map((row) => row.pred_alt.replace(/\s/g, "")));
  });
});

test.each([
  ["5 km/t", "5km"],
  ["$\\mathbb{R}^n$ and $\\hat{a}$", "ℝnandâ"],
  ["$\\frac{\\partial u}{\\partial t}$", "ut"],
  ["$3\\times中$", "3"],
])("text: %s", (text, normal) => {
  expect(normalisedText(text)).toBe(normal);
});

test("a table is not repaired", () => {
  expect(normalisedTable('<table><tr><th style="x">a <b>b</b><td>&lt;c&gt;</tr></table>')).toBe(
    '<html><body><table border="1" ><tr><td>a<b>b</b><td><c></td></td></tr></table></body></html>',
  );
});

test("only cases that are steps of an argument become arrays", () => {
  const cases = "\\begin{cases}a \\\\ b\\end{cases}";
  expect(withArgumentsAsArrays(cases)).toBe(cases);
  expect(withArgumentsAsArrays(`${cases}\\Rightarrow c`)).toBe(
    "\\left\\{ \\begin{array}{l} a \\\\ b \\end{array} \\right.\\Rightarrow c",
  );
});

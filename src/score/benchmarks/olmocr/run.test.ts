import { expect, test } from "vitest";
import { describeShared } from "../../../../test/support/shared.ts";
import { oracle } from "../../oracles.fixture.ts";
import { runOlmocrTests } from "./run.ts";
import { testSchema } from "./tests.ts";

function passes(fields: object, markdown: string) {
  return runOlmocrTests([testSchema.parse({ pdf: "a.pdf", page: 1, id: "a", ...fields })], markdown)[0] === undefined;
}

describeShared("olmOCR-bench beside the reference", () => {
  test("every verdict is the same", () => {
    const cases = oracle("olmocr-bench", "cases.jsonl");
    expect(cases.map((one) => [one.test.id, passes(one.test, one.output)])).toEqual(
      cases.map((one) => [one.test.id, one.passed]),
    );
  });
});

const spanned = `<table><tr><th rowspan="2">Area</th><th colspan="2">Year</th></tr><tr><th>2020</th><th>2021</th></tr>
<tr><td>North</td><td>12</td><td>34</td></tr></table>`;

test.each([
  [{ type: "present", text: "“quick” fox" }, 'a **"quick"**\nfox', "a quick fox"],
  [{ type: "present", text: "quick brown fox", max_diffs: 2 }, "the quack brown fox runs", "the quack brawn fix runs"],
  [
    { type: "absent", text: "Page 7", last_n: 10, case_sensitive: false },
    "page 7 starts a long text",
    "a text, page 7",
  ],
  [
    { type: "order", before: "first part", after: "second part", max_diffs: 1 },
    "firsd part second part",
    "second part first part",
  ],
  [
    { type: "table", cell: "34", top_heading: "Year", left_heading: "North", up: "2021" },
    spanned,
    spanned.replace(' colspan="2"', ""),
  ],
  [
    { type: "table", cell: "b", left: "a", down: "2" },
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "| a | b |\n|---|---|\n| 2 | 1 |",
  ],
  [{ type: "math", math: "\\frac{a}{b}+x^2" }, "so $y={a \\over b}+x^{2}$", "so $y=\\frac{b}{a}+x^2$"],
  [{ type: "math", math: "x^2+1", ignore_dollar_delimited: true }, "\\(x^{2}+1\\)", "$x^2+1$"],
  [{ type: "baseline" }, `text${"ab".repeat(30)}`, `text${"ab".repeat(31)}`],
  [{ type: "baseline" }, "text", "文字"],
  [{ type: "baseline", max_length: 2, max_length_skips_image_alt_tags: true }, "![a blank page](p.png)", "blank"],
  [{ type: "format", text: "Results", format: "heading" }, "## 3 Results", "**Results**"],
  [{ type: "format", text: "word", format: "italic" }, "a *word*", "a **word**"],
  [
    { type: "footnote", marker: "12", appears_before_marker: "the claim" },
    "so the claim.¹² More",
    "the claim. Much further on it says[^12]",
  ],
])("%j tells a right page from a wrong one", (fields, right, wrong) => {
  expect([passes(fields, right), passes(fields, wrong)]).toEqual([true, false]);
});

test("a model's loop of rows is scored, and a loop of unclosed tables is refused", () => {
  const fields = { type: "table", cell: "a", top_heading: "b" };
  expect(passes(fields, `|b|\n${"|a|\n".repeat(12_000)}`)).toBe(true);
  expect(() => passes(fields, "<table><tr><td>".repeat(3000))).toThrow("one inside another");
});

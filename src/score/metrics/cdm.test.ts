import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeShared } from "../../../test/support/shared.ts";
import { mean } from "../../document/numbers.ts";
import { oracle } from "../oracles.fixture.ts";
import { pairSampler } from "./cdm/samples.ts";
import { cdm, scoreRenderings } from "./cdm.ts";

const strict = (truth, prediction) => cdm(truth, prediction, { strict: true });

const SCRAPS = String.raw`x 1 + ^ _ { } & \\ ' $ % 中 \frac \sqrt [ ] \hat \text \left( \right) \begin{array}{l} \end{array} \over \nope`;
const anyLatex = fc.array(fc.constantFrom(...SCRAPS.split(" "), " "), { maxLength: 25 }).map((parts) => parts.join(""));
const { formula } = fc.letrec((tie) => ({
  formula: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("x", "2", "\\alpha ", "\\sin y"),
    fc
      .tuple(
        fc.constantFrom("A+B", "\\frac{A}{B}", "{A}^{B}", "\\sqrt{A}B", "\\left(A\\right)B"),
        tie("formula"),
        tie("formula"),
      )
      .map(([form, a, b]) => form.replace(/[AB]/g, (slot) => (slot === "A" ? a : b))),
  ),
}));

describeShared("against the reference", () => {
  test("its own boxes give its scores exactly", () => {
    const rendering = (recorded) => ({
      width: recorded?.size[0],
      height: recorded?.size[1],
      tokens: (recorded?.tokens ?? [])
        .filter((token) => token.length > 1)
        .map(([token, left, top, right, bottom]) => ({ token, left, top, right, bottom })),
    });
    const pairs = oracle("cdm", "pairs.jsonl");
    expect(pairs.map((pair) => scoreRenderings(rendering(pair.gt_render), rendering(pair.pred_render)))).toEqual(
      pairs.map((pair) => pair.cdm),
    );
  });

  test("our boxes give them within 0.01 on average", () => {
    expect(mean(oracle("cdm", "pairs.jsonl").map((pair) => Math.abs(cdm(pair.gt, pair.pred) - pair.cdm)))).toBeLessThan(
      0.01,
    );
  });
});

test("samples are NumPy's", () => {
  const sample = pairSampler(10);
  expect(Array.from({ length: 4 }, () => sample().sort())).toEqual([
    [1, 7],
    [3, 5],
    [0, 3],
    [3, 8],
  ]);
});

test("the published metric forgives scripts, order and fonts in a short formula", () => {
  expect([cdm("x^2", "x_2"), cdm("abc", "cba"), cdm("$$\\mathbf{v}$$", "\\[v\\]"), cdm("a+b", "a-b")]).toEqual([
    1, 1, 1, 0.667,
  ]);
});

describe("strict", () => {
  test.each([
    ["x^2", "x_2"],
    ["abc", "cba"],
    ["1.5", "15"],
    ["-x", "x"],
    ["x^{ab}", "x^ab"],
    ["\\frac{a}{b}", "\\frac{b}{a}"],
    ["\\frac{a}{b}", "\\binom{a}{b}"],
    ["\\sqrt{x}+1", "\\sqrt{x+1}"],
    ["\\mathbb{R}", "R"],
    ["a=b", "a\\ne b"],
    ["\\frac{a}{b}", "\\frac{a}{b"],
    ["\\begin{pmatrix}1&2\\end{pmatrix}", "\\begin{pmatrix}1\\\\2\\end{pmatrix}"],
    ["\\begin{pmatrix}1&2\\end{pmatrix}", "(12)"],
  ])("%s differs from %s", (a, b) => {
    expect(strict(a, b)).toBeLessThan(1);
  });

  test.each([
    ["\\frac12\\leq f'(x)", "{1\\over 2} \\le f^{\\prime}\\left( x \\right)"],
    ["x_i^2", "$x^{2}_{i}$"],
    ["\\sum\\limits_i \\sin x\\cdots", "\\sum\\nolimits_{i}\\operatorname{sin}{x}\\,..."],
    ["\\alpha\\neq\\mathbb{R}", "α≠ℝ"],
    ["\\not= \\notin", "\\ne \\not\\in"],
    ["90^\\circ", "90°"],
    ["x^2", "x²"],
    ["\\root n \\of{x}", "\\sqrt[n]{x}"],
    ["\\bar x\\text{ if }", "\\overline{x}\\ \\mathrm{if}"],
    ["\\begin{pmatrix}a&b\\\\c&d\\end{pmatrix}", "\\left(\\begin{array}{cc}a&b\\\\c&d\\end{array}\\right)"],
    ["\\begin{cases}a&b\\\\c&d\\end{cases}", "\\left\\{\\begin{array}{ll}a&b\\\\c&d\\end{array}\\right."],
    ["a=b=c", "\\begin{aligned}a&=b\\\\&=c\\end{aligned}"],
    ["a=b", "a&=b"],
  ])("%s equals %s", (a, b) => {
    expect(strict(a, b)).toBe(1);
  });

  test("anything equals itself", async () => {
    await fc.assert(fc.property(anyLatex, (latex) => strict(latex, latex) === 1));
  });
});

test("a formula scores 1 against itself, however it is spaced", async () => {
  await fc.assert(
    fc.property(formula, (latex) => {
      const spaced = latex.replace(/[{}^+]/g, " $& ");
      expect([cdm(latex, spaced), strict(latex, spaced)]).toEqual([1, 1]);
    }),
  );
});

test("any two strings score from 0 to 1", async () => {
  await fc.assert(
    fc.property(
      anyLatex,
      anyLatex,
      fc.boolean(),
      (a, b, strict) => cdm(a, b, { strict }) >= 0 && cdm(a, b, { strict }) <= 1,
    ),
  );
});

test.each(["x+", "{", "}", "\\frac{", "\\left(", "\\hat ", "a\\\\", "\\def\\a{\\a\\a}\\a"])(
  "a loop of %s scores about 0",
  (unit) => {
    const loop = unit.repeat(50_000 / unit.length);
    expect(cdm("x+\\frac{a}{b}", loop)).toBeLessThan(0.05);
    expect(strict("x+\\frac{a}{b}", loop)).toBeLessThan(0.05);
  },
);

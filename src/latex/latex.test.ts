import { describe, expect, test, vi } from "vitest";
import { centreX } from "../document/geometry.ts";
import { formulaGlyphs } from "./glyphs.ts";
import { latexTokens, withoutDelimiters } from "./tokens.ts";
import { isValidLatex, latexError } from "./validity.ts";

const byText = (latex) => Object.fromEntries(formulaGlyphs(latex).map((glyph) => [glyph.text, glyph]));

describe("validity", () => {
  test("names the fault", () => {
    expect(latexError("\\frac{a}{b}+\\mbox{c}\\upmu")).toBeUndefined();
    expect(latexError("\\nope")).toMatch(/\\nope/);
    expect(latexError("x".repeat(20_001))).toMatch(/limit is 20000/);
  });

  test.each(["\\frac{a", "\\left(x", "x^1^2", "\\def\\a{\\a}\\a", `${"{".repeat(9000)}${"}".repeat(9000)}`])(
    "refuses case %#",
    (latex) => {
      expect(isValidLatex(latex)).toBe(false);
    },
  );

  test("a definition does not outlive its formula", () => {
    expect(isValidLatex("\\gdef\\mine{x}\\mine")).toBe(true);
    expect(isValidLatex("\\mine")).toBe(false);
  });

  test("a formula cannot write to the console", () => {
    const spies = ["log", "warn", "error"].map((method) => vi.spyOn(console, method));
    expect(formulaGlyphs("\\message{a}\\errmessage{b}\\show x ☃")).toHaveLength(2);
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });
});

describe("glyphs", () => {
  test("letters of a merged run each have their own width", () => {
    const { i, m } = byText("\\mathrm{im}");
    expect(i.right - i.left).toBeCloseTo(0.278, 2);
    expect(m.right - m.left).toBeCloseTo(0.833, 2);
  });

  test("scripts are smaller, and raised or lowered", () => {
    const { x, a, b } = byText("x^a_b");
    expect([a.size, b.size]).toEqual([0.7, 0.7]);
    expect(a.baseline).toBeLessThan(x.baseline);
    expect(b.baseline).toBeGreaterThan(x.baseline);
    expect(a.left).toBeCloseTo(x.right);
  });

  test("a fraction is centred on a rule as wide as its wider part", () => {
    const { 1: top, a, c, "": rule } = byText("\\frac{1}{abc}");
    expect([rule.left, rule.right]).toEqual([a.left, c.right]);
    expect(centreX(top)).toBeCloseTo(centreX(rule));
    expect(top.bottom).toBeLessThan(rule.top);
    expect(a.top).toBeGreaterThan(rule.bottom);
  });

  test("columns keep their alignment", () => {
    const { 1: one, 3: three, a, b } = byText("\\begin{array}{rl}1&a\\\\23&bc\\end{array}");
    expect(one.right).toBeCloseTo(three.right);
    expect(a.left).toBeCloseTo(b.left);
  });

  test("a phantom takes room and leaves no glyph", () => {
    expect(formulaGlyphs("\\phantom{0}1")).toMatchObject([{ text: "1", left: 0.5 }]);
  });
});

test("tokens and delimiters", () => {
  expect(latexTokens("\\frac{𝑎} {12}\\,")).toEqual(["\\frac", "{", "𝑎", "}", "{", "1", "2", "}", "\\,"]);
  expect([" $$ x $$", "\\[x\\]", "$x$", "x"].map(withoutDelimiters)).toEqual(["x", "x", "x", "x"]);
});

import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formulaGlyphs } from "../../../latex/glyphs.ts";
import { latexError } from "../../../latex/validity.ts";
import { DOUBTFUL, type MathsSymbol, UNKNOWN } from "../symbol.ts";
import { signOf, usualSpelling } from "../vocabulary.ts";
import { MOST_SYMBOLS, readFormula } from "./read.ts";

/** Typesets with KaTeX and reads the result back, in reverse order so that only geometry can tell. */
function readBack(latex: string) {
  const glyphs = (formulaGlyphs(latex) ?? []).reverse();
  const symbols = glyphs
    .filter(({ text }) => text)
    .map((glyph): MathsSymbol => ({ ...glyph, text: usualSpelling(glyph.text), face: "italic" }));
  return readFormula(
    symbols,
    glyphs.filter(({ text }) => !text),
  );
}

function symbol(text: string, left: number, top: number, right: number, bottom: number, more = {}): MathsSymbol {
  return { text, left, top, right, bottom, face: "italic", size: 10, baseline: bottom, ...more };
}

describe("a typeset formula is read back", () => {
  test.each([
    "x_{i}^{2}+y_{j_{k}}",
    "e^{a^{2}+b}",
    "R^{\\rho}{}_{\\sigma\\mu}",
    "{}_{2}F_{1}(a,b)",
    "f''(x)=g'_{n}",
    "\\frac{a+b}{2c}-\\frac{1}{x^{2}}",
    "\\frac{\\frac{a}{b}+1}{\\frac{c}{d}}",
    "e^{-\\frac{x}{2}}",
    "\\sum_{i=1}^{n}a_{i}\\prod_{j<k}b_{j}",
    "\\int_{0}^{\\infty}f(t)dt",
    "\\left(\\frac{a}{b}\\right)^{2}",
    "\\binom{n}{k}",
    "\\overline{AB}+\\underline{u}",
    "a\\overset{d}{=}b",
    "x=1,\\qquad y=2",
    "\\begin{pmatrix} a & -b \\\\ c_{1} & d \\end{pmatrix}",
    "f=\\begin{cases} 1 & x>0 \\\\ 0 & x\\leq 0 \\end{cases}",
    "\\begin{aligned} a+b & =c \\\\ & =d+e \\end{aligned}",
    "\\sum_{\\substack{i<n \\\\ j<m}}x",
  ])("%s", (latex) => {
    const reading = readBack(latex);
    expect(reading.latex).toBe(latex);
    expect(reading.confidence).toBeGreaterThan(DOUBTFUL);
  });
});

test("a root takes what is under its bar, and its index", () => {
  const symbols = [
    symbol("3", 2, 1, 4.5, 4.4, { size: 5 }),
    symbol("√", 1, 0, 9, 10),
    symbol("x", 9.5, 3, 14, 7.5),
    symbol("y", 15, 3, 20, 9.5, { baseline: 7.5 }),
  ];
  expect(readFormula(symbols, [{ left: 9, top: 0, right: 14.5, bottom: 0.4 }]).latex).toBe("\\sqrt[3]{x}y");
});

test("a bracket in pieces is one bracket", () => {
  const column = ["a", "b", "c"].map((text, row) => symbol(text, 8, 12 * row + 4, 13, 12 * row + 9));
  const pieces = [
    symbol("⎡", 2, 0, 6, 18),
    symbol("⎣", 2, 18, 6, 36),
    symbol("⎤", 15, 0, 19, 18),
    symbol("⎦", 15, 18, 19, 36),
  ];
  expect(readFormula([...pieces, ...column], []).latex).toBe("\\begin{bmatrix} a \\\\ b \\\\ c \\end{bmatrix}");
});

test("signs that TeX overprints are joined", () => {
  const equals = symbol("=", 0, 6, 7, 9, { baseline: 10 });
  expect(readFormula([equals, symbol("\u0338", 1, 3, 6, 12, { baseline: 10 })], []).latex).toBe("\\neq");
  expect(readFormula([equals, symbol("⇒", 6, 5, 15, 10)], []).latex).toBe("\\Longrightarrow");
  expect(readFormula([symbol("x", 0, 5.5, 5, 10), symbol("ˆ", 1.5, 3, 4.5, 4.6)], []).latex).toBe("\\hat{x}");
});

test("upright letters are a function, a name or words", () => {
  const upright = (text: string) =>
    Array.from(text).flatMap((letter, at) =>
      letter === " " ? [] : symbol(letter, 5 * at, 5, 5 * at + 4.5, 10, { face: letter === "x" ? "italic" : "roman" }),
    );
  expect(readFormula(upright("sinx"), []).latex).toBe("\\sin x");
  expect(readFormula(upright("SNR=x"), []).latex).toBe("\\mathrm{SNR}=x");
  expect(readFormula(upright("x for all x"), []).latex).toBe("x\\text{ for all }x");
});

test("what is not understood makes a reading doubtful", () => {
  const x = symbol("x", 0, 5, 5, 10);
  expect(readFormula([x, symbol(UNKNOWN, 6, 5, 11, 10)], []).confidence).toBeLessThan(DOUBTFUL);
  expect(readFormula([x], [{ left: 20, top: 30, right: 60, bottom: 30.4 }]).confidence).toBeLessThan(DOUBTFUL);
});

test("too many symbols are refused", () => {
  const many = Array.from({ length: MOST_SYMBOLS + 1 }, (_, at) => symbol("x", 6 * at, 5, 6 * at + 5, 10));
  expect(readFormula(many, [])).toEqual({ latex: "", confidence: 0 });
});

const FACES = ["italic", "roman", "bold", "boldItalic", "calligraphic", "fraktur", "blackboard", "sans", "mono"];
const CHARACTERS = Array.from({ length: 0x2b00 }, (_, code) => String.fromCharCode(code));

test("every character compiles, alone and as a script", () => {
  const broken = CHARACTERS.filter((text, code) => code < 0x500 || code >= 0x1e00 || signOf(text)).flatMap((text) => {
    const { latex } = readFormula([symbol(text, 0, 3, 5, 10), symbol(text, 6, 0, 9, 5, { size: 7 })], []);
    return latexError(latex) ? [latex] : [];
  });
  expect(broken).toEqual([]);
});

test("any arrangement of symbols and rules compiles", async () => {
  const place = fc.integer({ min: 0, max: 40 });
  const anySymbol = fc
    .tuple(
      fc.constantFrom(..."xa1lim sn()[]{}|‖/⟨⌜∑∫√′°″ˆ¯˙.:=-→⟶⏞⏟&%\\_é中\u0338⎛⎝⎧⎨⎪".replace(" ", "")),
      place,
      place,
      fc.constantFrom(2, 5, 12),
      fc.constantFrom(1, 5, 10, 24),
      fc.constantFrom(5, 7, 10, 10),
      fc.constantFrom(...FACES),
    )
    .map(([text, x, y, width, height, size, face]) => symbol(text, x, y - height, x + width, y, { size, face }));
  const anyRule = fc
    .tuple(place, place, place)
    .map(([x, y, width]) => ({ left: x, top: y, right: x + width, bottom: y + 0.4 }));
  await fc.assert(
    fc.property(
      fc.array(anySymbol, { maxLength: 30, size: "max" }),
      fc.array(anyRule, { maxLength: 4 }),
      (symbols, rules) => {
        expect(latexError(readFormula(symbols, rules).latex)).toBeUndefined();
      },
    ),
    { numRuns: 800 },
  );
});

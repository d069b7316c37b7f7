import { centreX, type Point } from "../../../document/geometry.ts";
import { formulaGlyphs } from "../../../latex/glyphs.ts";
import { toMathml } from "../../../latex/katex.ts";
import { strip } from "../python-text.ts";
import type { Failure, TestOf } from "./tests.ts";

/** A bracket that is never closed takes the rest of the text and captures nothing, so the text is searched once. */
const BRACKETED = [/\\\((?:(.+?)\\\)|.*)/gs, /\\\[(?:(.+?)\\\]|.*)/gs];
const IN_DOLLARS = [/\$\$(.+?)\$\$/gs, /\$(.+?)\$/gs];

/** The reference's 5 px, at the 24 px × 1.21 that it renders at. */
const IN_LINE_EM = 5 / (24 * 1.21);

/** The reference measures line boxes, whose middle lies this far above the baseline in KaTeX's fonts. */
const MIDDLE_EM = 0.31;

/** The search is exponential at worst. Real formulas take hundreds of steps. */
const MAX_SEARCH_STEPS = 200_000;

interface Mark extends Point {
  text: string;
  /** The nearest mark above, below, to the left and to the right, once worked out. */
  neighbours?: (Mark | undefined)[];
}

export interface Rendering {
  mathml: string;
  marks: Mark[];
}

export function render(latex: string): Rendering | undefined {
  const markup = toMathml(latex)?.match(/<semantics>(.*)<annotation/s)?.[1];
  if (markup === undefined) return undefined;
  const marks = (formulaGlyphs(latex) ?? [])
    .filter(({ text }) => text)
    .map((glyph) => ({ text: glyph.text, x: centreX(glyph), y: glyph.baseline - MIDDLE_EM * glyph.size }));
  return { mathml: markup.replace(/[\s\u200a-\u200d\u2060]/g, ""), marks };
}

function neighboursOf(mark: Mark, marks: Mark[]): (Mark | undefined)[] {
  const nearest = (along: "x" | "y", across: "x" | "y", sign: number): Mark | undefined => {
    let best: Mark | undefined;
    let least = Infinity;
    for (const other of marks) {
      const distance = sign * (other[along] - mark[along]);
      if (distance <= 1e-6 || distance >= least || Math.abs(other[across] - mark[across]) > IN_LINE_EM) continue;
      [best, least] = [other, distance];
    }
    return best;
  };
  mark.neighbours ??= [nearest("y", "x", -1), nearest("y", "x", 1), nearest("x", "y", -1), nearest("x", "y", 1)];
  return mark.neighbours;
}

/** Whether each expected mark can be given its own mark of the same character, with the same neighbours. */
function embeds(expected: Mark[], found: Mark[]): boolean {
  const candidates = Map.groupBy(found, ({ text }) => text);
  if (expected.length > found.length || !expected.every(({ text }) => candidates.has(text))) return false;
  const images = new Map<Mark, Mark>();
  const taken = new Set<Mark>();
  const keepsNeighbours = (mark: Mark, image: Mark): boolean =>
    neighboursOf(mark, expected).every((neighbour, side) => {
      if (!neighbour) return true;
      const other = neighboursOf(image, found)[side];
      return images.has(neighbour) ? images.get(neighbour) === other : other?.text === neighbour.text;
    });
  let steps = 0;
  const place = (index: number): boolean => {
    const mark = expected[index];
    if (!mark) return true;
    for (const image of candidates.get(mark.text) ?? []) {
      if (++steps > MAX_SEARCH_STEPS) return false;
      if (taken.has(image) || !keepsNeighbours(mark, image)) continue;
      images.set(mark, image);
      taken.add(image);
      if (place(index + 1)) return true;
      images.delete(mark);
      taken.delete(image);
    }
    return false;
  };
  return place(0);
}

function formulasIn(markdown: string, patterns: RegExp[]): Set<string> {
  const formulas = new Set<string>();
  let rest = markdown;
  for (const pattern of patterns) {
    for (const [, latex] of rest.matchAll(pattern)) if (latex) formulas.add(strip(latex));
    rest = rest.replace(pattern, (whole, latex) => (latex ? "" : whole));
  }
  return formulas;
}

export function mathsFailure(test: TestOf<"math">, markdown: string, rendered: typeof render): Failure {
  const formulas = formulasIn(markdown, test.ignore_dollar_delimited ? BRACKETED : [...BRACKETED, ...IN_DOLLARS]);
  if (formulas.has(test.math)) return undefined;
  if (formulas.size === 0) return "There is no formula.";
  const expected = rendered(test.math);
  // The reference compares an expected formula that it cannot render as one without marks, which anything holds.
  if (!expected) return undefined;
  for (const formula of formulas) {
    const found = rendered(formula);
    if (found && (found.mathml.includes(expected.mathml) || embeds(expected.marks, found.marks))) return undefined;
  }
  return "No formula prints the same.";
}

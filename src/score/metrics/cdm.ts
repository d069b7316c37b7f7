import { MAX_LATEX_LENGTH } from "../../latex/katex.ts";
import { formulaSymbols, looseSymbols } from "../../latex/symbols.ts";
import { withoutDelimiters } from "../../latex/tokens.ts";
import { isValidLatex } from "../../latex/validity.ts";
import { inkFormula } from "./cdm/inks.ts";
import { passingTokens } from "./cdm/match.ts";
import { leavesInk, type Rendering, typeset } from "./cdm/typeset.ts";
import { ned } from "./ned.ts";

export interface CdmOptions {
  /** Count order, scripts and structure, which the published metric largely forgives. */
  strict?: boolean;
}

/** The most that a prediction can score when it does not compile and the truth does. */
const BROKEN_CEILING = 0.8;

/**
 * Character Detection Matching (Wang et al., 2024): the share of typeset symbols that two formulas have in common,
 * from 0 to 1. Formulas may come with or without their `$$` or `\[`.
 *
 * @example cdm("\\frac{a}{b}", "\\dfrac{a}{b}") // 1
 * @example cdm("x^2", "x_2") // 1, as published; with `{ strict: true }`, 0.75
 */
export function cdm(truth: string, prediction: string, { strict = false }: CdmOptions = {}): number {
  return (strict ? strictCdm : publishedCdm)(withoutDelimiters(truth), withoutDelimiters(prediction));
}

/** A formula that leaves no ink, or is past the limit of length, scores 0, even against itself. */
function publishedCdm(truth: string, prediction: string): number {
  if (Math.max(truth.length, prediction.length) > MAX_LATEX_LENGTH) return 0;
  const [expected, observed] = [inkFormula(truth), inkFormula(prediction)];
  if (!expected?.names.length || !observed?.names.length) return 0;
  const alike =
    expected.tokens.length === observed.tokens.length &&
    expected.tokens.every(({ text }, index) => text === observed.tokens[index].text);
  return alike ? Number(leavesInk(expected)) : scoreRenderings(typeset(expected), typeset(observed));
}

export function scoreRenderings(truth: Rendering, prediction: Rendering): number {
  if (truth.tokens.length === 0 || prediction.tokens.length === 0) return 0;
  const score = (2 * passingTokens(truth, prediction)) / (truth.tokens.length + prediction.tokens.length);
  return Number(score.toFixed(3));
}

/** Symbols pair only in order, and a script or a fraction counts by the marks around it. */
function strictCdm(truth: string, prediction: string): number {
  if (truth === prediction) return 1;
  const [expected, observed] = [truth, prediction].map(symbolsOf);
  if (expected && observed) return 1 - ned(expected, observed);
  const ceiling = expected ? BROKEN_CEILING : 1;
  return ceiling * (1 - ned(looseSymbols(truth), looseSymbols(prediction)));
}

/** A line cut from an aligned formula keeps its `&`, which compiles only in an environment. */
export function symbolsOf(latex: string): string[] | undefined {
  const needsEnvironment = latex.includes("&") && !isValidLatex(latex);
  return formulaSymbols(needsEnvironment ? `\\begin{aligned}${latex}\\end{aligned}` : latex);
}

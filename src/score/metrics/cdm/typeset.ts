import { type Box, boxAround, type Size } from "../../../document/geometry.ts";
import { formulaGlyphs } from "../../../latex/glyphs.ts";
import type { InkedFormula } from "./inks.ts";
import { colourOf, recoveredLatex } from "./recover.ts";

export interface TokenBox extends Box {
  token: string;
}

/** A formula's picture as the published CDM sees it: the tokens that left ink, with boxes in pixels. */
export interface Rendering extends Size {
  tokens: TokenBox[];
}

/** 12 pt type at 200 dpi. */
const PIXELS_PER_EM = (12 * 200) / 72.27;
/** Computer Modern's 12 pt cut is this much narrower than the 10 pt one that KaTeX scales. */
const NARROWING = 0.98;
const MARGIN = 8;
/** What is left of a landscape A1 page, the largest, to the right of its margin. */
const PAGE_WIDTH = 6556;

export function typeset({ names, tokens }: InkedFormula): Rendering {
  const latex = recoveredLatex(tokens);
  const glyphs = (latex && formulaGlyphs(latex, { maxLength: Infinity })) || [];
  const ink = boxAround(glyphs);
  const x = (ems: number): number => (ems - ink.left) * PIXELS_PER_EM * NARROWING + MARGIN;
  const y = (ems: number): number => (ems - ink.top) * PIXELS_PER_EM + MARGIN;
  const byColour = Map.groupBy(
    glyphs.filter(({ left }) => x(left) < PAGE_WIDTH),
    ({ colour }) => colour,
  );
  return {
    width: Math.min(x(ink.right), PAGE_WIDTH) + MARGIN,
    height: y(ink.bottom) + MARGIN,
    tokens: names.flatMap((token, index) => {
      const parts = byColour.get(colourOf(index));
      if (!parts) return [];
      const { left, top, right, bottom } = boxAround(parts);
      return { token, left: x(left), top: y(top), right: x(right), bottom: y(bottom) };
    }),
  };
}

/** A letter or digit is sure to print, which spares the typesetting. */
export function leavesInk(formula: InkedFormula): boolean {
  if (formula.names.some((name) => /^[a-z\d]$/i.test(name))) return recoveredLatex(formula.tokens) !== "";
  return typeset(formula).tokens.length > 0;
}

import { groupBy } from "../../../document/collections.ts";
import { type Box, boxAround, type Size } from "../../../document/geometry.ts";
import { formulaGlyphs } from "../../../latex/glyphs.ts";
import type { InkedFormula } from "./inks.ts";
import { FatalTexError, recoveredLatex } from "./recover.ts";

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
  const glyphs = glyphsOf(tokens) ?? [];
  const ink = boxAround(glyphs);
  const x = (ems: number): number => (ems - ink.left) * PIXELS_PER_EM * NARROWING + MARGIN;
  const y = (ems: number): number => (ems - ink.top) * PIXELS_PER_EM + MARGIN;
  const inked = glyphs.filter(({ colour, left }) => colour?.startsWith("#") && x(left) < PAGE_WIDTH);
  const byInk = Array.from(groupBy(inked, ({ colour = "" }) => Number(colour.slice(1)))).sort(([a], [b]) => a - b);
  return {
    width: Math.min(x(ink.right), PAGE_WIDTH) + MARGIN,
    height: y(ink.bottom) + MARGIN,
    tokens: byInk.map(([index, parts]) => {
      const { left, top, right, bottom } = boxAround(parts);
      return { token: names[index], left: x(left), top: y(top), right: x(right), bottom: y(bottom) };
    }),
  };
}

function glyphsOf(tokens: InkedFormula["tokens"]): ReturnType<typeof formulaGlyphs> {
  try {
    return formulaGlyphs(recoveredLatex(tokens), { maxLength: Infinity });
  } catch (error) {
    if (error instanceof FatalTexError) return undefined;
    throw error;
  }
}

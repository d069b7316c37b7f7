import type { Box } from "../../document/geometry.ts";

import type { Block } from "../../document/model.ts";

/** The alphabet that a letter is set in. */
export type Face =
  "italic" | "roman" | "bold" | "boldItalic" | "calligraphic" | "fraktur" | "blackboard" | "sans" | "mono";

/** One printed sign, from a font or from pixels. The box is its ink; lengths are in any one unit, y downwards. */
export interface MathsSymbol extends Box {
  /** One plain character: `x` in any face, never `𝑥`. U+FFFD for a sign that could not be named. */
  text: string;
  face: Face;
  /** The em. */
  size: number;
  /** Ignored for signs that stretch or are centred on the axis: brackets, roots and big operators. */
  baseline: number;
}

export interface Reading {
  /** Always compiles. */
  latex: string;
  /** From 0 to 1. Below `DOUBTFUL`, some of the ink was not understood. */
  confidence: number;
}

export const DOUBTFUL = 0.7;
export const isDoubtfulFormula = (block: Block): boolean => block.kind === "formula" && block.confidence < DOUBTFUL;

export const UNKNOWN = "\ufffd";

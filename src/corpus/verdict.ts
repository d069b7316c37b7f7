import type { Block, Content } from "../document/model.ts";

/** Easy: the target agrees with an expert. Medium: the experts agree and the target does not. Hard: no agreement. */
export const TIERS = ["easy", "medium", "hard"] as const;
export type Tier = (typeof TIERS)[number];

/** Why an element or a page has no label. */
export const REASONS = {
  text: "The words differ",
  digits: "A digit, sign or decimal point differs",
  table: "No independent witness gives the same grid",
  formula: "No independent witness gives the same formula",
  order: "No independent witness gives the same reading order",
  "one-witness": "Only one independent witness read it",
  invalid: "Its LaTeX or table does not parse",
  unaccounted: "The page has text or ink that the agreed label lacks",
  unsupported: "The agreed text is not to be seen on the page",
  "two-against-one": "One expert dissents, and the policy demands unanimity",
} as const;
export type Reason = keyof typeof REASONS;

export interface ElementVerdict {
  /** The agreed reading or, in a dispute, the most exact witness's. */
  block: Block;
  tier: Tier;
  reason?: Reason;
  /** The parser whose reading `block` is. */
  from: string;
  /** What the parsers that read it otherwise have in its place. */
  rivals?: Record<string, Content[]>;
}

/** What cross-checking made of one page, for one target. */
export interface Verdict {
  tier: Tier;
  /** Against the page as a whole, beyond those of its elements. */
  reasons: Reason[];
  /** In reading order. Figures and furniture are among them, for layout, and have no say in the page's tier. */
  elements: ElementVerdict[];
  /** Whether a second witness drew the same boxes with the same kinds. */
  layoutAgreed: boolean;
  /** The label is a trusted text layer's alone: on probe and test pages the target has no vote. */
  soleWitness?: true;
  /** Under the unanimous policy, how demanding the accepted page is. */
  grade?: Tier;
  /** The engines behind each parser's reading. */
  engines: Record<string, string[]>;
  /** Parsers that have yet to answer, without which the page is not settled. */
  waitingFor?: string[];
}

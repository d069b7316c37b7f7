import type { Box } from "../document/geometry.ts";
import type { Word } from "../document/model.ts";
import type { Language } from "./woven-page.ts";

export const QUESTION_TYPES = [
  "single-span",
  "multi-span",
  "table-cell",
  "table-simple-reasoning",
  "table-complex-reasoning",
  "table-calculation",
  "chart-value",
  "chart-comparison",
  "chart-trend",
  "chart-calculation",
] as const;
export type QuestionType = (typeof QUESTION_TYPES)[number];

export const GUARD_DIMENSIONS = ["completeness", "consistency", "conciseness", "clarity", "reasoning"] as const;
export type GuardScores = Record<(typeof GUARD_DIMENSIONS)[number], number>;

/** Why a pair was dropped, in the order of the checks. */
export const DROP_REASONS = {
  "not-a-question": "the question is empty, or is none",
  "wrong-language": "the question is not in the document's language",
  "context-not-found": "the quotation is not in the passage",
  "answer-not-found": "the answer is not in its quotation",
  "long-answer": "the answer is a passage, not a phrase",
  "answer-in-question": "the question gives its answer away",
  "repeated-span": "two spans of the answer are the same",
  "cell-not-found": "a cited cell is empty or outside the table",
  "value-not-found": "a cited value is not printed in the chart at its label",
  "not-computable": "the operation does not fit the cited values",
  "wrong-result": "the answer is not what the cited values give",
  "guard-unreadable": "the guard's reply could not be read",
  "low-completeness": "the guard scored its completeness 3 or less",
  "low-consistency": "the guard scored its consistency 3 or less",
  "low-conciseness": "the guard scored its conciseness 3 or less",
  "low-clarity": "the guard scored its clarity 3 or less",
  "low-reasoning": "the guard scored its reasoning 3 or less",
  duplicate: "an earlier question is nearly the same",
  rejected: "a reviewer rejected it",
} as const;
export type DropReason = keyof typeof DROP_REASONS;

/** The generator of a question that no model wrote. */
export const BY_RULE = "rules";

/** The part of a quotation that lies in one column of one page. Regions are page fractions. */
export interface Place {
  /** The page's id. */
  page: number;
  region: Box;
  words: Word[];
}

/** Text as the document has it, and where. */
export interface Quotation {
  text: string;
  places: Place[];
}

export interface Pair {
  type: QuestionType;
  language: Language;
  question: string;
  /** One entry a span. A calculated answer has no places. */
  answer: Quotation[];
  /** Other ways to write a calculated answer. */
  alternatives?: string[];
  /** The sentences, cells or chart labels that the answer rests on. */
  context: Quotation[];
  /** For a table or a chart, the working as code did it; for several spans, the generator's. */
  reasoning?: string;
  /** The model's name in the settings, or `BY_RULE`. */
  generator: string;
  guard?: { model: string; scores: GuardScores };
}

/** A pair that was proposed. A dropped one holds what its generator claimed, which may have no places. */
export interface Proposal {
  pair: Pair;
  dropped?: DropReason;
}

/** The ids of the pages that one must see to answer, that of the answer first. */
export function pagesOfPair({ answer, context }: Pair): number[] {
  return [...new Set([...answer, ...context].flatMap(({ places }) => places.map(({ page }) => page)))];
}

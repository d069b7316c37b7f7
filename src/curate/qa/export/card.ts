import { BY_RULE } from "../../../corpus/pair.ts";
import type { StoredPair } from "../../../corpus/pairs.ts";
import type { Split } from "../../../corpus/splits.ts";
import type { Woven } from "../../../corpus/woven.ts";
import { mean, sum } from "../../../document/numbers.ts";
import { Random } from "../../../document/random.ts";
import { layoutBleu } from "../../../score/metrics/bleu.ts";
import { meanOfPresent } from "../../../score/protocol.ts";
import { termSimilarity } from "../duplicates.ts";
import { cutApart } from "../passage.ts";
import type { PairTally } from "../tally.ts";
import { termsOf } from "../wording.ts";
import type { Paragraph } from "./truth.ts";

/** Similarity is over every two questions of a sample this large. */
const SAMPLE = 1000;

/** What the card needs of one exported page. */
export interface PageFacts {
  /** Its language and kind of publication. */
  subset: string;
  gold: boolean;
  recognised: boolean;
  questions: string[];
  models: string[];
  paragraphs: number;
  lines: number;
  words: number;
  /** BLEU-2, 3 and 4; none for a page without text. */
  bleu: number[];
}

export interface SubsetFigures {
  pages: number;
  /** Pages whose reading order a person checked. */
  goldPages: number;
  /** Pages whose text is mostly OCR's. */
  recognisedPages: number;
  questions: number;
  paragraphs: number;
  lines: number;
  words: number;
  /** The share of questions that are left when those with the same words count once. */
  uniqueness: number | null;
  /** The mean share of their words that two questions have in common. */
  similarity: number | null;
  /** In words, or Chinese characters. */
  questionLength: number | null;
  /** BLEU-2, 3 and 4 of the lines read across and down, against their true order. Lower is more complex. */
  layoutBleu: (number | null)[];
}

export interface Card {
  split: Split | "all";
  labels: "model-labelled";
  /** Those that wrote or passed a kept pair, by their names in the settings. */
  models: string[];
  /** By language and kind of publication, and `all`. */
  subsets: Record<string, SubsetFigures>;
  pairs: PairTally;
}

export function factsOf(woven: Woven, paragraphs: readonly Paragraph[], pairs: readonly StoredPair[]): PageFacts {
  const lines = paragraphs.flatMap((own) => own.lines);
  return {
    subset: `${woven.language} ${woven.publication}`,
    gold: woven.reviewer !== null,
    recognised: woven.recognised ?? false,
    questions: pairs.map(({ pair }) => pair.question),
    models: [...new Set(pairs.flatMap(({ pair }) => [pair.generator, pair.guard?.model ?? pair.generator]))],
    paragraphs: paragraphs.length,
    lines: lines.length,
    words: sum(lines.map(({ words }) => words.flatMap(cutApart).length)),
    bleu: lines.length > 0 ? [2, 3, 4].map((size) => layoutBleu(lines, size)) : [],
  };
}

function meanSimilarity(questions: readonly string[][]): number | null {
  const sample = new Random("card")
    .shuffled(questions)
    .slice(0, SAMPLE)
    .map((terms) => new Set(terms));
  return meanOfPresent(sample.flatMap((a, at) => sample.slice(0, at).map((b) => termSimilarity(a, b))));
}

function figuresOf(pages: readonly PageFacts[]): SubsetFigures {
  const questions = pages.flatMap((page) => page.questions.map(termsOf));
  const total = (key: "paragraphs" | "lines" | "words"): number => sum(pages.map((page) => page[key]));
  const hasQuestions = questions.length > 0;
  return {
    pages: pages.length,
    goldPages: pages.filter(({ gold }) => gold).length,
    recognisedPages: pages.filter(({ recognised }) => recognised).length,
    questions: questions.length,
    paragraphs: total("paragraphs"),
    lines: total("lines"),
    words: total("words"),
    uniqueness: hasQuestions ? new Set(questions.map((terms) => terms.join(" "))).size / questions.length : null,
    similarity: meanSimilarity(questions),
    questionLength: hasQuestions ? mean(questions.map(({ length }) => length)) : null,
    layoutBleu: [0, 1, 2].map((at) => meanOfPresent(pages.map(({ bleu }) => bleu[at]))),
  };
}

export function cardOf(split: Card["split"], pages: readonly PageFacts[], pairs: PairTally): Card {
  const subsets = [...Map.groupBy(pages, ({ subset }) => subset)].sort(([a], [b]) => a.localeCompare(b));
  return {
    split,
    labels: "model-labelled",
    models: [...new Set(pages.flatMap(({ models }) => models))].filter((name) => name !== BY_RULE),
    subsets: { ...Object.fromEntries(subsets.map(([name, own]) => [name, figuresOf(own)])), all: figuresOf(pages) },
    pairs,
  };
}

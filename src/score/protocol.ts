import { mean } from "../document/numbers.ts";

/** Scores by name. Null where one does not apply, such as TEDS on a page without a table. */
export type Figures = Record<string, number | null>;

export interface FigureInfo {
  /** Its name in `Figures` and in JSON. */
  key: string;
  /** Its heading in tables. */
  label: string;
  better: "higher" | "lower";
  /** Fractions by default. */
  outOf?: 100;
}

/** One page of a benchmark. It is plain data, because it may be sent to a worker. */
export interface TruthPage<Truth = unknown> {
  /** The stem of its prediction file, `<id>.md`. */
  id: string;
  truth: Truth;
  /** Further file names to look for, in order, when there is no `<id>.md`. */
  otherNames?: string[];
  /** Where its picture or PDF may be, likeliest first. The report shows the first that exists. */
  images?: string[];
  /** Which page of that file it is, from 1. */
  pageNumber?: number;
  /** The values that results are broken down by: `{ language: ["english"], subset: ["Hard", "table_hard"] }`. */
  attributes?: Record<string, string[]>;
}

/** One thing that was compared, for people to look at. An empty side means that it was missing or invented. */
export interface Element {
  /** Sides are plain text, LaTeX without delimiters, HTML, or for a `check` what was asked and what was found. */
  kind: "text" | "formula" | "table" | "check";
  truth: string;
  prediction: string;
  /** From 0 to 1; 1 is right. */
  score: number;
}

export interface PageResult {
  /** The protocol's figures, and any others that its `combine` reads. */
  figures: Figures;
  /** How much this page counts in a figure's mean; 1 by default. */
  weights?: Record<string, number>;
  elements: Element[];
  /** Figures of single elements, averaged by the elements' own attributes: a table's ruling, a block's language. */
  samples?: { attributes: Record<string, string[]>; figures: Figures }[];
}

export interface ProtocolSettings {
  /** An answer less similar than this to the true one scores 0. */
  anlsThreshold?: number;
}

/** A way to score predictions. Finding files, repeats, intervals, breakdowns and reports are the same for all. */
export interface Protocol<Truth = unknown> {
  /** In the order shown. One is `overall`, by which pages are ranked. */
  figures: FigureInfo[];
  /** Of prediction files; `.md` by default. */
  extension?: string;
  /** `path` is a file or a folder, as the user gave it. */
  loadTruth(path: string, settings?: ProtocolSettings): Promise<TruthPage<Truth>[]>;
  /** A missing prediction is scored as the empty string. */
  scorePage(truth: Truth, prediction: string): PageResult | Promise<PageResult>;
  /** The result for a missing prediction, where the empty string would earn something. */
  scoreMissing?(truth: Truth): PageResult;
  /** The figures of a set of pages that are not means over pages, from those that are. */
  combine?(means: Figures): Figures;
  /** One result from several runs on a page, where the benchmark does not take their mean. */
  mergeRuns?(truth: Truth, runs: PageResult[]): PageResult;
}

/** The mean of the figures that apply; null if none does. */
export function meanOfPresent(figures: readonly (number | null | undefined)[]): number | null {
  const present = figures.filter((figure) => typeof figure === "number");
  return present.length > 0 ? mean(present) : null;
}

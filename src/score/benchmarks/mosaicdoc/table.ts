import { sum } from "../../../document/numbers.ts";
import type { PageResult, TruthPage } from "../../protocol.ts";
import { type Interval, intervalsOf, resample, summarise, type Weighted } from "../../summary.ts";

/** `ofQuestions`: it is a mean over questions, where the others are over pages. */
const MEASURES = [
  { task: "vqa", figure: "anlsl", ofQuestions: true },
  { task: "ocr", figure: "crr", ofQuestions: false },
  { task: "ocr", figure: "ocrr", ofQuestions: false },
  { task: "order", figure: "lineF1", ofQuestions: false },
  { task: "order", figure: "paragraphF1", ofQuestions: false },
  { task: "localisation", figure: "localisation", ofQuestions: true },
  { task: "localisation", figure: "contextLocalisation", ofQuestions: true },
] as const;

type Measure = (typeof MEASURES)[number];

/** The attributes that rows are given for. A page's hold for its questions too. */
const SLICED_BY = ["question type", "language", "publication"];

export interface Score {
  value: number;
  /** By bootstrap over pages, since the questions of one page rise and fall together. Null for a single page. */
  interval: Interval | null;
}

export interface BenchmarkRow extends Pick<Measure, "task" | "figure"> {
  /** Absent in the row for everything. */
  slice?: { attribute: string; value: string };
  /** Of questions or of pages, as `unit` says. */
  count: number;
  unit: "questions" | "pages";
  /** By model; null where one was not asked. */
  scores: Record<string, Score | null>;
}

type Item = Weighted & { attributes: Record<string, string[]> };

/** For each page, its questions or itself, as far as they have the figure. */
function itemsOf(
  { figure, ofQuestions }: Measure,
  truth: readonly TruthPage[],
  results: readonly PageResult[],
): Item[][] {
  return results.map((result, page) => {
    const own: Partial<Item>[] = ofQuestions ? (result.samples ?? []) : [result];
    return own
      .filter(({ figures }) => typeof figures?.[figure] === "number")
      .map(({ figures, weights, attributes }) => ({
        figures: { [figure]: figures?.[figure] ?? null },
        weights,
        attributes: { ...truth[page].attributes, ...attributes },
      }));
  });
}

function scoreOf(figure: string, pages: readonly Item[][], seed: number): Score | null {
  const value = summarise(pages.flat())[figure];
  if (typeof value !== "number") return null;
  return { value, interval: pages.length > 1 ? intervalsOf(resample(pages, undefined, seed))[figure] : null };
}

/** Every task's figures for every model: over everything, and by question type, language and kind of publication. */
export function benchmarkRows(
  truth: readonly TruthPage[],
  models: readonly { name: string; results: readonly PageResult[] }[],
  seed: number,
): BenchmarkRow[] {
  return MEASURES.flatMap((measure) => {
    const { task, figure, ofQuestions } = measure;
    const byModel = models.map(({ results }) => itemsOf(measure, truth, results));
    const slices = SLICED_BY.flatMap((attribute) => {
      const values = new Set(byModel.flat(2).flatMap(({ attributes }) => attributes[attribute] ?? []));
      const isWanted = values.size > 1 && (attribute !== "question type" || task === "vqa");
      return isWanted ? [...values].sort().map((value) => ({ attribute, value })) : [];
    });
    return [undefined, ...slices].flatMap((slice): BenchmarkRow[] => {
      const isIn = ({ attributes }: Item): boolean => !slice || attributes[slice.attribute]?.includes(slice.value);
      const chosen = byModel.map((pages) =>
        pages.map((items) => items.filter(isIn)).filter(({ length }) => length > 0),
      );
      const count = Math.max(...chosen.map((pages) => sum(pages.map(({ length }) => length))));
      const scores = Object.fromEntries(models.map(({ name }, at) => [name, scoreOf(figure, chosen[at], seed)]));
      return count > 0 ? [{ task, figure, slice, count, unit: ofQuestions ? "questions" : "pages", scores }] : [];
    });
  });
}

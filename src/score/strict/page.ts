import type { Content } from "../../document/model.ts";
import { orderEdit } from "../metrics/order.ts";
import { type Figures, meanOfPresent } from "../protocol.ts";
import { Alignment } from "./alignment.ts";
import { matchFormulas } from "./formulas.ts";
import { headingScore } from "./headings.ts";
import type { Match } from "./matches.ts";
import { matchTables, pairTables } from "./tables.ts";
import { excuse, matchText, textEdit } from "./text.ts";
import { readUnits, type Unit } from "./units.ts";

export type StrictFigures = Record<
  "textEdit" | "teds" | "tedsStructure" | "cdm" | "orderEdit" | "headings",
  number | null
>;

export interface StrictScore {
  figures: StrictFigures & { overall: number };
  /** The true blocks in their order, then what was invented. */
  matches: Match[];
}

/** The mean of text, tables and formulas, as far as they apply, out of 100. */
export function strictOverall({ textEdit, teds, cdm }: Figures): number | null {
  const mean = meanOfPresent([typeof textEdit === "number" ? 1 - textEdit : null, teds, cdm]);
  return mean === null ? null : 100 * mean;
}

/**
 * One reading of a page against another. How the prediction was cut into blocks and how either side is notated do
 * not count; missing, misread, invented and repeated content does. Furniture and the words in figures are optional.
 *
 * @example scorePage(readMarkdown("One. Two."), readMarkdown("One.\n\n**Two.**")).figures.overall // 100
 */
export function scorePage(truth: readonly Content[], prediction: readonly Content[]): StrictScore {
  const [expected, found] = readUnits(truth, prediction);
  const pairs = pairTables(expected, found);
  const alignment = new Alignment(expected, found, new Set([...pairs].flat(2)));
  const accounted = new Set<Unit>();
  const tables = matchTables(alignment, pairs, accounted);
  const formulas = matchFormulas(alignment, accounted);
  excuse(alignment, accounted);
  // A blank page that is left blank is right, and has nothing else to be scored on.
  const edit = textEdit(alignment) ?? (tables.length + formulas.length === 0 ? 0 : null);
  const headings = headingScore(alignment);

  const ranks = new Map<Unit | undefined, number>(expected.map((unit, index) => [unit, index]));
  const rankOf = ({ unit }: { unit?: Unit }): number => ranks.get(unit) ?? expected.length;
  const matches = [...matchText(alignment), ...tables, ...formulas].sort((a, b) => rankOf(a) - rankOf(b));
  const places = matches.filter(({ unit }) => unit && unit.role !== "number").map(({ place }) => place);
  const figures: StrictFigures = {
    textEdit: edit,
    teds: meanOfPresent(tables.map(({ score }) => score)),
    tedsStructure: meanOfPresent(tables.map(({ structure }) => structure)),
    cdm: meanOfPresent(formulas.map(({ score }) => score)),
    orderEdit: places.length > 0 ? orderEdit(places) : null,
    headings,
  };
  return { figures: { ...figures, overall: strictOverall(figures) as number }, matches };
}

import { PageloomError } from "../../../document/errors.ts";
import { mean, sum } from "../../../document/numbers.ts";
import { cdm } from "../../metrics/cdm.ts";
import { ned } from "../../metrics/ned.ts";
import { type TableScores, tedsScores } from "../../metrics/teds.ts";
import type { Element, Figures, PageResult } from "../../protocol.ts";
import { type MatchedPage, matchPage } from "./match.ts";
import { formsForCdm } from "./matrices.ts";
import { bareFormula } from "./normalise.ts";
import type { Row } from "./rows.ts";
import { Ruler } from "./ruler.ts";
import { FORMULA, TABLE, type TruthBlock } from "./truth.ts";

export interface ScoredRow {
  row: Row;
  distance: number;
  length: number;
  figures: Figures;
  element: Element;
}

/** A table past the limits of TEDS scores 0, as one that the reference fails on does. */
function tableScores(truth: string, prediction: string): TableScores {
  try {
    return tedsScores(truth, prediction);
  } catch (error) {
    if (error instanceof PageloomError && error.code === "limit-exceeded") return { teds: 0, tedsStructure: 0 };
    throw error;
  }
}

export function scoreRow(row: Row, ruler: Ruler): ScoredRow {
  const { category, truth, prediction } = row;
  // Quirk: a side that normalises to nothing is compared as it was written.
  const { distance, length } = ruler.compare(truth.normal || truth.raw, prediction.normal || prediction.raw);
  const edit = distance / Math.max(length, 1);
  const scored = (kind: Element["kind"], score: number, figures: Figures, shown = (raw: string) => raw): ScoredRow => {
    const element = { kind, truth: shown(truth.raw), prediction: shown(prediction.raw), score };
    return { row, distance, length, figures, element };
  };
  if (category === TABLE) {
    const { teds, tedsStructure } = tableScores(truth.normal, prediction.normal);
    return scored("table", Math.max(0, teds), { teds, tedsStructure, tableEdit: edit });
  }
  if (category !== FORMULA) return scored("text", 1 - edit, { textEdit: edit });
  const forms = formsForCdm(truth.raw, prediction.raw);
  const best = forms.predictions.reduce((most, form) => (most === 1 ? 1 : Math.max(most, cdm(forms.truth, form))), 0);
  return scored("formula", best, { cdm: best, formulaEdit: edit }, bareFormula);
}

function readingOrder({ text, formulas, tables }: MatchedPage): { expected: number[]; observed: number[] } {
  const rows = [...text, ...formulas, ...tables];
  const orders = (some: readonly Row[]): number[] =>
    some.flatMap(({ blocks }) => blocks.map(({ order }) => order)).filter(Boolean);
  const offset = ({ element }: Row): number => element?.start ?? 0;
  return {
    expected: orders(rows).sort((a, b) => a - b),
    observed: orders(rows.filter(({ element }) => element).sort((a, b) => offset(a) - offset(b))),
  };
}

/** The mean of the three headline figures that are present, out of 100. */
export function overallOf({ textEdit, teds, cdm }: Figures): number | null {
  const parts = [typeof textEdit === "number" ? 1 - textEdit : null, teds, cdm].filter(
    (part) => typeof part === "number",
  );
  return parts.length > 0 ? 100 * mean(parts) : null;
}

export function resultOf(figures: Figures, rows: readonly ScoredRow[]): PageResult {
  return {
    figures: { ...figures, overall: overallOf(figures) },
    elements: rows.map(({ element }) => element),
    samples: rows.map(({ row, figures }) => ({ attributes: attributesOf(row.blocks), figures })),
  };
}

function attributesOf(blocks: readonly TruthBlock[]): Record<string, string[]> {
  const all = new Map<string, string[]>();
  for (const [name, values] of blocks.flatMap(({ attributes }) => Object.entries(attributes))) {
    all.set(name, Array.from(new Set([...(all.get(name) ?? []), ...values])));
  }
  return Object.fromEntries(all);
}

export function scorePage(truth: readonly TruthBlock[], markdown: string): PageResult {
  const ruler = new Ruler();
  const page = matchPage(truth, markdown, ruler);
  const [text, formulas, tables] = [page.text, page.formulas, page.tables].map((rows) =>
    rows.map((row) => scoreRow(row, ruler)),
  );
  const { expected, observed } = readingOrder(page);
  const pooledEdit = (rows: readonly ScoredRow[]): number | null =>
    rows.length > 0
      ? sum(rows.map(({ distance }) => distance)) / Math.max(1, sum(rows.map(({ length }) => length)))
      : null;
  /** A page whose formulas or tables are all empty counts as 0. */
  const meanOf = (rows: readonly ScoredRow[], key: string, kind: string): number | null =>
    truth.some(({ category }) => category === kind) ? mean(rows.map(({ figures }) => figures[key] ?? 0)) || 0 : null;
  const figures = {
    textEdit: pooledEdit(text),
    teds: meanOf(tables, "teds", TABLE),
    tedsStructure: meanOf(tables, "tedsStructure", TABLE),
    cdm: meanOf(formulas, "cdm", FORMULA),
    orderEdit: expected.length > 0 ? ned(expected, observed) : null,
    formulaEdit: pooledEdit(formulas),
    tableEdit: pooledEdit(tables),
  };
  return resultOf(
    figures,
    [...text, ...formulas, ...tables].sort((a, b) => a.row.blocks[0].order - b.row.blocks[0].order),
  );
}

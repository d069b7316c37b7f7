import type { StoredPage } from "../../corpus/pages.ts";
import type { Article, Woven } from "../../corpus/woven.ts";
import type { ElementKind, Language, WovenElement } from "../../corpus/woven-page.ts";
import type { Box } from "../../document/geometry.ts";
import { sum } from "../../document/numbers.ts";
import { Chart } from "./chart.ts";
import { Grid, listCells } from "./grid.ts";
import { Passage, type Printed } from "./passage.ts";
import { termsOf } from "./wording.ts";

/** Something to ask about. */
export type Material = {
  language: Language;
  /** The article's headline, or the caption. It may be empty. */
  title: string;
  /** As a model is shown it. */
  text: string;
  pages: StoredPage[];
} & ({ kind: "text"; passage: Passage } | { kind: "table"; grid: Grid } | { kind: "chart"; chart: Chart; region: Box });

export const SKIP_REASONS = {
  "short-text": "a text is too short to ask about",
  "no-cells": "a table's cells were not read",
  "no-values": "a chart prints no values",
} as const;
export type SkipReason = keyof typeof SKIP_REASONS;

const RUNNING_TEXT: readonly ElementKind[] = ["headline", "subhead", "byline", "body", "caption"];

/** Words or Chinese characters. With its prompt and reply, the longest passage fits a context of 8,192 tokens. */
const PASSAGE = { least: 30, most: 1200 };

type Part = Printed & { stored: StoredPage; size: number };

/** Runs of whole paragraphs, of about one size. */
function inPassages(parts: readonly Part[]): Part[][] {
  const total = sum(parts.map(({ size }) => size));
  const wanted = total / Math.ceil(total / PASSAGE.most);
  const runs: Part[][] = [];
  let size = Infinity;
  for (const part of parts) {
    if (size >= (part.continues ? PASSAGE.most : wanted)) {
      runs.push([]);
      size = 0;
    }
    runs[runs.length - 1].push(part);
    size += part.size;
  }
  return runs;
}

function passagesOf({ parts, language, headline }: Article): (Material | SkipReason)[] {
  const printed = parts.flatMap(({ page, elements }) =>
    elements
      .filter(({ kind }) => RUNNING_TEXT.includes(kind))
      .map((element): Part => ({ ...element, page: page.id, stored: page, size: termsOf(element.text).length })),
  );
  return inPassages(printed).map((run) => {
    if (sum(run.map(({ size }) => size)) < PASSAGE.least) return "short-text";
    const passage = new Passage(run);
    const pages = [...new Set(run.map(({ stored }) => stored))];
    return { kind: "text", language, title: headline, text: passage.text, pages, passage };
  });
}

function exhibitOf(element: WovenElement, { page, language, elements }: Woven): Material | SkipReason {
  const title = elements.find(({ captionOf }) => captionOf === element.id)?.text ?? "";
  const common = { language, title, pages: [page] };
  if (element.kind === "chart") {
    const chart = new Chart(element, page.id, page.width / page.height);
    return chart.printsValues
      ? { ...common, kind: "chart", text: chart.list(), chart, region: element.region }
      : "no-values";
  }
  const { table } = element;
  if (!table || table.rows < 2 || table.columns < 2) return "no-cells";
  return { ...common, kind: "table", text: listCells(table), grid: new Grid(table, element, page.id) };
}

/** The passages of the articles that begin on a page, and its tables and charts; or why one cannot be asked about. */
export function materialsOf(woven: Woven, articles: readonly Article[]): (Material | SkipReason)[] {
  const exhibits = woven.elements.filter(({ kind }) => kind === "table" || kind === "chart");
  return [...articles.flatMap(passagesOf), ...exhibits.map((element) => exhibitOf(element, woven))];
}

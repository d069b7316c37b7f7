import { readHtml } from "../../document/html/read.ts";
import type { Table } from "../../document/model.ts";
import { codePoints } from "./levenshtein.ts";
import { printedText } from "./printed-text.ts";
import { folded, StrictSpelling } from "./strict-text.ts";
import { cellLabel, cellTokeniser, readTableTree, type TableTree } from "./table-tree.ts";
import { type Tree, treeDistance } from "./tree-distance.ts";

export interface TedsOptions {
  /** TEDS-S: ignore what the cells hold. */
  structureOnly?: boolean;
  /** Compare the grids and what their cells print, however the HTML spells them. See `tableSimilarity`. */
  strict?: boolean;
}

export interface TableScores {
  teds: number;
  tedsStructure: number;
}

function withoutContent({ label, children }: Tree): Tree {
  return { label, children: children.map(withoutContent) };
}

/** 0 when either table is absent. */
export function treeSimilarity(
  truth: TableTree | undefined,
  prediction: TableTree | undefined,
  structureOnly = false,
): number {
  if (!truth || !prediction) return 0;
  const distance = structureOnly
    ? treeDistance(withoutContent(truth.root), withoutContent(prediction.root))
    : treeDistance(truth.root, prediction.root);
  return 1 - distance / Math.max(truth.elements, prediction.elements, 1);
}

function treesOf(truth: string, prediction: string): [TableTree | undefined, TableTree | undefined] {
  const tokenise = cellTokeniser();
  return [readTableTree(truth, tokenise), readTableTree(prediction, tokenise)];
}

/**
 * Tree-edit-distance similarity (Zhong et al., 2020) of the first table in each piece of HTML: 1 for equal tables.
 *
 * @example teds("<table><tr><td>12</td></tr></table>", "<table><tr><td>13</td></tr></table>") // 0.75
 */
export function teds(truth: string, prediction: string, { structureOnly, strict }: TedsOptions = {}): number {
  if (!strict) return treeSimilarity(...treesOf(truth, prediction), structureOnly);
  const [expected, found] = [truth, prediction].map((html) => readHtml(html).find((block) => block.kind === "table"));
  return expected && found ? tableSimilarity(expected, found, { structureOnly }) : 0;
}

/** TEDS and TEDS-S as published, from one reading of the HTML. */
export function tedsScores(truth: string, prediction: string): TableScores {
  const trees = treesOf(truth, prediction);
  const score = treeSimilarity(...trees);
  return { teds: score, tedsStructure: score === 1 ? 1 : treeSimilarity(...trees, true) };
}

function gridTree(table: Table, texts: string[]): TableTree {
  const rows = Array.from({ length: table.rows }, (): Tree => ({ label: "tr", children: [] }));
  for (const [index, { row, columnSpan, rowSpan }] of table.cells.entries()) {
    rows[row].children.push({
      label: cellLabel(columnSpan, rowSpan),
      content: codePoints(texts[index] ?? ""),
      children: [],
    });
  }
  return { root: { label: "table", children: rows }, elements: table.rows + table.cells.length };
}

/**
 * Strict TEDS, from 0 to 1, of two grids. Header cells are cells like any other, and each cell is compared by its
 * strict text: emphasis and the spelling of maths do not count, while signs, decimal points and scripts do.
 */
export function tableSimilarity(
  truth: Table,
  prediction: Table,
  { structureOnly }: Omit<TedsOptions, "strict"> = {},
): number {
  const tables = [truth, prediction];
  const texts = tables.map(({ cells }) =>
    structureOnly ? [] : cells.map(({ blocks }) => folded(printedText(blocks))),
  );
  const spelling = new StrictSpelling(texts.flat().map((text) => [text]));
  const [expected, found] = tables.map((table, side) =>
    gridTree(
      table,
      texts[side].map((text) => spelling.of(text)),
    ),
  );
  return Math.max(0, treeSimilarity(expected, found));
}

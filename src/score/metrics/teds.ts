import { textOfAll } from "../../document/blocks.ts";
import type { Table } from "../../document/model.ts";
import { codePoints } from "./levenshtein.ts";
import { cellLabel, cellTokeniser, readTableTree, type TableTree } from "./table-tree.ts";
import { type Tree, treeDistance } from "./tree-distance.ts";

export interface TedsOptions {
  /** TEDS-S: ignore what the cells hold. */
  structureOnly?: boolean;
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
export function teds(truth: string, prediction: string, { structureOnly = false }: TedsOptions = {}): number {
  return treeSimilarity(...treesOf(truth, prediction), structureOnly);
}

/** TEDS and TEDS-S as published, from one reading of the HTML. */
export function tedsScores(truth: string, prediction: string): TableScores {
  const trees = treesOf(truth, prediction);
  return { teds: treeSimilarity(...trees), tedsStructure: treeSimilarity(...trees, true) };
}

function gridTree(table: Table): TableTree {
  const rows = Array.from({ length: table.rows }, (): Tree => ({ label: "tr", children: [] }));
  for (const { row, columnSpan, rowSpan, blocks } of table.cells) {
    const content = codePoints(textOfAll(blocks).replace(/\s+/g, " "));
    rows[row].children.push({ label: cellLabel(columnSpan, rowSpan), content, children: [] });
  }
  return { root: { label: "table", children: rows }, elements: table.rows + table.cells.length };
}

/** Strict TEDS of two grids. */
export function tableSimilarity(truth: Table, prediction: Table, { structureOnly = false }: TedsOptions = {}): number {
  return Math.max(0, treeSimilarity(gridTree(truth), gridTree(prediction), structureOnly));
}

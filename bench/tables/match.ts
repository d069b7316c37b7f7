import { paragraph, textOfAll } from "../../src/document/blocks.ts";
import type { Table } from "../../src/document/model.ts";
import { assign } from "../../src/score/match/assignment.ts";
import { tableSimilarity } from "../../src/score/metrics/teds.ts";

export interface Match {
  truth: Table;
  /** Absent for a missed table, which scores 0. */
  found?: Table;
  teds: number;
}

/** The table with each cell's text rewritten. */
export function withText(table: Table, rewrite: (text: string) => string): Table {
  const cells = table.cells.map((cell) => ({ ...cell, blocks: [paragraph(rewrite(textOfAll(cell.blocks)))] }));
  return { ...table, cells };
}

/** Pairs each true table with at most one found table, so that the sum of their TEDS is greatest. */
export function matchTables(truths: readonly Table[], found: readonly Table[]): Match[] {
  const scores = truths.map((truth) => found.map((table) => tableSimilarity(truth, table)));
  const partners = new Map(found.length > 0 ? assign(scores.map((row) => row.map((score) => 1 - score))) : []);
  return truths.map((truth, at) => {
    const partner = partners.get(at);
    return partner === undefined ? { truth, teds: 0 } : { truth, found: found[partner], teds: scores[at][partner] };
  });
}

/** The table without header marks and white space, which truths give unevenly. */
export function bare(table: Table): Table {
  const cells = table.cells.map((cell) => ({ ...cell, header: false }));
  return withText({ ...table, cells }, (text) => text.replace(/\s/g, ""));
}

import type { Comparison, Evaluation, ParserScores } from "../../score/evaluation.ts";
import {
  breakdownRows,
  comparisonRows,
  formatFigure,
  headline,
  overallInfo,
  parsersOf,
  type Rows,
  summaryRows,
} from "./tables.ts";

/** Pages named in the terminal. JSON, CSV and the report name them all. */
const MAX_LISTED = 10;

export function aligned(rows: Rows): string {
  const widths = rows[0].map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(padded).join("  ")).join("\n");
}

function listed(title: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more`] : [];
  return [[title, ...lines.slice(0, MAX_LISTED), ...more].join("\n  ")];
}

function comparisonText(evaluation: Evaluation, comparison: Comparison): string[] {
  const { name, worse, better } = comparison;
  const falls = worse.map(({ id, change }) => `${formatFigure(change, overallInfo(evaluation), true)}  ${id}`);
  return [
    `${name} against ${evaluation.name}, page for page (${better} better, ${worse.length} worse)\n${aligned(comparisonRows(evaluation, comparison))}`,
    ...listed("Pages that got worse:", falls),
  ];
}

function absenceText({ name, pages, missing, failed }: ParserScores): string[] {
  const failures = pages.flatMap(({ id, problem }) => (problem ? [`${id}: ${problem.message}`] : []));
  return [
    ...listed(`Missing from ${name}, and scored as empty (${missing.length}):`, missing),
    ...listed(`Failed in ${name}, and scored as empty (${failed.length}):`, failures),
  ];
}

/** An evaluation for the terminal, with a table for each of the given attributes. */
export function evaluationText(evaluation: Evaluation, attributes: readonly string[]): string {
  return [
    headline(evaluation),
    aligned(summaryRows(evaluation)),
    ...attributes.map((attribute) => aligned(breakdownRows(evaluation, attribute))),
    ...evaluation.comparisons.flatMap((comparison) => comparisonText(evaluation, comparison)),
    ...parsersOf(evaluation).flatMap(absenceText),
  ].join("\n\n");
}

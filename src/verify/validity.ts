import { walk } from "../document/blocks.ts";
import type { Content, Table } from "../document/model.ts";
import { sum } from "../document/numbers.ts";
import { latexError } from "../latex/validity.ts";

function gridFault({ rows, columns, cells }: Table): string | undefined {
  if (!cells.some((cell) => cell.blocks.length > 0)) return "The table is empty.";
  const outside = cells.some((cell) => cell.row + cell.rowSpan > rows || cell.column + cell.columnSpan > columns);
  const covered = sum(cells.map((cell) => cell.rowSpan * cell.columnSpan));
  return outside || covered !== rows * columns ? "The table's cells do not cover its grid exactly once." : undefined;
}

function faultsOf(content: Content): (string | undefined)[] {
  if (content.kind === "table") return [gridFault(content)];
  if (content.kind === "formula") return [latexError(content.latex)];
  return "spans" in content ? content.spans.filter((span) => span.maths).map((span) => latexError(span.text)) : [];
}

/** Why some blocks cannot be a label: LaTeX that does not compile, or a table that is no grid. Undefined if they can. */
export function invalidity(contents: readonly Content[]): string | undefined {
  return [...walk(contents)].flatMap(faultsOf).find(Boolean);
}

import { textOfAll } from "../../document/blocks.ts";
import { type Box, heightOf, shareInside, widthOf } from "../../document/geometry.ts";
import type { Table } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { rowsOf } from "../../document/tables.ts";
import { isValue } from "./wording.ts";

/** Whether a grid leaves nothing for a model to settle: rules draw its columns, or every cell is single and filled. */
export function isSettled(table: Table, box: Box, { rules }: Sheet): boolean {
  const walls = rules.filter(
    (rule) => heightOf(rule) > Math.max(widthOf(rule), heightOf(box) / 2) && shareInside(rule, box) > 0.5,
  );
  if (walls.length >= table.columns - 1) return true;
  return (
    table.cells.length === table.rows * table.columns && table.cells.slice(1).every((cell) => cell.blocks.length > 0)
  );
}

/** The figures of each row that has some, with their columns. */
function figureRows(table: Table): string[] {
  return rowsOf(table).flatMap((row) => {
    const texts = row.filter((cell) => cell.column > 0).map((cell) => [cell.column, textOfAll(cell.blocks)] as const);
    const figures = texts.filter(([, text]) => isValue(text));
    return 2 * figures.length > texts.length ? [figures.join("|")] : [];
  });
}

/**
 * Whether a model's reading of a table can stand in for our grid. A model sees shading and faint rules, so it judges
 * spans and wrapped cells better; but it loses count of rows and columns, so every figure must stay where it stood.
 */
export function keepsFigures(grid: Table, reading: Table): boolean {
  if (reading.columns !== grid.columns) return false;
  const kept = new Set(figureRows(reading));
  return figureRows(grid).every((row) => kept.has(row));
}

/** Where the filled cells are. A model now and then stretches a label over the blank before its figures, which is no news. */
function shapeOf(table: Table): string {
  const rows = rowsOf(table).map((row) => {
    const isEntry = row.some(({ column, header, blocks }) => column > 0 && !header && isValue(textOfAll(blocks)));
    return row
      .filter(({ blocks }) => blocks.length > 0)
      .map(({ column, rowSpan, columnSpan, blocks }) => [
        [column, rowSpan, isEntry && column === 0 ? 1 : columnSpan],
        textOfAll(blocks),
      ]);
  });
  return JSON.stringify(rows);
}

/** Whether a model's reading differs from our grid. If not, the grid stays ours alone, and the model can be its witness. */
export function saysMore(grid: Table, reading: Table): boolean {
  return shapeOf(grid) !== shapeOf(reading);
}

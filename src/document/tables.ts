import { PageloomError } from "./errors.ts";
import type { Cell, Content, Table } from "./model.ts";

/** Grid positions in one table. A spreadsheet printed over hundreds of pages stays well below it. */
export const MAX_TABLE_POSITIONS = 1_000_000;

/** A cell as HTML gives it: its place follows from the cells before it. */
export interface FlowCell {
  blocks: Content[];
  rowSpan?: number;
  columnSpan?: number;
  header?: boolean;
}

function checkSize(rows: number, columns: number): void {
  if (rows * columns <= MAX_TABLE_POSITIONS) return;
  throw new PageloomError(
    "limit-exceeded",
    `A table has ${rows} rows of ${columns} columns; the limit is ${MAX_TABLE_POSITIONS} cells.`,
    { hint: "Split the table, or check its rowspan and colspan values." },
  );
}

/** A valid table from placed cells: gaps get empty cells, a span stops short of a taken place, and no content is lost. */
export function tableOf(cells: readonly Cell[]): Table {
  const rows = cells.reduce((most, cell) => Math.max(most, cell.row + cell.rowSpan), 0);
  const columns = cells.reduce((most, cell) => Math.max(most, cell.column + cell.columnSpan), 0);
  checkSize(rows, columns);
  const grid = new Array<Cell | undefined>(rows * columns).fill(undefined);
  const origins: Cell[] = [];
  for (const cell of cells) {
    const taken = grid[cell.row * columns + cell.column];
    if (taken) taken.blocks = [...taken.blocks, ...cell.blocks];
    else {
      const copy = { ...cell };
      grid[cell.row * columns + cell.column] = copy;
      origins.push(copy);
    }
  }
  for (const cell of origins) spread(cell, grid, columns);
  const placed = grid.flatMap((cell, at): Cell[] => {
    const [row, column] = [Math.floor(at / columns), at % columns];
    if (!cell) return [{ row, column, rowSpan: 1, columnSpan: 1, header: false, blocks: [] }];
    return cell.row === row && cell.column === column ? [cell] : [];
  });
  return { kind: "table", rows, columns, cells: placed };
}

/** Lets a cell take the free places that its spans ask for, and shortens the spans to match. */
function spread(cell: Cell, grid: (Cell | undefined)[], columns: number): void {
  const origin = cell.row * columns + cell.column;
  let width = 1;
  while (width < cell.columnSpan && !grid[origin + width]) width++;
  const rowIsFree = (start: number): boolean => !grid.slice(start, start + width).some(Boolean);
  let height = 1;
  while (height < cell.rowSpan && rowIsFree(origin + height * columns)) height++;
  for (let row = 0; row < height; row++) grid.fill(cell, origin + row * columns, origin + row * columns + width);
  cell.columnSpan = width;
  cell.rowSpan = height;
}

/** A table from rows of cells, placed as a browser places them. */
export function tableOfRows(rows: readonly (readonly FlowCell[])[]): Table {
  const takenUntilRow: number[] = [];
  const cells: Cell[] = [];
  for (const [row, flow] of rows.entries()) {
    let column = 0;
    for (const { blocks, rowSpan: wanted = 1, columnSpan = 1, header = false } of flow) {
      while (takenUntilRow[column] > row) column++;
      checkSize(rows.length, column + columnSpan);
      const rowSpan = Math.min(wanted, rows.length - row);
      cells.push({ row, column, rowSpan, columnSpan, header, blocks });
      for (const end = column + columnSpan; column < end; column++) takenUntilRow[column] = row + rowSpan;
    }
  }
  return tableOf(cells);
}

/** The cells that start in each row. */
export function rowsOf(table: Table): Cell[][] {
  const rows = Array.from({ length: table.rows }, (): Cell[] => []);
  for (const cell of table.cells) rows[cell.row].push(cell);
  return rows;
}

/** How many rows at the top hold only header cells and empty ones. */
export function headerRowCount(table: Table): number {
  const body = table.cells.find((cell) => !cell.header && cell.blocks.length > 0)?.row ?? table.rows;
  const last = table.cells.findLast((cell) => cell.header && cell.row < body);
  return last ? Math.min(body, last.row + last.rowSpan) : 0;
}

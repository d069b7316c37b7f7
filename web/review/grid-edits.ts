import { textOf } from "../../src/document/blocks.ts";
import { areaOf, type Box, boxAround, sharedArea } from "../../src/document/geometry.ts";
import type { Cell, Content, Table } from "../../src/document/model.ts";
import { clamp } from "../../src/document/numbers.ts";
import { joinSpans } from "../../src/document/spans.ts";
import { tableOf } from "../../src/document/tables.ts";

export type Axis = "row" | "column";
export type Place = Record<Axis, number>;

const SPAN = { row: "rowSpan", column: "columnSpan" } as const;

/** A cell's extent, in grid lines. Selections are such boxes too. */
export function extentOf({ row, column, rowSpan, columnSpan }: Cell): Box {
  return { left: column, top: row, right: column + columnSpan, bottom: row + rowSpan };
}

export function isSelected(cell: Cell, selection: Box): boolean {
  return sharedArea(extentOf(cell), selection) > 0;
}

/** The cell at a place, or the nearest one. */
export function cellAt({ cells, rows, columns }: Table, place: Place): Cell {
  const [top, left] = [clamp(place.row, 0, rows - 1), clamp(place.column, 0, columns - 1)];
  return cells.find((cell) => isSelected(cell, { left, top, right: left + 1, bottom: top + 1 })) as Cell;
}

/** The smallest rectangle that holds both places and cuts no cell. */
export function selectionOf(table: Table, from: Place, to: Place): Box {
  let around = boxAround([from, to].map((place) => extentOf(cellAt(table, place))));
  for (;;) {
    const wider = boxAround(table.cells.filter((cell) => isSelected(cell, around)).map(extentOf));
    if (areaOf(wider) === areaOf(around)) return around;
    around = wider;
  }
}

function withCells({ region }: Table, cells: readonly Cell[]): Table {
  return { ...tableOf(cells), region };
}

export function changed(table: Table, selection: Box, change: (cell: Cell) => Partial<Cell>): Table {
  return {
    ...table,
    cells: table.cells.map((cell) => (isSelected(cell, selection) ? { ...cell, ...change(cell) } : cell)),
  };
}

function joined(blocks: readonly Content[]): Content[] {
  const spans = blocks.flatMap((block) => ("spans" in block ? [block.spans] : []));
  return spans.length > 1 && spans.length === blocks.length
    ? [{ kind: "paragraph", spans: spans.reduce((a, b) => joinSpans(a, b)) }]
    : [...blocks];
}

/** The selected cells as one, with all their text. */
export function merged(table: Table, selection: Box): Table {
  const chosen = table.cells.filter((cell) => isSelected(cell, selection));
  const { left, top, right, bottom } = selection;
  const blocks = joined(chosen.flatMap((cell) => cell.blocks));
  const one = {
    row: top,
    column: left,
    rowSpan: bottom - top,
    columnSpan: right - left,
    header: chosen[0].header,
    blocks,
  };
  return withCells(table, [one, ...table.cells.filter((cell) => !chosen.includes(cell))]);
}

/** Each selected cell as single ones, with its text in the first. */
export function split(table: Table, selection: Box): Table {
  const cells = table.cells.flatMap((cell) => {
    if (!isSelected(cell, selection)) return [cell];
    return Array.from({ length: cell.rowSpan * cell.columnSpan }, (_, n) => ({
      row: cell.row + Math.floor(n / cell.columnSpan),
      column: cell.column + (n % cell.columnSpan),
      rowSpan: 1,
      columnSpan: 1,
      header: cell.header,
      blocks: n === 0 ? cell.blocks : [],
    }));
  });
  return withCells(table, cells);
}

/** With an empty row or column at `at`. Cells that span that line grow. */
export function inserted(table: Table, axis: Axis, at: number): Table {
  const span = SPAN[axis];
  const cells = table.cells.map((cell): Cell => {
    if (cell[axis] >= at) return { ...cell, [axis]: cell[axis] + 1 };
    return cell[axis] + cell[span] > at ? { ...cell, [span]: cell[span] + 1 } : cell;
  });
  const isLast = at === (axis === "row" ? table.rows : table.columns);
  const corner = { row: 0, column: 0, rowSpan: 1, columnSpan: 1, header: false, blocks: [], [axis]: at };
  return withCells(table, isLast ? [...cells, corner] : cells);
}

/** Without the rows or columns from `from` up to `to`, unless they are all that there is. */
export function removed(table: Table, axis: Axis, from: number, to: number): Table {
  const span = SPAN[axis];
  const moved = (line: number): number => line - (clamp(line, from, to) - from);
  const cells = table.cells
    .map(
      (cell): Cell => ({
        ...cell,
        [axis]: moved(cell[axis]),
        [span]: moved(cell[axis] + cell[span]) - moved(cell[axis]),
      }),
    )
    .filter((cell) => cell[span] > 0);
  return cells.length > 0 ? withCells(table, cells) : table;
}

/** Tells the cells that `other` has too, at the same place and with the same spans and text, from those it lacks. */
export function lackedBy(other: Table): (cell: Cell) => boolean {
  const keyOf = (cell: Cell): string =>
    `${Object.values(extentOf(cell))} ${cell.blocks.map(textOf).join("").replace(/\s/g, "")}`;
  const keys = new Set(other.cells.map(keyOf));
  return (cell) => !keys.has(keyOf(cell));
}

import { areaOf, type Box, heightOf, holdsCentre, shareInside, widthOf } from "../../document/geometry.ts";
import type { Cell, Content, Table } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { tableOf } from "../../document/tables.ts";
import { isLetter, isRightToLeft } from "../layout/characters.ts";
import { contentsOf } from "../layout/spans.ts";

import type { Grid, Slot } from "./grid.ts";

/** A smaller image, in ems, is a bullet or a part of a border. */
const MIN_PICTURE_EM = 1.2;

function regionOf({ plan: { box, borders }, rowEdges }: Grid, cell: Cell): Box {
  return {
    left: borders[cell.column - 1]?.x ?? box.left,
    top: rowEdges[cell.row],
    right: borders[cell.column + cell.columnSpan - 1]?.x ?? box.right,
    bottom: rowEdges[cell.row + cell.rowSpan],
  };
}

function cellOf(sheet: Sheet, slot: Slot): Cell {
  return {
    row: slot.firstRow,
    column: slot.first,
    rowSpan: slot.lastRow - slot.firstRow + 1,
    columnSpan: slot.last - slot.first + 1,
    header: false,
    blocks: contentsOf(
      sheet,
      slot.pieces.flatMap((piece) => piece.words),
    ),
  };
}

/** A block that is not made of the grid's text, with its place in the sheet's points. */
type Inset = Content & { region: Box };

function picturesIn(sheet: Sheet, { plan: { box, em }, slots }: Grid): Inset[] {
  return sheet.pictures.flatMap(({ vector, left, top, right, bottom }): Inset[] => {
    const region = { left, top, right, bottom };
    if (vector || Math.min(widthOf(region), heightOf(region)) < MIN_PICTURE_EM * em) return [];
    if (shareInside(region, box) < 0.9 || areaOf(region) > 0.5 * areaOf(box)) return [];
    const backsText = slots.some((slot) => slot.pieces.some((piece) => shareInside(piece, region) > 0.5));
    return backsText ? [] : [{ kind: "figure", region }];
  });
}

/** Puts a block in the cell that holds its middle. */
function insert(table: Table, inset: Inset): void {
  const cell = table.cells.find(({ region }) => region && holdsCentre(region, inset.region));
  cell?.blocks.push(inset);
}

function readsRightToLeft({ glyphs }: Sheet, { slots }: Grid): boolean {
  let lead = 0;
  for (const slot of slots) {
    const code = glyphs.code[slot.pieces[0].words[0].start];
    lead += isRightToLeft(code) ? 1 : isLetter(code) ? -1 : 0;
  }
  return lead > 0;
}

/** The grid as a table whose columns are in reading order, with regions in the sheet's points. */
export function tableOfGrid(sheet: Sheet, grid: Grid, nested: readonly Inset[]): Table {
  const [rows, columns] = [grid.rowEdges.length - 1, grid.plan.extents.length];
  const cells = grid.slots.map((slot) => cellOf(sheet, slot));
  if (!grid.slots.some((slot) => slot.lastRow === rows - 1 && slot.last === columns - 1)) {
    cells.push({ row: rows - 1, column: columns - 1, rowSpan: 1, columnSpan: 1, header: false, blocks: [] });
  }
  const table = tableOf(cells);
  table.cells = table.cells.map((cell) => ({
    ...cell,
    header: cell.row < grid.headerRows,
    region: regionOf(grid, cell),
  }));
  for (const inset of [...picturesIn(sheet, grid), ...nested]) insert(table, inset);
  if (!readsRightToLeft(sheet, grid)) return table;
  return tableOf(table.cells.map((cell) => ({ ...cell, column: columns - cell.column - cell.columnSpan })));
}

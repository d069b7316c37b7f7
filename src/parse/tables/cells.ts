import { areaOf, type Box, centreX, centreY, heightOf, shareInside, widthOf } from "../../document/geometry.ts";
import type { Cell, Table } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { tableOf } from "../../document/tables.ts";
import { isLetter, isRightToLeft } from "../layout/characters.ts";
import { contentsOf } from "../layout/spans.ts";
import { columnAt } from "./columns.ts";
import type { Grid, Slot } from "./grid.ts";
import { firstFrom } from "./ruling.ts";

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

/** The images inside the table, each as a cell of its own that `tableOf` merges into the one that holds it. */
function pictureCells(sheet: Sheet, grid: Grid): Cell[] {
  const { box, em, borders } = grid.plan;
  return sheet.pictures.flatMap(({ vector, ...region }): Cell[] => {
    if (vector || Math.min(widthOf(region), heightOf(region)) < MIN_PICTURE_EM * em) return [];
    if (shareInside(region, box) < 0.9 || areaOf(region) > 0.5 * areaOf(box)) return [];
    if (grid.slots.some((slot) => slot.pieces.some((piece) => shareInside(piece, region) > 0.5))) return [];
    const at = {
      row: firstFrom(grid.rowEdges, centreY(region), (y) => y) - 1,
      column: columnAt(borders, centreX(region)),
    };
    const holder = grid.slots.find(
      (slot) => slot.first <= at.column && at.column <= slot.last && slot.firstRow <= at.row && at.row <= slot.lastRow,
    );
    const origin = holder ? { row: holder.firstRow, column: holder.first } : at;
    return [{ ...origin, rowSpan: 1, columnSpan: 1, header: false, blocks: [{ kind: "figure", region }] }];
  });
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
export function tableOfGrid(sheet: Sheet, grid: Grid): Table {
  const [rows, columns] = [grid.rowEdges.length - 1, grid.plan.extents.length];
  const cells = [...grid.slots.map((slot) => cellOf(sheet, slot)), ...pictureCells(sheet, grid)];
  if (!grid.slots.some((slot) => slot.lastRow === rows - 1 && slot.last === columns - 1)) {
    cells.push({ row: rows - 1, column: columns - 1, rowSpan: 1, columnSpan: 1, header: false, blocks: [] });
  }
  const table = tableOf(cells);
  for (const cell of table.cells) {
    cell.header = cell.row < grid.headerRows;
    cell.region = regionOf(grid, cell);
  }
  if (!readsRightToLeft(sheet, grid)) return table;
  return tableOf(table.cells.map((cell) => ({ ...cell, column: columns - cell.column - cell.columnSpan })));
}

import { textOfAll } from "../../document/blocks.ts";
import type { Box } from "../../document/geometry.ts";
import type { Table } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { rowsOf } from "../../document/tables.ts";
import { pageWith, type Text } from "../layout/sheet.fixture.ts";

/** Rows of `|`-parted cells, each starting at its column's x. */
export function rowsAt(
  xs: readonly number[],
  top: number,
  rows: readonly string[],
  pitch = 16,
  rest: Partial<Text> = {},
): Text[] {
  return rows.flatMap((row, n) =>
    row.split("|").flatMap((text, column) => (text ? [{ ...rest, text, x: xs[column], y: top + pitch * n }] : [])),
  );
}

export const across = (left: number, right: number, ...ys: number[]): Box[] =>
  ys.map((y) => ({ left, right, top: y - 0.25, bottom: y + 0.25 }));
export const down = (top: number, bottom: number, ...xs: number[]): Box[] =>
  xs.map((x) => ({ top, bottom, left: x - 0.25, right: x + 0.25 }));

export function lattice(xs: readonly number[], ys: readonly number[]): Box[] {
  return [...across(xs[0], xs[xs.length - 1], ...ys), ...down(ys[0], ys[ys.length - 1], ...xs)];
}

/** A row a string. A cell that spans ends in its size, rows by columns: `Sales[1x2]`. */
export function sketchOf(table: Table): string[] {
  const sizeOf = (rows: number, columns: number): string => (rows * columns > 1 ? `[${rows}x${columns}]` : "");
  return rowsOf(table).map((row) =>
    row.map((cell) => textOfAll(cell.blocks) + sizeOf(cell.rowSpan, cell.columnSpan)).join("|"),
  );
}

export function tablesOn(texts: readonly Text[], rest: Partial<Sheet> = {}): Table[] {
  return pageWith(texts, rest).blocks.filter((block) => block.kind === "table");
}

export const sketchesOn = (texts: readonly Text[], rest: Partial<Sheet> = {}): string[][] =>
  tablesOn(texts, rest).map(sketchOf);

import { expect, it } from "vitest";
import { paragraph, textOfAll } from "./blocks.ts";
import type { Table } from "./model.ts";
import { joinTableParts } from "./table-parts.ts";
import { rowsOf, tableOfRows } from "./tables.ts";

/** Rows of `|`-parted cells, in columns a tenth of the page wide at the given tenths. */
function table(rows: string[], tenths: number[]): Table {
  const whole = tableOfRows(
    rows.map((row) => row.split("|").map((text) => ({ blocks: text ? [paragraph(text)] : [] }))),
  );
  for (const cell of whole.cells)
    cell.region = { left: tenths[cell.column] / 10, right: (tenths[cell.column] + 1) / 10, top: 0, bottom: 1 };
  return whole;
}

const textsOf = (joined?: Table) =>
  joined && rowsOf(joined).map((row) => row.map((cell) => textOfAll(cell.blocks)).join("|"));
const TEN = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

it("gives a part with empty columns all ten, and keeps its figures apart from the row above", () => {
  const earlier = table(["a|b|c|d|e|f|g|h|i|j", "Jan|1|2|3|4|5|6|7|8|3960"], TEN);
  const later = table(["Feb|1|2|4|5|7|8|704"], [0, 1, 2, 4, 5, 7, 8, 9]);
  expect(textsOf(joinTableParts(earlier, later))?.slice(1)).toEqual([
    "Jan|1|2|3|4|5|6|7|8|3960",
    "Feb|1|2||4|5||7|8|704",
  ]);
});

it("keeps a row of data that equals the first row of a table with no header", () => {
  expect(textsOf(joinTableParts(table(["1|2", "3|4"], TEN), table(["1|2", "5|6"], TEN)))).toEqual([
    "1|2",
    "3|4",
    "1|2",
    "5|6",
  ]);
});

it("starts a new row under a blank label when the cell above is complete", () => {
  const joined = joinTableParts(table(["Group|Member", "Birds|Wren"], TEN), table(["|Rook", "Fish|Pike"], TEN));
  expect(textsOf(joined)).toEqual(["Group|Member", "Birds|Wren", "|Rook", "Fish|Pike"]);
});

it("refuses parts whose columns do not correspond", () => {
  expect(joinTableParts(table(["a|b", "1|2"], TEN), table(["3|4|5"], TEN))).toBeUndefined();
});

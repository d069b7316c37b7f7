import { expect, it } from "vitest";
import { paragraph } from "../../document/blocks.ts";
import { tableOfRows } from "../../document/tables.ts";
import { sheetWith } from "../layout/sheet.fixture.ts";
import { isSettled, keepsFigures, saysMore } from "./choice.ts";
import { down } from "./grid.fixture.ts";

const table = (...rows: string[]) =>
  tableOfRows(rows.map((row) => row.split("|").map((text) => ({ blocks: text ? [paragraph(text)] : [] }))));
const BOX = { left: 100, top: 100, right: 400, bottom: 200 };
const WRAPPED = table("Item|Now|Then", "Cash at||", "Bank|10|20", "Stock|30|40");

it("asks for a second reading only of an unruled grid with gaps or spans", () => {
  expect(isSettled(WRAPPED, BOX, sheetWith([]))).toBe(false);
  expect(isSettled(WRAPPED, BOX, sheetWith([], { rules: down(100, 200, 200, 300) }))).toBe(true);
  expect(isSettled(table("|Now|Then", "Bank|10|20"), BOX, sheetWith([]))).toBe(true);
});

it("takes a reading that regroups the words, and refuses one that moves or fuses a figure", () => {
  expect(keepsFigures(WRAPPED, table("Item|Now|Then", "Cash at Bank|10|20", "Stock|30|40"))).toBe(true);
  expect(keepsFigures(WRAPPED, table("Item|Now|Then", "Cash at Bank Stock|10 30|20 40"))).toBe(false);
  expect(keepsFigures(WRAPPED, table("Item|Now|Then", "Cash at|10|", "Bank||20", "Stock|30|40"))).toBe(false);
});

it("finds news in a reading that regroups words, and none in a label stretched over a blank", () => {
  const grid = table("Item|Note|Now", "Bank||10");
  const stretched = { ...grid, cells: grid.cells.toSpliced(3, 2, { ...grid.cells[3], columnSpan: 2 }) };
  expect(saysMore(grid, stretched)).toBe(false);
  expect(saysMore(WRAPPED, table("Item|Now|Then", "Cash at Bank|10|20", "Stock|30|40"))).toBe(true);
});

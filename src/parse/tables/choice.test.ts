import { expect, it } from "vitest";
import { paragraph } from "../../document/blocks.ts";
import { tableOfRows } from "../../document/tables.ts";
import { sheetWith } from "../layout/sheet.fixture.ts";
import { isSettled, keepsFigures } from "./choice.ts";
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

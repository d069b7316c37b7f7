import { expect, test } from "vitest";
import { boxAround } from "../../document/geometry.ts";
import { isFalseTable } from "./false-tables.ts";
import { findLines } from "./lines.ts";
import { sheetWith, type Text } from "./sheet.fixture.ts";

const column = (text: string, x: number, rows: number): Text[] =>
  Array.from({ length: rows }, (_, row) => ({ text, x, y: 200 + 12 * row }));

/** Whether the first five rows, as far right as `right`, are a false table on a recognised page. */
function isFalse(texts: Text[], right: number): boolean {
  const sheet = sheetWith(texts, { approximate: true });
  const lines = findLines(sheet);
  const own = lines.filter((line) => line.baseline < 254 && line.left < right);
  const table = { box: boxAround(own), words: own.flatMap((line) => line.words) };
  return isFalseTable(sheet, { ...table, content: { kind: "table", cells: [] } }, lines);
}

const NAME = "the name of one row or other";

test("a slice of a column that runs on below it is no table", () => {
  expect(isFalse([...column(NAME, 60, 8), ...column("1914", 280, 5)], 300)).toBe(true);
  expect(isFalse([...column(NAME, 60, 5), ...column("1914", 280, 5)], 300)).toBe(false);
});

test("dates that lead the entries beside them are no column of a table, but figures beside running text are", () => {
  const grid = [...column(NAME, 60, 5), ...column("1914", 280, 5)];
  expect(isFalse([...grid, ...column("War is declared", 315, 5)], 300)).toBe(true);
  expect(isFalse([...grid, ...column("and so it runs on", 315, 5)], 300)).toBe(false);
});

import { expect, test } from "vitest";
import { paragraph } from "../../document/blocks.ts";
import { tableOfRows } from "../../document/tables.ts";
import { hasWrongTotal } from "./totals.ts";

const STATEMENT = `Item|Note|2025|2024|Change
Cash|4|910.00|875.10|4.0%
Assets|||
Timber|12|2,250.18|2,480.05|-9.3%
Rope||(566.60)|(402.00)|40.9%
Tar|7|1,138.15|758.74|50.0%
Total||2,821.73|2,836.79|-0.5%`;

const reading = (text: string) =>
  tableOfRows(text.split("\n").map((row) => row.split("|").map((cell) => ({ blocks: [paragraph(cell)] }))));

test.each([
  ["a wrong digit in an entry", "2,250.18", "2,230.18"],
  ["a wrong digit in the total", "2,836.79", "2,886.79"],
  ["lost brackets", "(402.00)", "402.00"],
])("a total shows %s", (_, text, slip) => {
  expect(hasWrongTotal(reading(STATEMENT.replace(text, slip)))).toBe(true);
});

test.each([
  ["adds up", "", ""],
  ["was rounded", "2,821.73", "2,821.74"],
  ["holds a mean in one column", "2,836.79", "945.60"],
])("a row that %s is not held against the table", (_, text, other) => {
  expect(hasWrongTotal(reading(STATEMENT.replace(text, other)))).toBe(false);
});

import { existsSync, readFileSync } from "node:fs";
import { Parser } from "htmlparser2";
import { paragraph } from "../../src/document/blocks.ts";
import type { Cell, Table } from "../../src/document/model.ts";
import { tableOf } from "../../src/document/tables.ts";

function tableOfCells(cells: readonly Cell[]): Table {
  const [row, column] = [Math.min(...cells.map((cell) => cell.row)), Math.min(...cells.map((cell) => cell.column))];
  return tableOf(cells.map((cell) => ({ ...cell, row: cell.row - row, column: cell.column - column })));
}

/** The tables of a structure file. It lists no blank cells, so each position left over becomes one. */
function readStructure(path: string): Table[] {
  const tables: Cell[][] = [];
  let [rowOffset, columnOffset, text] = [0, 0, ""];
  new Parser(
    {
      onopentag(name: string, attributes: Record<string, string>): void {
        const number = (key: string, otherwise = 0): number => Number(attributes[key] ?? otherwise);
        text = "";
        if (name === "table") tables.push([]);
        if (name === "region") [rowOffset, columnOffset] = [number("row-increment"), number("col-increment")];
        if (name !== "cell") return;
        const [row, column] = [number("start-row"), number("start-col")];
        tables[tables.length - 1].push({
          row: row + rowOffset,
          column: column + columnOffset,
          rowSpan: number("end-row", row) - row + 1,
          columnSpan: number("end-col", column) - column + 1,
          header: false,
          blocks: [],
        });
      },
      ontext(part: string): void {
        text += part;
      },
      onclosetag(name: string): void {
        if (name === "content") tables.at(-1)?.at(-1)?.blocks.push(paragraph(text.trim()));
      },
    },
    { xmlMode: true },
  ).end(readFileSync(path, "utf8"));
  return tables.map(tableOfCells);
}

/** The accepted readings of an ICDAR 2013 document's tables: one, or two for a file whose name ends in `a`. */
export function icdarReadings(pdf: string): Table[][] {
  const paths = new Set([pdf.replace(/\.pdf$/, "-str.xml"), pdf.replace(/a\.pdf$/, "b-str.xml")]);
  return [...paths].filter((path) => path.endsWith(".xml") && existsSync(path)).map(readStructure);
}

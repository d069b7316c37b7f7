import type { DropReason, Quotation } from "../../corpus/pair.ts";
import type { WovenElement } from "../../corpus/woven-page.ts";
import { textOfAll } from "../../document/blocks.ts";
import { holdsCentre } from "../../document/geometry.ts";
import type { Cell, Table } from "../../document/model.ts";
import { headerRowCount, rowsOf } from "../../document/tables.ts";
import { amountIn } from "./amounts.ts";
import type { Datum } from "./calculate.ts";
import { cutApart, Passage } from "./passage.ts";

export function cellText({ blocks }: Pick<Cell, "blocks">): string {
  return textOfAll(blocks).replace(/\s+/g, " ").trim();
}

/** Words or a year, which can head a row or a column, as a quantity cannot. */
export function isName(text: string): boolean {
  return /^(?:19|20)\d\d年?$|^\d+(?:月|季度)$/.test(text) || (/\p{L}/u.test(text) && !amountIn(text));
}

function lettersFor(column: number): string {
  return (column < 26 ? "" : lettersFor(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/** As in a spreadsheet: B3 is in the second column and the third row. */
function addressOf({ row, column }: Cell): string {
  return `${lettersFor(column)}${row + 1}`;
}

/** A table as a model is shown it: a row a line, and each cell after its address. */
export function listCells(table: Table): string {
  const listed = (cells: Cell[]): string[] =>
    cells.filter(cellText).map((cell) => `${addressOf(cell)}: ${cellText(cell)}`);
  return rowsOf(table)
    .map((cells) => listed(cells).join(" | "))
    .filter(Boolean)
    .join("\n");
}

/** A table on its page. */
export class Grid {
  readonly table: Table;
  /** How many rows head the columns: those marked so or, with none, a first row of names. */
  readonly headRows: number;
  readonly #element: Pick<WovenElement, "text" | "lines">;
  readonly #page: number;

  constructor(table: Table, element: Pick<WovenElement, "text" | "lines">, page: number) {
    const first = rowsOf(table)[0]?.map(cellText).filter(Boolean) ?? [];
    this.table = table;
    this.headRows = headerRowCount(table) || Number(first.length > 0 && first.every(isName));
    this.#element = element;
    this.#page = page;
  }

  /** The cells above a column that name it, from the top. */
  headsOf(column: number): Cell[] {
    return this.table.cells.filter(
      (cell) =>
        cell.row < this.headRows && cell.column <= column && column < cell.column + cell.columnSpan && cellText(cell),
    );
  }

  /** The cells at some addresses, or why they cannot serve. */
  cited(addresses: readonly string[]): Datum[] | DropReason {
    const cells = addresses.map((address) =>
      this.table.cells.find((cell) => addressOf(cell) === address.trim().toUpperCase()),
    );
    return (cells.every((cell) => cell !== undefined) && this.dataOf(cells)) || "cell-not-found";
  }

  /** Cells of one row go by their columns' heads, and any others by the names in their rows. */
  dataOf(cells: readonly Cell[]): Datum[] | undefined {
    const isOneRow = cells.length > 1 && cells.every(({ row }) => row === cells[0].row);
    const data = cells.flatMap((cell) => {
      const value = this.#quote(cell);
      const names = isOneRow ? this.headsOf(cell.column).reverse() : this.#namesBeside(cell);
      return value ? { value, names: names.flatMap((name) => this.#quote(name) ?? []) } : [];
    });
    return data.length === cells.length ? data : undefined;
  }

  #namesBeside(cell: Cell): Cell[] {
    return this.table.cells.filter(
      (other) =>
        other !== cell && other.row <= cell.row && cell.row < other.row + other.rowSpan && isName(cellText(other)),
    );
  }

  /** A cell with no region of its own is found by its text, if that stands once in the table. */
  #quote(cell: Cell): Quotation | undefined {
    const [{ region }, text] = [cell, cellText(cell)];
    const lines = this.#element.lines.map((line) => ({
      ...line,
      words: line.words.flatMap(cutApart).filter((word) => !region || holdsCentre(region, word.region)),
    }));
    const passage = new Passage([{ page: this.#page, text: region ? text : this.#element.text, lines }]);
    const found = passage.find(text);
    return found.length === 1 ? passage.quote(found[0]) : undefined;
  }
}

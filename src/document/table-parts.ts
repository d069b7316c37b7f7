import { textOfAll } from "./blocks.ts";
import { maxBy } from "./collections.ts";
import { overlapX } from "./geometry.ts";
import type { Cell, Content, Table } from "./model.ts";
import { isUnspaced, joinSpans } from "./spans.ts";
import { tableOf } from "./tables.ts";

const MAX_REPEATED_ROWS = 5;

const textOfCell = (cell: Cell): string => textOfAll(cell.blocks).trim();
const hasLetter = (text: string): boolean => /\p{L}/u.test(text);

function rowText(table: Table, row: number): string {
  const cells = table.cells.slice(0, (row + 1) * table.columns).filter((cell) => cell.row === row);
  return cells.map(textOfCell).join("").replace(/\s/g, "").toLowerCase();
}

/** How many rows at the top of `later` repeat the header of `earlier`. */
export function repeatedRows(earlier: Table, later: Table): number {
  const most = Math.min(MAX_REPEATED_ROWS, earlier.rows - 1, later.rows - 1);
  let rows = 0;
  while (rows < most && rowText(earlier, rows) === rowText(later, rows)) rows++;
  const isHeader = (row: number): boolean =>
    earlier.cells.find((cell) => cell.row === row)?.header || (row === 0 && hasLetter(rowText(later, 0)));
  const isWhole = (count: number): boolean =>
    later.cells.every((cell) => cell.row >= count || cell.row + cell.rowSpan <= count);
  while (rows > 0 && !(isHeader(rows - 1) && isWhole(rows))) rows--;
  return rows;
}

/**
 * `later` with the columns of `earlier`, or undefined when they do not correspond. A part in which some columns are
 * empty is found with fewer, and its cells' regions tell which they are.
 */
export function withColumnsOf(earlier: Table, later: Table): Table | undefined {
  if (later.columns === earlier.columns) return later;
  const samples = (table: Table): (Cell | undefined)[] =>
    Array.from({ length: table.columns }, (_, column) =>
      table.cells.findLast((cell) => cell.column === column && cell.columnSpan === 1),
    );
  const homes = samples(earlier);
  const places = samples(later).map((cell) => {
    const overlap = (home?: Cell): number => (home?.region && cell?.region ? overlapX(home.region, cell.region) : 0);
    const home = maxBy(homes, overlap);
    return home && overlap(home) > 0 ? home.column : -1;
  });
  if (places.some((place, at) => place <= (places[at - 1] ?? -1)) || later.columns < 0.7 * earlier.columns)
    return undefined;
  const cells = later.cells.map((cell) => {
    const column = places[cell.column];
    return { ...cell, column, columnSpan: places[cell.column + cell.columnSpan - 1] - column + 1 };
  });
  const corner = { row: 0, column: earlier.columns - 1, rowSpan: 1, columnSpan: 1, header: false, blocks: [] };
  return tableOf(places.at(-1) === corner.column ? cells : [...cells, corner]);
}

/** Whether a cell's words were broken off and `rest` takes them up. */
function readsOn(start: string, rest: string): boolean {
  if (/[.!?。！？]$/.test(start)) return false;
  const lowerCase = /^\p{Ll}/u;
  return (lowerCase.test(rest) && (!lowerCase.test(start) || start.includes(" "))) || /[,、，(（-]$/.test(start);
}

/** Whether the cells below a page break are the rest of the row above it. A figure in one of them rules that out. */
function isRestOfRow(pairs: readonly [above: Cell | undefined, below: Cell][]): boolean {
  const texts = pairs.map(([above, below]) => [above ? textOfCell(above) : "", textOfCell(below)]);
  const filled = texts.filter(([, rest]) => rest);
  if (pairs.some(([above, below]) => !above || below.rowSpan > 1) || filled.length === 0) return false;
  if (!filled.every(([start, rest]) => hasLetter(start) && hasLetter(rest))) return false;
  const leavesBlanks = texts.some(([start, rest]) => start && !rest);
  const [stub, restOfStub] = texts[0];
  if (restOfStub)
    return readsOn(stub, restOfStub) && (leavesBlanks || filled.every(([start, rest]) => readsOn(start, rest)));
  return filled.some(
    ([start, rest]) =>
      readsOn(start, rest) || (isUnspaced(start.slice(-1)) && start.length > 12 && !start.endsWith("。")),
  );
}

function mended(above: readonly Content[], below: readonly Content[]): Content[] {
  const [end, start] = [above.at(-1), below.at(0)];
  if (!end || !start || !("spans" in end) || !("spans" in start)) return [...above, ...below];
  return [...above.slice(0, -1), { ...end, spans: joinSpans(end.spans, start.spans) }, ...below.slice(1)];
}

/** Each cell of the first row of `later` that is no repeated header, with the one above it across the page break. */
export function cellsAtBreak(earlier: Table, later: Table): [above: Cell | undefined, below: Cell][] {
  const repeated = repeatedRows(earlier, later);
  const lastRow = earlier.cells.filter((cell) => cell.row + cell.rowSpan === earlier.rows);
  return later.cells
    .filter((cell) => cell.row === repeated)
    .map((below) => [
      lastRow.find((above) => above.column === below.column && above.columnSpan === below.columnSpan),
      below,
    ]);
}

/**
 * A table and its continuation as one: a repeated header is dropped, and a row that the page break split is mended
 * column by column. Undefined when their columns do not correspond.
 */
export function joinTableParts(earlier: Table, continuation: Table): Table | undefined {
  const later = withColumnsOf(earlier, continuation);
  if (!later) return undefined;
  const repeated = repeatedRows(earlier, later);
  const pairs = cellsAtBreak(earlier, later);
  const isRuled = pairs.some(([, below]) => below.continues !== undefined);
  const rests = new Map(
    isRuled ? pairs.filter(([above, below]) => above && below.continues) : isRestOfRow(pairs) ? pairs : [],
  );
  const moved = new Set(rests.values());
  const isEmptied = pairs.every(([, below]) => below.rowSpan === 1 && (moved.has(below) || below.blocks.length === 0));
  const skipped = repeated + Number(rests.size > 0 && isEmptied);
  const upper = earlier.cells.map((cell) => {
    const rest = rests.get(cell);
    return rest ? { ...cell, blocks: mended(cell.blocks, rest.blocks) } : cell;
  });
  const lower = later.cells
    .filter((cell) => cell.row >= skipped)
    .map((cell) => ({
      ...cell,
      row: cell.row - skipped + earlier.rows,
      header: false,
      blocks: moved.has(cell) ? [] : cell.blocks,
    }));
  return { ...earlier, rows: earlier.rows + later.rows - skipped, cells: upper.concat(lower) };
}

/**
 * Takes out of a joined table the cells that no further part can affect: all but its head and the rows from `latest`
 * on. Joining then costs the same on the thousandth page as on the second.
 */
export function takeSettledCells(table: Table, latest: number): Cell[] {
  const isSettled = ({ row, rowSpan }: Cell): boolean => row > MAX_REPEATED_ROWS && row + rowSpan < latest;
  const settled = table.cells.filter(isSettled);
  table.cells = table.cells.filter((cell) => !isSettled(cell));
  return settled;
}

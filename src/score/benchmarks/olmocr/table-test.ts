import { DomUtils } from "htmlparser2";
import { parseHtml } from "../../../document/html/parser.ts";
import { clamp } from "../../../document/numbers.ts";
import { refuseEndlessNesting } from "../nested-tables.ts";
import { strip } from "../python-text.ts";
import { normalise, ratioReaches, thresholdFor } from "./fuzzy.ts";
import type { Failure, TestOf } from "./tests.ts";

interface WrittenCell {
  text: string;
  heading: boolean;
  rowSpan: number;
  columnSpan: number;
}

const DIRECTIONS = ["up", "down", "left", "right"] as const;
type Direction = (typeof DIRECTIONS)[number];

export interface LinkedCell extends Record<Direction, Set<LinkedCell>> {
  text: string;
  heading: boolean;
}

/** HTML's own limit. */
const MAX_COLUMN_SPAN = 1000;

/** Links each cell to the nearest on every side, across any holes in the grid. */
function linked(rows: WrittenCell[][]): LinkedCell[] {
  const cells: LinkedCell[] = [];
  const lowest: { cell: LinkedCell; until: number }[] = [];
  for (const [row, written] of rows.entries()) {
    let column = 0;
    for (const { text, heading, rowSpan, columnSpan } of written) {
      while (lowest[column]?.until > row) column++;
      const cell: LinkedCell = {
        text: normalise(text),
        heading,
        up: new Set(),
        down: new Set(),
        left: new Set(),
        right: new Set(),
      };
      for (const end = column + columnSpan; column < end; column++) {
        const above = lowest[column]?.cell;
        if (above) cell.up.add(above);
        above?.down.add(cell);
        lowest[column] = { cell, until: row + rowSpan };
      }
      cells.push(cell);
    }
    const across = [...new Set(lowest.filter(({ until }) => until > row).map(({ cell }) => cell))];
    for (let at = 1; at < across.length; at++) {
      across[at].left.add(across[at - 1]);
      across[at - 1].right.add(across[at]);
    }
  }
  return cells;
}

/** Any two or more lines in a row that hold a pipe are a table, headed by its first row and column. */
export function pipeTableCells(markdown: string): LinkedCell[] {
  const runs: string[][] = [[]];
  for (const line of markdown.split("\n")) {
    if (line.includes("|")) runs[runs.length - 1].push(line);
    else runs.push([]);
  }
  const rowOf = (line: string, row: number): WrittenCell[] =>
    strip(line)
      .replace(/^\||\|$/g, "")
      .split("|")
      .map((text, column) => ({ text: strip(text), heading: row === 0 || column === 0, rowSpan: 1, columnSpan: 1 }));
  return runs
    .filter((lines) => lines.length >= 2)
    .flatMap((lines) => linked(lines.filter((line) => /[^-: |]/.test(line)).map(rowOf)));
}

export function htmlTableCells(markdown: string): LinkedCell[] {
  if (!/<table/i.test(markdown)) return [];
  refuseEndlessNesting(markdown);
  const spanOf = (value = ""): number => (Number.isInteger(Number(value)) ? Math.max(1, Number(value)) : 1);
  const document = parseHtml(markdown.replace(/<br\s*\/?>/gi, "\n"), { recognizeSelfClosing: true });
  return DomUtils.getElementsByTagName("table", document).flatMap((table) => {
    const inHead = new Set(DomUtils.getElementsByTagName("tr", DomUtils.getElementsByTagName("thead", table)));
    const rows = DomUtils.getElementsByTagName("tr", table).map((row) =>
      DomUtils.getElementsByTagName((name) => name === "td" || name === "th", row.children, false).map((cell) => ({
        text: strip(DomUtils.textContent(cell)),
        heading: cell.name === "th" || inHead.has(row),
        rowSpan: cell.attribs.rowspan?.trim() === "0" ? Infinity : spanOf(cell.attribs.rowspan),
        columnSpan: clamp(spanOf(cell.attribs.colspan), 1, MAX_COLUMN_SPAN),
      })),
    );
    return linked(rows);
  });
}

type CellTest = (cell: LinkedCell) => boolean;

/** All that lies beyond some cells in one direction. */
function beyond(cells: LinkedCell[], direction: Direction): Set<LinkedCell> {
  const reached = new Set(cells.flatMap((cell) => [...cell[direction]]));
  for (const cell of reached) for (const next of cell[direction]) reached.add(next);
  return reached;
}

/** A cell's headings are the heading cells that lie one way from it or, with none, the outermost cells that way. */
function headedBy(reads: CellTest, cells: LinkedCell[], towards: Direction, away: Direction): CellTest {
  const headings = cells.filter(({ heading }) => heading);
  const headed = beyond(headings, away);
  const underHeading = beyond(headings.filter(reads), away);
  const underEdge = beyond(
    cells.filter((cell) => cell[towards].size === 0 && reads(cell)),
    away,
  );
  return (cell) => (headed.has(cell) ? underHeading : underEdge).has(cell);
}

export function tableFailure(test: TestOf<"table">, cells: LinkedCell[]): Failure {
  if (cells.length === 0) return "There is no table.";
  const reading = (expected: string): CellTest => {
    const text = normalise(expected);
    const threshold = Math.max(0.5, thresholdFor(text, test.max_diffs));
    return (cell) => ratioReaches(text, cell.text, threshold);
  };
  let candidates = cells.filter(reading(test.cell));
  if (candidates.length === 0) return "No cell holds the text.";
  for (const relation of [...DIRECTIONS, "top_heading", "left_heading"] as const) {
    const expected = test[relation];
    if (!expected) continue;
    const reads = reading(expected);
    if (relation === "top_heading") candidates = candidates.filter(headedBy(reads, cells, "up", "down"));
    else if (relation === "left_heading") candidates = candidates.filter(headedBy(reads, cells, "left", "right"));
    else candidates = candidates.filter((cell) => [...cell[relation]].some(reads));
    if (candidates.length === 0) return `The cell is there, but its ${relation} differs.`;
  }
  return undefined;
}

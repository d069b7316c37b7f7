import type { Cell, Content, Table } from "../../../document/model.ts";
import { headerRowCount, tableOf } from "../../../document/tables.ts";
import type { Decoded } from "../dialect.ts";
import { readMarkdownAnswer } from "./markdown.ts";
import { type Delimiters, paragraphsOf, readSpans, writeText } from "./text.ts";

/** Filled, empty, merged leftwards, upwards and both ways; DocTags' three kinds of header; and a row's end. */
export const OTSL_TOKEN = /<(fcel|ecel|lcel|ucel|xcel|ched|rhed|srow|nl)>/;

type Position = { token: string; text: string };

function positionsOf(answer: string): Position[][] {
  const [lead, ...pieces] = answer.split(OTSL_TOKEN);
  const rows: Position[][] = [lead.trim() ? [{ token: "fcel", text: lead }] : []];
  for (let at = 0; at < pieces.length; at += 2) {
    const [token, text] = [pieces[at], pieces[at + 1]];
    if (token === "nl") rows.push(text.trim() ? [{ token: "fcel", text }] : []);
    else rows[rows.length - 1].push({ token, text });
  }
  return rows.filter((row) => row.length > 0);
}

/** The cell that a merged position belongs to, if there is one that it can extend. */
function ownerOf(token: string, left: Cell | undefined, above: Cell | undefined): Cell | undefined {
  if (token === "lcel") return left;
  if (token === "ucel") return above;
  return token === "xcel" ? (above ?? left) : undefined;
}

/** A table in OTSL, one token a grid position. It is always a valid grid, and no text is lost. HTML passes through. */
export function readOtsl(answer: string): Decoded {
  if (/^\s*<table/i.test(answer)) return readMarkdownAnswer(answer);
  if (!OTSL_TOKEN.test(answer)) return { contents: paragraphsOf(readSpans(answer)), malformed: answer.trim() !== "" };
  const rows = positionsOf(answer);
  const cells: Cell[] = [];
  let above: Cell[] = [];
  for (const [row, positions] of rows.entries()) {
    const owners: Cell[] = [];
    for (const [column, { token, text }] of positions.entries()) {
      const header = token === "ched" || token === "rhed";
      const owner = ownerOf(token, owners[column - 1], above[column]);
      const cell = owner ?? { row, column, rowSpan: 1, columnSpan: 1, header, blocks: [] };
      if (!owner) cells.push(cell);
      if (cell.row === row) cell.columnSpan = column - cell.column + 1;
      if (cell.column === column) cell.rowSpan = row - cell.row + 1;
      cell.blocks.push(...paragraphsOf(readSpans(text)));
      owners.push(cell);
    }
    above = owners;
  }
  const contents = cells.length > 0 ? [tableOf(cells)] : [];
  return { contents, ragged: rows.some((row) => row.length !== rows[0].length) ? contents : [] };
}

function gridOf(table: Table, delimiters: Delimiters, headers: boolean): string {
  const grid = Array.from({ length: table.rows }, (): string[] => []);
  const headerRows = headerRowCount(table);
  for (const { row, column, rowSpan, columnSpan, header, blocks } of table.cells) {
    const text = writeText(blocks, delimiters);
    const filled = headers && header ? (row < headerRows ? "<ched>" : "<rhed>") : "<fcel>";
    for (let y = 0; y < rowSpan; y++)
      for (let x = 0; x < columnSpan; x++)
        grid[row + y][column + x] = y === 0 ? "<lcel>" : x === 0 ? "<ucel>" : "<xcel>";
    grid[row][column] = text ? filled + text : "<ecel>";
  }
  return grid.map((row) => `${row.join("")}<nl>`).join("");
}

export function writeOtsl(contents: readonly Content[], delimiters: Delimiters, headers = false): string {
  return contents.map((content) => (content.kind === "table" ? gridOf(content, delimiters, headers) : "")).join("");
}

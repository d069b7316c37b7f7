import { paragraph, textOfAll } from "../../../document/blocks.ts";
import { type Box, grown, heightOf, WHOLE_PAGE } from "../../../document/geometry.ts";
import type { Block, Cell, Table } from "../../../document/model.ts";
import { median } from "../../../document/numbers.ts";
import { headerRowCount, rowsOf } from "../../../document/tables.ts";
import type { Network } from "../../../io/onnx.ts";
import type { FlatPage } from "../../../parse/ocr/flat-page.ts";
import { boundsOf } from "../../../parse/ocr/render.ts";
import { slanetTable } from "../../../parse/ocr/slanet.ts";
import { cleaned, excerptOf, type Ground, narrowed } from "./excerpt.ts";
import { byCell, placed, wordsOf } from "./placed-words.ts";

interface Showing {
  /** How many rows stand under the header. */
  rows: number;
  /** The widest gutter, in the heights of a word. */
  gutter: number;
  ground: Ground;
}

/** SLANet learnt from the short, closely set tables of journals. It loses count in long ones, and columns in wide ones. */
const SHOWINGS: Showing[] = [
  { rows: 12, gutter: 3, ground: "rules" },
  { rows: 12, gutter: 2.5, ground: "nothing" },
  { rows: 12, gutter: 1.3, ground: "nothing" },
  { rows: 12, gutter: 6, ground: "all" },
  { rows: 7, gutter: 2, ground: "rules" },
  { rows: 7, gutter: 1.6, ground: "nothing" },
  { rows: 7, gutter: 3, ground: "all" },
  { rows: 4, gutter: 4, ground: "rules" },
];

/** Room around a table for ink that its box cuts, in the heights of a word. */
const SPILL = 1 / 3;

type Numbered = Box & { number: number };

/** A cell that is not blank, holding the numbers of its words. */
const cellHolding = (words: readonly Numbered[]): Cell["blocks"] => [
  paragraph(String(words.map(({ number }) => number).sort((a, b) => a - b))),
];

/** The same for grids that differ only in their blank cells, and in how far a label spans that has its row to itself. */
function signatureOf(cells: readonly Cell[]): string {
  const filled = cells.filter(({ blocks }) => blocks.length > 0);
  const rankOf = (side: "row" | "column", at: number): number =>
    new Set(filled.map((cell) => cell[side]).filter((start) => start < at)).size;
  const placeOf = ({ row, column, rowSpan, columnSpan }: Cell): number[] => {
    const isTitle = rankOf("column", column) === 0 && filled.filter((other) => other.row === row).length === 1;
    const columns = isTitle ? [] : [column, column + columnSpan].map((at) => rankOf("column", at));
    return [rankOf("row", row), rankOf("row", row + rowSpan), ...columns];
  };
  return JSON.stringify(filled.map((cell) => [placeOf(cell), textOfAll(cell.blocks)]));
}

/** The rows above which a table can be cut without parting a cell, and its end, each with the height of the cut. */
function cutsOf(table: Table, box: Box, page: FlatPage): { row: number; y: number }[] {
  const inner = rowsOf(table).flatMap(([first], row) => {
    const parts = table.cells.some((cell) => cell.row < row && row < cell.row + cell.rowSpan);
    return row > 0 && first?.region && !parts ? { row, y: page.boxOf(first.region).top } : [];
  });
  return [...inner, { row: table.rows, y: box.bottom }];
}

function hasBlankLine({ rows, columns, cells }: Table): boolean {
  const filled = cells.filter(({ blocks }) => blocks.length > 0);
  return (
    new Set(filled.map(({ row }) => row)).size < rows || new Set(filled.map(({ column }) => column)).size < columns
  );
}

/**
 * Whether SLANet puts a table's words in the same grid. It is shown the header over a few rows at a time. Each excerpt
 * begins with the last row of the one before, so every border between rows is one that the model found by itself.
 */
export async function slanetSeesGrid(page: FlatPage, table: Block<Table>, network: Network): Promise<boolean> {
  const words = placed(wordsOf(table), page).map((word, number) => ({ ...word, number }));
  const held = byCell(words, table, page);
  // Blank rows and columns are lost on the model, and so are cells that hold no words.
  if (hasBlankLine(table) || table.cells.some((cell) => held.has(cell) !== cell.blocks.length > 0)) return false;
  const size = median(words.map(heightOf));
  const box = grown(page.boxOf(table.region ?? WHOLE_PAGE), SPILL * size);
  const cuts = cutsOf(table, box, page).filter(({ row }) => row >= headerRowCount(table));
  const [head] = cuts;
  const numbered = (cell: Cell): Cell => ({ ...cell, blocks: held.has(cell) ? cellHolding(held.get(cell) ?? []) : [] });
  const headings = new Set(
    table.cells.flatMap((cell) => (cell.row < head.row && held.get(cell)) || []).map(({ number }) => number),
  );
  const holdsOnlyHeadings = (blocks: Cell["blocks"]): boolean =>
    textOfAll(blocks)
      .split(",")
      .every((number) => headings.has(Number(number)));

  async function agrees(from: number, to: number, { gutter, ground }: Showing): Promise<boolean> {
    const cells = table.cells.filter(({ row }) => row < head.row || (row >= cuts[from].row && row < cuts[to].row));
    const bands = [
      { ...box, bottom: head.y },
      { ...box, top: cuts[from].y, bottom: cuts[to].y },
    ];
    const excerpt = excerptOf(
      page,
      bands,
      cells.flatMap((cell) => held.get(cell) ?? []),
      size,
    );
    const { image, words: shown } = narrowed(cleaned(excerpt, ground), gutter);
    const seen = await slanetTable(network, { image, pixelsPerUnit: 1 }, boundsOf(image), shown, cellHolding);
    // The header helps the model in every excerpt, but needs to be borne out only once.
    const ours = cells.filter(({ row }) => from === 0 || row >= head.row).map(numbered);
    const theirs = (seen?.cells ?? []).filter(({ blocks }) => from === 0 || !holdsOnlyHeadings(blocks));
    return signatureOf(theirs) === signatureOf(ours);
  }

  /** The showing that served last is tried first. */
  async function agreesFrom(from: number, showings: readonly Showing[]): Promise<boolean> {
    for (const showing of showings) {
      const to = Math.min(from + showing.rows, cuts.length - 1);
      // The last excerpt is as long as the others, since a row or two show no columns.
      if (!(await agrees(Math.max(0, to - showing.rows), to, showing))) continue;
      return to === cuts.length - 1 || agreesFrom(to - 1, [...new Set([showing, ...showings])]);
    }
    return false;
  }
  return agreesFrom(0, SHOWINGS);
}

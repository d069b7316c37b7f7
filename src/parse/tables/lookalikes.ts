import { groupBy } from "../../document/collections.ts";
import { areaOf, centreY, heightOf, shareInside, widthOf } from "../../document/geometry.ts";
import { lineText } from "../layout/text.ts";
import { type Candidate, type Field, linesAcross } from "./field.ts";
import type { Grid, Slot } from "./grid.ts";
import { isWordy, type Piece } from "./pieces.ts";
import { isListMarker, isTableCaption, startsInLowerCase } from "./wording.ts";

/** What is known of a grid that may be a table. */
interface Suspect {
  field: Field;
  grid: Grid;
  evidence: Candidate["evidence"];
  rows: number;
  /** The cells with text that start in each column. */
  columns: Slot[][];
  pieces: Piece[];
  captioned: boolean;
}

function share<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length > 0 ? items.filter(test).length / items.length : 0;
}

const textOf = (slot: Slot): string => slot.pieces[0].text;

function hasCaption(field: Field, { plan: { box, em } }: Grid): boolean {
  const near = linesAcross(field, { ...box, top: box.top - 5 * em, bottom: box.bottom + 3 * em });
  return near.some((line) => (centreY(line) < box.top || centreY(line) > box.bottom) && isTableCaption(lineText(line)));
}

/** One row, one column, or too few cells that stand beside another. */
function isTooSlight({ grid, evidence, rows, columns, captioned, pieces }: Suspect): boolean {
  if (rows < 2) return true;
  if (columns.length === 1) {
    const ruled =
      grid.plan.levels.length > rows && rows > 3 && grid.plan.levels.every((level) => level.strokes.length < 2);
    return (
      rows < 3 || share(pieces, (piece) => piece.words.length > 9) > 0.2 || !(captioned || (ruled && isBoxed(grid)))
    );
  }
  const full = [...groupBy(grid.slots, (slot) => slot.firstRow).values()].filter((row) => row.length > 1);
  if (evidence === "alignment")
    return full.length < (captioned || columns.length > 3 ? 2 : 3) || full.length < 0.4 * rows;
  const isForm = full.length === 1 && full[0][0].firstRow === 0 && rows > 2 && full[0].length >= columns.length - 1;
  return full.length < 2 && !isForm;
}

function isBoxed({ plan }: Grid): boolean {
  return plan.levels.slice(1, -1).every((level) => level.strokes[0].drawn);
}

function isChart({ field, grid, rows, columns, pieces }: Suspect): boolean {
  const { box, em } = grid.plan;
  const drawn = field.sheet.pictures.filter((picture) => picture.vector && shareInside(picture, box) > 0.8);
  const curves = drawn.filter(
    (picture) => Math.max(widthOf(picture), heightOf(picture)) > 3 * em && areaOf(picture) < 0.9 * areaOf(box),
  );
  const filled =
    grid.slots.reduce((total, slot) => total + (slot.last - slot.first + 1) * (slot.lastRow - slot.firstRow + 1), 0) /
    (rows * columns.length);
  if (curves.length > 0 && filled < 0.7) return true;
  const headed = grid.slots.filter((slot) => slot.firstRow === 0).length >= columns.length - 1;
  if (filled < 0.45 && !headed && share(columns, (column) => column.length > 1) < 0.8) return true;
  if (filled < 0.25 && !headed) return true;
  const struck = (piece: Piece): boolean =>
    grid.plan.levels.some(
      (level) => level.y > piece.top + 1 && level.y < piece.bottom - 1 && level.closes[piece.first],
    );
  return share(pieces, struck) > 0.15;
}

/** Columns of running text, whose lines carry on from one row to the next. */
function isProse({ evidence, columns, grid }: Suspect): boolean {
  if (evidence === "frame" && grid.plan.levels.length > 3) return false;
  const flows = (column: Slot[]): boolean => {
    const lines = column.flatMap((slot) => slot.pieces);
    return (
      share(lines, isWordy) > 0.5 ||
      (share(lines, (line) => line.words.length > 2) > 0.6 &&
        share(lines, (line) => startsInLowerCase(line.text)) > 0.4)
    );
  };
  return (
    columns.length > 1 && grid.plan.levels.length < 4 && columns.every((column) => column.length === 0 || flows(column))
  );
}

function isList({ evidence, columns }: Suspect): boolean {
  if (evidence === "frame") return false;
  const markers = columns.filter((column) => share(column, (slot) => isListMarker(textOf(slot))) > 0.7);
  return 2 * markers.length >= columns.length;
}

/** Titles with rising page numbers. */
function isContents({ evidence, columns, captioned }: Suspect): boolean {
  if (evidence === "frame" || captioned || columns.length < 2 || columns.length > 4) return false;
  const last = columns[columns.length - 1].toSorted((a, b) => a.firstRow - b.firstRow);
  if (share(last, (slot) => /^(?:\d{1,4}|[ivxl]+)$/i.test(textOf(slot))) < 0.75) return false;
  if (columns.slice(1, -1).some((column) => share(column, (slot) => slot.pieces[0].value) > 0.5)) return false;
  const pages = last.map((slot) => Number(textOf(slot))).filter(Number.isFinite);
  return share([...pages.keys()].slice(1), (at) => pages[at] >= pages[at - 1]) > 0.85;
}

const MATHS_FONT = /CMMI|CMSY|CMEX|Math|MTMI|MTSY|MTEX|txmi|txsy|pxmi|pxsy/i;

/** Matrices and aligned equations. */
function isMaths({ field: { sheet }, evidence, pieces, grid, captioned }: Suspect): boolean {
  if (captioned || (evidence !== "alignment" && grid.plan.levels.length > 2)) return false;
  const { glyphs, fonts } = sheet;
  const isFormula = (piece: Piece): boolean =>
    /[=≤≥∑∫⎛-⎭]/u.test(piece.text) || piece.words.some((word) => MATHS_FONT.test(fonts[glyphs.font[word.start]].name));
  const named = share(pieces, (piece) => /\p{L}{4}/u.test(piece.text) && !isFormula(piece));
  const decimals = share(pieces, (piece) => /\d[.,]\d/.test(piece.text));
  return decimals < 0.3 && named < 0.25 && (share(pieces, isFormula) > 0.2 || named === 0);
}

/** With no rule, only a column of figures or a caption shows that aligned text is a table. */
function isUnproven({ evidence, columns, captioned, grid, rows }: Suspect): boolean {
  if (evidence !== "alignment" || captioned) return false;
  const figures = columns
    .slice(1)
    .filter((column) => column.length >= Math.max(2, rows / 2) && share(column, (slot) => slot.pieces[0].value) > 0.6);
  if (figures.length > 0) return columns.length === 2 && rows < 4;
  const filled = grid.slots.length / (rows * columns.length);
  const headed = grid.plan.levels.length > 2 || grid.plan.tiers[0].pieces.every((piece) => piece.bold);
  return !(headed && columns.length > 2 && rows > 3 && filled > 0.8);
}

const LOOKALIKES = { isTooSlight, isChart, isProse, isList, isContents, isMaths, isUnproven };

/** The name of the test that shows a grid to be something other than a table, if one does. */
export function lookalikeOf(field: Field, grid: Grid, evidence: Candidate["evidence"]): string | undefined {
  const byColumn = groupBy(grid.slots, (slot) => slot.first);
  const suspect = {
    field,
    grid,
    evidence,
    rows: grid.rowEdges.length - 1,
    columns: grid.plan.extents.map((_, column) => byColumn.get(column) ?? []),
    pieces: grid.slots.flatMap((slot) => slot.pieces),
    captioned: hasCaption(field, grid),
  };
  return Object.entries(LOOKALIKES).find(([, test]) => test(suspect))?.[0];
}

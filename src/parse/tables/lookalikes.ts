import { maxBy } from "../../document/collections.ts";
import { widthOf } from "../../document/geometry.ts";
import { median, sum } from "../../document/numbers.ts";
import { isDrawing } from "./drawings.ts";
import type { Candidate, Field } from "./field.ts";
import type { Grid, Slot } from "./grid.ts";
import { isRunningText, isWordy, type Piece } from "./pieces.ts";
import { firstLineOf, type Suspect, share, suspectOf } from "./suspect.ts";
import { isListMarker, startsInLowerCase } from "./wording.ts";

const lengthOf = (slot: Slot): number => sum(slot.pieces.map((piece) => piece.text.length));
const isFigure = (slot: Slot): boolean => slot.pieces.every((piece) => piece.value);

/** One column is a table only when each short row has its own box, or a caption says so. */
function isPlainColumn({ grid: { plan }, rows, caption, pieces, evidence }: Suspect): boolean {
  const boxed =
    plan.framed &&
    plan.levels.length > rows.length &&
    rows.length > 3 &&
    plan.levels.slice(1, -1).every((level) => level.strokes[0].drawn);
  const short =
    share(pieces, (piece) => piece.words.length > 9) < 0.2 &&
    (pieces.length < 1.5 * rows.length || caption === "table");
  return pieces.length < 3 || !short || evidence === "alignment" || !(caption === "table" || boxed);
}

/** Too few cells stand beside another. */
function isTooSlight(suspect: Suspect): boolean {
  const { evidence, rows, columns, caption } = suspect;
  if (rows.length < 2) return true;
  if (columns.length === 1) return isPlainColumn(suspect);
  const full = rows.filter((row) => row.length > 1).length;
  if (evidence === "alignment")
    return full < (caption === "table" || columns.length > 3 ? 2 : 3) || full < 0.4 * rows.length;
  const isForm = rows.length > 2 && rows[0].length >= Math.max(2, columns.length - 1);
  return (full < 2 || (full < 0.3 * rows.length && caption !== "table")) && !isForm;
}

/** Whether a column's lines read on from one to the next: they are long, start in mid-sentence, or are justified. */
function flows(column: readonly Slot[], { plan }: Grid): boolean {
  const lines = column.flatMap((slot) => slot.pieces);
  const width = median(lines.map(widthOf));
  const isFlush = (line: Piece): boolean => !line.value && Math.abs(widthOf(line) - width) < 0.3 * line.size;
  if (lines.length > 4 && plan.levels.length < 4 && width > 7 * plan.em && share(lines, isFlush) > 0.4) return true;
  const midSentence = (line: Piece): boolean =>
    (line.words.length > 2 && startsInLowerCase(line.text)) || /[，。]./.test(line.text);
  return share(lines, isWordy) > 0.5 || share(lines, midSentence) > 0.3;
}

/** Columns of running text, or articles and panels side by side. */
function isProse({ columns, rows, grid, lattice, caption, pieces }: Suspect): boolean {
  if (columns.length === 1) return false;
  const { plan, slots } = grid;
  const isShort = (cells: Slot[]): boolean => cells.length > 1 && median(cells.map(lengthOf)) < 40;
  if (lattice) return !isShort(rows[0]) && !columns.some(isShort) && caption !== "table";
  if (share(plan.tiers, (tier) => tier.pieces.length > 1 && isRunningText(tier, 4)) > 0.3) return true;
  if (share(pieces, (piece) => piece.value) >= 0.3) return false;
  if (caption !== "table") {
    const brokenOff = share(slots, (slot) => lengthOf(slot) > 25 && startsInLowerCase(firstLineOf(slot)));
    const across = share(slots, (slot) => slot.last > slot.first && lengthOf(slot) > 20);
    if (across > 0.3 || (brokenOff > 0.2 && plan.levels.length < 4)) return true;
  }
  const isLabels = (column: Slot[]): boolean =>
    column.length > 0.5 * rows.length &&
    !flows(column, grid) &&
    share(column, (slot) => isListMarker(firstLineOf(slot))) < 0.5;
  const ruled = plan.levels.length > rows.length && rows.length > 2 && isShort(rows[0]);
  return !columns.some(isLabels) && !ruled;
}

function isList({ lattice, columns, rows, caption }: Suspect): boolean {
  const isNumberedPanel = (slot: Slot): boolean => /^\d+\. \p{L}/u.test(firstLineOf(slot));
  if (rows[0].length > 1 && rows[0].every(isNumberedPanel) && caption !== "table") return true;
  if (lattice || caption === "table") return false;
  const markers = columns.filter((column) => share(column, (slot) => isListMarker(firstLineOf(slot))) > 0.7);
  return (
    2 * markers.length >= columns.length ||
    (columns.length === 2 && share(columns[0], (slot) => /^[-–—]$/.test(firstLineOf(slot))) > 0.7)
  );
}

/** The lettered answers to a question, set side by side. */
function isChoices({ evidence, rows, columns, caption, grid }: Suspect): boolean {
  if (evidence !== "alignment" || caption === "table") return false;
  const letterOf = (slot: Slot): string[] =>
    /^\(?([A-J])(?:[.)．、] ?| |$)/.exec(firstLineOf(slot))?.[1].split("") ?? [];
  const isHeader = (row: Slot[]): boolean =>
    row.length > 1 && row.slice(1).every((slot) => letterOf(slot).length > 0 && slot.pieces[0].text.length < 3);
  const lettered = columns.map((column) => column.flatMap(letterOf)).filter((letters) => letters.length > 0);
  const letters = lettered.flat();
  return (
    lettered.length > 1 &&
    letters.length > 0.2 * grid.slots.length &&
    new Set(letters).size > 0.6 * letters.length &&
    !isHeader(rows[0])
  );
}

/** Titles with rising page numbers. */
function isContents({ lattice, columns, caption }: Suspect): boolean {
  if (lattice || caption === "table" || columns.length < 2 || columns.length > 4) return false;
  const last = columns[columns.length - 1];
  if (share(last, (slot) => /^(?:\d{1,4}|[ivxl]+)$/i.test(firstLineOf(slot))) < 0.75) return false;
  const titles = maxBy(columns.keys(), (at) => sum(columns[at].map(lengthOf))) ?? 0;
  if (columns.slice(titles + 1, -1).some((column) => share(column, isFigure) > 0.5)) return false;
  const pages = last.map((slot) => Number(firstLineOf(slot))).filter(Number.isFinite);
  return share([...pages.keys()].slice(1), (at) => pages[at] >= pages[at - 1]) > 0.85;
}

const MATHS_FONT = /CMMI|CMSY|CMEX|Math|MTMI|MTSY|MTEX|txmi|txsy|pxmi|pxsy/i;

/** Matrices and aligned equations. */
function isMaths({ field: { sheet }, evidence, pieces, grid, caption }: Suspect): boolean {
  if (caption === "table" || (evidence !== "alignment" && grid.plan.levels.length > 2)) return false;
  const { glyphs, fonts } = sheet;
  const isFormula = (piece: Piece): boolean =>
    /[=≤≥∑∫⎛-⎭]/u.test(piece.text) || piece.words.some((word) => MATHS_FONT.test(fonts[glyphs.font[word.start]].name));
  const named = share(pieces, (piece) => /\p{L}{4}|\p{Lo}{2}/u.test(piece.text) && !isFormula(piece));
  const decimals = share(pieces, (piece) => /\d[.,]\d/.test(piece.text));
  return (
    decimals < 0.3 &&
    named < 0.25 &&
    (share(pieces, isFormula) > 0.2 || !pieces.some((piece) => /\p{L}{2}|\d{3}/u.test(piece.text)))
  );
}

/** Whether a bold first row or a rule sets a header off from enough full rows. */
function isHeaded({ rows, columns, grid, filled }: Suspect): boolean {
  const isBold = (row: Slot[]): boolean => row.length > 1 && row.every((slot) => slot.pieces[0].bold);
  const bold = isBold(rows[0]) && !rows.slice(1, -1).some(isBold);
  const wide = columns.length > 2;
  return (
    filled > 0.8 && (bold ? rows.length > (wide ? 3 : 4) : grid.plan.levels.length > 2 && rows.length > (wide ? 3 : 5))
  );
}

/** With few or no rules, only a column of figures, a header or a caption shows that aligned text is a table. */
function isUnproven(suspect: Suspect): boolean {
  const { evidence, columns, caption, grid, rows, filled, lattice } = suspect;
  if (lattice || caption === "table" || evidence === "tags" || columns.length === 1) return false;
  const isFigures = (column: Slot[]): boolean =>
    column.length >= Math.max(2, rows.length / 2) && share(column, isFigure) >= 0.5;
  const hasFigures = columns.slice(1).some(isFigures);
  if (evidence !== "alignment") return !hasFigures && grid.plan.levels.length < 3 && (rows.length < 3 || filled < 0.8);
  if (share(grid.slots, (slot) => slot.lastRow > slot.firstRow) > 0.3) return true;
  if (rows.length < 5 && share(grid.slots, (slot) => slot.pieces[0].words.length > 4) > 0.3) return true;
  if (share(grid.slots, (slot) => slot.pieces.length > 2 && lengthOf(slot) > 100) > 0.15) return !isHeaded(suspect);
  if (rows.length < 3) return filled < 0.85 || share(rows[1], isFigure) < 0.6;
  return hasFigures ? columns.length === 2 && rows.length < 4 : !isHeaded(suspect);
}

const LOOKALIKES = { isTooSlight, isDrawing, isProse, isList, isChoices, isContents, isMaths, isUnproven };

/** The name of the test that shows a grid to be something other than a table, if one does. */
export function lookalikeOf(field: Field, grid: Grid, evidence: Candidate["evidence"]): string | undefined {
  const suspect = suspectOf(field, grid, evidence);
  return Object.entries(LOOKALIKES).find(([, test]) => test(suspect))?.[0];
}

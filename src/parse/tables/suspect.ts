import { type Box, centreY } from "../../document/geometry.ts";
import { sum } from "../../document/numbers.ts";
import { lineText } from "../layout/text.ts";
import { type Candidate, type Field, linesAcross } from "./field.ts";
import type { Grid, Slot } from "./grid.ts";
import type { Piece } from "./pieces.ts";
import { isCaption, isTableCaption } from "./wording.ts";

/** What is known of a grid that may be a table. */
export interface Suspect {
  field: Field;
  grid: Grid;
  evidence: Candidate["evidence"];
  /** The cells with text that start in each row and in each column, in order. */
  rows: Slot[][];
  columns: Slot[][];
  pieces: Piece[];
  /** The share of the grid's positions at which a cell with text starts. */
  filled: number;
  /** Whether rules part all its columns and its rows. */
  lattice: boolean;
  caption: "table" | "figure" | undefined;
}

/** How far above and below a table its caption's first line can be, in ems. */
const CAPTION_ABOVE_EM = 5.5;
const CAPTION_BELOW_EM = 3.5;

export function share<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length > 0 ? items.filter(test).length / items.length : 0;
}

export const firstLineOf = (slot: Slot): string => slot.pieces[0].text;

export function captionOf(field: Field, box: Box): Suspect["caption"] {
  const { em } = field;
  const near = linesAcross(field, {
    ...box,
    top: box.top - CAPTION_ABOVE_EM * em,
    bottom: box.bottom + CAPTION_BELOW_EM * em,
  });
  const texts = near
    .filter((line) => centreY(line) < box.top + 2 * em || centreY(line) > box.bottom - 2 * em)
    .map(lineText);
  return texts.some(isTableCaption) ? "table" : texts.some(isCaption) ? "figure" : undefined;
}

export function suspectOf(field: Field, grid: Grid, evidence: Candidate["evidence"]): Suspect {
  const { plan, rowEdges } = grid;
  const slots = grid.slots.toSorted((a, b) => a.firstRow - b.firstRow || a.first - b.first);
  const [byRow, byColumn] = [Map.groupBy(slots, (slot) => slot.firstRow), Map.groupBy(slots, (slot) => slot.first)];
  const rows = rowEdges.slice(1).map((_, row) => byRow.get(row) ?? []);
  const columns = plan.extents.map((_, column) => byColumn.get(column) ?? []);
  const walled = plan.borders.every((border) => border.walls.length > 0);
  return {
    field,
    grid,
    evidence,
    rows,
    columns,
    pieces: slots.flatMap((slot) => slot.pieces),
    filled:
      sum(slots.map((slot) => Math.sqrt((slot.last - slot.first + 1) * (slot.lastRow - slot.firstRow + 1)))) /
      (rows.length * columns.length),
    lattice: evidence === "frame" && walled && plan.levels.length > 0.8 * rows.length + 1,
    caption: captionOf(field, plan.box),
  };
}

import { areaOf, centreX, heightOf, sharedArea, shareInside, widthOf } from "../../document/geometry.ts";
import type { Slot } from "./grid.ts";
import type { Piece } from "./pieces.ts";
import { firstLineOf, type Suspect, share } from "./suspect.ts";

/** Curves and slanting lines that run over several cells. A rounded frame or a heading's diagonal is not one. */
function hasCurves({ field, grid, filled, evidence }: Suspect): boolean {
  const { box, em } = grid.plan;
  const drawn = field.sheet.pictures.filter(
    (picture) =>
      picture.vector &&
      sharedArea(picture, box) > (evidence === "alignment" ? 0.2 : 0.6) * Math.min(areaOf(picture), areaOf(box)) &&
      widthOf(picture) < 0.95 * widthOf(box),
  );
  const inBody = drawn.filter((picture) => picture.left > box.left + em || picture.top > box.top + em);
  const large = inBody.filter((picture) => Math.min(widthOf(picture), heightOf(picture)) > 2.5 * em);
  return (large.length > 0 && filled < 0.9) || (inBody.length > grid.slots.length / 2 && filled < 0.6);
}

/** Whether a column counts down in equal steps, as the ticks of an axis do. */
function isAxis(column: readonly Slot[]): boolean {
  const ticks = column
    .map((slot) =>
      Number(
        firstLineOf(slot)
          .replace(/[,%$€£\s]/g, "")
          .replace("−", "-"),
      ),
    )
    .filter(Number.isFinite);
  const steps = ticks.slice(1).map((tick, at) => ticks[at] - tick);
  const step = steps[steps.length >> 1];
  return steps.length > 2 && step > 0 && share(steps, (each) => Math.abs(each - step) < 1e-6 * step) > 0.7;
}

function hasAxis({ columns }: Suspect): boolean {
  const axes = [columns[0], columns[columns.length - 1]].filter(isAxis);
  return axes.length > 0 && !columns.some((column) => !isAxis(column) && column.length > 0.75 * axes[0].length);
}

/** Bars: filled boxes with no text in them, of many lengths. */
function hasBars({ field, grid, pieces, filled, rows, columns, caption }: Suspect): boolean {
  if (caption === "table") return false;
  if (rows[0].length >= columns.length - 1 && columns[0].length >= rows.length - 1) return false;
  const { box, em } = grid.plan;
  const fills =
    filled < 0.8 ? field.sheet.fills.filter((fill) => fill.colour !== 0xffffff && shareInside(fill, box) > 0.9) : [];
  const sizes = new Set(fills.map((fill) => `${Math.round(widthOf(fill) / 2)} ${Math.round(heightOf(fill) / 2)}`));
  if (sizes.size < 4 || fills.length > 200) return false;
  const bare = fills.filter((fill) => areaOf(fill) > em * em && !pieces.some((piece) => sharedArea(piece, fill) > 0));
  return bare.length > 0.7 * fills.length;
}

/** Labels that are scattered: few of them line up with another in their column, or many straddle columns. */
function isScattered({ columns, grid, lattice }: Suspect): boolean {
  const { em } = grid.plan;
  const linesUp = (a: Piece, b?: Piece): boolean =>
    b !== undefined &&
    Math.min(Math.abs(a.left - b.left), Math.abs(a.right - b.right), Math.abs(centreX(a) - centreX(b))) < em;
  const aligned = columns.flatMap((column) =>
    column.filter((slot, at) => [-2, -1, 1, 2].some((step) => linesUp(slot.pieces[0], column[at + step]?.pieces[0]))),
  );
  return !lattice && aligned.length < 0.55 * grid.slots.length;
}

function isStruckThrough({ grid: { plan }, pieces }: Suspect): boolean {
  const isStruck = (piece: Piece): boolean =>
    plan.levels.some(
      (level) =>
        level.y > piece.top + 0.15 * piece.size &&
        level.y < piece.bottom - 0.25 * piece.size &&
        level.closes[piece.first],
    );
  return share(pieces.slice(0, 60), isStruck) > 0.15;
}

/** A sparse grid is a table only if a header names its columns or labels name its rows. */
function isSparse({ rows, columns, filled, caption, evidence, grid }: Suspect): boolean {
  const headed = rows.slice(0, 2).some((row) => row.length >= Math.max(2, Math.floor(0.75 * columns.length)));
  const labelled = columns.slice(0, 2).some((column) => column.length > 0.7 * rows.length);
  if (caption === "figure") return filled < 0.75 || !headed || !labelled;
  if (caption === "table" || (evidence === "rules" && grid.plan.levels.length > 4 && caption === undefined))
    return filled < 0.3 && !headed && !labelled;
  return filled < 0.4 ? !(headed && (labelled || rows[1].length === 0)) : filled < 0.6 && !headed && !labelled;
}

/** Whether the grid is made of a chart's or a diagram's lines and labels. */
export function isDrawing(suspect: Suspect): boolean {
  return [isSparse, hasAxis, hasCurves, hasBars, isScattered, isStruckThrough].some((test) => test(suspect));
}

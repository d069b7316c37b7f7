import { type Box, boxAround, centreX } from "../../../document/geometry.ts";
import { type Atom, built, byLeft, type GroupReader, mainSize } from "./atom.ts";
import { readLine } from "./line.ts";

/** A gap of this many ems through every row parts two columns. The space around a relation leaves 0.45 at most. */
const COLUMN_GAP = 0.62;

/** Each row's atoms, column by column. */
export function cellsOf(rows: readonly Atom[][]): Atom[][][] {
  const atoms = rows.flat().sort(byLeft);
  const size = mainSize(atoms);
  const starts: number[] = [];
  let right = -Infinity;
  for (const atom of atoms) {
    if (atom.left - right > COLUMN_GAP * size) starts.push(atom.left);
    right = Math.max(right, atom.right);
  }
  return rows.map((row) =>
    starts.map((start, at) => row.filter((atom) => atom.left >= start && atom.left < (starts[at + 1] ?? Infinity))),
  );
}

export function environment(name: string, cells: readonly (Atom | undefined)[][]): string {
  const rows = cells.map((row) =>
    row
      .map((cell) => cell?.latex ?? "")
      .join(" & ")
      .trim(),
  );
  // After `\\`, a bracket or a star would be read as its option.
  const body = rows.map((row) => (/^[[*]/.test(row) ? `{}${row}` : row)).join(" \\\\ ");
  return `\\begin{${name}} ${body} \\end{${name}}`;
}

/** The place where most rows have a relation, one under the other. */
function alignmentPoint(rows: readonly Atom[][], size: number): number | undefined {
  const relations = rows.map((row) => row.filter(({ role }) => role === "relation").sort(byLeft));
  let best: number | undefined;
  let most = 1;
  const clears = (row: readonly Atom[], x: number): boolean =>
    boxAround(row).left > x - 0.15 * size || boxAround(row).right < x;
  for (const { left } of relations.flat()) {
    const meets = relations.map((row) => row.some((atom) => Math.abs(atom.left - left) < 0.15 * size));
    const count = meets.filter(Boolean).length;
    if (count > most && rows.every((row, at) => meets[at] || clears(row, left))) [best, most] = [left, count];
  }
  const continued = rows.slice(1).every((row) => boxAround(row).left > (relations[0][0]?.left ?? Infinity));
  return best ?? (continued ? relations[0][0].left : undefined);
}

/** Rows with no brackets around them: aligned lines, a bare matrix or centred lines. */
export function readRows(rows: readonly Atom[][], read: GroupReader): Atom {
  const size = mainSize(rows.flat());
  const point = alignmentPoint(rows, size);
  const columns = cellsOf(rows);
  const boxes: Box[] = rows.map(boxAround);
  const centred = boxes.every((box) => Math.abs(centreX(box) - centreX(boxes[0])) < 0.3 * size);
  const splitAt = (x: number): Atom[][][] =>
    rows.map((row) => [row.filter((atom) => centreX(atom) < x), row.filter((atom) => centreX(atom) >= x)]);
  const [name, grid]: [string, Atom[][][]] =
    point !== undefined
      ? ["aligned", splitAt(point - 0.15 * size)]
      : columns[0].length > 1 && columns.every((row) => row[0].length > 0)
        ? ["matrix", columns]
        : centred
          ? ["gathered", rows.map((row) => [row])]
          : ["aligned", splitAt(-Infinity)];
  const cells = grid.map((row) => row.map((cell) => (cell.length > 0 ? readLine(cell, read) : undefined)));
  const parts = cells.flat().filter((cell) => cell !== undefined);
  const box = boxAround(parts);
  return built(environment(name, cells), parts[0], parts, {
    role: "ordinary",
    axis: (box.top + box.bottom) / 2,
    size,
    elastic: true,
  });
}

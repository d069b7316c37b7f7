import { centreX, centreY, heightOf } from "../../../document/geometry.ts";
import { joinLatex, signOf } from "../vocabulary.ts";
import { type Atom, built, byLeft, FULL_SIZE, type GroupReader, isDelimiter, isEnlarged, replaced } from "./atom.ts";
import { cellsOf, environment } from "./grid.ts";

import { readLine } from "./line.ts";
import { rowsOf } from "./rows.ts";

const MATRICES: Record<string, string> = {
  "()": "pmatrix",
  "[]": "bmatrix",
  "{}": "Bmatrix",
  "||": "vmatrix",
  "‖‖": "Vmatrix",
};

const isTall = (atom: Atom): boolean => isDelimiter(atom) && isEnlarged(atom);

const delimiterOf = (fence: Atom | undefined): string => signOf(fence?.text ?? ".")?.latex ?? ".";

function partnerOf(open: Atom, tall: readonly Atom[]): Atom | undefined {
  const alike = tall.filter(
    (other) =>
      other.left > open.left &&
      Math.abs(other.axis - open.axis) < 0.2 * open.size &&
      Math.abs(heightOf(other) - heightOf(open)) < 0.2 * open.size,
  );
  if (open.role === "fence") return alike[0]?.text === open.text ? alike[0] : undefined;
  return alike.find((other) => other.role === "close");
}

function between(atoms: readonly Atom[], fence: Atom, left: number, right: number): Atom[] {
  const slack = 0.25 * fence.size;
  return atoms.filter(
    (atom) =>
      centreX(atom) > left &&
      centreX(atom) < right &&
      centreY(atom) > fence.top - slack &&
      centreY(atom) < fence.bottom + slack,
  );
}

/** A binomial's halves are smaller than the text, or else 1.36 ems apart where a matrix's rows are 1.2. */
function isBinomial([upper, lower]: readonly Atom[], size: number): boolean {
  const step = (lower.axis - upper.axis) / upper.size;
  return upper.size < FULL_SIZE * size || (step > 1.29 && step < 1.6);
}

function gridLatex(rows: Atom[][], pair: string, size: number, read: GroupReader): [string, Atom[]] {
  const cells = cellsOf(rows).map((row) => row.map((cell) => (cell.length > 0 ? readLine(cell, read) : undefined)));
  const parts = cells.flat().filter((cell) => cell !== undefined);
  if (pair === "()" && cells.length === 2 && cells[0].length === 1 && isBinomial(parts, size)) {
    return [`\\binom{${parts[0].latex}}{${parts[1].latex}}`, parts];
  }
  const name = pair === "{" && cells[0].length <= 2 ? "cases" : MATRICES[pair];
  return [environment(name ?? "matrix", cells), parts];
}

function fenced(open: Atom | undefined, close: Atom | undefined, rows: Atom[][], read: GroupReader): Atom {
  const fences = [open, close].filter((fence) => fence !== undefined);
  const pair = `${open?.text ?? "."}${close?.text ?? ""}`;
  const line = rows.length === 1 ? [readLine(rows[0], read)] : [];
  const [body, parts] = rows.length > 1 ? gridLatex(rows, pair, fences[0].size, read) : [line[0]?.latex ?? "", line];
  const complete = rows.length > 1 && !body.startsWith("\\begin{matrix}");
  const latex = complete ? body : joinLatex(["\\left", delimiterOf(open), body, "\\right", delimiterOf(close)]);
  const size = Math.max(...(parts.length > 0 ? parts : fences).map((part) => part.size));
  return built(latex, fences[0], [...fences, ...parts], { role: "ordinary", size });
}

/** What stands beside a bracket with no partner, up to the first thing that is level with the bracket again. */
function rowsBesideLone(fence: Atom, atoms: readonly Atom[]): [Atom[], Atom[][]] {
  const beside =
    fence.role === "open" ? between(atoms, fence, fence.right, Infinity) : between(atoms, fence, -Infinity, fence.left);
  return [beside, heightOf(fence) > 1.7 * fence.size && beside.length > 0 ? rowsOf(beside) : []];
}

/** Enlarged brackets with what they hold, from the innermost outwards: groups, binomials, matrices and cases. */
export function withFences(atoms: Atom[], read: GroupReader): Atom[] {
  let tall = atoms.filter(isTall).sort(byLeft);
  let rest = atoms;
  const take = (open: Atom | undefined, close: Atom | undefined, inside: Atom[], rows: Atom[][]): void => {
    const parts = [...inside, ...[open, close].filter((fence) => fence !== undefined)];
    rest = replaced(rest, parts, fenced(open, close, rows, read));
    tall = tall.filter((fence) => !parts.includes(fence));
  };
  for (const open of tall.filter(({ role }) => role !== "close").reverse()) {
    const close = tall.includes(open) ? partnerOf(open, tall) : undefined;
    if (close) {
      const inside = between(rest, open, centreX(open), centreX(close)).filter(
        (atom) => atom !== open && atom !== close,
      );
      take(open, close, inside, inside.length > 0 ? rowsOf(inside) : []);
    } else if (open.role === "open" && tall.includes(open)) {
      const [inside, rows] = rowsBesideLone(open, rest);
      if (rows.length > 1) take(open, undefined, inside, rows);
    }
  }
  for (const close of tall.filter(({ text }) => text === "}")) {
    const [inside, rows] = tall.includes(close) ? rowsBesideLone(close, rest) : [[], []];
    if (rows.length > 1) take(undefined, close, inside, rows);
  }
  return rest;
}

import { maxBy } from "../../../document/collections.ts";
import { boxAround, heightOf, overlapX, overlapY } from "../../../document/geometry.ts";
import { type Atom, FULL_SIZE, mainSize } from "./atom.ts";

/** Axes more than this many ems apart are on different rows. A script of the same size is raised by 0.6 at most. */
const ROW_STEP = 0.75;

/** Splits atoms into rows, from the top. Scripts go with the row of the atom that they follow. */
export function rowsOf(atoms: readonly Atom[]): Atom[][] {
  const size = mainSize(atoms);
  const isAnchor = (atom: Atom): boolean =>
    atom.role !== "accent" &&
    atom.text !== "′" &&
    (atom.elastic && atom.text ? heightOf(atom) > 1.3 * size : atom.size > FULL_SIZE * size);
  const levels: Atom[][] = [];
  for (const anchor of atoms.filter(isAnchor).sort((a, b) => a.axis - b.axis)) {
    const level = levels.at(-1);
    if (level && anchor.axis - level[level.length - 1].axis < ROW_STEP * size) level.push(anchor);
    else levels.push([anchor]);
  }
  const main = maxBy(levels, (level) => level.length);
  if (!main || levels.length === 1) return [[...atoms]];
  const mainBox = boxAround(main);
  // A level that is short, and beside or within the height of the main one, is the script of something tall.
  const rows = levels.filter((level) => {
    const box = boxAround(level);
    const stacked = main.some((atom) => overlapX(atom, box) > 0.3 * size);
    return level === main || stacked || overlapY(box, mainBox) < 0;
  });
  const placed = new Set(rows.flat());
  const members = rows.map((row) => [...row]);
  for (const atom of atoms) {
    if (placed.has(atom)) continue;
    const nearness = (anchor: Atom): number =>
      Math.min(0, overlapY(anchor, atom)) +
      0.1 * Math.min(0, overlapX(anchor, atom)) -
      0.3 * Math.abs(anchor.axis - atom.axis);
    const nearest = maxBy(rows.keys(), (at) => Math.max(...rows[at].map(nearness))) ?? 0;
    members[nearest].push(atom);
  }
  return members;
}

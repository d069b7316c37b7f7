import { boxAround, heightOf, overlapX } from "../../../document/geometry.ts";
import { type Atom, built, byLeft, FULL_SIZE, type GroupReader, isDelimiter, mainSize } from "./atom.ts";
import { lineLatex } from "./spacing.ts";

/** Atoms whose axes differ by less than this many ems are on one line. A subscript's is 0.2 lower, or more. */
const SAME_AXIS = 0.13;

/** The commands for brackets of a fixed size, with the height in ems up to which each is used. */
const SIZES: [number, string][] = [
  [1.5, "\\big"],
  [2.1, "\\Big"],
  [2.7, "\\bigg"],
  [Infinity, "\\Bigg"],
];

/** A base with the atoms that follow it off the line. A line that starts with scripts has no base for them. */
interface Scripted {
  base?: Atom;
  scripts: Atom[];
}

function isOnLine(atom: Atom, axis: number, size: number, pending: readonly Atom[]): boolean {
  const offset = Math.abs(atom.axis - axis) / size;
  if (atom.elastic) return offset < (heightOf(atom) < 1.1 * size ? 1 : atom.text ? 3 : 1.8) * SAME_AXIS;
  if (atom.size > FULL_SIZE * size) return offset < 1.4 * SAME_AXIS;
  // Small type on the baseline, unless it is the script of a script that happens to come back to it.
  const baselineOffset = (atom.axis + 0.25 * atom.size - axis) / size - 0.25;
  return pending.length === 0 && Math.abs(baselineOffset) < 0.05;
}

function scriptedBases(atoms: readonly Atom[], first: Atom, size: number): Scripted[] {
  const bases: Scripted[] = [{ scripts: [] }];
  let axis = first.axis;
  for (const atom of atoms) {
    const last = bases[bases.length - 1];
    if (atom === first || isOnLine(atom, axis, size, last.scripts)) {
      bases.push({ base: atom, scripts: [] });
      // Following the line as it goes lets it slope a little, as it does in a scan.
      if (!atom.elastic && atom.size > FULL_SIZE * size) axis = (axis + atom.axis) / 2;
    } else last.scripts.push(atom);
  }
  return bases.filter(({ base, scripts }) => base || scripts.length > 0);
}

/** Parts the scripts of one base into those above and below. A script's own scripts go where it goes. */
function upperAndLower(scripts: readonly Atom[], axis: number): [Atom[], Atom[]] {
  const size = mainSize(scripts);
  const sides: [Atom[], Atom[]] = [[], []];
  for (const atom of scripts) {
    const distanceTo = (side: readonly Atom[]): number => {
      const owner = side.findLast((other) => other.size > atom.size / FULL_SIZE && other.left < atom.left);
      return owner ? Math.abs(owner.axis - atom.axis) : Infinity;
    };
    const [up, down] = sides.map(distanceTo);
    const nested = Math.min(up, down) < 0.62 * size;
    sides[(nested ? up < down : atom.axis < axis) ? 0 : 1].push(atom);
  }
  return sides;
}

/** Splits scripts where an upper one follows a lower, or the reverse, instead of standing over it: `R^{a}{}_{b}`. */
function staggered(scripts: readonly Atom[], axis: number): Atom[][] {
  const [upper, lower] = upperAndLower(scripts, axis);
  if (upper.length === 0 || lower.length === 0) return [[...scripts]];
  const [a, b] = [boxAround(upper), boxAround(lower)];
  if (a.right <= b.left) return [upper, lower];
  return overlapX(a, b) < 0 && a.left - b.left > 0.9 * mainSize(scripts) ? [lower, upper] : [[...scripts]];
}

function withScripts(base: Atom | undefined, scripts: readonly Atom[], line: Atom, read: GroupReader): Atom {
  const axis = base?.axis ?? line.axis;
  const parts: Atom[] = base ? [base] : [];
  const groups = staggered(scripts, axis).map((group) => {
    const [upper, lower] = upperAndLower(group, axis).map((side) => (side.length > 0 ? read(side) : undefined));
    parts.push(...[upper, lower].filter((side) => side !== undefined));
    const primes = upper && /^(\\prime)+$/.test(upper.latex) ? "'".repeat(upper.latex.length / 6) : "";
    return `${primes}${lower ? `_{${lower.latex}}` : ""}${upper && !primes ? `^{${upper.latex}}` : ""}`;
  });
  const bare = base?.latex && !base.scripted;
  const latex = `${base?.latex ?? ""}${bare ? "" : "{}"}${groups.join("{}")}`;
  const whole = built(latex, base ?? line, parts, base ? {} : { role: "ordinary" });
  // Full-size type and whole rows are seldom scripts: more likely the line was misread.
  const odd =
    !line.elastic &&
    (scripts.some(
      (atom) =>
        !atom.elastic &&
        atom.size > FULL_SIZE * line.size &&
        atom.size > 1.05 * Math.min(...scripts.map((other) => other.size)),
    ) ||
      groups.some((group) => group.includes("\\begin")));
  whole.doubt += Number(odd);
  return whole;
}

/** Scripts that stand nearer to the next base than to their own are set before it, as an isotope's are. */
function splitPrescripts({ base, scripts }: Scripted, size: number): [Atom[], Atom[]] {
  let right = base?.right ?? -Infinity;
  const at = scripts.findIndex((atom) => {
    const gap = atom.left - right;
    right = Math.max(right, atom.right);
    return (
      gap >
      (atom === scripts[0] && base?.role !== "ordinary" && base?.role !== "operator" && base?.role !== "close"
        ? 0.2
        : 0.9) *
        size
    );
  });
  return at < 0 ? [scripts, []] : [scripts.slice(0, at), scripts.slice(at)];
}

/** A sign that found no partner, or nothing to act on. */
function settled(atom: Atom): Atom {
  if (isDelimiter(atom) && atom.elastic && !/^\\[bB]ig/.test(atom.latex)) {
    return { ...atom, latex: `${SIZES.find(([most]) => heightOf(atom) < most * atom.size)?.[1] ?? ""}${atom.latex}` };
  }
  if (atom.role === "accent") return { ...atom, latex: `${atom.latex}{}`, role: "ordinary", doubt: atom.doubt + 1 };
  return atom.role === "bar" ? { ...atom, role: "ordinary", doubt: atom.doubt + 1 } : atom;
}

/** Reads one row: the atoms on its axis from left to right, each with its scripts. */
export function readLine(row: readonly Atom[], read: GroupReader): Atom {
  const size = mainSize(row);
  const atoms = row.map(settled).sort(byLeft);
  const [lead] = atoms;
  if (atoms.length === 1 && lead.text.length < 2) return lead;
  const fullSize = atoms.filter((atom) => atom.size > FULL_SIZE * size);
  const first = lead.elastic
    ? (fullSize.find((atom) => !atom.elastic && Math.abs(atom.axis - lead.axis) < 0.18 * size) ?? lead)
    : (fullSize[0] ?? lead);
  // With nothing but fractions and operators on the line, the largest plain type is that of their scripts.
  const plain = atoms.filter((atom) => Math.abs(atom.axis - first.axis) < SAME_AXIS * size || atom === first);
  const lineSize = Math.max(mainSize(plain), plain.some((atom) => !atom.elastic) ? 0 : size / 0.75);
  const parts = scriptedBases(atoms, first, lineSize).flatMap((scripted) => {
    const [own, before] = splitPrescripts(scripted, lineSize);
    const base = own.length > 0 ? withScripts(scripted.base, own, first, read) : scripted.base;
    return [base, before.length > 0 ? withScripts(undefined, before, first, read) : undefined].filter(
      (part) => part !== undefined,
    );
  });
  const elastic = plain.every((atom) => atom.elastic);
  return built(lineLatex(parts, lineSize), first, parts, { role: "ordinary", size: mainSize(plain), elastic });
}

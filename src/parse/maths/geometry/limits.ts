import { boxAround, centreX, overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import { joinLatex } from "../vocabulary.ts";
import { type Atom, built, byLeft, FULL_SIZE, type GroupReader, mainSize, replaced } from "./atom.ts";

/** The farthest that a limit stands from its operator, in ems. */
const LIMIT_GAP = 0.55;
/** A limit is centred on its operator to within this many ems. */
const OFF_CENTRE = 0.2;

const EXTENSIBLE: Record<string, string> = { "⟶": "\\xrightarrow", "⟵": "\\xleftarrow" };

/** Of atoms in order, the longest unbroken run that is centred on `base`. */
function centredRun(atoms: readonly Atom[], base: Atom, size: number): Atom[] {
  const seed = atoms.findIndex((atom) => overlapX(atom, base) > 0);
  if (seed < 0) return [];
  const joins = (at: number): boolean => atoms[at].left - boxAround(atoms.slice(0, at)).right < 0.6 * size;
  let first = seed;
  let last = atoms.findLastIndex((atom) => overlapX(atom, base) > 0);
  const end = last;
  while (first > 0 && joins(first)) first--;
  while (last + 1 < atoms.length && joins(last + 1)) last++;
  // The limits of an integral lean with it.
  const tolerance = (/[∫∮∬∭]/.test(base.text) ? 2.5 : 1) * OFF_CENTRE * size;
  while (first <= seed && last >= end) {
    const run = atoms.slice(first, last + 1);
    const offset = centreX(boxAround(run)) - centreX(base);
    if (Math.abs(offset) < tolerance) return run;
    if (offset > 0) last--;
    else first++;
  }
  return [];
}

/** The small atoms that are set over (`side` -1) or under (1) a base, in one row or several. */
function limitOf(base: Atom, atoms: readonly Atom[], side: number, size: number): Atom[] {
  const gapOf = (atom: Atom): number => (side < 0 ? base.top - atom.bottom : atom.top - base.bottom);
  const labelled = base.latex.includes("brace{");
  const beyond = atoms.filter(
    (atom) =>
      gapOf(atom) > -0.08 * size &&
      (atom.size < FULL_SIZE * size || (atom.elastic && !labelled && atom.bottom - atom.top < 0.9 * size)),
  );
  const limit: Atom[] = [];
  const takesLimits = base.role === "operator" || base.role === "name";
  let reach = (takesLimits ? LIMIT_GAP : 0.35) * size;
  for (;;) {
    const next = beyond.filter((atom) => !limit.includes(atom));
    const nearest = next.filter((atom) => gapOf(atom) < reach && overlapX(atom, base) > 0);
    if (nearest.length === 0) return limit;
    const band = boxAround(nearest);
    const row = centredRun(next.filter((atom) => overlapY(atom, band) > -0.1 * size).sort(byLeft), base, size);
    if (row.length === 0) return limit;
    limit.push(...row);
    if (!takesLimits || side < 0) return limit;
    reach = boxAround(limit).bottom - base.bottom + 0.3 * size;
  }
}

function stacked(base: Atom, over: Atom | undefined, under: Atom | undefined): string {
  if (base.role === "operator" || base.role === "name") {
    const limits = /[∫∮∬∭]/.test(base.text) ? "\\limits" : "";
    return `${base.latex}${limits}${under ? `_{${under.latex}}` : ""}${over ? `^{${over.latex}}` : ""}`;
  }
  if (base.text in EXTENSIBLE) {
    return `${EXTENSIBLE[base.text]}${under ? `[{${under.latex}}]` : ""}{${over?.latex ?? ""}}`;
  }
  const lower = under ? `\\underset{${under.latex}}{${base.latex}}` : base.latex;
  return over ? `\\overset{${over.latex}}{${lower}}` : lower;
}

/** `lim sup` and `arg max` take one limit between them. */
function withPairedNames(atoms: Atom[]): Atom[] {
  let rest = atoms;
  for (const first of atoms.filter(({ text }) => text === "lim" || text === "arg")) {
    const second = rest.find(
      (atom) =>
        /^(lim(sup|inf)|arg(max|min))$/.test(first.text + atom.text) &&
        Math.abs(atom.left - first.right) < 0.4 * first.size &&
        overlapY(atom, first) > 0,
    );
    if (!second) continue;
    const latex = first.text === "lim" ? `\\lim${second.text}` : `\\operatorname*{arg\\,${second.text}}`;
    rest = replaced(rest, [first, second], built(latex, first, [first, second]));
  }
  return rest;
}

/** Operators, names and relations with what is set over and under them. */
export function withLimits(atoms: Atom[], read: GroupReader): Atom[] {
  let rest = withPairedNames(atoms);
  const line = mainSize(atoms);
  const rank = (atom: Atom): number => (atom.role === "operator" || atom.role === "name" ? 0 : 1);
  const bases = rest.filter(
    (atom) =>
      rank(atom) === 0 ||
      (atom.size > FULL_SIZE * line && (atom.role === "relation" || atom.role === "binary" || atom.text.length > 1)),
  );
  for (const base of bases.sort((a, b) => rank(a) - rank(b) || widthOf(b) - widthOf(a))) {
    if (base.scripted || !rest.includes(base)) continue;
    const size = Math.max(base.size, line);
    const others = rest.filter((atom) => atom !== base);
    const sides = [-1, 1].map((side) => limitOf(base, others, side, size));
    if (sides.every((side) => side.length === 0)) continue;
    const [over, under] = sides.map((side) => (side.length > 0 ? substack(read(side)) : undefined));
    const parts = [base, over, under].filter((part) => part !== undefined);
    // Its own ink, not its limits', sets its place in the line.
    const whole = built(stacked(base, over, under), base, parts, { size: base.elastic ? line : size, scripted: true });
    rest = replaced(rest, [base, ...sides.flat()], whole);
  }
  return rest;
}

function substack(limit: Atom): Atom {
  const rows = /^\\begin\{\w+\}((?:(?!\\begin).)*)\\end\{\w+\}$/.exec(limit.latex)?.[1];
  return rows
    ? {
        ...limit,
        latex: `\\substack{${rows
          .split(" \\\\ ")
          .map((row) => joinLatex(row.split(/(?<!\\)&/).map((cell) => cell.replace(/^ +|(?<!\\) +$/g, ""))))
          .join(" \\\\ ")}}`,
      }
    : limit;
}

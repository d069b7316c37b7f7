import { maxBy } from "../../../document/collections.ts";
import { centreX, centreY, heightOf, holdsCentre, overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import { joinLatex } from "../vocabulary.ts";
import { type Atom, built, isLetter, replaced } from "./atom.ts";
import { NEGATION } from "./pieces.ts";

const NEGATED: Record<string, string> = { "=": "\\neq", "∈": "\\notin", "∃": "\\nexists", "|": "\\nmid" };

/** Signs that are accents when they sit just above a letter. In pixels nothing else tells them apart. */
const LOOKALIKES: Record<string, string> = { ".": "\\dot", "⋅": "\\dot", "∼": "\\tilde", "→": "\\vec", "⇀": "\\vec" };

/** An accent wider than this many ems is a stretched one, and may cover several symbols. */
const WIDE_ACCENT = 0.62;

export const isWideAccent = (atom: Atom): boolean => atom.role === "accent" && widthOf(atom) > WIDE_ACCENT * atom.size;

/** Relations with a stroke through them. */
export function withNegations(atoms: Atom[]): Atom[] {
  let rest = atoms;
  for (const stroke of atoms) {
    if (stroke.text !== NEGATION && stroke.text !== "/") continue;
    const crossed = rest.filter(
      (atom) =>
        atom !== stroke &&
        atom.text !== "" &&
        !atom.scripted &&
        atom.role !== "accent" &&
        (atom.role === "relation" || stroke.text === NEGATION) &&
        holdsCentre(atom, stroke),
    );
    const base = maxBy(crossed, (atom) => overlapX(atom, stroke));
    if (!base) continue;
    const latex = NEGATED[base.text] ?? joinLatex(["\\not", base.latex || "{}"]);
    rest = replaced(rest, [stroke, base], built(latex, base, [stroke, base], { doubt: base.doubt }));
  }
  return rest;
}

/** Three dots in a column or on a falling diagonal, as in a matrix, or in the triangle of `∴`. */
export function withEllipses(atoms: Atom[]): Atom[] {
  const dots = atoms.filter(({ text }) => text === "." || text === "⋅" || text === ":").sort((a, b) => a.top - b.top);
  const under = (upper: Atom): Atom | undefined =>
    dots.find((dot) => {
      const [down, across] = [dot.top - upper.bottom, centreX(dot) - centreX(upper)];
      return down > 0 && down < 0.32 * upper.size && across > -0.05 * upper.size && across < 0.48 * upper.size;
    });
  let rest = atoms;
  for (const first of dots) {
    const feet = dots.filter(
      (dot) =>
        dot.top > first.bottom &&
        dot.top - first.bottom < 0.45 * first.size &&
        Math.abs(Math.abs(centreX(dot) - centreX(first)) - 0.27 * first.size) < 0.15 * first.size,
    );
    if (feet.length === 2 && overlapY(feet[0], feet[1]) > 0 && [first, ...feet].every((dot) => rest.includes(dot))) {
      const axis = (first.top + feet[0].bottom) / 2;
      rest = replaced(
        rest,
        [first, ...feet],
        built("\\therefore", feet[0], [first, ...feet], { role: "relation", axis, elastic: true }),
      );
    }
    const second = rest.includes(first) ? under(first) : undefined;
    const last = second && (first.text === ":" || second.text === ":" ? second : under(second));
    if (!second || !last || !rest.includes(second) || !rest.includes(last)) continue;
    const parts = [first, second, last];
    const latex = overlapX(first, last) > 0 ? "\\vdots" : "\\ddots";
    const axis = (first.top + last.bottom) / 2 + 0.15 * first.size;
    rest = replaced(rest, parts, built(latex, first, parts, { role: "ordinary", axis }));
  }
  return rest;
}

function baseUnder(mark: Atom, atoms: readonly Atom[]): Atom | undefined {
  const sure = mark.role === "accent";
  const under = atoms.filter((atom) => {
    if (atom === mark || atom.role === "bar" || atom.role === "accent" || !atom.latex) return false;
    if (mark.text === "¯" && atom.text === "h" && holdsCentre(atom, mark)) return true;
    const gap = atom.top - mark.bottom;
    if (centreY(mark) > atom.top + 0.1 * heightOf(atom) || gap > (sure ? 0.45 : 0.22) * atom.size) return false;
    if (sure) return overlapX(atom, mark) > -0.1 * atom.size;
    const letter = isLetter(atom) || atom.latex.startsWith("\\dot{");
    return letter && centreX(mark) > atom.left && centreX(mark) < atom.right + 0.05 * atom.size;
  });
  // Over an italic letter the accent is moved to the right.
  return maxBy(under, (atom) => -Math.abs(centreX(atom) + 0.08 * atom.size - centreX(mark)) - (atom.top - mark.bottom));
}

function accented(command: string, base: Atom, mark: Atom): string {
  const beside = overlapY(base, mark) > 0.5 * heightOf(mark);
  if (command === "\\dot" && beside && base.latex.startsWith("\\dot{")) return `\\d${base.latex.slice(1)}`;
  return beside && command === "\\bar" && base.text === "h" ? "\\hbar" : `${command}{${base.latex}}`;
}

/** Symbols with an accent of ordinary width; the lowest first, since accents stack. */
export function withAccents(atoms: Atom[]): Atom[] {
  const marks = atoms.filter((atom) => (atom.role === "accent" ? !isWideAccent(atom) : atom.text in LOOKALIKES));
  let rest = atoms;
  for (const mark of marks.sort((a, b) => b.bottom - a.bottom)) {
    if (!rest.includes(mark)) continue;
    const command = LOOKALIKES[mark.text] ?? mark.latex;
    const twin = rest.find(
      (atom) =>
        command === "\\dot" &&
        atom.latex.startsWith("\\dot{") &&
        Math.abs(atom.top - mark.top) < 0.05 * atom.size &&
        overlapX(atom, mark) > 0,
    );
    const base = twin ?? baseUnder(mark, rest);
    if (!base) continue;
    const { left, right } = base;
    rest = replaced(rest, [mark, base], built(accented(command, base, mark), base, [mark, base], { left, right }));
  }
  return rest;
}

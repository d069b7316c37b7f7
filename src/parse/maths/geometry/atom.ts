import { type Box, boxAround, centreY, heightOf } from "../../../document/geometry.ts";

import type { Face, MathsSymbol } from "../symbol.ts";
import { FACE_COMMANDS, joinLatex, type Role, signOf, usualSpelling } from "../vocabulary.ts";
import { NEGATION } from "./pieces.ts";

/** A symbol, or several that have been read as one thing: a word, a fraction, a bracketed group. */
export interface Atom extends Box {
  latex: string;
  role: Role;
  /** The characters of a symbol or a word; empty for anything built. */
  text: string;
  face: Face;
  /** The height at which a fraction bar or a minus beside it would stand. Atoms on one line share it. */
  axis: number;
  size: number;
  /** Its size does not tell whether it is a script: brackets and operators stretch, and fractions shrink. */
  elastic: boolean;
  /** Its LaTeX ends in a script or a limit, so it can take no other. */
  scripted: boolean;
  /** How many things in it were not understood. */
  doubt: number;
}

/** Reads atoms that belong together, such as a numerator, as one. There must be at least one. */
export type GroupReader = (atoms: Atom[]) => Atom;

/** Ems from the baseline up to the axis; maths fonts agree on it to within 0.03. */
export const AXIS_HEIGHT = 0.25;

/** Anything smaller than this share of its neighbour's em is a script. First scripts are 0.58 to 0.8 of it. */
export const FULL_SIZE = 0.86;

/** A bracket taller than this many ems was enlarged to hold something. Plain ones reach 1.0, and `\big` is 1.2. */
const ENLARGED = 1.12;

const CENTRED: ReadonlySet<Role> = new Set(["open", "close", "fence", "operator", "radical"]);

/** A bare sign that `\left` can take. */
export const isDelimiter = ({ role, text }: Atom): boolean =>
  /^[^⌜⌝⌞⌟]$/.test(text) && (role === "open" || role === "close" || role === "fence");
export const isEnlarged = (atom: Atom): boolean => heightOf(atom) > ENLARGED * atom.size;
export const isLetter = (atom: Atom): boolean => /^\p{L}+$/u.test(atom.text) && atom.role !== "accent";
export const byLeft = (a: Box, b: Box): number => a.left - b.left;

function latexOf(text: string, face: Face): string | undefined {
  const command = FACE_COMMANDS[face];
  if (/^[a-zA-Z]$/.test(text)) return command ? `${command}{${text}}` : text;
  if (/^\d$/.test(text)) return face === "bold" || face === "blackboard" ? `${command}{${text}}` : text;
  const sign = signOf(text)?.latex;
  if (sign) return face.startsWith("bold") && /\p{Script=Greek}/u.test(text) ? `\\boldsymbol{${sign}}` : sign;
  if (text === "°") return "{}^{\\circ}";
  if (text === "″" || text === "‴") return text === "″" ? "{}''" : "{}'''";
  const [base, mark, more] = text.normalize("NFD");
  const marked =
    mark &&
    !more &&
    signOf(base)?.role !== "accent" &&
    (mark === NEGATION ? "\\not" : signOf(usualSpelling(mark))?.latex);
  const inner = marked && latexOf(base, face);
  if (inner) return mark === NEGATION ? joinLatex([marked, inner]) : `${marked}{${inner}}`;
  // Among the letter-like signs and the operators, what the vocabulary lacks may not be set as text.
  return /^(?![\u2030-\u209f\u2100-\u2bff])[\p{L}\p{N}\p{P}\p{Sc}]$/u.test(text) ? `\\text{${text}}` : undefined;
}

export function atomOf(symbol: MathsSymbol): Atom {
  const { left, top, right, bottom, text, face } = symbol;
  // TeX's prime is a script like any other. A text font's is full size, and raised within its own em.
  const raised = text === "′" && symbol.baseline - bottom > 0.25 * symbol.size;
  const size = raised ? 0.7 * symbol.size : symbol.size;
  const role = signOf(text)?.role ?? (text.normalize("NFD").endsWith(NEGATION) ? "relation" : "ordinary");
  const latex = latexOf(text, face);
  const tall = bottom - top > ENLARGED * size;
  const elastic = role === "operator" || role === "radical" || (tall && (CENTRED.has(role) || text === "/"));
  const axis = elastic || raised ? centreY(symbol) : symbol.baseline - AXIS_HEIGHT * size;
  const doubt = Number(latex === undefined);
  return {
    left,
    top,
    right,
    bottom,
    latex: latex ?? "",
    role,
    text,
    face,
    axis,
    size,
    elastic,
    scripted: latex?.startsWith("{}") ?? false,
    doubt,
  };
}

export function barOf(rule: Box, size: number): Atom {
  const { left, top, right, bottom } = rule;
  const axis = centreY(rule);
  return {
    left,
    top,
    right,
    bottom,
    latex: "",
    role: "bar",
    text: "",
    face: "roman",
    axis,
    size,
    elastic: true,
    scripted: false,
    doubt: 0,
  };
}

/** The atom made of `parts`, which stands on the line as `like` does unless `changes` say otherwise. */
export function built(latex: string, like: Atom, parts: readonly Atom[], changes: Partial<Atom> = {}): Atom {
  const { left, top, right, bottom } = boxAround(parts);
  const { role, face, axis, size, elastic } = like;
  let doubt = 0;
  for (const part of parts) doubt += part.doubt;
  return Object.assign(
    { left, top, right, bottom, latex, role, text: "", face, axis, size, elastic, scripted: false, doubt },
    changes,
  );
}

/** `atoms` with `whole` in place of `parts`. */
export function replaced(atoms: readonly Atom[], parts: readonly Atom[], whole: Atom): Atom[] {
  const gone = new Set(parts);
  return [...atoms.filter((atom) => !gone.has(atom)), whole];
}

/** The em of the line that these atoms stand on. */
export function mainSize(atoms: readonly Atom[]): number {
  let size = 0;
  let stretched = 0;
  for (const atom of atoms) {
    // An enlarged bracket or an operator keeps its font's size even in a script.
    if (atom.elastic && (atom.text || atom.role === "bar")) stretched = Math.max(stretched, atom.size);
    else size = Math.max(size, atom.size);
  }
  return size || stretched;
}

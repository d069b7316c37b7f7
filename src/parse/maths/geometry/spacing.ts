import { joinLatex } from "../vocabulary.ts";
import { type Atom, isLetter } from "./atom.ts";

/** Gaps between ink, in ems: a space between words, and what `\quad` and `\qquad` leave. */
const WORD_SPACE = 0.26;
const QUAD = 0.85;
const DOUBLE_QUAD = 1.8;

const isWord = (atom: Atom | undefined): atom is Atom =>
  atom !== undefined &&
  atom.face === "roman" &&
  atom.role === "ordinary" &&
  isLetter(atom) &&
  /^\\(mathrm|text)\{/.test(atom.latex);

const gapBetween = (a: Atom | undefined, b: Atom | undefined, size: number): number =>
  a && b ? (b.left - a.right) / size : 0;

function spaceFor(before: Atom | undefined, after: Atom, size: number): string {
  const own = [before, after].filter((atom) => atom?.role === "relation" || atom?.role === "binary").length * 0.3;
  const gap = gapBetween(before, after, size) - own;
  if (gap > QUAD) return gap > DOUBLE_QUAD ? "\\qquad" : "\\quad";
  return gap > 0.42 &&
    before?.role === "ordinary" &&
    after.role === "ordinary" &&
    before.text &&
    after.text &&
    !/[.1]/.test(before.text + after.text)
    ? "\\ "
    : "";
}

/** Upright words from `start`, as `\text` with its spaces; undefined for a lone name such as `\mathrm{SNR}`. */
function phraseAt(atoms: readonly Atom[], start: number, size: number): [string, number] | undefined {
  let end = start;
  while (isWord(atoms[end]) && (end === start || gapBetween(atoms[end - 1], atoms[end], size) < QUAD)) end++;
  if (end === start) return undefined;
  const words = atoms.slice(start, end).map((word) => word.text);
  const gaps = [start, end].map((at) => {
    const operates = [atoms[at - 1], atoms[at]].some((atom) => atom?.role === "relation" || atom?.role === "binary");
    return operates ? 0 : gapBetween(atoms[at - 1], atoms[at], size);
  });
  const apart =
    gaps.some((gap) => gap > WORD_SPACE) || words.length > 1 || (words.length === atoms.length && words[0].length > 5);
  if (!apart || words.every((word) => word.length === 1)) return undefined;
  const [before, after] = gaps.map((gap) => (gap > WORD_SPACE && gap < QUAD ? " " : ""));
  return [`\\text{${before}${words.join(" ")}${after}}`, end];
}

function dotsAt(atoms: readonly Atom[], start: number, size: number): [string, number] | undefined {
  const { text } = atoms[start];
  if (text !== "." && text !== "⋅") return undefined;
  const three = [1, 2].every(
    (step) =>
      atoms[start + step]?.text === text && gapBetween(atoms[start + step - 1], atoms[start + step], size) < 0.6,
  );
  return three ? [text === "." ? "\\ldots" : "\\cdots", start + 3] : undefined;
}

function latexAt(atoms: readonly Atom[], at: number, size: number): string {
  const atom = atoms[at];
  if (atom.elastic) return atom.latex;
  const spaced = Math.min(gapBetween(atoms[at - 1], atom, size), gapBetween(atom, atoms[at + 1], size)) > 0.33;
  const free =
    atoms[at - 1]?.role !== "relation" &&
    atoms[at - 1]?.role !== "binary" &&
    atoms[at + 1]?.role !== "relation" &&
    atoms[at + 1]?.role !== "binary";
  if (spaced && free && atom.text === "|") return "\\mid";
  if (spaced && free && atom.text === "‖") return "\\parallel";
  if (atom.text === "\\" && atoms[at - 1] && atoms[at + 1]) return "\\setminus";
  return atom.latex;
}

/** The LaTeX of atoms that stand on one line, in order, with the spaces, phrases and ellipses between them. */
export function lineLatex(atoms: readonly Atom[], size: number): string {
  const pieces: string[] = [];
  for (let at = 0; at < atoms.length;) {
    const [latex, next] = dotsAt(atoms, at, size) ?? phraseAt(atoms, at, size) ?? [latexAt(atoms, at, size), at + 1];
    const space = spaceFor(atoms[at - 1], atoms[at], size);
    const spoken = latex.startsWith("\\text{ ") || pieces.at(-1)?.endsWith(" }");
    pieces.push(space === "\\ " && spoken ? "" : space, latex);
    at = next;
  }
  return joinLatex(pieces);
}

import type { Formula } from "./model.ts";

/** A formula's LaTeX with its equation number as a `\tag`. */
export function taggedLatex({ latex, number }: Formula): string {
  if (!number) return latex;
  const bracketed = /^\((.+)\)$/.exec(number)?.[1];
  const label = (bracketed ?? number).replace(/[\\{}$%#&_^~]/g, (sign) => (/[\\^~]/.test(sign) ? "" : `\\${sign}`));
  return `${latex} \\tag${bracketed ? "" : "*"}{${label}}`;
}

/** The inverse of `taggedLatex`. Several tags number the lines of one formula, and stay in it. */
export function formulaOf(source: string): Formula {
  const tags = [...source.matchAll(/\\tag(\*?)\s*\{([^{}]*)\}/g)];
  if (tags.length !== 1) return { kind: "formula", latex: source };
  const [tag, bare, label] = tags[0];
  return { kind: "formula", latex: source.replace(tag, "").trim(), number: bare ? label.trim() : `(${label.trim()})` };
}

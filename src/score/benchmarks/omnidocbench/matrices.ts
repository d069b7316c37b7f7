/** When either side has a matrix, CDM also tries a tidied prediction and keeps the higher score. */
import { replaceEnclosed } from "./delimited.ts";
import { splitAt, splitRows } from "./formula-lines.ts";
import { bareFormula } from "./normalise.ts";

const NAMES = ["matrix", "bmatrix", "pmatrix", "vmatrix", "Vmatrix", "smallmatrix"];
const BEGIN = String.raw`\\begin\{(?:${NAMES.join("|")})\}`;
const END = String.raw`\\end\{(?:${NAMES.join("|")})\}`;
const MATRIX = new RegExp(BEGIN);
const STRAY_BREAK = new RegExp(String.raw`(${BEGIN})\s*\\\\|\\\\\s*(${END})`, "g");
const ALIGNED_MATRIX = new RegExp(
  String.raw`^\\begin\{aligned\*?\}\s*(?:&\s*)?(${BEGIN}[\s\S]*?${END})\s*(?:\\\\\s*)?\\end\{aligned\*?\}$`,
);
const NO_COLUMNS = /\\begin\{array\}\s*\{\s*\}/g;
const STYLED = /\\(?:boldsymbol|math(?:bf|rm|it|sf|tt)|textbf)\s*\{([^{}]+)\}/g;
/** Levels of braces or styles that are taken off, and the length past which tidying cannot help. */
const MAX_LAYERS = 8;
const MAX_LENGTH = 20_000;

function hasMatrix(latex: string): boolean {
  return MATRIX.test(latex) || (latex.includes("\\begin{array}") && /\\left\[|\\right\]|&/.test(latex));
}

/** The truth, and the forms of the prediction to score against it. */
export function formsForCdm(truthRow: string, predictionRow: string): { truth: string; predictions: string[] } {
  const [truth, prediction] = [truthRow, predictionRow].map(bareFormula);
  if (!hasMatrix(truth) && !hasMatrix(prediction)) return { truth, predictions: [prediction] };
  return {
    truth: truth.search(NO_COLUMNS) >= 0 && hasMatrix(truth) ? tidiedWhole(truth) : truth,
    predictions: Array.from(
      new Set([prediction, (prediction.length <= MAX_LENGTH && tidiedWhole(prediction)) || prediction]),
    ),
  };
}

/** Matrices stacked in one column are laid side by side. */
function tidiedWhole(latex: string): string {
  const once = tidied(latex);
  const column = /^\\begin\{array\}\s*\{\s*l\s*\}([\s\S]*)\\end\{array\}$/.exec(once);
  const rows = column ? splitRows(column[1]).map(tidied) : [];
  return tidied(rows.some(hasMatrix) ? rows.join(" \\qquad ") : once);
}

function tidied(latex: string): string {
  let text = withoutOuterBraces(latex)
    .replace(NO_COLUMNS, "\\begin{array}{l}")
    .replaceAll("\\dfrac", "\\frac")
    .replace(/_\{_\{([^{}]+)\}\}/g, "_{$1}");
  for (let layer = 0; layer < MAX_LAYERS; layer++) text = text.replace(STYLED, "$1");
  text = text.replace(/\\operatorname\s*\{\s*det\s*\}/g, "\\det");
  for (const name of ["array", ...NAMES]) {
    const [begin, end] = [`\\begin{${name}}`, `\\end{${name}}`];
    text = replaceEnclosed(text, [[begin, end]], (inner) => {
      const columns = name === "array" ? /^\s*\{[^}]*\}/.exec(inner)?.[0] : "";
      return columns === undefined
        ? undefined
        : begin + columns.trim() + withBareCells(inner.slice(columns.length)) + end;
    });
  }
  text = text.replace(STRAY_BREAK, (_, begin?: string, end?: string) => (begin ? `${begin} ` : ` ${end}`)).trim();
  return ALIGNED_MATRIX.exec(text)?.[1] ?? text;
}

function withBareCells(body: string): string {
  const parts = (latex: string, separator: "\\\\" | "&"): string[] =>
    splitAt(latex, separator).filter((part, index, all) => part || index < all.length - 1);
  return parts(body, "\\\\")
    .map((row) => parts(row, "&").map(withoutOuterBraces).join("&"))
    .join("\\\\");
}

function withoutOuterBraces(latex: string): string {
  let text = latex.trim();
  for (let layer = 0; layer < MAX_LAYERS && isOneGroup(text) && text.slice(1, -1).trim(); layer++)
    text = text.slice(1, -1).trim();
  return text;
}

function isOneGroup(text: string): boolean {
  if (text[0] !== "{") return false;
  let depth = 0;
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    depth += brace === "{" ? 1 : -1;
    if (depth === 0) return index === text.length - 1;
  }
  return false;
}

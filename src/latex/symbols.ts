import { type MathmlNode, mathmlTree } from "./katex.ts";
import { latexTokens } from "./tokens.ts";

/** What each child of a MathML element is to its parent; the empty role continues the line. */
const ROLES: Partial<Record<string, readonly string[]>> = {
  msub: ["", "_"],
  munder: ["", "_"],
  msup: ["", "^"],
  mover: ["", "^"],
  msubsup: ["", "_", "^"],
  munderover: ["", "_", "^"],
  mfrac: ["\\frac", "\\over"],
  mroot: ["\\sqrt", "\\root"],
};
const END = "\\end";
/** The slash of `\not`, which joins the symbol before it. */
const NEGATION = "\u0338";
const UNSEEN = new Set(["annotation", "mphantom", "mspace"]);

/** Alphabets that make a different symbol of a letter. Weight and slant do not. */
const ALPHABETS = /double-struck|script|fraktur/;

/** Characters that print alike, each group led by the one that stands for it. */
const LOOKALIKES = ["-−–‐", "|∣", "‖∥", "*∗", "'′’", "·⋅∙", "~∼˜", "<⟨〈", ">⟩〉", ":∶", "\\∖", "/∕", "¯ˉ‾", "^ˆ"]
  .concat("→⃗⟶", "←⟵", "⇒⟹", "⇐⟸", "⇔⟺", "↔⟷", "↦⟼", "≤⩽", "≥⩾", "∘°", "Δ△∆", ".。")
  .flatMap(([first, ...rest]) => rest.map((other) => [other, first] as const));
const STANDS_FOR = new Map<string, string>([...LOOKALIKES, ["⋯", "..."], ["…", "..."]]);

const OPENING_FENCES = new Set("([{|‖");

/**
 * What a formula prints, in reading order, with marks where scripts, fractions, roots and matrix cells begin and end.
 * Spellings that print alike give the same list; spacing, sizes and line breaks leave no trace.
 * Undefined if the LaTeX does not compile.
 *
 * @example formulaSymbols("x^2 \\le 1") // ["x", "^{", "2", "\\end", "≤", "1"]
 */
export function formulaSymbols(latex: string): string[] | undefined {
  try {
    const symbols: string[] = [];
    collect(mathmlTree(latex), symbols);
    return symbols;
  } catch {
    return undefined;
  }
}

/** The nearest thing to `formulaSymbols` for LaTeX that does not compile: each token is read by itself. */
export function looseSymbols(latex: string): string[] {
  const known = new Map<string, string[]>();
  return latexTokens(latex).flatMap((token) => {
    if (/^(?:[{}&]|\\(?:left|right|(?:math|text)(?:rm|it|bf)?))$/.test(token)) return [];
    return known.getOrInsertComputed(token, () => formulaSymbols(token) ?? [token]);
  });
}

function collect(node: MathmlNode, symbols: string[], alphabet = ""): void {
  const { type = "", children = [], attributes = {} } = node;
  if (UNSEEN.has(type)) return;
  if (children.length === 0) {
    collectText(node.text ?? "", alphabet, symbols);
    return;
  }
  const roles = ROLES[type];
  if (roles) {
    // A binomial or a stack is a fraction without its rule.
    if (attributes.linethickness === "0px") symbols.push("\\atop");
    for (const [index, child] of children.entries()) collectAs(roles[index], [child], symbols);
  } else if (type === "msqrt") collectAs("\\sqrt", children, symbols);
  else if (type === "menclose" && attributes.notation?.includes("strike")) collectAs("\\cancel", children, symbols);
  else if (type === "mtable") collectTable(children, symbols);
  else {
    const variant = attributes.mathvariant?.match(ALPHABETS)?.[0] ?? alphabet;
    for (const child of children) collect(child, symbols, variant);
  }
}

function collectText(text: string, alphabet: string, symbols: string[]): void {
  for (const character of text.replace(/[\s\u200b\u2061-\u2064]/g, "")) {
    if (character === NEGATION) {
      symbols.push(`${symbols.pop() ?? ""}${NEGATION}`.normalize("NFC"));
      continue;
    }
    const plain = STANDS_FOR.get(character) ?? character.normalize("NFKC").trim();
    for (const symbol of plain)
      symbols.push((/[a-z]/i.test(symbol) ? alphabet : "") + (STANDS_FOR.get(symbol) ?? symbol));
  }
}

function collectAs(role: string, nodes: readonly MathmlNode[], symbols: string[]): void {
  const start = symbols.length;
  if (role) symbols.push(`${role}{`);
  for (const node of nodes) collect(node, symbols);
  if (!role) return;
  // Primes and degree signs are raised whichever way they are written, and an empty script prints nothing.
  const raisedAnyway = role === "^" && symbols.slice(start + 1).every((symbol) => symbol === "'" || symbol === "∘");
  if (raisedAnyway || symbols.length === start + 1) symbols.splice(start, 1);
  else symbols.push(END);
}

/** Breaks count in a matrix or a list of cases, and are only layout elsewhere. Cases may or may not align their cells. */
function collectTable(rows: readonly MathmlNode[], symbols: string[]): void {
  const fence = symbols.at(-1) ?? "";
  const rowsCount = OPENING_FENCES.has(fence);
  const cellsCount = rowsCount && fence !== "{";
  for (const [rowIndex, row] of rows.entries()) {
    if (rowsCount && rowIndex > 0) symbols.push("\\\\");
    for (const [cellIndex, cell] of (row.children ?? []).entries()) {
      if (cellsCount && cellIndex > 0) symbols.push("\\&");
      collect(cell, symbols);
    }
  }
}

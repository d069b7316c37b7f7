/** Cuts a formula of several lines into its lines, unless they belong together as a matrix or a list of cases. */
import type { Element } from "./element.ts";
import { unwrapped, withoutTags } from "./normalise.ts";

const NAMES = String.raw`array|aligned|(?:align|alignedat|gather|multline|flalign|eqnarray)\*?|split|gathered|cases`;
export const MULTILINE_OPENER = new RegExp(String.raw`^\\begin\{(${NAMES})\}\s*((?:\{[^{}]*\}\s*)*)`);
const NESTED = new RegExp(String.raw`\\begin\{(?!gather\*?\})(?:${NAMES})\}`);
export const LOGIC_MARKER =
  /\\(?:(?:Right|Leftright|[lL]ong(?:left)?right|up|down|Updown)arrow|implies|therefore|because|forall|exists)\b|单调|否定/;
const CASE_LEAD =
  /^(?:\(?\d|\\(?:(?:Right|Leftright|Long(?:left)?right|up|down|Updown|left|right)arrow|implies|therefore))/;
const SPACING = /\\(?:q?quad|[,;!>:])|~/;

/** Cuts at the `separator`s outside inner environments, and outside groups unless `throughGroups`. */
export function splitAt(latex: string, separator: "\\\\" | "&", throughGroups = false): string[] {
  const parts: string[] = [];
  let [from, groups, environments] = [0, 0, 0];
  for (const { 0: mark, index } of latex.matchAll(/\\(?:begin|end)\{[^}]{0,40}\}|\\[\\{}&]|[{}&]/g)) {
    if (mark.startsWith("\\begin")) environments++;
    else if (mark.startsWith("\\end")) environments = Math.max(0, environments - 1);
    else if (mark === "{") groups++;
    else if (mark === "}") groups = Math.max(0, groups - 1);
    else if (mark === separator && environments === 0 && (groups === 0 || throughGroups)) {
      parts.push(latex.slice(from, index).trim());
      from = index + mark.length;
    }
  }
  return [...parts, latex.slice(from).trim()];
}

/** Without empty rows. Quirk: a row that starts with `[…]` loses that, as if it were the break's spacing. */
export function splitRows(latex: string): string[] {
  return splitAt(latex, "\\\\")
    .map((row, index) => (index > 0 ? row.replace(/^\*?(?:\[[^\]]*\])?/, "").trim() : row))
    .filter(Boolean);
}

export function splitCells(row: string): string[] {
  return splitAt(row, "&", true);
}

/** Where the `\end` of the environment that is open at `from` starts; -1 if there is none. */
export function environmentEnd(latex: string, name: string, from: number): number {
  const marks = new RegExp(String.raw`\\(begin|end)\{${name.replace("*", "\\*")}\}`, "g");
  marks.lastIndex = from;
  let depth = 1;
  for (const { 1: edge, index } of latex.matchAll(marks)) {
    depth += edge === "begin" ? 1 : -1;
    if (depth === 0) return index;
  }
  return -1;
}

interface Environment {
  name: string;
  columns: string;
  body: string;
  /** Whether it stands in `\left\{` or before `\right.`. */
  braced: boolean;
  /** What follows it, other than an equation number. */
  suffix: string;
}

function wholeEnvironment(latex: string): Environment | undefined {
  const core = latex.replace(/^\\left(?:\s*\\\{|\.)\s*/, "").replace(/\\right(?:\.|\\\})$/, "");
  const opener = MULTILINE_OPENER.exec(core);
  const end = opener ? environmentEnd(core, opener[1], opener[0].length) : -1;
  if (!opener || end < 0) return undefined;
  return {
    name: opener[1],
    columns: opener[2].slice(1, opener[2].indexOf("}")).replace(/[\s|]/g, ""),
    body: core.slice(opener[0].length, end),
    braced: core !== latex,
    suffix: withoutNumbers(core.slice(end + `\\end{${opener[1]}}`.length)),
  };
}

/** More equation numbers than this after one formula are a model's loop. */
const MAX_NUMBERS = 8;

function withoutNumbers(trailing: string): string {
  let rest = trailing.replace(/\\label\s*\{[^{}]*\}/g, "").trimEnd();
  for (let taken = 0; taken < MAX_NUMBERS; taken++) {
    const number = /\\tag\*?\s*\{[^{}]*\}$|(?:\(([^(]*)\)|\[([^[]*)\])$/.exec(rest);
    if (!number) break;
    const before = rest.slice(0, number.index);
    const label = (number[1] ?? number[2])?.trim();
    const apart = !before || /\s$/.test(before) || SPACING.test(before.slice(-10));
    if (label !== undefined && !(apart && /^(?![a-z]{1,3}$)(?:[A-Za-z0-9.#-]+|(?:\\[A-Za-z#]+)+)$/.test(label))) break;
    rest = before.slice(0, -200) + before.slice(-200).replace(new RegExp(String.raw`(?:${SPACING.source}|\s)+$`), "");
  }
  return rest.trim();
}

export const hasColumns = (rows: readonly string[]): boolean => rows.some((row) => splitCells(row).length > 1);

function staysWhole({ name, columns, body, braced, suffix }: Environment): boolean {
  const rows = splitRows(body);
  const later = rows.slice(1);
  const nests = NESTED.test(body);
  const listsCases = later.some((row) => CASE_LEAD.test(withoutTags(row.replace(/^[&\s]+/, "")).trim()));
  if (splitRows(suffix).length > 1) return true;
  if (name === "cases") return hasColumns(rows) || !LOGIC_MARKER.test(body);
  if (name === "array") {
    return !/^(?!cc)[lcr]{1,2}$/.test(columns) || (nests && listsCases) || (braced && /^l+$/.test(columns));
  }
  if (!name.startsWith("align")) return false;
  if (!braced) return nests && listsCases;
  const equations = rows.map(splitCells).filter((cells) => cells.length > 1 && withoutTags(cells[0]).trim());
  return (
    nests || listsCases || equations.length >= 2 || later.some((row) => /\\(?:text|mathrm|operatorname)\s*\{/.test(row))
  );
}

/** The lines, each in `\[…\]`, with offsets into `formula`; undefined if it stays whole. */
export function formulaLines(formula: string): Pick<Element, "content" | "start" | "end">[] | undefined {
  if (!formula.includes("\\\\")) return undefined;
  const latex = unwrapped(formula);
  const environment = wholeEnvironment(latex);
  const { body, suffix } = environment && !staysWhole(environment) ? environment : { body: latex, suffix: "" };
  const rows = splitRows(body)
    .map((row) => withoutTags(row).trim())
    .filter(Boolean);
  if (rows.length < 2) return undefined;
  const bodyStart = formula.indexOf(body);
  let from = 0;
  return rows.map((row, index) => {
    const start = Math.max(body.indexOf(row, from), from);
    from = start + row.length;
    const line = index === rows.length - 1 ? `${row} ${withoutTags(suffix).trim()}`.trim() : row;
    return { content: `\\[${line}\\]`, start: bodyStart + start, end: bodyStart + from - 1 };
  });
}

export function splitIntoLines<E extends Element>(element: E): E[] {
  const lines = element.kind === "formula" ? formulaLines(element.content) : undefined;
  return (
    lines?.map(({ content, start, end }) => ({
      ...element,
      content,
      start: element.start + start,
      end: element.start + end,
    })) ?? [element]
  );
}

/** Several formulas as the lines of one. */
export function stacked(formulas: readonly string[]): string {
  return `\\begin{array}{l} ${formulas.map((formula) => `{${unwrapped(formula)}}`).join(" \\\\ ")} \\end{array}`;
}

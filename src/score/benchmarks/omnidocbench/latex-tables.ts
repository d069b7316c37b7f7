/** The reference hands a `tabular` to LaTeXML. This reads the part of LaTeX that parsers write their tables in. */
import { escapeHtml } from "../../../document/html/write.ts";
import { enclosed, INLINE_MATHS } from "./delimited.ts";
import { splitCells, splitRows } from "./formula-lines.ts";

const GROUP = String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`;
const OPENER = new RegExp(String.raw`\\begin\{tabular\}\s*(?:\[\w\]\s*)?(?:${GROUP})?`, "g");
const RULE =
  /\\(?:hline|(?:top|mid|bottom)rule|addlinespace)(?:\[[^\]]{0,20}\])?|\\c(?:line|midrule)(?:\(\w*\))?\{[\d -]*\}/g;
const SPANNING = new RegExp(String.raw`^\\multi(column|row)\s*\{\s*(\d{1,3})\s*\}\s*(?:\*|${GROUP})\s*\{([\s\S]*)\}$`);

export function latexTableAsHtml(latex: string): string {
  const opener = new RegExp(OPENER).exec(latex);
  if (!opener) return "";
  const body = latex.slice(opener.index + opener[0].length, latex.lastIndexOf("\\end{tabular}")).replace(RULE, "");
  /** For each column, the first row that no cell above reaches into. */
  const freeFrom: number[] = [];
  const rows = splitRows(body).map((source, row) => {
    let html = "";
    let column = 0;
    for (const cell of splitCells(source)) {
      const { text, spans } = readCell(cell);
      // LaTeX has an empty cell under a `\multirow`, and HTML has none.
      if (text || row >= (freeFrom[column] ?? 0)) {
        const attributes =
          (spans.column > 1 ? ` colspan="${spans.column}"` : "") + (spans.row > 1 ? ` rowspan="${spans.row}"` : "");
        html += `<td${attributes}>${escapeHtml(text)}</td>`;
        for (let at = column; at < column + spans.column; at++) freeFrom[at] = row + spans.row;
      }
      column += spans.column;
    }
    return `<tr>${html}</tr>`;
  });
  return `<table>${rows.join("")}</table>`;
}

function readCell(source: string): { text: string; spans: Record<string, number> } {
  const spans: Record<string, number> = { column: 1, row: 1 };
  let latex = source;
  for (let level = 0; level < 2; level++) {
    const spanning = SPANNING.exec(latex);
    if (spanning) [spans[spanning[1]], latex] = [Number(spanning[2]), spanning[3].trim()];
  }
  let text = "";
  let from = 0;
  for (const { start, end, inner } of enclosed(latex.replaceAll("\\$", "  "), INLINE_MATHS)) {
    text += `${withoutMarkup(latex.slice(from, start))}$${inner}$`;
    from = end;
  }
  return { text: (text + withoutMarkup(latex.slice(from))).trim(), spans };
}

function withoutMarkup(latex: string): string {
  return latex
    .replace(OPENER, "")
    .replace(/\\end\{tabular\}|\\\\|~/g, " ")
    .replace(/\\([%&#_${}])|\\[a-zA-Z]+|[{}]/g, "$1");
}

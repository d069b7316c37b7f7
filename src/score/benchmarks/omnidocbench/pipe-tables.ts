/**
 * Pipe tables become HTML the way the reference does it: each row as a table of its own, and then neighbours fused line
 * by line. Later offsets count the rewritten text, so even its indentation matters.
 */
import { type Enclosed, enclosed, replaceSpans } from "./delimited.ts";

/** Undefined for a page with fewer than two rows. Quirk: a row runs from any `|` to one that ends a line, however far. */
export function withPipeTablesAsHtml(page: string): string | undefined {
  const text = `${page}\n`;
  const rows = enclosed(text, [["|", "|\n"]]);
  if (rows.length < 2) return undefined;
  return fuseNeighbours(replaceSpans(text, rows, rowAsTable).split("\n"))
    .replaceAll("<table>", '<table border="1" >')
    .replaceAll("<td>", '<td colspan="1" rowspan="1">');
}

function rowAsTable({ inner }: Enclosed): string {
  const [head, , ...body] = `|${inner}|`.split("\n").map((line) => {
    const cells = line.split("|").slice(1, -1);
    return `    <tr>\n${cells.map((cell) => `      <td>${cell.trim()}</td>\n`).join("")}    </tr>\n`;
  });
  return `<table>\n${head}${body.join("")}</table>\n`;
}

/** Quirks: the line before a table is lost, and so is any cell that holds `:` or `---`, which is how the rule goes. */
function fuseNeighbours(lines: readonly string[]): string {
  const output: string[] = [];
  let table: string | undefined;
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1] ?? "";
    if (line.includes("<table>")) table = (table ?? "") + previous;
    else if (table === undefined) output.push(previous);
    else {
      if (!/:|---/.test(previous)) table += `\n${previous}`;
      if (!previous.includes("</table>")) continue;
      output.push(fused(table));
      table = undefined;
    }
  }
  return output.join("\n");
}

function fused(tables: string): string {
  const rows = enclosed(tables, [["<table>", "</table>"]])
    .map(({ inner }) => inner.split("\n").slice(1).filter(Boolean))
    .filter((lines) => lines.length > 2);
  return `\n\n<table>\n${rows.flat().join("\n")}\n</table>\n\n`;
}

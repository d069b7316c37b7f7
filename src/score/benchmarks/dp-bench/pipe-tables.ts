import { linesWithEnds, strip } from "../python-text.ts";

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

function cellsOf(line = ""): string[] {
  if (!line.includes("|")) return [];
  const cells = line.split("|").map(strip);
  return cells.slice(cells[0] === "" ? 1 : 0, cells.at(-1) === "" ? -1 : undefined);
}

/** Three cells in a wider table are read as a middle cell that spans. */
function fitted(cells: string[], width: number): string[] {
  if (cells.length === 3 && width > 3) return [cells[0], ...Array<string>(width - 2).fill(cells[1]), cells[2]];
  return Array.from({ length: width }, (_, column) => cells[column] ?? "");
}

function rowHtml(cells: string[], index: number): string {
  const tag = index === 0 ? "th" : "td";
  // The exact entities count in NID, so these are Python's and not those of our own HTML writer.
  const escaped = cells.map((cell) => cell.replace(/[&<>"']/g, (character) => ESCAPES[character]));
  return `<tr>${escaped.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
}

/** Markdown with each pipe table as one line of HTML, which is what all of DP-Bench's metrics read. */
export function withHtmlTables(markdown: string): string {
  const lines = linesWithEnds(markdown);
  const cells = lines.map((line) => cellsOf(line));
  let result = "";
  for (let at = 0; at < lines.length;) {
    const rule = cells[at + 1] ?? [];
    if (cells[at].length === 0 || rule.length === 0 || !rule.every((cell) => /^[-: ]+$/.test(cell))) {
      result += lines[at++];
      continue;
    }
    let end = at + 2;
    while (cells[end]?.length > 0) end++;
    const width = Math.max(cells[at].length, rule.length);
    const rows = [cells[at], ...cells.slice(at + 2, end)].map((row) => fitted(row, width));
    if (rows.length > 1 && rows[0].every((cell) => cell === "")) rows.shift();
    result += `<table>${rows.map(rowHtml).join("")}</table>\n`;
    at = end;
  }
  return result;
}

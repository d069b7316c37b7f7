import { paragraph } from "../../src/document/blocks.ts";
import type { Cell, Table } from "../../src/document/model.ts";
import { tableOf } from "../../src/document/tables.ts";

const GROUP = String.raw`\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}`;
const OPENING = new RegExp(String.raw`\\begin\{tabular(?:[*x]\}${GROUP}|\})(?:\[\w\])?\s*${GROUP}`, "g");
const STYLING = new RegExp(
  String.raw`\\(?:c(?:mid|dash)?(?:rule|line)|Xhline|(?:row|cell|text)?color)(?:\[[^\]]*\]|\(\w*\))*${GROUP}`,
  "g",
);
const MULTICOLUMN = new RegExp(String.raw`\\multicolumn\{(\d+)\}\s*${GROUP}`);
const MULTIROW = new RegExp(String.raw`\\multirow(?:\[\w\])?\{(-?[\d.]+)\}\s*(?:${GROUP}|\*)(?:\[[^\]]*\])?`);

/** Splits at a separator that is outside all braces. */
function splitOutside(source: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of source.matchAll(/\\\\(?:\[[^\]]*(?:pt|ex|em|mm)\])?|\\?./gs)) {
    depth += Number(token === "{") - Number(token === "}");
    if (depth === 0 && token.startsWith(separator)) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

/** The letters and digits that a cell prints outside commands, which is all that is compared. */
export function bareText(latex: string): string {
  return latex
    .replace(/\\[a-zA-Z]+/g, "")
    .normalize("NFKC")
    .replace(/[^a-zA-Z\d.]/g, "");
}

/** A LaTeX `tabular` as a grid of bare text. */
export function readTabular(latex: string): Table {
  const body = latex
    .replace(/(?<!\\)%.*/g, "")
    .replace(OPENING, "{")
    .replace(/\\end\{tabular[*x]?\}/g, "}")
    .replace(STYLING, "")
    .replace(
      /\\(?:makebox|makecell|shortstack|(?:top|mid|bottom)rule|addlinespace)(?:\[[^\]]*\])+|\\(?:begin\{array\}\{\w*\}|end\{array\})/g,
      "",
    )
    .replaceAll("\\tabularnewline", "\\\\");
  const rows = splitOutside(body.slice(body.indexOf("{") + 1, body.lastIndexOf("}")), "\\\\");
  const cells: Cell[] = [];
  for (const [row, source] of rows.filter((each) => bareText(each)).entries()) {
    let column = 0;
    for (const cell of splitOutside(source, "&")) {
      const columnSpan = Number(MULTICOLUMN.exec(cell)?.[1] ?? 1);
      const reach = Math.trunc(Number(MULTIROW.exec(cell)?.[1] ?? 1));
      const text = bareText(cell.replace(MULTICOLUMN, "").replace(MULTIROW, ""));
      const place = { row: Math.max(0, row + Math.min(0, reach + 1)), column, rowSpan: Math.abs(reach), columnSpan };
      if (text || /\$|\\checkmark/.test(cell)) cells.push({ ...place, header: false, blocks: [paragraph(text)] });
      column += columnSpan;
    }
  }
  return tableOf(cells);
}

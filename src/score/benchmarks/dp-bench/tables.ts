import { HtmlParser } from "../../../document/html/parser.ts";
import { codePoints, type Symbols } from "../../metrics/levenshtein.ts";
import { type CellPart, readTableTree, type TableTree } from "../../metrics/table-tree.ts";
import { refuseEndlessNesting } from "../nested-tables.ts";
import { collapseSpaces, strip } from "../python-text.ts";

/** The HTML of every table. One inside another is listed again by itself. */
export function tablesIn(markdown: string): string[] {
  refuseEndlessNesting(markdown);
  const tables: string[] = [];
  const open: { index: number; start: number }[] = [];
  const parser: HtmlParser = new HtmlParser({
    onopentag(name: string): void {
      if (name === "table") open.push({ index: tables.push("") - 1, start: parser.startIndex });
    },
    onclosetag(name: string, implied: boolean): void {
      const table = name === "table" ? open.pop() : undefined;
      if (!table) return;
      tables[table.index] = `${markdown.slice(table.start, implied ? parser.endIndex : parser.startIndex)}</table>`;
    },
  });
  parser.end(markdown);
  return tables;
}

function withoutEntities(text: string): string {
  if (!text.includes("&")) return text;
  let decoded = "";
  new HtmlParser({
    ontext(part: string): void {
      decoded += part;
    },
  }).end(text.replaceAll("<", "&lt;"));
  return decoded;
}

/** Inner tags count letter by letter, and entities are decoded a second time. */
function cellContent(parts: CellPart[]): Symbols {
  const text = parts.map((part) => (typeof part === "string" ? part : `<${part.tag}>`)).join("");
  return codePoints(strip(collapseSpaces(withoutEntities(text).replace(/<br\s*\/?>/g, " "))));
}

/** All of a page's tables as the children of one more, since the benchmark scores them together. */
export function jointTree(tables: string[]): TableTree | undefined {
  const html = tables.join("").replace(/<\/?t(?:head|body)>/gi, "");
  return readTableTree(`<table>${html.replace(/<(\/?)th\b/gi, "<$1td")}</table>`, cellContent);
}

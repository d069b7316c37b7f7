import { taggedLatex } from "../formulas.ts";
import { safeTarget } from "../links.ts";
import { isBullet } from "../lists.ts";
import { findMaths } from "../maths-delimiters.ts";
import type { Cell, Content, Figure, List, Span, Table } from "../model.ts";
import { plainText } from "../scripts.ts";
import { rowsOf } from "../tables.ts";

export interface HtmlOptions {
  /** No links, emphasis or figure links. */
  plain?: boolean;
  /** Markup for a formula; by default its LaTeX between dollar signs. */
  maths?: (latex: string, display: boolean) => string;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** Text made safe for an element or a quoted attribute. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => ENTITIES[sign]);
}

function textToHtml(text: string): string {
  return text.replace(/[&<>]/g, (sign) => ENTITIES[sign]).replaceAll("\n", "<br>");
}

function mathsToHtml(latex: string, display: boolean, options: HtmlOptions): string {
  const fence = display ? "$$" : "$";
  return options.maths?.(latex, display) ?? fence + textToHtml(latex.replace(/\s+/g, " ")) + fence;
}

export function spansToHtml(spans: readonly Span[], options: HtmlOptions = {}): string {
  const readsAsMaths =
    spans.some((span) => span.maths) || findMaths(spans.map((span) => span.text).join("")).length > 0;
  const pieces = spans.map((span) => {
    if (span.maths) return mathsToHtml(span.text, false, options);
    let html = textToHtml(options.plain ? plainText(span) : span.text);
    if (readsAsMaths) html = html.replaceAll("$", "&#36;").replaceAll("\\", "&#92;");
    if (options.plain) return html;
    const tags = [span.code && "code", span.script?.slice(0, 3), span.italic && "i", span.bold && "b"];
    for (const tag of tags) if (tag) html = `<${tag}>${html}</${tag}>`;
    const href = safeTarget(span.href);
    return href ? `<a href="${escapeHtml(href)}">${html}</a>` : html;
  });
  return pieces.join("");
}

/** Blocks inside a cell or a list item, where a paragraph needs no element of its own. */
function innerHtml(contents: readonly Content[], options: HtmlOptions): string {
  const pieces = contents.map((content, n) => {
    if (content.kind === "figure") return figureParts(content, options).join("<br>");
    if (!("spans" in content))
      return contentToHtml(content, options).replaceAll("\n", content.kind === "code" ? "&#10;" : "");
    return (n > 0 && "spans" in contents[n - 1] ? "<br>" : "") + spansToHtml(content.spans, options);
  });
  return pieces.join("");
}

function cellToHtml(cell: Cell, options: HtmlOptions): string {
  const tag = cell.header ? "th" : "td";
  const rowSpan = cell.rowSpan > 1 ? ` rowspan="${cell.rowSpan}"` : "";
  const columnSpan = cell.columnSpan > 1 ? ` colspan="${cell.columnSpan}"` : "";
  return `<${tag}${rowSpan}${columnSpan}>${innerHtml(cell.blocks, options)}</${tag}>`;
}

/** A row a line, and never a blank line, which would end the table inside Markdown. */
export function tableToHtml(table: Table, options: HtmlOptions = {}): string {
  const rows = rowsOf(table).map((row) => `<tr>${row.map((cell) => cellToHtml(cell, options)).join("")}</tr>`);
  return ["<table>", ...rows, "</table>"].join("\n");
}

function listToHtml({ items }: List, options: HtmlOptions): string {
  const numbered = items.every(({ marker }) => /^\d+\.$/.test(marker));
  const entries = items.map(({ marker, blocks }) => {
    const body = innerHtml(blocks, options);
    if (numbered) return `<li value="${Number.parseInt(marker, 10)}">${body}</li>`;
    return isBullet(marker) ? `<li>${body}</li>` : `<li class="marked">${`${textToHtml(marker)} ${body}`.trim()}</li>`;
  });
  return (numbered ? ["<ol>", ...entries, "</ol>"] : ["<ul>", ...entries, "</ul>"]).join("\n");
}

function figureParts({ source, description = "", text, data }: Figure, options: HtmlOptions): string[] {
  const target = options.plain ? undefined : safeTarget(source);
  const image = target && `<img src="${escapeHtml(target)}" alt="${escapeHtml(description.replace(/\s+/g, " "))}">`;
  return [image, data ? tableToHtml(data, options) : text && spansToHtml([{ text }])].filter((part): part is string =>
    Boolean(part),
  );
}

/** One block as an HTML element. Prose other than a paragraph carries its kind as a class. */
export function contentToHtml(content: Content, options: HtmlOptions = {}): string {
  switch (content.kind) {
    case "heading":
      return `<h${content.level}>${spansToHtml(content.spans, options)}</h${content.level}>`;
    case "code":
      return `<pre><code>${escapeHtml(content.text).replaceAll("$", "&#36;").replaceAll("\\", "&#92;")}</code></pre>`;
    case "formula":
      return `<div class="formula">${mathsToHtml(taggedLatex(content), true, options)}</div>`;
    case "list":
      return listToHtml(content, options);
    case "table":
      return tableToHtml(content, options);
    case "figure":
      return `<figure>${figureParts(content, options).join("<br>")}</figure>`;
    default:
      return `<p${content.kind === "paragraph" ? "" : ` class="${content.kind}"`}>${spansToHtml(content.spans, options)}</p>`;
  }
}

import { isFurniture } from "../blocks.ts";
import { joinedBlocks } from "../continuation.ts";
import { taggedLatex } from "../formulas.ts";
import { tableToHtml } from "../html/write.ts";
import { safeTarget } from "../links.ts";
import { isBullet } from "../lists.ts";
import { findMaths } from "../maths-delimiters.ts";
import type { Cell, Content, Document, Figure, List, Page, Span, Table } from "../model.ts";
import { headerRowCount, rowsOf } from "../tables.ts";
import { fenceFor, spansToMarkdown } from "./inline.ts";

export interface MarkdownOptions {
  /** No links, emphasis or figure links. */
  plain?: boolean;
  /** Running heads, page numbers and margin text; `drop` by default. */
  furniture?: "drop" | "keep";
  /** `auto`, the default, writes a pipe table where one says it all: one header row, and only text in unspanned cells. */
  tables?: "auto" | "html";
}

/** The start of a line that would open a heading, quotation, list, rule or table. */
const BLOCK_START = /^(?=#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|[-=_:| ]+$)|^\d{1,9}(?=[.)](?:\s|$))/;

function prose(spans: readonly Span[], options: MarkdownOptions): string {
  const lines = spansToMarkdown(spans, options.plain ?? false).split("\n");
  return lines
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line) => line.replace(BLOCK_START, "$&\\"))
    .join("  \n");
}

function oneLine(spans: readonly Span[], options: MarkdownOptions, lineBreak: string): string {
  return spansToMarkdown(spans, options.plain ?? false)
    .trim()
    .replaceAll("\n", lineBreak);
}

function heading(level: number, spans: readonly Span[], options: MarkdownOptions): string {
  const unbolded = spans.map(({ bold: _, ...span }) => span);
  const text = oneLine(unbolded, options, " ").replace(/(?<=^| )#+$/, "\\$&");
  return text && `${"#".repeat(level)} ${text}`;
}

function fitsPipes(cell: Cell): boolean {
  const isSimple = (content: Content): boolean =>
    "spans" in content && !content.spans.some((span) => (span.maths || span.code) && span.text.includes("|"));
  return cell.rowSpan === 1 && cell.columnSpan === 1 && cell.blocks.every(isSimple);
}

function table(content: Table, options: MarkdownOptions): string {
  if (options.tables === "html" || headerRowCount(content) !== 1 || !content.cells.every(fitsPipes)) {
    return tableToHtml(content, options);
  }
  const cellText = ({ blocks }: Cell): string =>
    blocks.map((block) => ("spans" in block ? oneLine(block.spans, options, "<br>") : "")).join("<br>");
  const [head, ...body] = rowsOf(content).map((row) => row.map((cell) => cellText(cell).replaceAll("|", "\\|")));
  const pipes = [head, head.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`).join("\n");
  // Dollar signs in different cells could pair up as a formula.
  return pipes.includes("$") && findMaths(pipes).some(({ latex }) => latex.includes("|"))
    ? tableToHtml(content, options)
    : pipes;
}

/** A line holds this many bytes of UTF-8: 80 Latin letters, or a third as many Han characters, which say as much. */
const LINE_BYTES = 80;

const fitsLine = (line: string): boolean => new TextEncoder().encode(line).length <= LINE_BYTES;

/**
 * Markdown knows bullets and numbers. An item with another marker, such as `(b)`, is a paragraph that starts with it.
 * Items that each fit a line are written tight. A longer one makes them paragraphs, with blank lines between.
 */
function list({ items }: List, options: MarkdownOptions): string {
  const bodies = items.map(({ blocks }) => blocksToMarkdown(blocks, options));
  const isTight = bodies.every((body) => !body.includes("\n") && fitsLine(body));
  let markdown = "";
  let lastWasItem = false;
  for (const [at, { marker, blocks }] of items.entries()) {
    const lead = isBullet(marker) ? "- " : /^\d{1,9}[.)]$/.test(marker) ? `${marker} ` : "";
    const body = bodies[at].replace(/\n(?=.)/g, `\n${" ".repeat(lead.length)}`);
    const gap = "spans" in (blocks[0] ?? {}) ? " " : "\n\n";
    const item = lead ? lead + body : prose([{ text: marker }], options) + gap + body;
    markdown += (isTight && lead && lastWasItem ? "\n" : "\n\n") + item.trim();
    lastWasItem = lead !== "";
  }
  return markdown.trim();
}

/** The numbers along an axis. A chart's labels say little away from its picture, so they are its alternative text. */
const SCALE = /\d%?(?:\s[-−$£€¥]?\d[\d.,]*%?){3}/;

function figure({ source, description = "", text, data }: Figure, options: MarkdownOptions): string {
  const target = options.plain ? undefined : safeTarget(source);
  const labels = target && !description && text && SCALE.test(text) ? text : undefined;
  const alternative = (labels ?? description).replace(/[[\]]/g, "");
  const image = target && `![${oneLine([{ text: alternative }], options, " ")}](${target})`;
  const printed = !labels && text && prose([{ text }], options);
  return [image, data ? table(data, options) : printed].filter(Boolean).join("\n\n");
}

function contentToMarkdown(content: Content, options: MarkdownOptions): string {
  switch (content.kind) {
    case "heading":
      return heading(content.level, content.spans, options);
    case "code": {
      const fence = fenceFor(content.text, 3);
      return `${fence}${content.language?.replace(/[^\w+#-]/g, "") ?? ""}\n${content.text}\n${fence}`;
    }
    case "formula":
      return `$$\n${taggedLatex(content).replace(/\n\s*\n/g, "\n")}\n$$`;
    case "list":
      return list(content, options);
    case "table":
      return table(content, options);
    case "figure":
      return figure(content, options);
    default:
      return prose(content.spans, options);
  }
}

function blocksToMarkdown(contents: readonly Content[], options: MarkdownOptions): string {
  return contents
    .filter((content) => options.furniture === "keep" || !isFurniture(content))
    .map((content) => contentToMarkdown(content, options))
    .filter(Boolean)
    .join("\n\n");
}

/**
 * A document, a page or some blocks as Markdown, with LaTeX maths, and HTML for tables that pipes cannot express.
 * Paragraphs and tables that continue in another column or page are written whole.
 *
 * @example
 * const markdown = toMarkdown(await parse("report.pdf"), { furniture: "keep" });
 */
export function toMarkdown(source: Document | Page | readonly Content[], options: MarkdownOptions = {}): string {
  const markdown = blocksToMarkdown("relations" in source ? joinedBlocks(source) : source, options);
  return markdown && `${markdown}\n`;
}

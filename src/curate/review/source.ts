import { textOf } from "../../document/blocks.ts";
import { formulaOf, taggedLatex } from "../../document/formulas.ts";
import { tableToHtml } from "../../document/html/write.ts";
import { spansToMarkdown } from "../../document/markdown/inline.ts";
import { readMarkdown } from "../../document/markdown/read.ts";
import { toMarkdown } from "../../document/markdown/write.ts";
import { type Content, FURNITURE_KINDS, type Kind, type ListItem, type Span } from "../../document/model.ts";
import { trimSpans } from "../../document/spans.ts";
import { tableOfRows } from "../../document/tables.ts";

export const KINDS: readonly Kind[] = [
  ...(["paragraph", "heading", "list", "table", "formula", "code", "caption", "footnote", "figure"] as const),
  ...FURNITURE_KINDS,
];

/** Put before typed text, so that a leading `1.` or `#` stays text. */
const GUARD = "\uE000";

/** A bullet, or a short number or letter with its point or brackets. */
const MARKER = /^([^\p{L}\p{N}\s$\\]|[([]?[\p{L}\p{N}.]{1,6}[.)\]]|\p{N}+)\s+/u;

function spansOf(contents: readonly Content[]): Span[] {
  return contents.flatMap((content, n): Span[] => {
    const gap = n > 0 ? [{ text: "\n" }] : [];
    if (content.kind === "formula") return [...gap, { text: content.latex, maths: true }];
    return [...gap, ...("spans" in content ? content.spans : [{ text: textOf(content) }])];
  });
}

/** Blocks as Markdown's inline syntax, as a cell's are typed. */
export function inlineSource(contents: readonly Content[]): string {
  return spansToMarkdown(spansOf(contents), false);
}

function readInline(source: string): Span[] {
  const spans = spansOf(readMarkdown(`${GUARD} ${source.trim().replace(/\s*\n\s*/g, "<br>")}`));
  return trimSpans(spans.map((span) => ({ ...span, text: span.text.replace(GUARD, "") })));
}

/** The inverse of `inlineSource`. */
export function inlineContents(source: string): Content[] {
  const spans = readInline(source);
  return spans.length > 0 ? [{ kind: "paragraph", spans }] : [];
}

function itemSource({ marker, blocks }: ListItem): string {
  const lead = blocks.slice(0, "spans" in (blocks[0] ?? {}) ? 1 : 0);
  const first = `${marker} ${inlineSource(lead).replaceAll("\n", "<br>")}`.trim();
  return `${first}\n${toMarkdown(blocks.slice(lead.length)).replace(/^(?=.)/gm, "  ")}`.trimEnd();
}

function readItem(source: string): ListItem {
  const [first, ...rest] = source.split("\n");
  const [lead = "", marker = ""] = MARKER.exec(`${first} `) ?? [];
  const inner = readMarkdown(rest.join("\n").replace(/^ {1,2}/gm, ""));
  return { marker, blocks: [...inlineContents(first.slice(lead.length)), ...inner] };
}

/** A block as a person types it: inline Markdown, LaTeX, HTML for a table, and a list's items a line each. */
export function sourceOf(content: Content): string {
  switch (content.kind) {
    case "formula":
      return taggedLatex(content);
    case "table":
      return tableToHtml(content);
    case "list":
      return content.items.map(itemSource).join("\n");
    case "code":
    case "figure":
      return content.text ?? "";
    default:
      return inlineSource([content]);
  }
}

/** An HTML or pipe table, or else a row for each line and a cell for each tab. */
function readTable(source: string): Content {
  const cellsOf = (line: string): { blocks: Content[] }[] =>
    line.split("\t").map((cell) => ({ blocks: inlineContents(cell) }));
  return readMarkdown(source).find(({ kind }) => kind === "table") ?? tableOfRows(source.split("\n").map(cellsOf));
}

function read(kind: Kind, source: string, before: Content | undefined): Content {
  switch (kind) {
    case "formula":
      return formulaOf(source.trim().replace(/^(\$\$?)(.*)\1$/s, "$2"));
    case "table":
      return readTable(source);
    case "list":
      return { kind, items: source.split(/\n(?=\S)/).map(readItem) };
    case "code":
      return { ...(before?.kind === kind && before), kind, text: source };
    case "figure":
      return { ...(before?.kind === kind && before), kind, text: source || undefined };
    case "heading":
      return { kind, level: before?.kind === kind ? before.level : 2, spans: readInline(source) };
    default:
      return { kind, spans: readInline(source) };
  }
}

/** The inverse of `sourceOf`. From the block that it was `before`, it keeps the box and what cannot be typed. */
export function contentOf(kind: Kind, source: string, before?: Content): Content {
  if (before?.kind === kind && sourceOf(before) === source) return before;
  return { ...read(kind, source.replace(/\r\n?/g, "\n"), before), region: before?.region };
}

/** Blocks as one block of the given kind, with as much of their text as that can hold. */
export function asKind(kind: Kind, contents: readonly Content[]): Content {
  if (contents.length === 1 && contents[0].kind === kind) return contents[0];
  const verbatim = kind === "formula" || kind === "code" || kind === "figure";
  const sources = contents.map((content) => (verbatim ? textOf(content) : inlineSource([content])));
  return contentOf(
    kind,
    sources.join(kind === "list" || kind === "table" || kind === "code" ? "\n" : " "),
    contents[0],
  );
}

import { textOf, walk } from "../../../document/blocks.ts";
import { readMarkdown } from "../../../document/markdown/read.ts";
import { type MarkdownOptions, toMarkdown } from "../../../document/markdown/write.ts";
import { findMaths, setMathsAside } from "../../../document/maths-delimiters.ts";
import type { Content } from "../../../document/model.ts";
import type { Decoded } from "../dialect.ts";

/** A table with none inside it. */
const HTML_TABLE = /<table\b(?:(?!<table\b).)*?<\/table>/gis;
const PIPE_TABLE = /(?:^ {0,3}\|.*(?:\n|$)){2,}/gm;

function wasFilledUp(html: string): boolean {
  const table = readMarkdown(html).find((content) => content.kind === "table");
  return table !== undefined && table.cells.length > (html.match(/<t[dh]\b/gi)?.length ?? 0);
}

function hasUnevenRows(pipes: string): boolean {
  const rows = setMathsAside(pipes).text.trim().split("\n");
  return (
    new Set(
      rows.map(
        (row) =>
          row
            .trim()
            .replace(/(?<!\\)\|$/, "")
            .split(/(?<!\\)\|/).length,
      ),
    ).size > 1
  );
}

/** Markdown as models write it. `keepSources` leaves the names of its pictures, which lead nowhere. */
export function readMarkdownAnswer(answer: string, keepSources = false): Decoded {
  const contents = readMarkdown(answer);
  if (!keepSources) for (const content of walk(contents)) if (content.kind === "figure") delete content.source;
  const uneven = [
    ...(answer.match(HTML_TABLE) ?? []).filter(wasFilledUp),
    ...(answer.match(PIPE_TABLE) ?? []).filter(hasUnevenRows),
  ];
  const texts = new Set(uneven.flatMap((table) => readMarkdown(table).map(textOf)));
  return { contents, ragged: contents.filter((content) => content.kind === "table" && texts.has(textOf(content))) };
}

/** Markdown with HTML tables, each on one line, and maths between dollar signs. */
export function writeMarkdownAnswer(contents: readonly Content[], options: MarkdownOptions = {}): string {
  const markdown = toMarkdown(contents, { tables: "html", ...options }).trim();
  return markdown.replace(/(?<=<table>|<\/tr>)\n(?=<tr>|<\/table>)/g, "");
}

/** The same Markdown with its maths in `\( \)` and `\[ \]`. */
export function withBracketedMaths(markdown: string): string {
  const formulas = findMaths(markdown);
  const pieces = formulas.map(({ start, end, latex, display }, n) => {
    const gap = markdown.slice(start, end).includes("\n") ? "\n" : "";
    return (
      markdown.slice(formulas[n - 1]?.end ?? 0, start) + (display ? `\\[${gap}${latex}${gap}\\]` : `\\(${latex}\\)`)
    );
  });
  return pieces.join("") + markdown.slice(formulas.at(-1)?.end ?? 0);
}

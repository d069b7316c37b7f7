import { childrenOf } from "../../../document/blocks.ts";
import { formulaOf, taggedLatex } from "../../../document/formulas.ts";
import { findMaths } from "../../../document/maths-delimiters.ts";
import type { Content, Formula, ListItem, Span } from "../../../document/model.ts";
import { plainText } from "../../../document/scripts.ts";
import { joinSpans, trimSpans } from "../../../document/spans.ts";
import { withoutDelimiters } from "../../../latex/tokens.ts";
import { isValidLatex } from "../../../latex/validity.ts";
import { MARKER } from "../../layout/patterns.ts";

/** The signs around inline maths. */
export type Delimiters = readonly [open: string, close: string];

export const PARENTHESES: Delimiters = ["\\(", "\\)"];
export const DOLLARS: Delimiters = ["$", "$"];

const TAG_REST = String.raw`(?=[/|]?[A-Za-z_][\w|/+#.-]{0,40}>)`;
const [TAG_START, ESCAPED_TAG_START] = ["<", "&lt;"].map((start) => new RegExp(start + TAG_REST, "g"));

/** Keeps a page that prints `<nl>` or `</text>` from being read as a model's own tokens. */
export function escapeTags(text: string): string {
  return text.replace(TAG_START, "&lt;");
}

export function unescapeTags(text: string): string {
  return text.replace(ESCAPED_TAG_START, "<");
}

function scriptSpans(text: string): Span[] {
  return text.split(/(<su[bp]>[^<]*<\/su[bp]>)/).map((piece, n): Span => {
    if (n % 2 === 0) return { text: unescapeTags(piece) };
    return { text: piece.slice("<sup>".length, -"</sup>".length), script: piece[3] === "p" ? "super" : "sub" };
  });
}

/** Bare text, in which only maths and raised or lowered figures are marked. */
export function readSpans(text: string): Span[] {
  const formulas = findMaths(text);
  const spans = formulas.flatMap(({ start, latex }, n): Span[] => [
    ...scriptSpans(text.slice(formulas[n - 1]?.end ?? 0, start)),
    { text: unescapeTags(latex), maths: true },
  ]);
  return trimSpans([...spans, ...scriptSpans(text.slice(formulas.at(-1)?.end ?? 0))]);
}

/** Text with its lines joined, as they were only wrapped. */
export function readWrapped(text: string): Span[] {
  const spans = readSpans(text).flatMap((span): Span[] => {
    if (span.maths) return [span];
    return [
      span.text
        .split(/(?<! ) *\n\s*/)
        .map((line) => ({ ...span, text: line }))
        .reduce(joinedLines),
    ];
  });
  return trimSpans(spans);
}

function joinedLines(earlier: Span, later: Span): Span {
  const [end, start] = [earlier.text.slice(-2), later.text.slice(0, 1)];
  const seam = end && start ? joinSpans([{ text: end }], [{ text: start }])[0].text : `${end} ${start}`;
  return { ...earlier, text: earlier.text.slice(0, -2) + seam + later.text.slice(1) };
}

export function paragraphsOf(spans: Span[]): Content[] {
  return spans.length > 0 ? [{ kind: "paragraph", spans }] : [];
}

/** A list item from its printed text. `fallback` is its marker if it shows none. */
export function itemOf(text: string, fallback = ""): ListItem {
  const printed = MARKER.exec(text.trim())?.[0] ?? "";
  return { marker: printed || fallback, blocks: paragraphsOf(readWrapped(text.trim().slice(printed.length))) };
}

/** The text of a crop: a list if it starts with a marker, and else paragraphs, parted by blank lines. */
export function readText(answer: string): Content[] {
  const text = answer.trim();
  if (!MARKER.test(text)) return text.split(/\n[ \t]*\n/).flatMap((part) => paragraphsOf(readWrapped(part)));
  const items: string[] = [];
  for (const line of text.split("\n"))
    items.push(MARKER.test(line.trim()) || items.length === 0 ? line : `${items.pop()}\n${line}`);
  return [{ kind: "list", items: items.map((item) => itemOf(item)) }];
}

export function writeItem({ marker, blocks }: ListItem, delimiters: Delimiters): string {
  return `${marker} ${writeText(blocks, delimiters)}`.trim();
}

/** Blocks as bare text, a line each. */
export function writeText(contents: readonly Content[], delimiters: Delimiters): string {
  const maths = (latex: string): string => delimiters[0] + latex + delimiters[1];
  const lines = contents.map((content) => {
    if ("spans" in content)
      return content.spans.map((span) => (span.maths ? maths(span.text) : plainText(span))).join("");
    if (content.kind === "formula") return maths(taggedLatex(content));
    if (content.kind === "list") return content.items.map((item) => writeItem(item, delimiters)).join("\n");
    return content.kind === "table" ? writeText(childrenOf(content), delimiters) : (content.text ?? "");
  });
  return escapeTags(lines.filter(Boolean).join("\n"));
}

/** Models leave out the environment around aligned rows, and one half of `\left` and `\right`. */
function repaired(latex: string): string {
  const unpaired = latex.replace(/\\(?:left|right)(?![a-zA-Z])(?:\s*\.)?/g, "");
  const candidates = [latex, unpaired].flatMap((each) => [each, `\\begin{aligned}${each}\\end{aligned}`]);
  return candidates.find(isValidLatex) ?? latex;
}

/** One formula, with or without delimiters. Several displays are its rows. */
export function readFormula(answer: string): Formula[] {
  const displays = findMaths(answer).filter(({ display }) => display);
  const formula = formulaOf(
    unescapeTags(displays.length > 1 ? stacked(displays.map(({ latex }) => latex)) : withoutDelimiters(answer)),
  );
  return formula.latex ? [{ ...formula, latex: repaired(formula.latex) }] : [];
}

export function stacked(rows: readonly string[]): string {
  return `\\begin{array}{l} ${rows.join(" \\\\ ")} \\end{array}`;
}

export function writeFormula(contents: readonly Content[]): string {
  return escapeTags(contents.map((content) => (content.kind === "formula" ? taggedLatex(content) : "")).join(" "));
}

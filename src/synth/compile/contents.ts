import { type Box, boxAround, type Size, toRegion } from "../../document/geometry.ts";
import { type Content, type Figure, type ListItem, PROSE_KINDS, type Span, type Table } from "../../document/model.ts";
import { trimSpans } from "../../document/spans.ts";
import { tableOfRows } from "../../document/tables.ts";
import { latexError } from "../../latex/validity.ts";
import { INLINE_TAGS, linesOf } from "./lines.ts";
import type { MeasuredElement, MeasuredNode, MeasuredText } from "./measure.ts";
import { Rejection } from "./rejection.ts";

/** A block with the part of the DOM that it was read from. */
export interface Reading {
  content: Content;
  nodes: MeasuredNode[];
  /** From the page down to the block's own element, or to the one around its loose text. */
  path: MeasuredElement[];
}

const KIND_OF_TAG: Record<string, (typeof PROSE_KINDS)[number]> = {
  header: "header",
  footer: "footer",
  figcaption: "caption",
  caption: "caption",
};

const MARKS_OF_TAG: Record<string, Partial<Span>> = {
  b: { bold: true },
  strong: { bold: true },
  i: { italic: true },
  em: { italic: true },
  code: { code: true },
  sup: { script: "super" },
  sub: { script: "sub" },
};

const isInline = (node: MeasuredNode): boolean => !("tag" in node) || INLINE_TAGS.has(node.tag);

const elementsIn = ({ children }: MeasuredElement): MeasuredElement[] => children.filter((child) => "tag" in child);

export function textsIn(node: MeasuredNode): MeasuredText[] {
  return "tag" in node ? node.children.flatMap(textsIn) : [node];
}

const plainText = (node: MeasuredNode): string =>
  textsIn(node)
    .map(({ text }) => text)
    .join("");

/** The blocks inside the last element of `path`, in document order, which is the reading order. */
export function readingsIn(path: MeasuredElement[], page: Size, nodes = path[path.length - 1].children): Reading[] {
  const readings: Reading[] = [];
  let run: MeasuredNode[] = [];
  const endRun = (): void => {
    const spans = trimSpans(run.flatMap((node) => spansOf(node, {})));
    if (spans.length > 0)
      readings.push({ content: { ...textBlock(path, spans), region: inkRegion(run, page) }, nodes: run, path });
    run = [];
  };
  for (const node of nodes) {
    if (isInline(node)) run.push(node);
    else {
      endRun();
      readings.push(...readingsOf([...path, node as MeasuredElement], page));
    }
  }
  endRun();
  return readings;
}

function readingsOf(path: MeasuredElement[], page: Size): Reading[] {
  const element = path[path.length - 1];
  const { tag, data, children } = element;
  const whole = (content: Content, region: Box | undefined, nodes = children): Reading[] =>
    region ? [{ content: { ...content, region }, nodes, path }] : [];
  if (tag === "img" || tag === "svg") return whole(figureOf(element, page), toRegion(element.box, page));
  if (tag === "pre") return whole({ kind: "code", text: plainText(element) }, inkRegion(children, page));
  if (tag === "ul" || tag === "ol")
    return whole(
      { kind: "list", items: elementsIn(element).map((item) => itemOf(item, page)) },
      inkRegion(children, page),
    );
  if (data.kind === "formula") return whole(formulaOf(element), inkRegion(children, page));
  if (tag !== "table") return readingsIn(path, page);
  const captions = elementsIn(element).filter((child) => child.tag === "caption");
  const parts = elementsIn(element).filter((child) => child.tag !== "caption");
  const rows = parts.flatMap(elementsIn).filter((row) => row.tag === "tr");
  return [
    ...readingsIn(path, page, captions),
    ...whole(tableOf(rows, page), toRegion(boxAround(rows.map(({ box }) => box)), page), parts),
  ];
}

function inkRegion(nodes: readonly MeasuredNode[], page: Size): Box | undefined {
  const pieces = nodes.flatMap(textsIn).flatMap((text) => text.pieces);
  return pieces.length > 0 ? toRegion(boxAround(pieces), page) : undefined;
}

function textBlock(path: readonly MeasuredElement[], spans: Span[]): Content {
  for (const { tag, data } of path.toReversed()) {
    const kind = PROSE_KINDS.find((name) => name === data.kind) ?? KIND_OF_TAG[tag];
    if (kind) return { kind, spans };
    if (/^h[1-6]$/.test(tag)) return { kind: "heading", level: Number(tag[1]), spans };
  }
  return { kind: "paragraph", spans };
}

function spansOf(node: MeasuredNode, marks: Partial<Span>): Span[] {
  if ("tag" in node) {
    if (node.role === "hyphen") return [];
    return node.tag === "br"
      ? [{ text: "\n" }]
      : node.children.flatMap((child) => spansOf(child, { ...marks, ...MARKS_OF_TAG[node.tag] }));
  }
  if (node.maths) return [{ text: validLatex(node.text), maths: true }];
  return [{ ...marks, text: node.text.replace(/[\u00ad\u200b]/g, "").replace(/\s+/g, " ") }];
}

function validLatex(latex: string): string {
  const error = latexError(latex);
  if (error) throw new Rejection("invalid-formula", `${latex}: ${error}`);
  return latex;
}

function formulaOf(element: MeasuredElement): Content {
  const texts = textsIn(element);
  const number = texts
    .flatMap(({ maths, text }) => (maths ? [] : text))
    .join("")
    .trim();
  return {
    kind: "formula",
    latex: validLatex(texts.flatMap(({ maths, text }) => (maths ? text : [])).join(" ")),
    ...(number && { number }),
  };
}

function figureOf({ tag, data, children }: MeasuredElement, page: Size): Figure {
  if (tag === "img") return { kind: "figure", type: "picture" };
  const text = children
    .flatMap((child) => linesOf([child], false, page))
    .map((line) => line.text)
    .join("\n");
  return { kind: "figure", type: data.chart === undefined ? "diagram" : "chart", ...(text && { text }) };
}

const contentsIn = (element: MeasuredElement, page: Size, nodes = element.children): Content[] =>
  readingsIn([element], page, nodes).map(({ content }) => content);

function itemOf(item: MeasuredElement, page: Size): ListItem {
  const marker = elementsIn(item).find(({ role }) => role === "marker");
  return {
    marker: marker ? plainText(marker) : "",
    blocks: contentsIn(
      item,
      page,
      item.children.filter((child) => child !== marker),
    ),
  };
}

function tableOf(rows: readonly MeasuredElement[], page: Size): Table {
  const elements = rows.map((row) => elementsIn(row).filter((cell) => cell.spans));
  const table = tableOfRows(
    elements.map((cells) =>
      cells.map((cell) => ({
        blocks: contentsIn(cell, page),
        rowSpan: cell.spans?.[0],
        columnSpan: cell.spans?.[1],
        header: cell.tag === "th",
      })),
    ),
  );
  const drawn = elements.flat();
  // `tableOfRows` mends a ragged or crossed grid, and the label would then not be what was drawn.
  const intact =
    drawn.length === table.cells.length &&
    table.cells.every((cell, n) => String(drawn[n].spans) === `${cell.rowSpan},${cell.columnSpan}`);
  if (drawn.length === 0 || !intact)
    throw new Rejection("invalid-table", "A table's cells do not cover its grid exactly once.");
  return { ...table, cells: table.cells.map((cell, n) => ({ ...cell, region: toRegion(drawn[n].box, page) })) };
}

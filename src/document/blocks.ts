import {
  type Block,
  type Content,
  FURNITURE_KINDS,
  type Lineage,
  type Page,
  type Problem,
  type Span,
} from "./model.ts";

export function isFurniture(content: Content): boolean {
  return (FURNITURE_KINDS as readonly string[]).includes(content.kind);
}

export function blockId(pageNumber: number, index: number): string {
  return `p${pageNumber}-b${index + 1}`;
}

export function paragraph(text: string): Content {
  return { kind: "paragraph", spans: [{ text }] };
}

export function spansText(spans: readonly Span[]): string {
  let text = "";
  for (const span of spans) text += span.text;
  return text;
}

/** What a block prints, with no markup: formulas as their LaTeX, a table's cells in order, a figure's labels. */
export function textOf(content: Content): string {
  switch (content.kind) {
    case "code":
      return content.text;
    case "formula":
      return content.number ? `${content.latex} ${content.number}` : content.latex;
    case "list":
      return content.items.map((item) => `${item.marker} ${textOfAll(item.blocks)}`.trim()).join("\n");
    case "table":
      return textOfAll(content.cells.flatMap((cell) => cell.blocks));
    case "figure":
      return content.text ?? "";
    default:
      return spansText(content.spans);
  }
}

export function textOfAll(contents: readonly Content[]): string {
  return contents.map(textOf).filter(Boolean).join("\n");
}

/** The blocks directly inside a list's items or a table's cells. */
export function childrenOf(content: Content): Content[] {
  if (content.kind === "list") return content.items.flatMap((item) => item.blocks);
  return content.kind === "table" ? content.cells.flatMap((cell) => cell.blocks) : [];
}

/** Every block, each followed by those inside it. */
export function* walk(contents: readonly Content[]): Generator<Content> {
  for (const content of contents) {
    yield content;
    yield* walk(childrenOf(content));
  }
}

/** The lineage of a parser that shares nothing with any other. */
export function ownLineage(witness: string): Lineage {
  return { text: [witness], table: [witness], formula: [witness], order: [witness] };
}

/** A page of contents that all come from one source, in the given order. */
export function pageOf(number: number, contents: readonly Content[], witness: string): Page {
  const lineage = ownLineage(witness);
  const blocks = contents.map(
    (content, index): Block => ({ id: blockId(number, index), ...content, lineage, confidence: 1 }),
  );
  return {
    number,
    width: 0,
    height: 0,
    status: "ok",
    problems: [],
    engines: [witness],
    blocks,
    relations: [],
    excluded: {},
  };
}

export function failedPage(number: number, problem: Problem): Page {
  return { ...pageOf(number, [], ""), engines: [], status: "failed", problems: [problem] };
}

/** A block without the lines and words that a parser found in it. */
export function withoutLines<T extends Content>(block: T): T {
  const { lines: _, ...rest } = block as T & Pick<Block, "lines">;
  return rest as unknown as T;
}

import { readMarkdown } from "../../../document/markdown/read.ts";
import { toMarkdown } from "../../../document/markdown/write.ts";
import type { Figure, Table } from "../../../document/model.ts";

type FigureType = NonNullable<Figure["type"]>;

export function tableIn(markdown: string): Table | undefined {
  return readMarkdown(markdown).find((content) => content.kind === "table");
}

/** A figure from a model's account of it: a chart's Markdown table, a text image's words, or else a description. */
export function figureFrom(type: FigureType, account: string): Figure {
  const [figure, said] = [{ kind: "figure", type } as const, account.trim()];
  if (type !== "chart") return said ? { ...figure, [type === "textImage" ? "text" : "description"]: said } : figure;
  const data = tableIn(said);
  return data ? { ...figure, data } : figure;
}

/** The inverse of `figureFrom`. */
export function accountOf({ type, data, text, description }: Figure): string {
  if (type === "chart") return data ? toMarkdown([data]).trim() : "";
  return (type === "textImage" ? text : description) ?? "";
}

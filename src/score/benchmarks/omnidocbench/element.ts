/** A piece of a prediction. */
export interface Element {
  /** A `rescue` is text that may be a formula; only the formula matching sees it. */
  kind: "text" | "formula" | "rescue" | "table";
  /** Where a formula or a text came from, when it was not a display formula or a paragraph. */
  origin?: "inline" | "margin" | "rescued";
  /** In code points. Quirk: a paragraph's omit the separators before it, so they drift ahead of the others'. */
  start: number;
  end: number;
  /** Formulas keep their delimiters. */
  content: string;
}

export type Place = Pick<Element, "start" | "end">;

export const isInline = (element: Element): boolean => element.origin === "inline";

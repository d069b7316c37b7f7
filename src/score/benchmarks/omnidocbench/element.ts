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

/** Several times what the densest page has. More is a model's loop, and matching it would take minutes. */
const MOST = { text: 1000, formula: 600, rescue: 300, table: 300 };

/** Drops the elements of each kind past the limit. */
export function withinLimits<E extends Element>(elements: readonly E[]): E[] {
  const room = { ...MOST };
  return elements.filter(({ kind }) => room[kind]-- > 0);
}

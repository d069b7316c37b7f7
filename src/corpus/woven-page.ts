import type { Box } from "../document/geometry.ts";
import type { Line, Table } from "../document/model.ts";

export const ELEMENT_KINDS = [
  "headline",
  "subhead",
  "byline",
  "body",
  "caption",
  "figure",
  "table",
  "chart",
  "advertisement",
  "jump",
  "furniture",
] as const;
export type ElementKind = (typeof ELEMENT_KINDS)[number];

export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

export const PUBLICATIONS = ["newspaper", "magazine"] as const;
export type Publication = (typeof PUBLICATIONS)[number];

export const STRATEGIES = ["html", "sequence", "visual"] as const;
export type Strategy = (typeof STRATEGIES)[number];

/** A paragraph, or its part in one column, or anything else that stands alone on a page. Regions are page fractions. */
export interface WovenElement {
  /** Unique on its page. */
  id: string;
  kind: ElementKind;
  region: Box;
  /** As it reads: words that a line's end broke are whole. */
  text: string;
  /** As printed and in order, each with its words. */
  lines: Required<Line>[];
  /** It is the rest of the paragraph before it in its thread. */
  continues?: true;
  /** The id of the figure, chart or table that a caption belongs to. */
  captionOf?: string;
  /** A table's cells. */
  table?: Table;
}

/** A page taken apart, with its reading order as a graph. */
export interface WovenPage {
  language: Language;
  publication: Publication;
  strategy: Strategy;
  elements: WovenElement[];
  /**
   * The ids of each article's elements on this page, in reading order. Nothing orders one thread against another.
   * Furniture, advertisements and jump lines are in none.
   */
  threads: string[][];
}

export function threadsOf({ elements, threads }: Pick<WovenPage, "elements" | "threads">): WovenElement[][] {
  const byId = new Map(elements.map((element) => [element.id, element]));
  return threads.map((ids) => ids.flatMap((id) => byId.get(id) ?? []));
}

/** Each item with the one that is read directly after it. */
export function linksOf<T>(items: readonly T[]): [from: T, to: T][] {
  return items.slice(1).map((to, at) => [items[at], to]);
}

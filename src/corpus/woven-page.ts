import { ASIDES } from "../document/articles.ts";
import type { Box } from "../document/geometry.ts";
import { type Line, ROLES, type Role, type Table } from "../document/model.ts";

export const ELEMENT_KINDS = ROLES;
export type ElementKind = Role;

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
  /** For an exhibit, a caption or a pull quote: the id of an element of the article that it goes with. */
  inArticle?: string;
  /** Where the page's HTML edition has it: which article, and how many letters into the edition. */
  inEdition?: { article: number; offset: number };
}

/** A link from one line to the next that the geometric filter refuses. */
export interface InvalidLink {
  /** The regions of the two lines. */
  from: Box;
  to: Box;
  fault: "long" | "backwards" | "skips-text";
}

/** A page taken apart, with its reading order as a graph. */
export interface WovenPage {
  language: Language;
  publication: Publication;
  strategy: Strategy;
  /** Most of its text was read by OCR, and so has misreadings. */
  recognised?: true;
  /** Stands for the HTML edition that it was aligned with, which several one-page documents may share. */
  edition?: string;
  elements: WovenElement[];
  /**
   * The ids of elements that are read one directly after another: an article's text on this page, an exhibit with its
   * captions, or a pull quote. Nothing orders one thread against another. Furniture and advertisements are in none.
   */
  threads: string[][];
  invalid: InvalidLink[];
}

export function threadsOf({ elements, threads }: Pick<WovenPage, "elements" | "threads">): WovenElement[][] {
  const byId = new Map(elements.map((element) => [element.id, element]));
  return threads.map((ids) => ids.flatMap((id) => byId.get(id) ?? []));
}

/** Whether an element is read in passing, apart from its article's text. */
export function isAside({ kind }: Pick<WovenElement, "kind">): boolean {
  return ASIDES.includes(kind);
}

/** Whether an element is in no thread. */
export function isLoose({ kind }: Pick<WovenElement, "kind">): boolean {
  return kind === "furniture" || kind === "advertisement";
}

/** The lines that are read in order, which a table's and a figure's are not. */
export function runningLinesOf({ kind, lines }: WovenElement): WovenElement["lines"] {
  return kind === "table" || kind === "chart" || kind === "figure" ? [] : lines;
}

/** Each item with the one that is read directly after it. */
export function linksOf<T>(items: readonly T[]): [from: T, to: T][] {
  return items.slice(1).map((to, at) => [items[at], to]);
}

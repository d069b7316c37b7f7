import type { Size } from "../../document/geometry.ts";
import type { Html } from "../../document/html/template.ts";
import type { Random } from "../../document/random.ts";
import type { Topic } from "../content/grammar.ts";
import type { Writer } from "../content/writer.ts";
import type { Feature, Language } from "../specification.ts";

/** The numbers that a chart draws. */
export interface ChartData {
  type: "bar" | "line" | "pie";
  categories: string[];
  series: { name: string; values: number[] }[];
}

/** All that a program draws on while it writes one document. */
export interface Author {
  random: Random;
  writer: Writer;
  language: Language;
  /** What the document must have. */
  features: ReadonlySet<Feature>;
  columns: number;
  pageCount: number;
  /** Printed in black and greys. */
  monochrome: boolean;
  gallery: readonly string[];
  /** Filled as charts are drawn; `data-chart` is an index into it. */
  charts: ChartData[];
}

/** How a document looks. Lengths are CSS pixels, 96 to the inch. */
export interface Theme {
  body: string;
  headings: string;
  size: number;
  leading: number;
  /** Top and bottom, then left and right. */
  margins: [number, number];
  accent: string;
  /** Of the style sheet: `justified`, `indented`, `vertical`. */
  classes: string;
  paper?: string;
  ink?: string;
}

export interface Draft extends Size {
  theme: Theme;
  /** What is inside each page. */
  pages: Html[];
}

export interface Program {
  topics: readonly Topic[];
  /** What it can be asked for. */
  features: readonly Feature[];
  /** The column counts that it can set; repeats make one likelier. */
  columns: readonly number[];
  /** A language that it has no font for. */
  lacks?: Language;
  draft(author: Author): Draft;
}

import type { Box } from "./geometry.ts";

/** A stretch of text with one set of marks. A newline in `text` is a deliberate break, never line wrapping. */
export interface Span {
  text: string;
  bold?: true;
  italic?: true;
  code?: true;
  script?: "super" | "sub";
  /** `text` is inline LaTeX, without delimiters. */
  maths?: true;
  href?: string;
}

/** What repeats from page to page and is no part of the text. A footnote is never furniture. */
export const FURNITURE_KINDS = ["header", "footer", "pageNumber", "margin"] as const;

export const PROSE_KINDS = ["paragraph", "caption", "footnote", ...FURNITURE_KINDS] as const;

interface Placed {
  /** Fractions of the source page, from its top left, after only /Rotate and EXIF rotation. */
  region?: Box;
}

export interface Prose extends Placed {
  kind: (typeof PROSE_KINDS)[number];
  spans: Span[];
}

export interface HeadingLook {
  /** The em, in points. */
  size: number;
  bold: boolean;
  italic: boolean;
  /** The source's own outline or tags give its level. */
  stated: boolean;
}

export interface Heading extends Placed {
  kind: "heading";
  /** 1 to 6. */
  level: number;
  spans: Span[];
  /** How it is set, from which `assemble` ranks a document's headings. */
  look?: HeadingLook;
}

export interface Code extends Placed {
  kind: "code";
  text: string;
  language?: string;
}

export interface Formula extends Placed {
  kind: "formula";
  /** Display LaTeX, without delimiters. */
  latex: string;
  /** The equation number as printed, brackets included. */
  number?: string;
}

export interface ListItem {
  /** As printed: `•`, `3.`, `(b)`. Empty for the rest of an item that began earlier. */
  marker: string;
  blocks: Content[];
}

export interface List extends Placed {
  kind: "list";
  items: ListItem[];
}

export interface Cell extends Placed {
  /** From 0. */
  row: number;
  /** From 0. */
  column: number;
  rowSpan: number;
  columnSpan: number;
  header: boolean;
  /** In the first row of a continued table: whether it is the rest of the cell above, where a model has said. */
  continues?: boolean;
  blocks: Content[];
}

export interface Table extends Placed {
  kind: "table";
  rows: number;
  columns: number;
  /** In row-major order of their top-left corners. They cover the grid exactly once; an empty cell has no blocks. */
  cells: Cell[];
}

export const FIGURE_TYPES = ["picture", "chart", "diagram", "textImage"] as const;

export interface Figure extends Placed {
  kind: "figure";
  type?: (typeof FIGURE_TYPES)[number];
  /** Where the picture was saved, relative to the document that links to it. */
  source?: string;
  /** The words printed inside it, such as axis labels, a line each. */
  text?: string;
  /** Alternative text or a model's description: not printed on the page. */
  description?: string;
  /** A chart's values, as a model read them: not printed on the page. */
  data?: Table;
}

/** What a block holds. Blocks inside a cell or a list item are bare content and share their parent's lineage. */
export type Content = Prose | Heading | Code | Formula | List | Table | Figure;

export type Kind = Content["kind"];

export const CHANNELS = ["text", "table", "formula", "order"] as const;
export type Channel = (typeof CHANNELS)[number];

/**
 * The witnesses that each channel of a block rests on, such as `{ text: ["text-layer"], order: ["geometry"] }`.
 * Two readings are independent on a channel when they share no witness there.
 */
export type Lineage = Partial<Record<Channel, string[]>>;

export interface Word {
  text: string;
  region: Box;
}

export interface Line {
  text: string;
  region: Box;
  words?: Word[];
}

/**
 * What a block does in a newspaper or a magazine. A `subhead` is a deck, a kicker or a heading within an article, a
 * `quote` is a pull quote, and a `jump` says on which page an article goes on, or from which it comes.
 */
export const ROLES = [
  "headline",
  "subhead",
  "byline",
  "body",
  "quote",
  "jump",
  "caption",
  "figure",
  "table",
  "chart",
  "advertisement",
  "furniture",
] as const;
export type Role = (typeof ROLES)[number];

export interface BlockFacts {
  /** Unique in the document: `p3-b7`. */
  id: string;
  lineage: Lineage;
  /** From 0 to 1. */
  confidence: number;
  lines?: Line[];
  /** Only on a page of articles, and only where the kind does not imply it. `roleOf` gives every block's. */
  role?: Role;
}

export type Block<C extends Content = Content> = C & BlockFacts;

export const RELATION_TYPES = ["next", "continues", "captionOf", "inArticle"] as const;

/**
 * Read as "`from` TYPE `to`", both block ids: a caption is `captionOf` its figure, a later part `continues` the
 * earlier one, and a paragraph is `inArticle` its headline, or the first block of an article that has none on this
 * page. With `next`, `to` is read directly after `from`.
 */
export interface Relation {
  type: (typeof RELATION_TYPES)[number];
  from: string;
  to: string;
}

export const EXCLUSIONS = [
  "invisible",
  "redacted",
  "backgroundColoured",
  "duplicate",
  "offPage",
  "unreadable",
  "ruling",
] as const;

/** Why a source character is in no block. `ruling` is a dot leader or a typed rule in a table. */
export type Exclusion = (typeof EXCLUSIONS)[number];

export interface Problem {
  /** Stable, in kebab case: `no-text-layer`, `distrusted-font`, `deadline`. */
  code: string;
  message: string;
  hint?: string;
  region?: Box;
}

export const PAGE_STATUSES = ["ok", "degraded", "failed"] as const;

/** The plane in which a crooked, turned or curled page was read as upright and flat. */
export interface Frame {
  /** In the page's unit. */
  width: number;
  height: number;
  /** Evenly spaced points of the plane, row by row from corner to corner, as x and y in fractions of the page. */
  mesh: [number, number][][];
}

export interface Page {
  /** From 1. */
  number: number;
  /** In points for a PDF and in pixels for an image; 0 when the parser never saw the page. */
  width: number;
  height: number;
  status: (typeof PAGE_STATUSES)[number];
  /** Why the page is not `ok`. */
  problems: Problem[];
  /** The engines that really read the page, such as `text-layer` or `pp-ocrv6-small`. */
  engines: string[];
  /** In reading order. */
  blocks: Block[];
  /** Between this page's blocks. */
  relations: Relation[];
  /** How many source characters were left out, by reason. */
  excluded: Partial<Record<Exclusion, number>>;
  /** Given with the lines and words of a page that was read from its pixels. */
  frame?: Frame;
}

export interface Document {
  /** The source's file name, when it has one. */
  name: string;
  pages: Page[];
  /** Between blocks of different pages. */
  relations: Relation[];
}

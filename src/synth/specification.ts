import { z } from "zod";

export const PAGE_KINDS = [
  "paper",
  "book",
  "report",
  "statement",
  "exam",
  "slide",
  "form",
  "invoice",
  "notes",
  "magazine",
  "newspaper",
] as const;
export type PageKind = (typeof PAGE_KINDS)[number];

/** `mixed` is Simplified Chinese with English terms and paragraphs. */
export const LANGUAGES = ["en", "zh-Hans", "zh-Hant", "mixed"] as const;
export type Language = (typeof LANGUAGES)[number];

export const TABLE_FEATURES = [
  "ruled-table",
  "borderless-table",
  "spanning-table",
  "nested-table",
  "formula-table",
  "image-table",
] as const;
export type TableFeature = (typeof TABLE_FEATURES)[number];

export const FEATURES = [...TABLE_FEATURES, "maths", "chart", "vertical", "cross-page"] as const;
export type Feature = (typeof FEATURES)[number];

export const CAPTURES = ["print", "scan", "transmission", "photo", "screen"] as const;
export type Capture = (typeof CAPTURES)[number];

/** The tracks of a robustness benchmark, each with the capture paths that it draws from. */
export const TRACKS: { name: string; captures: Capture[] }[] = [
  { name: "clean", captures: [] },
  { name: "worn", captures: ["print", "scan", "transmission"] },
  { name: "photo", captures: ["photo"] },
];

/** A request for a kind of page: Chinese maths is `{ languages: ["zh-Hans"], features: ["maths"] }`. */
export const specificationSchema = z.object({
  kinds: z.array(z.enum(PAGE_KINDS)).min(1).optional().describe("kinds of page to draw from; all by default"),
  languages: z.array(z.enum(LANGUAGES)).min(1).optional().describe("languages to draw from; all by default"),
  features: z.array(z.enum(FEATURES)).optional().describe("what every document must have"),
  columns: z.number().int().min(1).max(4).optional().describe("columns of body text"),
  captures: z.array(z.enum(CAPTURES)).min(1).optional().describe("wear each image by one of these capture paths"),
});

export type Specification = z.output<typeof specificationSchema>;

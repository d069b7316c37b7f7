import { TEXT_TRAITS, type Traits } from "./traits.ts";

/** What is known of a page before any parser has read it. The traits of its text come from its text layer, if any. */
export const PAGE_TRAITS = {
  scanned: {
    full: 1,
    weight: 0.6,
    phrase: (mean) => (mean > 0.7 ? "scanned" : mean < 0.3 ? "digital" : "digital or scanned"),
  },
  shade: { full: 0.3, weight: 0.5, phrase: (mean) => mean > 0.12 && "dark or tinted ground" },
  landscape: { full: 1, weight: 0.8, phrase: (mean) => mean > 0.5 && "landscape" },
  gutters: {
    full: 2,
    weight: 1,
    phrase: (mean) => (mean < 0.5 ? "one column" : mean < 1.5 ? "two columns" : "three or more columns"),
  },
  marks: { full: 4000, weight: 1, phrase: (mean) => (mean < 700 ? "little text" : mean > 2400 && "dense text") },
  letterHeight: { full: 0.02, weight: 0.7, phrase: (mean) => mean > 0.012 && "large type" },
  rules: { full: 8, weight: 1, phrase: (mean) => mean > 3.5 && "ruled tables or frames" },
  pictures: { full: 0.3, weight: 0.8, phrase: (mean) => mean > 0.08 && "pictures" },
  colour: { full: 0.15, weight: 0.4, phrase: (mean) => mean > 0.06 && "colour" },
  ...TEXT_TRAITS,
} satisfies Traits;

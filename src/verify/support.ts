import { childrenOf, isFurniture, textOfAll } from "../document/blocks.ts";
import { type Box, grown, shareInside, WHOLE_PAGE } from "../document/geometry.ts";
import type { Content } from "../document/model.ts";
import { isUnspaced } from "../document/spans.ts";
import { type InkMap, mostLetters, printedMarks } from "./ink-map.ts";

/** What a page is known to print: the blocks of a text layer that is trusted and complete, or else only where its ink is. */
export type Evidence = { layer: Content[] } | { ink: InkMap };

/** Fewer terms than this say nothing either way. */
const FEWEST_TERMS = 6;

/** A misread text keeps most of its terms, and an invented one shares only common words. */
const LEAST_SHARE = 0.5;

/** Shorter numbers are also written by the model itself, in lists and notes. */
const LONG_NUMBER = /\d(?:[.,]?\d){3,}/g;

/** Print in figures and furniture is left out by design, and one Chinese character can be several marks. */
const LEAST_SHARE_OF_MARKS = 0.1;
const FEWEST_MARKS = 200;

/** A model's boxes are a little off. As a share of the page. */
const SLACK = 0.01;

const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const lettersOf = (text: string): string => folded(text).replace(/[^\p{L}\p{N}]/gu, "");

/** Words of four letters or more and, in scripts without spaces, pairs of characters. */
export function termsOf(text: string): string[] {
  return (folded(text).match(/\p{L}+/gu) ?? []).flatMap((word) => {
    const letters = [...word];
    if (letters.some(isUnspaced)) return letters.slice(1).map((letter, at) => letters[at] + letter);
    return letters.length >= 4 ? word : [];
  });
}

/** The share of some terms that are among the known ones; 0 for none. */
export function shareKnown(terms: readonly string[], known: ReadonlySet<string>): number {
  return terms.filter((term) => known.has(term)).length / (terms.length || 1);
}

/** A block's words without its maths, which has many spellings, and without what a model says of figures. */
function proseOf(content: Content): string {
  if ("spans" in content)
    return content.spans.map(({ maths, script, text }) => (maths || script ? " " : text)).join("");
  return content.kind === "code" ? content.text : childrenOf(content).map(proseOf).join("\n");
}

/** Checks readings of one page against its evidence. Each finding is a sentence; undefined means none. */
export class Support {
  readonly #evidence: Evidence;
  readonly #terms: ReadonlySet<string>;
  readonly #digits: string;

  constructor(evidence: Evidence) {
    const text = "layer" in evidence ? textOfAll(evidence.layer) : "";
    this.#evidence = evidence;
    this.#terms = new Set(termsOf(text));
    this.#digits = folded(text).replace(/\D/g, "");
  }

  /** What a block, read in `region`, says that the page does not. */
  invention(content: Content, region: Box = WHOLE_PAGE): string | undefined {
    const prose = proseOf(content);
    const quoted = `"${prose.replace(/\s+/g, " ").trim().slice(0, 60)}"`;
    if ("ink" in this.#evidence) {
      const room = mostLetters(this.#evidence.ink, grown(region, SLACK));
      return lettersOf(prose).length > room ? `There is too little ink for the text ${quoted}.` : undefined;
    }
    const terms = termsOf(prose);
    if (terms.length >= FEWEST_TERMS && shareKnown(terms, this.#terms) < LEAST_SHARE)
      return `The text ${quoted} is not in the text layer.`;
    const number = folded(prose)
      .match(LONG_NUMBER)
      ?.find((each) => !this.#digits.includes(each.replace(/\D/g, "")));
    return number && `The number ${number} is not in the text layer.`;
  }

  /** Whether all that was read in `region` lacks most of what is printed there. */
  omission(contents: readonly Content[], region: Box = WHOLE_PAGE): string | undefined {
    const text = textOfAll(contents);
    if ("ink" in this.#evidence) {
      const { ink } = this.#evidence;
      const figures = contents.flatMap((content) => (content.kind === "figure" && content.region) || []);
      const marks = figures.reduce((rest, figure) => rest - printedMarks(ink, figure), printedMarks(ink, region));
      const isShort =
        marks >= (contents.length > 0 ? FEWEST_MARKS : 1) && lettersOf(text).length < LEAST_SHARE_OF_MARKS * marks;
      return isShort ? "Most of the print is missing from the answer." : undefined;
    }
    const isDue = (block: Content): boolean =>
      !isFurniture(block) && shareInside(block.region ?? WHOLE_PAGE, region) > 0.8;
    const printed = this.#evidence.layer.filter(isDue);
    const due = termsOf(printed.map(proseOf).join("\n"));
    const isEmpty = contents.length === 0 && printed.some(({ kind }) => kind !== "figure");
    const isShort = isEmpty || (due.length >= FEWEST_TERMS && shareKnown(due, new Set(termsOf(text))) < LEAST_SHARE);
    return isShort ? "Most of the text layer's words are missing from the answer." : undefined;
  }
}

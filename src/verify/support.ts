import { childrenOf, isFurniture, textOfAll, walk } from "../document/blocks.ts";
import { areaOf, type Box, grown, sharedArea, shareInside, WHOLE_PAGE } from "../document/geometry.ts";
import type { Content } from "../document/model.ts";
import { isUnspaced } from "../document/spans.ts";
import { type InkMap, mostLetters, printedMarks } from "./ink-map.ts";

/** What a page is known to print. */
export interface Evidence {
  /** The blocks of its text layer, as far as that is trusted. */
  layer: Content[];
  /** Present where the page may print more than its layer holds, as a scan does. */
  ink?: InkMap;
}

/** Fewer terms than this say nothing either way. */
const FEWEST_TERMS = 6;

/** A misread text keeps most of its terms, and an invented one shares only common words. */
const LEAST_SHARE = 0.5;

/** Shorter numbers are also written by the model itself, in lists and notes. */
const LONG_NUMBER = /\d(?:[.,]?\d){3,}/g;

/** Print in figures and furniture is left out by design, and one Chinese character can be several marks. */
const LEAST_SHARE_OF_MARKS = 0.1;
const FEWEST_MARKS = 200;

/** A figure that takes more of the page than this may hold words that no text layer has. */
const SIZEABLE = 0.01;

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

function lacksPrint(ink: InkMap, contents: readonly Content[], region: Box): boolean {
  const figures = contents.flatMap((content) => (content.kind === "figure" && content.region) || []);
  const marks = figures.reduce((rest, figure) => rest - printedMarks(ink, figure), printedMarks(ink, region));
  if (contents.length === 0) return marks > 0;
  return marks >= FEWEST_MARKS && lettersOf(textOfAll(contents)).length < LEAST_SHARE_OF_MARKS * marks;
}

function lacksWords(layer: readonly Content[], contents: readonly Content[], region: Box): boolean {
  const isDue = (block: Content): boolean =>
    !isFurniture(block) && block.kind !== "figure" && shareInside(block.region ?? WHOLE_PAGE, region) > 0.8;
  if (contents.length === 0) return layer.some(isDue);
  const due = termsOf(layer.filter(isDue).map(proseOf).join("\n"));
  return due.length >= FEWEST_TERMS && shareKnown(due, new Set(termsOf(textOfAll(contents)))) < LEAST_SHARE;
}

/** Checks readings of one page against its evidence. Each finding is a sentence; undefined means none. */
export class Support {
  readonly #evidence: Evidence;
  readonly #terms: ReadonlySet<string>;
  readonly #digits: string;
  readonly #figures: Box[];

  constructor(evidence: Evidence) {
    const text = textOfAll(evidence.layer);
    this.#evidence = evidence;
    this.#terms = new Set(termsOf(text));
    this.#digits = folded(text).replace(/\D/g, "");
    this.#figures = [...walk(evidence.layer)].flatMap(({ kind, region }) =>
      kind === "figure" && region && areaOf(region) > SIZEABLE ? region : [],
    );
  }

  /** What a block, read in `region`, says that the page does not. */
  invention(content: Content, region: Box = WHOLE_PAGE): string | undefined {
    const { ink } = this.#evidence;
    const prose = proseOf(content).replace(/\\[a-z]+/gi, " ");
    const quoted = `"${prose.replace(/\s+/g, " ").trim().slice(0, 60)}"`;
    if (ink)
      return lettersOf(prose).length > mostLetters(ink, grown(region, SLACK))
        ? `There is too little ink for the text ${quoted}.`
        : undefined;
    const terms = termsOf(prose);
    const known = terms.length >= FEWEST_TERMS ? shareKnown(terms, this.#terms) : undefined;
    const mayBeInFigure = this.#figures.some((figure) => sharedArea(figure, region) > 0);
    if (mayBeInFigure && known !== 1) return undefined;
    if (known !== undefined && known < LEAST_SHARE) return `The text ${quoted} is not in the text layer.`;
    const number = folded(prose)
      .match(LONG_NUMBER)
      ?.find((each) => !this.#digits.includes(each.replace(/\D/g, "")));
    return number && `The number ${number} is not in the text layer.`;
  }

  /** Whether all that was read in `region` lacks most of what is printed there. */
  omission(contents: readonly Content[], region: Box = WHOLE_PAGE): string | undefined {
    const { layer, ink } = this.#evidence;
    if (lacksWords(layer, contents, region)) return "Most of the text layer's words are missing from the answer.";
    return ink && lacksPrint(ink, contents, region) ? "Most of the print is missing from the answer." : undefined;
  }
}

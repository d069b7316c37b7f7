import type { Language, Publication } from "../../corpus/woven-page.ts";
import { textOfAll } from "../../document/blocks.ts";
import { heightOf, type Size, scaled, widthOf } from "../../document/geometry.ts";
import type { Line, Page } from "../../document/model.ts";
import { median } from "../../document/numbers.ts";

/** A magazine's page is 75 to 105 times as tall as a line of its text, a tabloid's 130 and a broadsheet's 180. */
const NEWSPAPER_LINES = 118;

/** A page with fewer lines is a cover or an advertisement, whose type says nothing of its publication. */
const FEWEST_LINES = 20;

/** A Chinese character says about as much as this many Latin letters. */
export const LETTERS_PER_HAN = 3;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

export function languageOf(text: string): Language {
  return LETTERS_PER_HAN * count(text, /\p{sc=Han}/gu) > count(text, /\p{sc=Latin}/gu) ? "zh" : "en";
}

/** Whether OCR, ours or that of a scan's hidden layer, read most of a page's text. */
export function isRecognised({ blocks }: Page): boolean {
  const read = blocks.filter(({ lineage }) => lineage.text?.some((witness) => witness !== "text-layer"));
  return 2 * textOfAll(read).length > textOfAll(blocks).length;
}

/** The usual thickness of some lines, across or down, in the page's own unit. */
export function typeSizeOf(lines: readonly Line[], { width, height }: Size): number {
  const boxes = lines.map(({ region }) => scaled(region, width, height));
  return median(boxes.map((box) => Math.min(heightOf(box), widthOf(box))));
}

/** What a page's small print suggests. It goes by proportions, since a scan does not know the size of its paper. */
export function publicationSuggestedBy(page: Page): Publication | undefined {
  const lines = page.blocks.flatMap((block) => (block.kind === "paragraph" && block.lines) || []);
  if (lines.length < FEWEST_LINES) return undefined;
  return page.height > NEWSPAPER_LINES * typeSizeOf(lines, page) ? "newspaper" : "magazine";
}

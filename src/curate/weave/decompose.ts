import { type Box, holdsCentre, scaled } from "../../document/geometry.ts";
import type { Block, Page } from "../../document/model.ts";
import { glyphBox, type Sheet } from "../../document/sheet.ts";
import type { SourcePage } from "../../io/source.ts";
import { isWorthAnalysing, typeOfFigure } from "../../parse/figures/type-figures.ts";
import { sourceOrderOf } from "../crosscheck/source-order.ts";

/** A page as it was read, with lines and words, before anything is decided about its order. */
export interface Decomposition {
  page: Page;
  /** Each block's place in the PDF's own order, by its id. Empty for a page that was read from pixels. */
  places: Record<string, number>;
}

function placesIn(sheet: Sheet, blocks: readonly Block[]): Decomposition["places"] {
  const boxes = sourceOrderOf(sheet).map((index) => glyphBox(sheet.glyphs, index));
  const placeOf = (region: Box): number => {
    const word = scaled(region, sheet.width, sheet.height);
    return boxes.findIndex((box) => holdsCentre(word, box));
  };
  const places = blocks.flatMap(({ id, lines }): [string, number][] => {
    const word = lines?.[0]?.words?.at(-1);
    return word ? [[id, placeOf(word.region)]] : [];
  });
  return Object.fromEntries(places.filter(([, place]) => place >= 0));
}

/** Tells a parsed page's charts from its other figures, and notes the order in which its PDF has the blocks. */
export async function decompose(source: SourcePage, page: Page): Promise<Decomposition> {
  const blocks: Block[] = [];
  for (const block of page.blocks)
    blocks.push(isWorthAnalysing(block) ? { ...block, type: await typeOfFigure(source, block) } : block);
  const sheet = source.textLayer();
  return { page: { ...page, blocks }, places: sheet && !sheet.approximate ? placesIn(sheet, blocks) : {} };
}

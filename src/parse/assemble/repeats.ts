import { isFurniture, spansText } from "../../document/blocks.ts";
import { centreY } from "../../document/geometry.ts";
import type { Block, Page } from "../../document/model.ts";
import { CAPTION_LABEL, CHAPTER } from "../layout/patterns.ts";

/** The share of the page's height, from its edge, in which repeated text is furniture. */
const MARGIN = 0.15;
/** Repeats lie this close in height, as a share of the page's. */
const SAME_PLACE = 0.008;
/** A running head returns at least every other page. */
const MAX_PAGE_STEP = 2;

interface Candidate {
  block: Block;
  page: number;
  y: number;
  key: string;
  /** The text between it and the edge, which must all be furniture too. */
  outer: Block[];
}

/** The text blocks in a page's top and bottom margins with little between them and the edge. */
function candidatesOf(page: Page): Candidate[] {
  const text = page.blocks.filter((block) => !isFurniture(block) && block.kind !== "figure");
  return page.blocks.flatMap((block) => {
    const { region } = block;
    if (!region || !("spans" in block) || (region.bottom > MARGIN && region.top < 1 - MARGIN)) return [];
    const y = centreY(region);
    const outer = text.filter(
      (other) => other.region && (y < 0.5 ? other.region.bottom < region.top : other.region.top > region.bottom),
    );
    const words = spansText(block.spans);
    if (outer.length > 3 || block.kind === "footnote" || CAPTION_LABEL.test(words)) return [];
    const isTitle = block.kind === "heading" && (CHAPTER.test(words) || words.length < 25);
    return [{ block, page: page.number, y, outer, key: isTitle ? words : words.replace(/\d+/g, "#").toLowerCase() }];
  });
}

/** The pages with text that returns at one place in their margins labelled as furniture. */
export function withRepeatedFurniture(pages: readonly Page[]): Page[] {
  const repeated = new Map<Block, "header" | "footer">();
  const candidates = pages.flatMap(candidatesOf);
  for (const alike of Map.groupBy(candidates, ({ key }) => key).values()) {
    alike.forEach(({ block, page, y }, at) => {
      const near = alike
        .slice(Math.max(0, at - 4), at + 5)
        .filter((other) => other.page !== page && Math.abs(other.y - y) < SAME_PLACE);
      const needed =
        block.kind === "heading" ? Math.max(2, Math.min(4, pages.length - 1)) : Math.min(2, pages.length - 1);
      const returns = near.length >= needed && near.some((other) => Math.abs(other.page - page) <= MAX_PAGE_STEP);
      if (returns && !isFurniture(block)) repeated.set(block, y < 0.5 ? "header" : "footer");
    });
  }
  for (const { block, outer } of candidates) if (outer.some((other) => !repeated.has(other))) repeated.delete(block);
  const relabelled = (block: Block): Block => {
    const kind = repeated.get(block);
    if (!kind || !("spans" in block)) return block;
    const { id, spans, region, lineage, confidence, lines } = block;
    return { id, kind, spans, region, lineage, confidence, ...(lines && { lines }) };
  };
  return pages.map((page) => {
    const gone = new Set(page.blocks.filter((block) => repeated.has(block)).map((block) => block.id));
    if (gone.size === 0) return page;
    return {
      ...page,
      blocks: page.blocks.map(relabelled),
      relations: page.relations.filter(({ from, to }) => !gone.has(from) && !gone.has(to)),
    };
  });
}

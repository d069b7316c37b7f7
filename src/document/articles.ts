import { isFurniture } from "./blocks.ts";
import type { Block, Page, Relation, Role } from "./model.ts";

/** What a page holds of one story or advertisement. */
export interface Article {
  /** That of the block which the others are `inArticle`. */
  id: string;
  /** None where the article began on an earlier page, and in an advertisement. */
  headline?: Block;
  /** All its blocks in reading order, the headline among them. */
  blocks: Block[];
}

/** What is read in passing, at no fixed place in an article's text. */
export const ASIDES: readonly Role[] = ["quote", "caption", "figure", "table", "chart"];

export function roleOf(block: Block): Role {
  if (isFurniture(block)) return "furniture";
  if (block.role) return block.role;
  if (block.kind === "figure") return block.type === "chart" ? "chart" : "figure";
  if (block.kind === "table" || block.kind === "caption") return block.kind;
  return block.kind === "heading" ? "subhead" : "body";
}

function targetsOf({ relations }: Page, type: Relation["type"]): Map<string, string> {
  return new Map(relations.filter((relation) => relation.type === type).map(({ from, to }) => [from, to]));
}

/**
 * A page's articles, which hold every block but the furniture exactly once. A page on which none was found is one
 * article; on any other, a block that belongs to none is an article by itself, with its caption.
 */
export function articlesOf(page: Page): Article[] {
  const [anchors, subjects] = [targetsOf(page, "inArticle"), targetsOf(page, "captionOf")];
  const content = page.blocks.filter((block) => roleOf(block) !== "furniture");
  const anchorOf = ({ id }: Block): string => anchors.get(id) ?? subjects.get(id) ?? id;
  const groups = Map.groupBy(content, anchors.size > 0 ? anchorOf : () => content[0].id);
  return Array.from(groups, ([id, blocks]) => {
    const headline = blocks.find((block) => block.role === "headline");
    return { id, ...(headline && { headline }), blocks };
  });
}

/**
 * The runs of blocks that are read one directly after another: each article's text, each exhibit with its captions,
 * and each pull quote or footnote. They hold every block but the furniture exactly once, and have no order among themselves.
 */
export function threadsOf(page: Page): Block[][] {
  const subjects = targetsOf(page, "captionOf");
  const threadOf = (block: Block): string =>
    block.kind === "footnote" || ASIDES.includes(roleOf(block)) ? (subjects.get(block.id) ?? block.id) : "";
  return articlesOf(page).flatMap(({ blocks }) => [...Map.groupBy(blocks, threadOf).values()]);
}

/** The `next` links between blocks, along each thread. None leads from one article to another. */
export function nextLinks(page: Page): Relation[] {
  return threadsOf(page).flatMap((thread) =>
    thread.slice(1).map(({ id }, at): Relation => ({ type: "next", from: thread[at].id, to: id })),
  );
}

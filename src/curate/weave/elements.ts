import { isAside, isLoose, type WovenElement } from "../../corpus/woven-page.ts";
import { articlesOf, roleOf, threadsOf } from "../../document/articles.ts";
import { textOf } from "../../document/blocks.ts";
import { WHOLE_PAGE } from "../../document/geometry.ts";
import type { Block, Page, Relation } from "../../document/model.ts";

/** A page's elements while their order is worked on. Each is in exactly one thread, or else is loose. */
export interface Order {
  threads: WovenElement[][];
  loose: WovenElement[];
}

function elementOf(block: Block): WovenElement {
  const { id, region = WHOLE_PAGE, lines = [] } = block;
  const element: WovenElement = {
    id,
    kind: roleOf(block),
    region,
    text: textOf(block),
    lines: lines.map(({ text, region, words }) => ({ text, region, words: words ?? [{ text, region }] })),
  };
  if (block.kind === "table")
    element.table = { kind: "table", rows: block.rows, columns: block.columns, cells: block.cells, region };
  return element;
}

/** The visual strategy: articles and their order as layout found them from rules, type and position. */
export function visualOrder(page: Page): Order {
  const elements = new Map(page.blocks.map((block) => [block.id, elementOf(block)]));
  const own = ({ id }: Pick<Block, "id">): WovenElement => elements.get(id) as WovenElement;
  const related = (type: Relation["type"]): Relation[] => page.relations.filter((each) => each.type === type);
  const threads = threadsOf(page)
    .map((blocks) => blocks.map(own).filter((element) => !isLoose(element)))
    .filter(({ length }) => length > 0);
  const before = new Map(threads.flatMap((thread) => thread.map(({ id }, at) => [id, thread[at - 1]?.id])));
  for (const { from, to } of related("continues")) if (before.get(from) === to) own({ id: from }).continues = true;
  for (const { from, to } of related("captionOf")) own({ id: from }).captionOf = to;
  for (const { blocks } of articlesOf(page)) {
    const members = blocks.map(own).filter((element) => !isLoose(element));
    const anchor = members.find((element) => !isAside(element));
    if (anchor) for (const aside of members.filter(isAside)) aside.inArticle = anchor.id;
  }
  return { threads, loose: [...elements.values()].filter(isLoose) };
}

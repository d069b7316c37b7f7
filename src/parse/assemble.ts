import { isFurniture, textOf } from "../document/blocks.ts";
import type { Block, Document, Page, Relation } from "../document/model.ts";
import { withRepeatedFurniture } from "./assemble/repeats.ts";
import { readsOn } from "./layout/continuation.ts";
import { levelHeadings } from "./layout/heading-levels.ts";
import { joinTables } from "./tables/join.ts";

/** Whether running text passes round the block. */
function isAside(block: Block): boolean {
  return isFurniture(block) || ["footnote", "figure", "table", "caption"].includes(block.kind);
}

function paragraphJoins(before: Page, after: Page): Relation[] {
  const [last, first] = [
    before.blocks.findLast((block) => !isAside(block)),
    after.blocks.find((block) => !isAside(block)),
  ];
  if (
    (last?.kind !== "paragraph" && last?.kind !== "list") ||
    first?.kind !== "paragraph" ||
    !readsOn(textOf(last), textOf(first))
  )
    return [];
  return [{ type: "continues", from: first.id, to: last.id }];
}

/**
 * The pages as one document: repeated furniture is labelled, headings are ranked across all the pages, and what runs
 * over a page's end is tied to its start. No text moves, and the given pages are not changed.
 */
export function assemble(parsed: readonly Page[], name: string = ""): Document {
  const labelled = withRepeatedFurniture(parsed);
  const blocks = levelHeadings(
    labelled.map((page) => page.blocks),
    false,
  );
  const pages = labelled.map((page, at) => ({ ...page, blocks: blocks[at] }));
  const relations = pages.flatMap((page, at) =>
    pages[at - 1]?.number === page.number - 1
      ? [...paragraphJoins(pages[at - 1], page), ...joinTables(pages[at - 1], page)]
      : [],
  );
  return { name, pages, relations };
}

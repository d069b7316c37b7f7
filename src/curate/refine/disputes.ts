import { decisionsOn, labelOf, verdictOf } from "../../corpus/labels.ts";
import type { StoredPage } from "../../corpus/pages.ts";
import type { Lineup } from "../../corpus/status.ts";
import type { Store } from "../../corpus/store.ts";
import type { ElementVerdict } from "../../corpus/verdict.ts";
import type { Box } from "../../document/geometry.ts";
import type { Block, Content } from "../../document/model.ts";

export interface Candidate {
  /** The parser or model that wrote it. */
  from: string;
  contents: Content[];
}

/** A Hard element that can be cut out of its page. */
export interface Dispute {
  region: Box;
  /** The most exact witness's first. */
  candidates: Candidate[];
  /** Whether only its grid is in dispute, and a second witness has read its words. */
  witnessed: boolean;
}

const keyOf = (region: Box | undefined): string => JSON.stringify(region);

/** Whether a reading is one table or one formula, which can be settled without a model. */
export function isStructured({ contents }: Candidate): boolean {
  return contents.length === 1 && ["table", "formula"].includes(contents[0].kind);
}

function disputeOf({ block, from, rivals = {}, reason }: ElementVerdict, region: Box, barred?: string): Dispute {
  const { id: _id, lineage: _lineage, confidence: _confidence, ...own }: Block = block;
  // Many parsers leave an equation's number out, or make a paragraph of it.
  const numbered = (content: Content): Content =>
    content.kind === "formula" && own.kind === "formula"
      ? { ...content, number: content.number ?? own.number }
      : content;
  const others = Object.entries(rivals)
    .filter(([parser, contents]) => parser !== barred && contents.length > 0)
    .map(([parser, contents]) => ({ from: parser, contents: contents.map(numbered) }));
  return {
    region,
    candidates: [{ from, contents: [own] }, ...others],
    witnessed: reason === "table" && block.kind === "table",
  };
}

/** Whether no ruling has covered a region, even one that was undone since. */
export function isOpen(store: Store, page: StoredPage, region: Box): boolean {
  const ruled = [...decisionsOn(store, page).values()].some(
    (decision) => "source" in decision && keyOf(decision.region) === keyOf(region),
  );
  const { elements } = labelOf(store, page);
  return !ruled && elements.some(({ block, standing }) => standing === "hard" && keyOf(block.region) === keyOf(region));
}

/** A page's open disputes. A dissent under the unanimous policy is the user's own bar, and is left to review. */
export function disputesOn(store: Store, page: StoredPage): Dispute[] {
  // On probe and test pages the target has no say, or its errors would never be seen.
  const barred = page.split === "train" ? undefined : store.setting<Lineup>("lineup")?.target;
  return (verdictOf(store, page)?.elements ?? []).flatMap((element) => {
    const { block, reason, from } = element;
    if (!block.region || !reason || reason === "two-against-one" || from === barred) return [];
    return isOpen(store, page, block.region) ? disputeOf(element, block.region, barred) : [];
  });
}

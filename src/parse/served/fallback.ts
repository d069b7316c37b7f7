import { textOf } from "../../document/blocks.ts";
import { maxBy } from "../../document/collections.ts";
import { shareInside } from "../../document/geometry.ts";
import type { Block, Content, Problem } from "../../document/model.ts";
import { ned } from "../../score/metrics/ned.ts";
import { type Defect, problemOf } from "./defects.ts";
import { taskFor } from "./dialect.ts";

/** Two readings of one block overlap, or are alike, by more than this. */
const SAME_BLOCK = 0.6;

const bare = (content: Content): string => textOf(content).replace(/\s/g, "");

/** Our own reading of a block that a model read: the blocks in its place or, if it has none, the one most like it. */
export function counterpartsOf(content: Content, ours: readonly Block[]): Block[] {
  const { region } = content;
  if (region) return ours.filter((block) => block.region && shareInside(block.region, region) > SAME_BLOCK);
  const likeness = (block: Block): number => 1 - ned(bare(content), bare(block));
  const best = maxBy(
    ours.filter((block) => taskFor(block) === taskFor(content)),
    likeness,
  );
  return best && likeness(best) > SAME_BLOCK ? [best] : [];
}

const REMEDIES = {
  kept: "",
  replaced: " The built-in parser's reading stands in for it.",
  dropped: " It was left out.",
};

export type Remedy = keyof typeof REMEDIES;

/** A defect, and what was done about it. */
export function remedied(defect: Defect, remedy: Remedy): Problem {
  return { ...problemOf(defect), message: defect.message.replace(/(?<![.])$/, ".") + REMEDIES[remedy] };
}

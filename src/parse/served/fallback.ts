import { textOf } from "../../document/blocks.ts";
import { maxBy } from "../../document/collections.ts";
import { iou } from "../../document/geometry.ts";
import type { Block, Content, Problem } from "../../document/model.ts";
import { ned } from "../../score/metrics/ned.ts";
import { type Defect, problemOf } from "./defects.ts";
import { taskFor } from "./dialect.ts";

/** Two readings of one block overlap, or are alike, by more than this. */
const SAME_BLOCK = 0.6;

const bare = (content: Content): string => textOf(content).replace(/\s/g, "");

/** Our own reading of a block that a model read, found by its place or, if it has none, by its text. */
export function counterpartOf(content: Content, ours: readonly Block[]): Block | undefined {
  const likeness = (block: Block): number =>
    content.region && block.region ? iou(content.region, block.region) : 1 - ned(bare(content), bare(block));
  const best = maxBy(
    ours.filter((block) => taskFor(block) === taskFor(content)),
    likeness,
  );
  return best && likeness(best) > SAME_BLOCK ? best : undefined;
}

const REMEDIES = {
  kept: "",
  replaced: " The built-in parser's reading stands in for it.",
  dropped: " It was left out.",
};

/** A defect, and what was done about it. */
export function remedied(defect: Defect, remedy: keyof typeof REMEDIES): Problem {
  return { ...problemOf(defect), message: defect.message.replace(/(?<![.])$/, ".") + REMEDIES[remedy] };
}

import type { Tier } from "../../corpus/verdict.ts";
import { walk } from "../../document/blocks.ts";
import type { Content } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import { sizeOf } from "./faults.ts";
import { type Element, lengthOf } from "./witness.ts";

/** Each measure counts in full at this value. WeVisDoc names the three measures and gives no figures, so these are ours. */
const FULL = { complexity: 6, characters: 5000, disagreement: 0.01 };

function complexityOf(content: Content): number {
  if (content.kind === "table") return content.cells.some((cell) => cell.rowSpan * cell.columnSpan > 1) ? 4 : 2;
  if (content.kind === "formula") return 1;
  return "spans" in content ? content.spans.filter((span) => span.maths).length / 4 : 0;
}

/** How demanding an accepted page is, by its structure, its density and how far its experts differed. */
export function gradeOf(elements: readonly Element[]): Tier {
  const characters = lengthOf(elements);
  const faults = elements.flatMap(({ places, witness }) =>
    [...places].flatMap(([other, place]) => (other.parser === "stream" || other === witness ? [] : place.faults)),
  );
  const measures = [
    sum(Array.from(walk(elements.map(({ block }) => block)), complexityOf)) / FULL.complexity,
    characters / FULL.characters,
    sum(faults.map(sizeOf)) / Math.max(1, characters) / FULL.disagreement,
  ];
  const demand = sum(measures.map((measure) => Math.min(1, measure)));
  return demand < 1 ? "easy" : demand < 1.8 ? "medium" : "hard";
}

import { maxBy } from "../../document/collections.ts";
import { lengthOf } from "../match/claims.ts";
import type { Alignment } from "./alignment.ts";

/** What a heading earns when it is found as one, but at the wrong level. */
const WRONG_LEVEL_CREDIT = 0.5;

/**
 * The F1 of the headings; null when the truth has none. A page alone does not show how deep its headings lie in
 * their document, so levels are compared after the one shift that suits most of them.
 */
export function headingScore(alignment: Alignment): number | null {
  const { truth, prediction } = alignment;
  const expected = truth.filter(({ headingLevel }) => headingLevel).length;
  if (expected === 0) return null;
  const found = new Map<number, { length: number; shift: number }>();
  let invented = 0;
  for (const [index, { headingLevel }] of prediction.entries()) {
    if (!headingLevel) continue;
    if (alignment.portionOwned(index, (owner) => owner.headingLevel !== undefined) < 0.5) {
      invented++;
      continue;
    }
    for (const share of alignment.sharesOf(index)) {
      const level = truth[share.owner]?.headingLevel;
      if (level)
        found.set(share.owner, {
          length: lengthOf(share) + (found.get(share.owner)?.length ?? 0),
          shift: headingLevel - level,
        });
    }
  }
  const shifts = [...found].filter(([owner, { length }]) => length >= alignment.trueSymbols(owner).length / 2);
  const right = maxBy(Map.groupBy(shifts, ([, { shift }]) => shift).values(), ({ length }) => length)?.length ?? 0;
  const credit = right + WRONG_LEVEL_CREDIT * (shifts.length - right);
  return (2 * credit) / (expected + shifts.length + invented);
}

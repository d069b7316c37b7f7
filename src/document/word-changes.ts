import { diffArrays } from "diff";

/** Past this many changed words a diff helps nobody and takes seconds, so both texts are shown whole. */
const MAX_CHANGED_WORDS = 1500;

const WORD = /\s+|\p{sc=Han}|[^\s\p{sc=Han}\p{P}\p{S}]+|./gsu;

export interface WordChange {
  text: string;
  /** Only `after` has it. */
  added: boolean;
  /** Only `before` has it. */
  removed: boolean;
}

/** Two texts as one run of shared and differing words; undefined if they differ too much. */
export function wordChanges(before: string, after: string): WordChange[] | undefined {
  const changes = diffArrays(before.match(WORD) ?? [], after.match(WORD) ?? [], { maxEditLength: MAX_CHANGED_WORDS });
  return changes?.map(({ added, removed, value }) => ({ text: value.join(""), added, removed }));
}

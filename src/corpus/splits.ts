import { sha256 } from "../io/files.ts";

export const SPLITS = ["train", "probe", "test"] as const;
export type Split = (typeof SPLITS)[number];

export interface Splitting {
  seed: number;
  /** The weights of train, probe and test. */
  shares: readonly number[];
}

/** The split of a group of documents. It depends on nothing else in the corpus, so it never changes. */
export function splitOf(group: string, { seed, shares: [train, probe, test] }: Splitting): Split {
  const place = (Number.parseInt(sha256(`${seed} ${group}`).slice(0, 12), 16) / 2 ** 48) * (train + probe + test);
  return place < train ? "train" : place < train + probe ? "probe" : "test";
}

import { textOfAll } from "../../document/blocks.ts";
import { maxBy } from "../../document/collections.ts";
import { CHANNELS, type Channel, type Content, type Page } from "../../document/model.ts";
import { invalidity } from "../../verify/validity.ts";
import type { Errors } from "./errors.ts";

/** Why the target's reading of a page differs from its label. Only a real gap is worth training on again. */
export const CAUSES = {
  label: "Label error",
  degeneration: "Decoding degeneration",
  observability: "Low observability",
  gap: "Real gap",
} as const;
export type Cause = keyof typeof CAUSES;

/** A page with a high error. Evidence that costs something is asked for only when it is needed. */
export interface Audit {
  truth: Content[];
  reading: Page;
  errors: Errors;
  isLegible(): Promise<boolean>;
  /** Other parsers' readings, which had no part in the label. */
  witnesses(): Promise<Page[]>;
  errorsOf(truth: Content[], reading: Content[]): Promise<Errors>;
}

/** A stretch of this many characters seldom comes twice by chance. */
const SHINGLE = 24;

/** Repeats beyond the label's own, in characters and as a share of the label, that make a reading degenerate. */
const LEAST_REPEATED = 100;
const LEAST_REPEATED_SHARE = 0.15;

/** What a served model's page says of an answer that did not end as it should. */
const RUNAWAY_CODES = ["loop", "truncated"];

function repeatedIn(text: string): number {
  const shingles = new Set<string>();
  for (let at = 0; at < text.length; at++) shingles.add(text.slice(at, at + SHINGLE));
  return text.length - shingles.size;
}

function isDegenerate({ truth, reading }: Audit): boolean {
  if (reading.problems.some(({ code }) => RUNAWAY_CODES.includes(code))) return true;
  const [expected, found] = [truth, reading.blocks].map((contents) => textOfAll(contents).replace(/\s+/g, " "));
  return repeatedIn(found) - repeatedIn(expected) > Math.max(LEAST_REPEATED, LEAST_REPEATED_SHARE * expected.length);
}

export function worstChannel(errors: Partial<Record<Channel, number | null>>): Channel {
  return maxBy(CHANNELS, (channel) => errors[channel] ?? -Infinity) as Channel;
}

function isIndependent(a: Page, b: Page, channel: Channel): boolean {
  const sourcesOf = ({ blocks }: Page): string[] => blocks.flatMap(({ lineage }) => lineage[channel] ?? []);
  const theirs = new Set(sourcesOf(b));
  return !sourcesOf(a).some((source) => theirs.has(source));
}

/** Whether more independent witnesses side with the target than with the label, where those two differ most. */
async function isOutvoted({ truth, reading, errors, witnesses, errorsOf }: Audit): Promise<boolean> {
  const channel = worstChannel(errors);
  const isNear = async (ours: Content[], theirs: Content[]): Promise<number> =>
    Number(((await errorsOf(ours, theirs))[channel] ?? 1) < (errors[channel] ?? 0) / 2);
  let lead = 0;
  for (const witness of await witnesses()) {
    if (witness.blocks.length === 0 || !isIndependent(witness, reading, channel)) continue;
    lead += (await isNear(reading.blocks, witness.blocks)) - (await isNear(truth, witness.blocks));
  }
  return lead > 0;
}

export async function attribute(audit: Audit): Promise<Cause> {
  if (isDegenerate(audit)) return "degeneration";
  if (!(await audit.isLegible())) return "observability";
  return invalidity(audit.truth) || (await isOutvoted(audit)) ? "label" : "gap";
}

import { groupBy, maxBy } from "../../document/collections.ts";
import { sum } from "../../document/numbers.ts";

export interface Ballot {
  text: string;
  /** The recogniser's own, from 0 to 1. */
  confidence: number;
  /** How far this recogniser is to be trusted. */
  reliability: number;
}

/**
 * On whole lines, `bench/ocr/vote.ts` finds the two about equally reliable. The tiny one has less here because it
 * votes only on stretches that are under suspicion, some for letters that it dropped with full confidence.
 */
export const RELIABILITY = { tiny: 0.6, small: 1 } as const;

/**
 * The most trusted ballot for the string with the greatest sum of reliability times confidence
 * (DocWeaver's vote, in the MosaicDoc paper). There must be at least one ballot.
 */
export function vote<B extends Ballot>(ballots: readonly B[]): B {
  const weightOf = (ballot: B): number => ballot.reliability * ballot.confidence;
  const parties = groupBy(ballots, (ballot) => ballot.text).values();
  const winners = maxBy(parties, (party) => sum(party.map(weightOf))) ?? [];
  return maxBy(winners, weightOf) ?? ballots[0];
}

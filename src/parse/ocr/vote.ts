import { diffArrays } from "diff";
import { maxBy } from "../../document/collections.ts";
import { sum } from "../../document/numbers.ts";
import { confidenceOf, type Letter, textOfLetters } from "./recognise.ts";

export interface Ballot {
  text: string;
  /** The recogniser's own, from 0 to 1. */
  confidence: number;
  /** How far this recogniser is to be trusted. */
  reliability: number;
}

/** As `bench/ocr/vote.ts` fits them. */
export const RELIABILITY = { tiny: 0.6, small: 1 } as const;

/** A recogniser's confidence that there is nothing where it read nothing. */
const SILENCE = 0.8;

export interface Reading {
  letters: Letter[];
  reliability: number;
}

/**
 * The most trusted ballot for the string with the greatest sum of reliability times confidence
 * (DocWeaver's vote, in the MosaicDoc paper). There must be at least one ballot.
 */
export function vote<B extends Ballot>(ballots: readonly B[]): B {
  const weightOf = (ballot: B): number => ballot.reliability * ballot.confidence;
  const parties = Map.groupBy(ballots, (ballot) => ballot.text).values();
  const winners = maxBy(parties, (party) => sum(party.map(weightOf))) ?? [];
  return maxBy(winners, weightOf) ?? ballots[0];
}

/**
 * Two readings of the same print made one, by a vote at each place where they differ. Where they differ letter for
 * letter, each also backs its second thoughts, so that a character which both found likely can win.
 */
export function votedLetters(first: Reading, second: Reading): Letter[] {
  const textsOf = ({ letters }: Reading): string[] => letters.map(({ text }) => text);
  const voted: Letter[] = [];
  const [rest, otherRest] = [[...first.letters], [...second.letters]];
  let [own, other]: Letter[][] = [[], []];
  const settle = (): void => {
    voted.push(...disputeOf({ ...first, letters: own }, { ...second, letters: other }));
    [own, other] = [[], []];
  };
  for (const { added, removed, count } of diffArrays(textsOf(first), textsOf(second))) {
    if (added) other = otherRest.splice(0, count);
    else if (removed) own = rest.splice(0, count);
    else {
      settle();
      voted.push(...rest.splice(0, count));
      otherRest.splice(0, count);
    }
  }
  settle();
  return voted;
}

function disputeOf(first: Reading, second: Reading): Letter[] {
  if (first.letters.length === second.letters.length) {
    return first.letters.map((letter, at) => {
      const ballots = [...ballotsOf(letter, first), ...ballotsOf(second.letters[at], second)];
      const { text, confidence } = vote(ballots);
      return { text, confidence, x: letter.x };
    });
  }
  const ballots = [first, second].map((reading) => ({
    ...reading,
    text: textOfLetters(reading.letters),
    confidence: confidenceOf(reading.letters) || SILENCE,
  }));
  return vote(ballots).letters;
}

function ballotsOf({ text, confidence, rivals }: Letter, { reliability }: Reading): Ballot[] {
  const chances = Object.entries({ ...rivals, [text]: confidence });
  return chances.map(([text, confidence]) => ({ text, confidence, reliability }));
}

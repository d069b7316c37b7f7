import type { LocatedError, Round } from "../../corpus/refinements.ts";
import { maxBy } from "../../document/collections.ts";
import type { Content } from "../../document/model.ts";
import { Random } from "../../document/random.ts";
import { coincide, faultsBetween, isSerious } from "../crosscheck/faults.ts";
import { significantText } from "../crosscheck/significant.ts";
import { type Candidate, isStructured } from "./disputes.ts";
import { doubt, isFault, weightOf } from "./findings.ts";
import { INK, signatureOf } from "./settle.ts";
import { decoyOf } from "./slips.ts";

/** What a model makes of a candidate. With no errors, it approves. */
export interface Opinion {
  errors: LocatedError[];
  corrected: Content[];
}

/** The two judges of one region. */
export interface Bench {
  /** The model's. */
  name: string;
  mostRounds: number;
  /** Shows the model the crop and a fresh rendering, with what the screen found. Undefined if its answer is junk. */
  ask(contents: Content[], found: readonly LocatedError[]): Promise<Opinion | undefined>;
  screen(contents: Content[]): Promise<LocatedError[]>;
}

/** Whether each word and digit of a reading is in one of the others, though not the same one throughout. */
function isWitnessed(contents: readonly Content[], others: readonly Candidate[]): boolean {
  const text = significantText(contents);
  const [first, ...rest] = others.map((other) => faultsBetween(text, significantText(other.contents)));
  const isStrict = contents.some(({ kind }) => kind === "formula");
  return (
    first?.every(
      (fault) =>
        !(isStrict || isSerious(fault)) || rest.some((faults) => !faults.some((each) => coincide(fault, each, text))),
    ) ?? false
  );
}

/**
 * Why an approval does not count. A model may settle only what the screen doubts of structure. Characters need the
 * page or a second parser, and the model must show that it looks, by mending a copy with one wrong character.
 */
async function objections(
  contents: Content[],
  found: LocatedError[],
  others: Candidate[],
  bench: Bench,
): Promise<LocatedError[]> {
  const isSettled = (error: LocatedError): boolean =>
    !isFault(error) && (error.kind === "structure" || (error.kind === "content" && isWitnessed(contents, others)));
  const standing = found.filter((error) => !isSettled(error));
  if (standing.length > 0) return standing;
  const decoy = decoyOf(contents, new Random(signatureOf(contents)));
  const opinion = decoy && (await bench.ask(decoy, []));
  const looks = opinion?.errors.length && significantText(opinion.corrected) === significantText(contents);
  return looks ? [] : [...found, doubt("content", "The judge did not mend a copy with a planted slip.")];
}

/**
 * Judge and refine (MinerU2.5-Pro, section 3.3), from the best of the screened candidates. It stops at acceptance, at a
 * reading that it has seen before, at junk, or at the round limit.
 */
export async function modelRounds(screened: readonly Round[], bench: Bench): Promise<Round[]> {
  // A table or a formula that a parser read as prose is a witness of its characters, and no start.
  const starts = isStructured(screened[0]) ? screened.filter(isStructured) : screened;
  const start = maxBy(starts, ({ errors }) => -weightOf(errors)) as Round;
  const others = screened.filter((round) => round !== start);
  const rounds: Round[] = [];
  const seen = new Set<string>();
  let { from, contents, errors: found } = start;
  const round = (outcome: Round["outcome"], errors: LocatedError[], judge = bench.name): Round => ({
    judge,
    from,
    contents,
    errors,
    outcome,
  });
  while (rounds.length < bench.mostRounds) {
    seen.add(signatureOf(contents));
    const opinion = await bench.ask(contents, found.filter(isFault));
    if (!opinion) return [...rounds, round("unusable", [])];
    if (opinion.errors.length === 0) {
      const errors = await objections(contents, found, others, bench);
      return [...rounds, round(errors.length === 0 ? "accepted" : "screened-out", errors)];
    }
    rounds.push(round("faulted", opinion.errors));
    const { corrected } = opinion;
    if (corrected.length === 0 || seen.has(signatureOf(corrected))) return rounds;
    [from, contents, found] = [bench.name, corrected, await bench.screen(corrected)];
    if (found.length === 0) return [...rounds, round("accepted", [], INK)];
  }
  return [...rounds, round(found.some(isFault) ? "faulted" : "undecided", found, INK)];
}

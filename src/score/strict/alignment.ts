import { lengthOf, UNCLAIMED } from "../match/claims.ts";
import { encloseInsertions, partition } from "../match/partition.ts";
import { equalRuns, type Range, type Stream, streamOf, withoutEndSpaces } from "../match/stream.ts";
import type { Symbols } from "../metrics/levenshtein.ts";
import type { Unit } from "./units.ts";

/** A stretch of one predicted unit that has one owner, or none. */
export interface Share extends Range {
  /** The predicted unit. */
  unit: number;
  /** The true unit, or `UNCLAIMED`. */
  owner: number;
}

export const isProse = (unit: Unit | undefined): boolean => unit?.role === "text" || unit?.role === "number";

/** Two readings of a page, with every predicted character given to a true unit or to none. */
export class Alignment {
  readonly truth: readonly Unit[];
  readonly prediction: readonly Unit[];
  readonly stream: Stream;
  readonly owners: Int32Array;
  /** Where each true unit begins in the prediction's stream. */
  readonly places: (number | undefined)[];
  readonly #truthStream: Stream;

  /** Units in `settled`, of either side, are already paired and take no part. */
  constructor(truth: readonly Unit[], prediction: readonly Unit[], settled: ReadonlySet<Unit> = new Set()) {
    this.truth = truth;
    this.prediction = prediction;
    [this.#truthStream, this.stream] = [truth, prediction].map((units) =>
      streamOf(units.map((unit) => (settled.has(unit) ? { text: "" } : unit))),
    );
    const claims = partition(
      this.#truthStream,
      this.stream,
      truth.map(({ role }) => role === "aside" || role === "table"),
    );
    this.owners = claims.owners;
    this.places = truth.map((_, index) => claims.placeOf(index));
    encloseInsertions(this.owners, (owner) => isProse(truth[owner]));
  }

  trueSymbols(index: number): Symbols {
    const { start, end } = this.#truthStream.blocks[index];
    return this.#truthStream.symbols.subarray(start, end);
  }

  sharesOf(unit: number): Share[] {
    return equalRuns(this.owners, this.stream.blocks[unit]).map((run) => ({
      ...run,
      unit,
      owner: this.owners[run.start],
    }));
  }

  /** The part of a predicted unit, from 0 to 1, whose owners pass a test. */
  portionOwned(unit: number, test: (owner: Unit) => boolean): number {
    let owned = 0;
    for (const share of this.sharesOf(unit))
      if (share.owner !== UNCLAIMED && test(this.truth[share.owner])) owned += lengthOf(share);
    return owned / Math.max(1, lengthOf(this.stream.blocks[unit]));
  }

  /** The stretches with one owner, whatever units they cross, without spaces at their ends. */
  stretches(): (Range & { owner: number })[] {
    return equalRuns(this.owners)
      .map((run) => ({ ...withoutEndSpaces(this.stream.symbols, run), owner: this.owners[run.start] }))
      .filter((run) => lengthOf(run) > 0);
  }

  /** Gives what is unclaimed in a range to the owner beside it, if `mayTake` allows that owner. */
  spreadOwners(range: Range, mayTake: (owner: Unit | undefined) => boolean): void {
    const { owners } = this;
    for (const { start, end } of equalRuns(owners, range)) {
      if (owners[start] !== UNCLAIMED) continue;
      const beside = [start - 1, end].find(
        (at) => at >= range.start && at < range.end && mayTake(this.truth[owners[at]]),
      );
      if (beside !== undefined) owners.fill(owners[beside], start, end);
    }
  }
}

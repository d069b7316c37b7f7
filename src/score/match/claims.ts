import { maxBy } from "../../document/collections.ts";
import type { Range, Stream } from "./stream.ts";

export const UNCLAIMED = -1;

/** Exact agreement this long places a piece of a block anywhere on the page; a shorter one may be a stock phrase. */
export const SURE_LENGTH = 24;

/** A stretch of the truth stream, inside one block, and the stretch of the prediction that stands for it. */
export interface Claim {
  truth: Range;
  prediction: Range;
}

/** A stretch of a true block that nothing stands for yet, with the block's claims on either side of it. */
export interface Gap extends Range {
  block: number;
  earlier?: Claim;
  later?: Claim;
}

export const lengthOf = ({ start, end }: Range): number => end - start;

/** Which stretches of a prediction belong to which true block. A block's claims run in the same order on both sides. */
export class Claims {
  readonly truth: Stream;
  readonly prediction: Stream;
  /** For each predicted symbol, a true block or `UNCLAIMED`. */
  readonly owners: Int32Array;
  /** For each true symbol, 1 once it is in a claim. */
  readonly covered: Uint8Array;
  readonly #byBlock: Claim[][];

  constructor(truth: Stream, prediction: Stream) {
    this.truth = truth;
    this.prediction = prediction;
    this.owners = new Int32Array(prediction.symbols.length).fill(UNCLAIMED);
    this.covered = new Uint8Array(truth.symbols.length);
    this.#byBlock = truth.blocks.map(() => []);
  }

  of(block: number): readonly Claim[] {
    return this.#byBlock[block];
  }

  /** How many of a block's claims lie before a place in the truth. */
  rankAt(block: number, place: number): number {
    const claims = this.#byBlock[block];
    let [low, high] = [0, claims.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (claims[middle].truth.start < place) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  add(block: number, { start, end }: Range, prediction: Range): void {
    this.#byBlock[block].splice(this.rankAt(block, start), 0, { truth: { start, end }, prediction });
    this.covered.fill(1, start, end);
    this.owners.fill(block, prediction.start, prediction.end);
  }

  gapsOf(block: number): Gap[] {
    const whole = this.truth.blocks[block];
    const claims = this.#byBlock[block];
    return [...claims, undefined]
      .map((later, index): Gap => {
        const earlier: Claim | undefined = claims[index - 1];
        return {
          block,
          start: earlier?.truth.end ?? whole.start,
          end: later?.truth.start ?? whole.end,
          earlier,
          later,
        };
      })
      .filter((gap) => gap.end > gap.start);
  }

  /** The end of the last claim before a gap, in its own block or an earlier one; 0 if there is none. */
  placeBefore({ block, earlier }: Gap): number {
    let claim = earlier;
    for (let other = block - 1; !claim && other >= 0; other--) claim = this.#byBlock[other].at(-1);
    return claim?.prediction.end ?? 0;
  }

  /** The start of the first claim after a gap, in its own block or a later one. */
  placeAfter({ block, later }: Gap): number {
    let claim = later;
    for (let other = block + 1; !claim && other < this.#byBlock.length; other++) claim = this.#byBlock[other][0];
    return claim?.prediction.start ?? this.owners.length;
  }

  /** Where in the prediction a block begins, going by its surer claims. */
  placeOf(block: number): number | undefined {
    return maxBy(this.#byBlock[block], ({ truth }) => Math.min(SURE_LENGTH, lengthOf(truth)))?.prediction.start;
  }
}

import { codePoints, distancesByEnd, levenshtein, type Symbols } from "../../metrics/levenshtein.ts";

interface Measured {
  symbols: Symbols;
  distances: Map<Measured, number>;
}

/** Edit distances for one page. Matching asks for the same pair many times, and a looping model repeats its lines. */
export class Ruler {
  readonly #known = new Map<string, Measured>();

  #of(text: string): Measured {
    let measured = this.#known.get(text);
    if (!measured) {
      measured = { symbols: codePoints(text), distances: new Map() };
      this.#known.set(text, measured);
    }
    return measured;
  }

  /** In code points. */
  length(text: string): number {
    return this.#of(text).symbols.length;
  }

  /** Levenshtein distance, and the longer length. */
  compare(truth: string, prediction: string): { distance: number; length: number } {
    const [a, b] = [this.#of(truth), this.#of(prediction)];
    let distance = a.distances.get(b);
    if (distance === undefined) {
      distance = levenshtein(a.symbols, b.symbols);
      a.distances.set(b, distance);
    }
    return { distance, length: Math.max(a.symbols.length, b.symbols.length) };
  }

  ned(truth: string, prediction: string): number {
    const { distance, length } = this.compare(truth, prediction);
    return distance / Math.max(length, 1);
  }

  /** By the length of the prefix. These are not remembered. */
  distancesToPrefixes(truth: string, prediction: string): Int32Array {
    return distancesByEnd(this.#of(truth).symbols, codePoints(prediction), "start");
  }

  /** Whether the NED is under `limit`, which the lengths alone often settle. */
  isNear(truth: string, prediction: string, limit: number): boolean {
    const [a, b] = [this.length(truth), this.length(prediction)];
    return Math.abs(a - b) / Math.max(a, b) < limit && this.ned(truth, prediction) < limit;
  }

  /** Whether some stretch of `text` as long as `piece` is at a distance from it, over that length, that `passes`. */
  holds(text: string, piece: string, passes: (share: number) => boolean): boolean {
    const [whole, part] = [this.#of(text).symbols, this.#of(piece).symbols];
    if (part.length > whole.length) return false;
    // The nearest stretch of any length that ends at a place is a lower bound for the one of equal length.
    const bounds = distancesByEnd(part, whole, "anywhere");
    for (let end = part.length, least = 0; end <= whole.length; end++, least -= 2) {
      if (!passes(Math.max(bounds[end], least) / part.length)) continue;
      // Sliding the stretch by one changes its distance by at most two.
      least = levenshtein(part, whole.subarray(end - part.length, end));
      if (passes(least / part.length)) return true;
    }
    return false;
  }
}

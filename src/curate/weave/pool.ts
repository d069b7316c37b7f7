import type { Edition, Passage } from "./edition.ts";

/** What print and HTML have in common: letters and digits, in lower case. */
export function lettersOf(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/[\u{10000}-\u{10ffff}]/gu, "?");
}

/** A stretch of the pool's letters; `end` is one past the last. */
export interface Stretch {
  start: number;
  end: number;
}

export interface PooledPassage extends Stretch {
  kind: Passage["kind"];
  /** Its article's index in the edition. */
  article: number;
}

/** An edition's letters end to end, each of which one printed line may claim. */
export class Pool {
  readonly letters: string;
  readonly passages: PooledPassage[] = [];
  readonly #claimed: Uint8Array;

  constructor(edition: Edition) {
    let letters = "";
    for (const [article, passages] of edition.entries()) {
      for (const { kind, text } of passages) {
        const start = letters.length;
        letters += lettersOf(text);
        if (letters.length > start) this.passages.push({ kind, article, start, end: letters.length });
      }
    }
    this.letters = letters;
    this.#claimed = new Uint8Array(letters.length);
  }

  /** The passage that holds the middle of a stretch. */
  passageOf({ start, end }: Stretch): PooledPassage {
    let [low, high] = [0, this.passages.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (2 * this.passages[middle].end <= start + end) low = middle + 1;
      else high = middle;
    }
    return this.passages[low];
  }

  /** Its ends may be taken, since a misread line's are not exact. */
  isFree({ start, end }: Stretch): boolean {
    let claimed = 0;
    for (let at = start; at < end; at++) claimed += this.#claimed[at];
    return 2 * claimed < end - start;
  }

  claim({ start, end }: Stretch): void {
    this.#claimed.fill(1, start, end);
  }

  /** The unclaimed letters that run forwards (1) or backwards (-1) from a place, up to `most` of them. */
  freeFrom(place: number, direction: 1 | -1, most: number): Stretch {
    const first = direction > 0 ? place : place - 1;
    let count = 0;
    while (count < most && this.#claimed[first + direction * count] === 0) count++;
    return direction > 0 ? { start: place, end: place + count } : { start: place - count, end: place };
  }
}

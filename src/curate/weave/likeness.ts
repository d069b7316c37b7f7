import { sum } from "../../document/numbers.ts";
import { readsOn } from "../../parse/layout/continuation.ts";
import { SENTENCE_END, STARTS_LOWER } from "../../parse/layout/patterns.ts";

/** The halves of a real article have a cosine of 0.05 to 0.35, and those of two seldom this much. It scores 0.8. */
const TELLING_COSINE = 0.12;

/** A sentence that runs on over the page's end multiplies the odds by this, and one that starts from nothing divides them. */
const RUN_ON_ODDS = 9;

/** A shorter last line with no full stop is a signature or a source, and no sentence that was cut. */
const SHORTEST_CUT = 20;

function oddsAtBreak(earlier: string, later: string): number {
  const last = earlier.slice(earlier.lastIndexOf("\n") + 1);
  if (last.length > SHORTEST_CUT && readsOn(last, later)) return RUN_ON_ODDS;
  return STARTS_LOWER.test(later) && SENTENCE_END.test(last) ? 1 / RUN_ON_ODDS : 1;
}

/** English words long enough to carry a subject, cut to a rough stem; names; and Chinese characters in pairs. */
function termsOf(text: string): string[] {
  const words = text.match(/\p{LC}{6,}|(?<=[\p{Ll},] )\p{Lu}\p{LC}{2,}/gu) ?? [];
  const pairs = Array.from(text.matchAll(/(?=(\p{sc=Han}{2}))/gu), ([, pair]) => pair);
  return [...words.map((word) => word.slice(0, 6).toLowerCase()), ...pairs];
}

/** Compares texts by their terms, each weighted by how few of an issue's paragraphs have it. */
export class Vocabulary {
  readonly #paragraphs: number;
  readonly #spread = new Map<string, number>();
  readonly #vectors = new Map<string, Map<string, number>>();

  constructor(paragraphs: readonly string[]) {
    this.#paragraphs = paragraphs.length;
    for (const paragraph of paragraphs)
      for (const term of new Set(termsOf(paragraph))) this.#spread.set(term, (this.#spread.get(term) ?? 0) + 1);
  }

  cosine(a: string, b: string): number {
    const other = this.#vectorOf(b);
    return sum(Array.from(this.#vectorOf(a), ([term, weight]) => weight * (other.get(term) ?? 0)));
  }

  /**
   * From 0 to 1: how surely `later` is the rest of `earlier`, by their shared terms and the sentence at the break.
   * `prior` multiplies the odds.
   */
  likeness(earlier: string, later: string, prior = 1): number {
    const odds = 4 * (this.cosine(earlier, later) / TELLING_COSINE) ** 2 * oddsAtBreak(earlier, later) * prior;
    return odds / (1 + odds);
  }

  #vectorOf(text: string): Map<string, number> {
    const known = this.#vectors.get(text);
    if (known) return known;
    const weights = Array.from(Map.groupBy(termsOf(text), String), ([term, { length }]): [string, number] => [
      term,
      (1 + Math.log(length)) * Math.log(1 + this.#paragraphs / (this.#spread.get(term) ?? 1)),
    ]);
    const norm = Math.sqrt(sum(weights.map(([, weight]) => weight ** 2)));
    const vector = new Map(weights.map(([term, weight]) => [term, weight / norm]));
    this.#vectors.set(text, vector);
    return vector;
  }
}

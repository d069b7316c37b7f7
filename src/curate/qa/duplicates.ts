import type { Pair } from "../../corpus/pair.ts";
import { termsOf } from "./wording.ts";

/** Two questions with one answer are the same question from this share of terms in common. */
const NEAR_DUPLICATE = 0.6;

/** A question is compared with this many of those that share its answer, so that "rising" cannot make a run quadratic. */
const MOST_COMPARED = 200;

/** The terms that two questions share, over those that either has. */
export function termSimilarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of a) shared += Number(b.has(term));
  return shared / Math.max(1, a.size + b.size - shared);
}

/** The questions so far. Like wording alone is no duplicate: a table's questions differ by one name. */
export class AskedQuestions {
  readonly #byAnswer = new Map<string, string[]>();
  readonly #onPage = new Set<string>();

  /** Adds a pair unless it repeats one: nearly, with its type and answer, anywhere; or word for word on its page. */
  admit({ type, question, answer }: Pair, page: number): boolean {
    const terms = termsOf(question);
    const [own, wording] = [new Set(terms), terms.join(" ")];
    const key = [type, ...answer.map(({ text }) => termsOf(text).join(" ")).sort()].join("\n");
    const earlier = this.#byAnswer.get(key) ?? [];
    if (this.#onPage.has(`${page} ${wording}`)) return false;
    if (earlier.some((other) => termSimilarity(own, new Set(other.split(" "))) >= NEAR_DUPLICATE)) return false;
    this.#onPage.add(`${page} ${wording}`);
    this.#byAnswer.set(key, [...earlier.slice(1 - MOST_COMPARED), wording]);
    return true;
  }
}

import { pageById } from "../../corpus/pages.ts";
import { type Pair, pagesOfPair, type Quotation } from "../../corpus/pair.ts";
import { pairById, recordReview, type StoredPair } from "../../corpus/pairs.ts";
import type { Store } from "../../corpus/store.ts";
import { wovenOf } from "../../corpus/woven.ts";
import { threadsOf } from "../../corpus/woven-page.ts";
import { maxBy } from "../../document/collections.ts";
import { PageloomError } from "../../document/errors.ts";
import { centreX, centreY } from "../../document/geometry.ts";
import { Passage } from "./passage.ts";

/** With nothing but a reviewer, it confirms the pair as it stands. */
export interface PairReview {
  reviewer: string;
  question?: string;
  /** One entry a span. Each must be printed on the pair's pages, unless the answer is a calculated one. */
  answer?: string[];
  reject?: boolean;
}

/** The text of a pair's pages: each thread, and each element that is in none. */
function passagesAround(store: Store, { pair, page: first }: StoredPair): Passage[] {
  return [...new Set([first, ...pagesOfPair(pair)])].flatMap((id) => {
    const page = pageById(store, id);
    const woven = page && wovenOf(store, page, { dropped: true });
    if (!woven) return [];
    const threaded = new Set(woven.threads.flat());
    const alone = woven.elements.filter((element) => !threaded.has(element.id)).map((element) => [element]);
    return [...threadsOf(woven), ...alone].map((own) => new Passage(own.map((each) => ({ ...each, page: id }))));
  });
}

/** In page widths, to the nearest word of the pair's context; another page is further than any word of this one. */
function distanceTo({ context }: Pair, { places: [{ page, region }] }: Quotation): number {
  const words = context.flatMap(({ places }) => places.filter((place) => place.page === page)).flatMap((p) => p.words);
  const distances = words.map((word) =>
    Math.hypot(centreX(word.region) - centreX(region), centreY(word.region) - centreY(region)),
  );
  return Math.min(2, ...distances);
}

function located(text: string, pair: Pair, passages: readonly Passage[]): Quotation {
  const unchanged = pair.answer.find((span) => span.text === text && span.places.length > 0);
  const found = passages.flatMap((passage) => passage.find(text).map((range) => passage.quote(range)));
  const best = unchanged ?? maxBy(found, (quotation) => -distanceTo(pair, quotation));
  if (best) return best;
  throw new PageloomError("invalid-data", `"${text}" is not printed on the page.`, {
    hint: "Give the answer in the page's own words, or reject the pair.",
  });
}

function withAnswer(store: Store, stored: StoredPair, spans: readonly string[]): Pair {
  const { pair } = stored;
  const isCalculated = /calculation|trend/.test(pair.type);
  const passages = isCalculated ? [] : passagesAround(store, stored);
  const answer = spans.map((text) => (isCalculated ? { text, places: [] } : located(text, pair, passages)));
  if (JSON.stringify(answer) === JSON.stringify(pair.answer)) return pair;
  const type = pair.type.endsWith("-span") ? (spans.length > 1 ? "multi-span" : "single-span") : pair.type;
  // The context and the working were those of the former answer.
  const context = pair.context.filter(({ text }) => !isCalculated && answer.some((span) => text.includes(span.text)));
  const rest = answer.filter(({ text }) => !context.some((quotation) => quotation.text.includes(text)));
  const { language, question, generator } = pair;
  return { type, language, question, answer, context: isCalculated ? pair.context : [...context, ...rest], generator };
}

/** Records a person's word on a pair, which makes it gold unless it is rejected, and freezes its page's pairs. */
export function reviewPair(store: Store, id: string, review: PairReview): StoredPair {
  const stored = pairById(store, id);
  if (!stored) throw new PageloomError("not-found", `There is no pair ${id}.`, { hint: "Load the page again." });
  const { reviewer, reject = false } = review;
  const question = (review.question ?? stored.pair.question).trim();
  const spans = (review.answer ?? stored.pair.answer.map(({ text }) => text))
    .map((span) => span.trim())
    .filter(Boolean);
  if (!reject && (!question || spans.length === 0))
    throw new PageloomError("invalid-data", "A pair needs a question and an answer.", { hint: "Reject it instead." });
  const pair = reject ? stored.pair : { ...withAnswer(store, stored, spans), question };
  recordReview(store, id, reviewer, pair, reject);
  return pairById(store, id) as StoredPair;
}

import type { DropReason, Pair, Quotation } from "../../corpus/pair.ts";
import type { Passage, Range } from "./passage.ts";
import { givesAway, termsOf } from "./wording.ts";

/** What a generator says of running text. None of it is believed until it is found. */
export interface SpanClaim {
  question: string;
  reasoning?: string;
  spans: { context: string; answer: string }[];
}

/** What a claim comes to once it is checked against the page. */
export type Grounds = Pick<Pair, "type" | "answer" | "alternatives" | "context" | "reasoning">;

/** Words or Chinese characters. Edit similarity says little about a longer answer. */
const LONGEST_ANSWER = 40;

const overlap = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

/** Models put a full stop or quotation marks around what they copy. */
function findCopied(passage: Passage, text: string, within?: Range): Range[] {
  const bare = text.replace(/^[\s"“「]+|[\s"”」.。,，;；]+$/g, "");
  const exact = passage.find(text, within);
  return exact.length > 0 ? exact : passage.find(bare, within);
}

function distinct(quotations: readonly Quotation[]): Quotation[] {
  return [...new Map(quotations.map((quotation) => [quotation.text, quotation])).values()];
}

/** Each span in its context and each context in the passage, in the passage's own words; or why not. */
export function groundSpans(passage: Passage, { question, reasoning, spans }: SpanClaim): Grounds | DropReason {
  const found: { context: Range; answer: Range }[] = [];
  for (const span of spans) {
    const [context] = findCopied(passage, span.context);
    if (!context) return "context-not-found";
    const answers = termsOf(span.answer).length > 0 ? findCopied(passage, span.answer, context) : [];
    if (answers.length === 0) return "answer-not-found";
    const answer = answers.find((range) => !found.some((earlier) => overlap(earlier.answer, range)));
    if (!answer) return "repeated-span";
    found.push({ context, answer });
  }
  const answer = distinct(found.map((span) => passage.quote(span.answer)));
  if (answer.length < spans.length) return "repeated-span";
  if (answer.some(({ text }) => termsOf(text).length > LONGEST_ANSWER)) return "long-answer";
  if (answer.some(({ text }) => givesAway(question, text))) return "answer-in-question";
  const context = distinct(found.map((span) => passage.quote(span.context)));
  return answer.length > 1
    ? { type: "multi-span", answer, context, reasoning }
    : { type: "single-span", answer, context };
}

import type { ElementKind, WovenElement } from "../../corpus/woven-page.ts";
import { readsOn } from "../../parse/layout/continuation.ts";

/** Which kinds must be read before which, where both are in one article's opening or one exhibit. */
const PRECEDES: Partial<Record<ElementKind, readonly ElementKind[]>> = {
  headline: ["byline"],
  subhead: ["byline"],
  figure: ["caption"],
  chart: ["caption"],
};

/** The elements as near to their given order as the rules of precedence allow. */
function byPrecedence(elements: readonly WovenElement[]): WovenElement[] {
  const waiting = [...elements];
  const mayGo = ({ kind }: WovenElement): boolean => !waiting.some((other) => PRECEDES[other.kind]?.includes(kind));
  return elements.map(() => waiting.splice(waiting.findIndex(mayGo), 1)[0]);
}

/** What stands before an article's running text. */
export function openingOf(thread: readonly WovenElement[]): WovenElement[] {
  const first = thread.findIndex(({ kind }) => kind === "body");
  return first < 0 ? [...thread] : thread.slice(0, first);
}

/**
 * A thread in the order of a source, put right by the hierarchy of kinds: the headline and whatever the page prints
 * `above` the text come first, a byline after them, and a caption after its figure.
 */
export function underHierarchy(sequence: readonly WovenElement[], above: ReadonlySet<string>): WovenElement[] {
  const first = new Set(openingOf(sequence));
  const opens = (element: WovenElement): boolean =>
    first.has(element) || element.kind === "headline" || (element.kind !== "body" && above.has(element.id));
  return [...byPrecedence(sequence.filter(opens)), ...sequence.filter((element) => !opens(element))];
}

/** A reordered thread in which each element that has a new predecessor says afresh whether it continues it. */
export function rejoined(thread: readonly WovenElement[], former: readonly WovenElement[]): WovenElement[] {
  const before = new Map(former.map(({ id }, at) => [id, former[at - 1]?.id]));
  return thread.map((element, at) => {
    const last = thread[at - 1];
    if (before.get(element.id) === last?.id) return element;
    const { continues: _, ...own } = element;
    const runsOn = last?.kind === "body" && own.kind === "body" && readsOn(last.text, own.text);
    return runsOn ? { ...own, continues: true } : own;
  });
}

import { type Fault, faultsBetween } from "./faults.ts";
import { significantText } from "./significant.ts";
import type { Element } from "./witness.ts";

/** Characters that many faces print alike. */
const LOOK_ALIKES = ["0o", "1li", "×x"];

function looksAlike(ours: string, theirs: string): boolean {
  const same = (a: string, b: string): boolean =>
    a === b || LOOK_ALIKES.some((set) => set.includes(a) && set.includes(b));
  return ours.length === theirs.length && ours.split("").every((character, at) => same(character, theirs[at]));
}

/** Where an element's raised and lowered characters are in its significant text. */
function scriptsOf({ block, text }: Element): Fault[] {
  const onTheLine = JSON.parse(JSON.stringify(block, (_, value) => (value?.script ? { text: "" } : value)));
  return faultsBetween(text, significantText([onTheLine]));
}

/**
 * Whether a fault is only a recogniser's known blindness, and so says nothing against a trusted text layer: a letter
 * for the digit that it looks like, a bullet taken for a sign, or a small note mark that it passed over. A recogniser
 * that reads a different digit is never excused.
 */
export function isMisreading(element: Element, { start, end, theirs }: Fault): boolean {
  const ours = element.text.slice(start, end);
  if (looksAlike(ours, theirs)) return true;
  if (!ours) return /^[+=<>]$/.test(theirs) && /^\p{L}{2}/u.test(element.text.slice(end, end + 2));
  const unread = ours.includes(theirs.replace(/\p{L}/gu, "")) && theirs.length <= ours.length;
  return (
    unread &&
    ours.length <= 4 &&
    scriptsOf(element).some((script) => script.start <= start + 1 && end <= script.end + 1)
  );
}

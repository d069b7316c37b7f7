import { isUnspaced } from "./characters.ts";
import { MARKER, SENTENCE_END, STARTS_LOWER } from "./patterns.ts";

/** Shorter text is a label or a line of an address, not a paragraph that was cut. */
const MIN_CUT_LENGTH = 25;

/** Whether `next` reads as the rest of `text`, which a column's or a page's end, or a figure, cut short. */
export function readsOn(text: string, next: string): boolean {
  if (SENTENCE_END.test(text.slice(-16)) || /[:：;；]$/.test(text) || MARKER.test(next)) return false;
  if (isUnspaced(next.charCodeAt(0)))
    return text.length > MIN_CUT_LENGTH / 2 && isUnspaced(text.charCodeAt(text.length - 1));
  if (text.length < MIN_CUT_LENGTH) return false;
  if (STARTS_LOWER.test(next)) return true;
  const endsMidPhrase =
    /(?:[,\-–]|\s\p{Ll}+)$/u.test(text.slice(-30)) || /[\p{sc=Hangul}\p{sc=Arabic}\p{sc=Hebrew}]$/u.test(text);
  return endsMidPhrase && text.length > 2 * MIN_CUT_LENGTH && next.length > MIN_CUT_LENGTH;
}

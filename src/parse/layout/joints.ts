import { GlyphFlag, type Sheet } from "../../document/sheet.ts";
import { isHangul, isUnspaced } from "./characters.ts";
import { breaksWord, lostItsHyphen, type Vocabulary } from "./hyphens.ts";
import type { TextLine, TextWord } from "./text.ts";

const HYPHENS = /[-\u00ad\u2010\u2011]$/;

/** What stands between the last word of a line and the first of the next. */
export function jointOf(last: string, next: string, isKnown?: Vocabulary): "space" | "nothing" | "mended" {
  if (HYPHENS.test(last) && last.length > 1) {
    if (/^(?:and|or|und|oder|en|of|og|och)$/.test(next) && !last.includes("-of")) return "space";
    return last.endsWith("\u00ad") || breaksWord(last.slice(0, -1), next, isKnown) ? "mended" : "nothing";
  }
  if (isUnspaced(last.charCodeAt(last.length - 1)) || isUnspaced(next.charCodeAt(0))) return "nothing";
  if (/.[–—/]$/.test(last))
    return /^(?:https?:|www\.).*\/$/.test(last) && /^\p{Lu}\p{Ll}+$/u.test(next) ? "space" : "nothing";
  return /^\(?(?:https?:|(?:https?:|www\.).*[._=?&:])$/.test(last) && /^[a-z\d/]/.test(next) ? "nothing" : "space";
}

/** Whether a word is broken with no hyphen: Korean breaks anywhere, and recognisers miss hyphens. */
export function breaksUnmarked(
  { glyphs, approximate }: Sheet,
  last: string,
  { words }: TextLine,
  isKnown?: Vocabulary,
): boolean {
  if (approximate) return isKnown !== undefined && lostItsHyphen(last, words[0].text, isKnown);
  if (!isHangul(glyphs.code[words[0].start]) || !isHangul(last.charCodeAt(last.length - 1))) return false;
  const isTyped = (word: TextWord): boolean => (glyphs.flags[word.start] & GlyphFlag.spaceBefore) !== 0;
  return !isTyped(words[0]) && words.some(isTyped) && words.length > 2 && last.length + words[0].text.length < 8;
}

export function lastWord({ words }: TextLine): string {
  const last = words[words.length - 1];
  return last.spaced || words.length === 1 ? last.text : words[words.length - 2].text + last.text;
}

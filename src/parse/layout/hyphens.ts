import type { TextLine } from "./text.ts";

/** Whether a word, in lower case, is printed whole somewhere on the page. */
export type Vocabulary = (word: string) => boolean;

const EDGE_PUNCTUATION = /^\P{L}+|\P{L}+$/gu;
/** Words that nearly always keep their hyphen before, or after, another. */
const COMPOUND_HEADS = /^(?:self|well|half|cross|long|short|high|low|large|small|anti|semi|quasi|non|two|three)$/;
const COMPOUND_TAILS =
  /^(?:based|related|specific|dependent|induced|driven|oriented|free|term|scale|level|known|like|type|year|old|dimensional|mediated|associated|making|income|quality|up|to|of|the|and)(?:-|$)/;
/** Endings that make one word with a compound's head: `high-est`, `cross-ing`. */
const SUFFIXES =
  /^(?:e[rdn]s?|est|ings?|ly|ness|es|ish|less|age|ened|nars?|gens?|bod(?:y|ies)|biotics?|cipat\w+|light\w*|forms?|more)$/;

/** Beginnings that make one word even with a word that the page prints alone. */
const COMBINING_FORMS = /^(?:micro|macro|nano|hemo|haemo|neuro|cardio|electro|photo|thermo|hydro|immuno|under|over)$/;
/** Endings that are no words by themselves. */
const BOUND_ENDINGS =
  /^(?:[ts]ions?|tional(?:ly)?|ments?|ings?|tives?|tures?|ous(?:ly)?|[ai]ble|i?ty|i?ties|ly|ness|[ae]nces?|i?cal(?:ly)?|[lnrz]ation)$/;

/** Reads the lines only when first asked, as many pages break no word. */
export function vocabularyOf(lines: readonly TextLine[]): Vocabulary {
  let known: Set<string> | undefined;
  const read = (): Set<string> => {
    const words = new Set<string>();
    for (const line of lines) {
      for (let at = 1; at < line.words.length; at++) words.add(bare(line.words[at].text));
    }
    return words;
  };
  return (word) => {
    known ??= read();
    return known.has(word);
  };
}

function bare(word: string): string {
  const isPlain =
    word.charCodeAt(0) >= 65 && word.charCodeAt(word.length - 1) >= 97 && word.charCodeAt(word.length - 1) <= 122;
  return (isPlain ? word : word.replace(EDGE_PUNCTUATION, "")).toLowerCase();
}

/** Whether the hyphen between `head`, which ends a line, and `tail` is only there to break a word. */
export function breaksWord(head: string, tail: string, isKnown?: Vocabulary): boolean {
  if (!/\p{L}{2}$/u.test(head) || !/^\p{L}{2}/u.test(tail) || /:\/\/|www\.|@/.test(head)) return false;
  const [first, second] = [bare(head), bare(tail)];
  if (isKnown?.(first + second)) return true;
  if (isKnown?.(`${first}-${second}`)) return false;
  const inCapitals = /\p{Lu}{2}$/u.test(head);
  if (/^\p{Lu}/u.test(tail)) return inCapitals && /^\p{Lu}{2}/u.test(tail);
  if (inCapitals || COMPOUND_TAILS.test(second)) return false;
  if (SUFFIXES.test(second) || COMBINING_FORMS.test(first)) return true;
  if (COMPOUND_HEADS.test(first) || /-(?:of|to|the|and|by|in|a)$/.test(first)) return false;
  return !(first.length > 3 && second.length > 3 && isKnown?.(second));
}

/** Whether two pieces are one word whose hyphen a recogniser did not see at the end of the line. */
export function lostItsHyphen(head: string, tail: string, isKnown: Vocabulary): boolean {
  if (!/\p{L}{2}$/u.test(head) || !/^\p{Ll}{2}/u.test(tail)) return false;
  return BOUND_ENDINGS.test(bare(tail)) || (isKnown(bare(head) + bare(tail)) && !isKnown(bare(tail)));
}

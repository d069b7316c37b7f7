import { groupBy } from "../../document/collections.ts";
import type { Character, PdfFont } from "./font.ts";
import type { Run } from "./runs.ts";

/** What a page shows of one font. */
export interface FontVerdict {
  trusted: boolean;
  /** Whether its letters all have one width. */
  evenlySpaced: boolean;
  /** Whether it has letters that the machine has no font to draw. */
  undrawn: boolean;
}

/** How often a page uses each of a font's characters. */
type Usage = Map<Character, number>;

/** With more unknown characters than this, the known ones are no use either. */
const MOST_UNKNOWN = 0.2;
/** This share of control codes and guesses is reason to check that a font's text reads as language. */
const SUSPICIOUS = 0.03;
/** Fewer letters than this say nothing of a language. */
const SAMPLE = 12;
/** The letters ETAOINSR are 45% to 65% of any language in the Latin alphabet, and about 25% of a cipher. */
const FEWEST_COMMON_LETTERS = 0.36;
/** The share of words that may have a digit or sign stuck to their front, as in `7HAT`. */
const MOST_ODD_WORDS = 0.04;
const ODD_WORD = /[\d!#-&*+;-@^][A-Za-z]{3}|[a-z]{2}[A-Z]{2}/g;

/** Judges each font by the characters that this page uses, so that no other page changes the verdict. */
export function judgeFonts(runs: readonly Run[]): Map<PdfFont, FontVerdict> {
  const verdicts = new Map<PdfFont, FontVerdict>();
  let guessesHold: boolean | undefined;
  // A font with a handful of guessed characters shares the fate of all the page's guesses, which have one maker.
  const pageGuessesHold = (): boolean => {
    guessesHold ??= readsAsLanguage(textOf(runs.filter((run) => run.characters.some(isGuess)))) === true;
    return guessesHold;
  };
  for (const [font, own] of groupBy(runs, (run) => run.font)) {
    const usage = usageOf(own);
    verdicts.set(font, {
      trusted: isTrusted(font, own, usage, pageGuessesHold),
      evenlySpaced: isEvenlySpaced(usage),
      undrawn: shareOf(usage, ({ undrawn }) => undrawn) > SUSPICIOUS,
    });
  }
  return verdicts;
}

const isGuess = ({ basis }: Character): boolean => basis === "guessed";

function isTrusted(font: PdfFont, runs: readonly Run[], usage: Usage, pageGuessesHold: () => boolean): boolean {
  if (font.maths) return true;
  if (shareOf(usage, ({ basis }) => basis === "unknown") > MOST_UNKNOWN || isSoup(usage)) return false;
  if (shareOf(usage, ({ basis }) => basis !== "stated") <= SUSPICIOUS) return true;
  if (shareOf(usage, isGuess) <= MOST_UNKNOWN) return readsAsLanguage(textOf(runs)) ?? true;
  return readsAsLanguage(textOf(runs)) || pageGuessesHold();
}

function usageOf(runs: readonly Run[]): Usage {
  const usage: Usage = new Map();
  for (const { characters } of runs) {
    for (const character of characters) usage.set(character, (usage.get(character) ?? 0) + 1);
  }
  return usage;
}

function shareOf(usage: Usage, test: (character: Character) => boolean): number {
  let [passing, all] = [0, 0];
  for (const [character, uses] of usage) {
    all += uses;
    if (test(character)) passing += uses;
  }
  return passing / all;
}

/** Only the fronts of words matter here, so a font that draws no spaces loses nothing by having none. */
function textOf(runs: readonly Run[]): string {
  const textOfRun = ({ characters }: Run): string =>
    characters.map(({ letters }) => String.fromCodePoint(...letters) || " ").join("");
  return runs.map(textOfRun).join(" ");
}

/** Undefined when there are too few Latin letters to tell. */
function readsAsLanguage(text: string): boolean | undefined {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const letters = count(/[a-z]/gi);
  if (letters < SAMPLE || letters < count(/\p{L}/gu) / 2) return undefined;
  const words = letters / 5;
  return count(/[etaoinsr]/gi) >= FEWEST_COMMON_LETTERS * letters && count(ODD_WORD) <= MOST_ODD_WORDS * words;
}

/**
 * Maps that are complete but wrong leave a wide spread of characters that no text has: ASCII's signs, where glyphs
 * were numbered in order of use; accented Latin-1, where another alphabet was; or a block of rare ideographs.
 */
const SOUPS = [
  { pattern: /[!-+;-@[-`{-~]/, share: 0.4, kinds: 10, needs: /[#$&]/ },
  { pattern: /[\xa1-\xff]/, share: 0.6, kinds: 14, needs: /[\xc0-\xff]/ },
  { pattern: /[\u7280-\u72df]/, share: 0.7, kinds: 4, needs: /./ },
];

function isSoup(usage: Usage): boolean {
  const textOfCharacter = ({ letters }: Character): string => String.fromCodePoint(letters[0] ?? 32);
  const kinds = Array.from(usage.keys(), textOfCharacter).join("");
  return SOUPS.some(
    (soup) =>
      soup.needs.test(kinds) &&
      kinds.split(soup.pattern).length > soup.kinds &&
      shareOf(usage, (character) => soup.pattern.test(textOfCharacter(character))) > soup.share,
  );
}

/** The half-width Latin letters of a Chinese or Japanese font are even too, but they are not code. */
const HALF_WIDTH = 0.5;

function isEvenlySpaced(usage: Usage): boolean {
  const letters = [...usage.keys()].filter(({ letters: [code] }) => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
  const hasNarrow = letters.some(({ letters: [code] }) => "iljtfrI".includes(String.fromCharCode(code)));
  const width = letters[0]?.advance;
  const even = letters.every(({ advance }) => Math.abs(advance - width) < 0.003 * width);
  return letters.length >= 5 && hasNarrow && even && width !== HALF_WIDTH && width !== 2 * HALF_WIDTH;
}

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
type Usage = { character: Character; uses: number }[];

/** With more unknown characters than this, the known ones are no use either. */
const MOST_UNKNOWN = 0.2;
/** This share of control codes, guesses and misshapen characters is reason to check that a font's text reads as language. */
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
  for (const [font, own] of Map.groupBy(runs, (run) => run.font)) {
    const usage = usageOf(font, own);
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
  if (shareOf(usage, (each) => each.basis !== "stated" || isMisshapen(each, font.em)) <= SUSPICIOUS) return true;
  if (shareOf(usage, isGuess) <= MOST_UNKNOWN) return readsAsLanguage(textOf(runs)) ?? true;
  return readsAsLanguage(textOf(runs)) || pageGuessesHold();
}

/** Whether a glyph cannot be what its font says: a hyphen as tall as a capital, a digit as wide as a W, an `e` with a tail. */
function isMisshapen({ letters, left, top, right, bottom }: Character, em: number): boolean {
  if (letters.length !== 1) return false;
  const text = String.fromCodePoint(letters[0]);
  const width = (right - left) / em;
  if (`-.,'"`.includes(text)) return (top - bottom) / em > 0.45 && width > 0.35;
  if ("()!:;0123456789".includes(text)) return width > (text >= "0" && text <= "9" ? 0.8 : 0.55);
  return "aceimnorstuvw".includes(text) && bottom / em < -0.15;
}

function usageOf(font: PdfFont, runs: readonly Run[]): Usage {
  const counts = new Int32Array(font.characterCount);
  const used: Character[] = [];
  for (const { characters } of runs) {
    for (let n = 0; n < characters.length; n++) if (counts[characters[n].index]++ === 0) used.push(characters[n]);
  }
  return used.map((character) => ({ character, uses: counts[character.index] }));
}

function shareOf(usage: Usage, test: (character: Character) => boolean): number {
  let passing = 0;
  let all = 0;
  for (const { character, uses } of usage) {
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
  { holds: (code: number) => isBetween(code, 0x21, 0x2b) || isBetween(code, 0x3b, 0x40), share: 0.4, kinds: 12 },
  { holds: (code: number) => isBetween(code, 0xc0, 0xff), share: 0.6, kinds: 14 },
  { holds: (code: number) => isBetween(code, 0x7280, 0x72df), share: 0.7, kinds: 4 },
];

const isBetween = (code: number, first: number, last: number): boolean => code >= first && code <= last;

function isSoup(usage: Usage): boolean {
  return SOUPS.some(({ holds, share, kinds }) => {
    const isOdd = ({ letters }: Character): boolean => letters.length > 0 && holds(letters[0]);
    return shareOf(usage, isOdd) > share && usage.filter(({ character }) => isOdd(character)).length >= kinds;
  });
}

/** The half-width Latin letters of a Chinese or Japanese font are even too, but they are not code. */
const HALF_WIDTH = 0.5;
const NARROW = /[iljtfrI]/;

function isEvenlySpaced(usage: Usage): boolean {
  const latin = usage
    .map(({ character }) => character)
    .filter(({ letters }) => letters.length === 1 && isBetween(letters[0] | 0x20, 0x61, 0x7a));
  const width = latin.at(0)?.advance ?? 0;
  if (latin.length < 5 || width === HALF_WIDTH || width === 2 * HALF_WIDTH) return false;
  const even = latin.every(({ advance }) => Math.abs(advance - width) < 0.003 * width);
  return even && latin.some(({ letters }) => NARROW.test(String.fromCharCode(letters[0])));
}

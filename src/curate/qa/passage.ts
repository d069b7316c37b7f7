import type { Place, Quotation } from "../../corpus/pair.ts";
import { spansText } from "../../document/blocks.ts";
import { type Box, boxAround, heightOf, overlapX, overlapY, toRegion, widthOf } from "../../document/geometry.ts";
import type { Line, Word } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import { isUnspaced, joinSpans } from "../../document/spans.ts";
import { folded } from "../../score/metrics/strict-text.ts";

/** Text as it reads, with its lines as they are printed on one page. */
export interface Printed {
  /** The page's id. */
  page: number;
  text: string;
  lines: readonly Required<Line>[];
  /** It is the rest of the paragraph before it. */
  continues?: boolean;
}

/** Positions among a passage's letters; `end` is one past the last. */
export interface Range {
  start: number;
  end: number;
}

interface PrintedWord extends Word {
  page: number;
  line: Box;
}

/** A character that counts in a comparison. Anything but white space and a hyphen inside a word does. */
interface Letter {
  key: string;
  /** Its extent in the text. */
  from: number;
  to: number;
  word?: PrintedWord;
}

/** The printed words may hold this many letters in a row that the text lacks, such as a list's marker or a jump line. */
const LOOK_AHEAD = 40;

const UNCOUNTED = /\s|(?<=\p{L})[-‐\u00ad](?=\s*\p{L})/uy;

function lettersOf(text: string): Letter[] {
  const letters: Letter[] = [];
  let to = 0;
  for (const character of text) {
    const from = to;
    to += character.length;
    UNCOUNTED.lastIndex = from;
    if (UNCOUNTED.test(text)) continue;
    for (const key of folded(character).toLowerCase().replaceAll(" ", "").split("")) letters.push({ key, from, to });
  }
  return letters;
}

/** A text without what a copy may change and still be verbatim: spacing, letter case, hyphens and styles of marks. */
export function spellingOf(text: string): string {
  return lettersOf(text)
    .map(({ key }) => key)
    .join("");
}

/** In the widths of Chinese characters. */
const breadthOf = (text: string): number => sum(Array.from(text, (character) => (character < "\u0100" ? 0.5 : 1)));

/** Chinese is printed without spaces, so each character, and each number or Latin word among them, gets a share of the box. */
export function cutApart(word: Word): Word[] {
  const pieces: string[] = [];
  for (const character of word.text) {
    const last = pieces.at(-1);
    if (last === undefined || isUnspaced(character) || isUnspaced(last)) pieces.push(character);
    else pieces[pieces.length - 1] += character;
  }
  if (pieces.length < 2) return [word];
  const { left, top, right, bottom } = word.region;
  const isUpright = heightOf(word.region) > 1.5 * widthOf(word.region);
  const ends = [0];
  for (const piece of pieces) ends.push(ends[ends.length - 1] + breadthOf(piece));
  return pieces.map((text, at) => {
    const [from, to] = [ends[at], ends[at + 1]].map((end) => end / ends[pieces.length]);
    const box = isUpright
      ? { left, right, top: top + from * (bottom - top), bottom: top + to * (bottom - top) }
      : { top, bottom, left: left + from * (right - left), right: left + to * (right - left) };
    return { text, region: toRegion(box, { width: 1, height: 1 }) };
  });
}

/** Gives each letter of the text the printed word that it came from. */
function align(letters: readonly Letter[], { page, lines }: Printed): void {
  const printed = lines.flatMap(({ words, region: line }) =>
    words.flatMap(cutApart).flatMap(({ text, region }) => {
      const word = { text, region, page, line };
      return lettersOf(text).map(({ key }) => ({ key, word }));
    }),
  );
  let next = 0;
  for (const [at, letter] of letters.entries()) {
    const resumes = (place: number): boolean =>
      letters.slice(at, at + 3).every(({ key }, ahead) => printed[place + ahead]?.key === key);
    let skip = printed[next]?.key === "-" && letter.key !== "-" ? 1 : 0;
    if (printed[next + skip]?.key !== letter.key) while (skip <= LOOK_AHEAD && !resumes(next + skip)) skip++;
    if (skip > LOOK_AHEAD) continue;
    letter.word = printed[next + skip].word;
    next += skip + 1;
  }
}

/** Whether a word's line follows the last one's in the same column. */
function sharesColumn(last: PrintedWord, word: PrintedWord): boolean {
  const [a, b] = [last.line, word.line];
  const lineHeight = Math.min(heightOf(a), widthOf(a));
  return last.page === word.page && (a === b || Math.min(overlapX(a, b), overlapY(a, b)) > -lineHeight);
}

function placesOf(words: readonly PrintedWord[]): Place[] {
  const runs: PrintedWord[][] = [];
  for (const [at, word] of words.entries()) {
    if (at > 0 && sharesColumn(words[at - 1], word)) runs[runs.length - 1].push(word);
    else runs.push([word]);
  }
  return runs.map((run) => ({
    page: run[0].page,
    region: boxAround(run.map(({ region }) => region)),
    words: run.map(({ text, region }) => ({ text, region })),
  }));
}

/** A place inside a word or a number, where no quotation may start or end: 12 is not in 2012, 3.12 or -12. */
const INSIDE = /(?<=[\p{LC}\d])(?=[\p{LC}\d])|(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)|(?<=(?<![\p{L}\d])[-−.])(?=\d)/uy;

/** Running text that knows where each of its letters is printed. */
export class Passage {
  /** Paragraphs are a line each. */
  readonly text: string = "";
  readonly #letters: Letter[] = [];
  readonly #spelling: string;

  constructor(parts: readonly Printed[]) {
    for (const part of parts) {
      const letters = lettersOf(part.text);
      align(letters, part);
      if (this.text) this.text = part.continues ? this.#before(part.text) : `${this.text}\n`;
      const { length } = this.text;
      for (const { key, from, to, word } of letters)
        this.#letters.push({ key, from: from + length, to: to + length, word });
      this.text += part.text;
    }
    this.#spelling = this.#letters.map(({ key }) => key).join("");
  }

  /** Every place where a quotation stands verbatim, as whole words. */
  find(quotation: string, within: Range = { start: 0, end: this.#letters.length }): Range[] {
    const wanted = spellingOf(quotation);
    const ranges: Range[] = [];
    if (!wanted) return ranges;
    let start = this.#spelling.indexOf(wanted, within.start);
    for (; start >= 0 && start + wanted.length <= within.end; start = this.#spelling.indexOf(wanted, start + 1)) {
      const end = start + wanted.length;
      const [first, last] = [this.#letters[start], this.#letters[end - 1]];
      const isPrinted = first.word && last.word;
      if (isPrinted && !this.#isInside(first.from) && !this.#isInside(last.to)) ranges.push({ start, end });
    }
    return ranges;
  }

  /** The passage's own words for a range, and their boxes. */
  quote({ start, end }: Range = { start: 0, end: this.#letters.length }): Quotation {
    const letters = this.#letters.slice(start, end);
    return {
      text: this.text.slice(letters[0]?.from, letters.at(-1)?.to).replaceAll("\n", " "),
      places: placesOf([...new Set(letters.flatMap(({ word }) => word ?? []))]),
    };
  }

  #isInside(position: number): boolean {
    INSIDE.lastIndex = position;
    return INSIDE.test(this.text);
  }

  /** The text so far, ready for the rest of its last paragraph. A hyphen at the break goes, with its letter. */
  #before(rest: string): string {
    const joined = spansText(joinSpans([{ text: this.text }], [{ text: rest }]));
    const text = joined.slice(0, joined.length - rest.length);
    if (/\p{L}[-‐]$/u.test(this.text) && /^\p{L}/u.test(rest)) this.#letters.pop();
    return text;
  }
}

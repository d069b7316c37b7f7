import { median, sum } from "../../document/numbers.ts";
import { cropped } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import type { Engines } from "./engines.ts";
import { type Columns, checkedAgainstInk } from "./letter-boxes.ts";
import { legibility } from "./orientation.ts";
import { confidenceOf, type Letter, type Recogniser, STRIP_HEIGHT } from "./recognise.ts";
import { isHan, readSqueezed, squeezeFor } from "./squeeze.ts";
import { RELIABILITY, votedLetters } from "./vote.ts";

/** A letter that the quick recogniser is less sure of is read again: the first level, or the first that the page can afford. */
const SURE_LEVELS = [0.9, 0.8, 0.7, 0.6, 0.5, 0.4];
/** Digits are held to more, whatever it costs: no context mends them. */
const SURE_DIGIT = 0.98;
/** The careful recogniser costs over three times as much. It gets this many columns a page, or this share of all, if that is more. */
const CAREFUL_COLUMNS = 20_000;
/** The quick one is much the worse on blur, so a photograph gets more. */
const CAREFUL_SHARE = { scan: 0.2, photograph: 1 };
/** It sees this many pixels on each side of a doubt: a short word, or a Han character or two. */
const CONTEXT = 1.25 * STRIP_HEIGHT;
/** No letter for this many pixels may mean that one was passed over. */
const LONGEST_SILENCE = 1.4 * STRIP_HEIGHT;
/** Three digits within this many pixels, as the model saw them, leave no room for the blank in a doubled one. */
const CROWDED_DIGITS = 26;
/** A line that needed this much more width than it was given is read again. */
const TOO_NARROW = 1.2;
const REMEMBERED_LINES = 5;
/** A line is read again whole when its doubts and their context take more than this share of it. */
const MOSTLY_IN_DOUBT = 0.7;
/** With no other recogniser to turn to, a line that was read less surely than the first is stretched by the second. */
const POORLY_READ = 0.75;
const WIDER = 1.1;
/** One line in this many shows whether a photograph is blurred. */
const SAMPLE_STEP = 13;
/** So many hiragana make a page Japanese. Katakana do not count: several look like Han characters. */
const JAPANESE_HIRAGANA = 4;

type Stretch = [from: number, to: number];

interface Draft {
  strip: Raster;
  letters: Letter[];
  squeeze: number;
}

/** Reads a page's strips with the quick recogniser, then only their doubtful stretches with the careful one, and lets the two vote. */
export async function readStrips(
  strips: readonly Raster[],
  inks: readonly Columns[],
  { quick, careful }: Pick<Engines, "quick" | "careful">,
  photographed = false,
): Promise<Letter[][]> {
  if (quick === careful || (photographed && (await isBlurred(strips, quick)))) return readCarefully(strips, careful);
  const drafts = await draftsOf(strips, quick);
  for (const [at, draft] of drafts.entries()) draft.letters = checkedAgainstInk(inks[at], draft.letters);
  const budget = Math.max(
    CAREFUL_COLUMNS,
    CAREFUL_SHARE[photographed ? "photograph" : "scan"] * sum(strips.map((strip) => strip.width)),
  );
  const sure = SURE_LEVELS.find((level) => widthInDoubt(drafts, level) <= budget) ?? Math.min(...SURE_LEVELS);
  const lines: Letter[][] = [];
  let hiragana = 0;
  for (const draft of drafts) {
    let { letters } = draft;
    for (const stretch of doubtsIn(draft, sure)) {
      letters = settled(letters, await reread(careful, draft.strip, stretch, letters), stretch);
    }
    lines.push(letters);
    hiragana += letters.filter(({ text }) => /\p{sc=Hiragana}/u.test(text)).length;
    // The quick recogniser has no kana, and is often sure of what it writes in their place.
    if (hiragana >= JAPANESE_HIRAGANA) return readCarefully(strips, careful);
  }
  return lines;
}

/** Blur drops letters, which makes a line seem to need less width than it does. So a poor one is read again, wider. */
async function readCarefully(strips: readonly Raster[], careful: Recogniser): Promise<Letter[][]> {
  const lines: Letter[][] = [];
  for (const { strip, letters, squeeze } of await draftsOf(strips, careful)) {
    const isPoor = squeeze < 1 && confidenceOf(letters) < POORLY_READ;
    const wider = isPoor ? await readSqueezed(careful, strip, WIDER) : [];
    lines.push(legibility(wider) > legibility(letters) ? wider : letters);
  }
  return lines;
}

/** Whether the quick recogniser doubts most of a sample, so that nearly all of its work would be done again. */
async function isBlurred(strips: readonly Raster[], quick: Recogniser): Promise<boolean> {
  const sample = strips.filter((_, at) => at % SAMPLE_STEP === 0);
  const inDoubt = widthInDoubt(await draftsOf(sample, quick), SURE_LEVELS[0]);
  return inDoubt > MOSTLY_IN_DOUBT * sum(sample.map((strip) => strip.width));
}

function widthInDoubt(drafts: readonly Draft[], sure: number): number {
  return sum(drafts.map((draft) => Math.min(draft.strip.width, widthWithContext(doubtsIn(draft, sure)))));
}

const widthWithContext = (stretches: readonly Stretch[]): number =>
  sum(stretches.map(([from, to]) => to - from + 2 * CONTEXT));

/** Each line is squeezed as far as the last few could have been. */
async function draftsOf(strips: readonly Raster[], recogniser: Recogniser): Promise<Draft[]> {
  const needed: number[] = [];
  const drafts: Draft[] = [];
  for (const strip of strips) {
    // Short lines cost little, and are mostly numbers.
    let squeeze = needed.length > 0 && strip.width > 4 * STRIP_HEIGHT ? median(needed.slice(-REMEMBERED_LINES)) : 1;
    let letters = await readSqueezed(recogniser, strip, squeeze);
    const own = squeezeFor(letters);
    if (own !== undefined && letters.length > 8) needed.push(own);
    if (own !== undefined && own > TOO_NARROW * squeeze) {
      squeeze = own;
      letters = await readSqueezed(recogniser, strip, squeeze);
    }
    drafts.push({ strip, letters, squeeze });
  }
  return drafts;
}

function doubtsIn({ letters, strip: { width }, squeeze }: Draft, sure: number): Stretch[] {
  const doubts: Stretch[] = [];
  const add = (from: number, to: number): void => {
    const last = doubts.at(-1);
    if (last && from - last[1] < 2 * CONTEXT) last[1] = to;
    else doubts.push([from, to]);
  };
  const isDigit = (at: number): boolean => /\d/.test(letters[at]?.text ?? "");
  const isUnsure = (at: number): boolean =>
    at < letters.length && letters[at].text !== " " && letters[at].confidence < (isDigit(at) ? SURE_DIGIT : sure);
  for (let at = 0; at <= letters.length; at++) {
    const [before, here, after] = [letters[at - 1]?.x ?? 0, letters[at]?.x ?? width, letters[at + 1]?.x ?? width];
    if (here - before > LONGEST_SILENCE || letters.length === 0) add(before, here);
    const crowded = isDigit(at - 1) && isDigit(at) && isDigit(at + 1) && (after - before) * squeeze < CROWDED_DIGITS;
    if (crowded || isUnsure(at)) add(before, after);
  }
  return widthWithContext(doubts) > MOSTLY_IN_DOUBT * width ? [[0, width]] : doubts;
}

async function reread(
  recogniser: Recogniser,
  strip: Raster,
  [from, to]: Stretch,
  first: readonly Letter[],
): Promise<Letter[]> {
  const [left, right] = [Math.max(0, Math.floor(from - CONTEXT)), to + CONTEXT];
  const inside = first.filter(({ x }) => x > left && x < right);
  const narrow = inside.filter((letter) => !isHan(letter) && /[\p{L}\d]/u.test(letter.text)).length > 2;
  const squeeze = Math.max(narrow ? 1 : 0, squeezeFor(inside) ?? 1);
  const letters = await readSqueezed(
    recogniser,
    cropped(strip, { left, right, top: 0, bottom: strip.height }),
    squeeze,
  );
  return letters.map((letter) => ({ ...letter, x: letter.x + left }));
}

/** Two readings place the same letter within this many pixels of each other. */
const SAME_PLACE = 16;

/** `first` with a stretch replaced by the vote between it and `second`, cut at letters on which both agree. */
function settled(first: Letter[], second: Letter[], [from, to]: Stretch): Letter[] {
  const twins = first.flatMap((letter, at) => {
    if (letter.text === " " || letter.x < from - CONTEXT || letter.x > to + CONTEXT) return [];
    const apart = (other: Letter): number => (other.text === letter.text ? Math.abs(other.x - letter.x) : Infinity);
    const twin = second.findIndex((other) => apart(other) < SAME_PLACE);
    const doubled = first[at - 1]?.text === letter.text || first[at + 1]?.text === letter.text;
    return twin < 0 || doubled ? [] : [{ x: letter.x, at, twin }];
  });
  const countBefore = (letters: Letter[], x: number): number => letters.filter((letter) => letter.x < x).length;
  const cutAt = (x: number): [number, number] => [countBefore(first, x), countBefore(second, x)];
  const [opening, closing] = [twins.findLast(({ x }) => x <= from), twins.find(({ x }) => x >= to)];
  const [start, secondStart] = opening ? [opening.at + 1, opening.twin + 1] : cutAt(from - CONTEXT / 2);
  const [end, secondEnd] = closing ? [closing.at, closing.twin] : cutAt(to + CONTEXT / 2);
  const voted = votedLetters(
    { letters: second.slice(secondStart, secondEnd), reliability: RELIABILITY.small },
    { letters: first.slice(start, end), reliability: RELIABILITY.tiny },
  );
  return [...first.slice(0, start), ...voted, ...first.slice(end)];
}

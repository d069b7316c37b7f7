import { cropped } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { confidenceOf, type Letter, type Recogniser, STRIP_HEIGHT, textOfLetters } from "./recognise.ts";
import { RELIABILITY, vote } from "./vote.ts";

/** A letter that the quick recogniser is less sure of is read again. */
const SURE = Number(process.env.SURE ?? 0.9);
/** The careful recogniser sees this many pixels on each side of a doubt, about two words or three Han characters. */
const CONTEXT = Number(process.env.CTX ?? 1.5) * STRIP_HEIGHT;
/** No letter for this many pixels may mean that one was passed over. */
const LONGEST_SILENCE = 1.4 * STRIP_HEIGHT;

type Stretch = [from: number, to: number];

/** Reads a line with the quick recogniser, then only its doubtful stretches with the careful one, and lets them vote. */
export function cascade(quick: Recogniser, careful: Recogniser): Recogniser {
  return async (strip) => {
    let letters = await quick(strip);
    for (const stretch of doubtsIn(letters, strip.width)) {
      letters = settled(letters, await reread(careful, strip, stretch), stretch);
    }
    return letters;
  };
}

function doubtsIn(letters: readonly Letter[], width: number): Stretch[] {
  const doubts: Stretch[] = [];
  const add = (from: number, to: number): void => {
    const last = doubts.at(-1);
    if (last && from - last[1] < 2 * CONTEXT) last[1] = to;
    else doubts.push([from, to]);
  };
  for (let at = 0; at <= letters.length; at++) {
    const [before, here] = [letters[at - 1]?.x ?? 0, letters[at]?.x ?? width];
    if (here - before > LONGEST_SILENCE || letters.length === 0) add(before, here);
    if (letters[at]?.confidence < SURE) add(before, letters[at + 1]?.x ?? width);
  }
  return doubts;
}

async function reread(recogniser: Recogniser, strip: Raster, [from, to]: Stretch): Promise<Letter[]> {
  // On the grid of the model's steps, so that both readings place a letter alike.
  const left = Math.max(0, Math.floor((from - CONTEXT) / 8) * 8);
  const right = Math.ceil((to + CONTEXT) / 8) * 8;
  const letters = await recogniser(cropped(strip, { left, right, top: 0, bottom: strip.height }));
  return letters.map((letter) => ({ ...letter, x: letter.x + left }));
}

/** Two readings place the same letter within this many pixels of each other. */
const SAME_PLACE = 13;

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
  const ballots = [
    { letters: second.slice(secondStart, secondEnd), reliability: RELIABILITY.small },
    { letters: first.slice(start, end), reliability: RELIABILITY.tiny },
  ].map((ballot) => ({
    ...ballot,
    text: textOfLetters(ballot.letters),
    confidence: ballot.letters.some(({ text }) => text !== " ") ? confidenceOf(ballot.letters) : 1,
  }));
  return [...first.slice(0, start), ...vote(ballots).letters, ...first.slice(end)];
}

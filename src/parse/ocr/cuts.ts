import { isUnspaced } from "../layout/characters.ts";
import { type Letter, STRIP_HEIGHT } from "./recognise.ts";

interface Printed extends Letter {
  spaceBefore: boolean;
}

/** A place between two letters: an empty stretch of columns, or one column where they touch. */
interface Gap {
  from: number;
  to: number;
  /** What it costs to cut here. */
  cost: number;
}

/** A cut is looked for this many pixels beyond the places where its two letters were read. */
const SLACK = 12;
/** Costs: for each pixel between a letter's ink and where it was read, and for each by which its width is unlikely. */
const DRIFT_COST = 0.25;
const WIDTH_COST = 0.3;
const NO_INK_COST = 12;

const WIDTHS: [characters: RegExp, share: number][] = [
  [/[iljI.,:;'!|]/, 0.14],
  [/[tfr1()[\]-]/, 0.23],
  [/[mwMW%—@]/, 0.55],
  [/[A-Z=+×<>]/, 0.45],
];

/** About how wide a character's ink is in a strip, in pixels. */
export function likelyWidth(text: string): number {
  if (isUnspaced(text.charCodeAt(0))) return STRIP_HEIGHT * (/\p{P}/u.test(text) ? 0.22 : 0.68);
  return STRIP_HEIGHT * (WIDTHS.find(([characters]) => characters.test(text))?.[1] ?? 0.34);
}

/**
 * The columns that part a line's letters, with one before the first and one after the last. `ink` counts the ink in
 * each column. All cuts are chosen together, by dynamic programming, so that a wide gap goes to the right pair.
 */
export function cutsOf(ink: Uint8Array, letters: readonly Printed[], reach: number): number[] {
  const edge = (x: number): Gap[] => [{ from: x, to: x, cost: 0 }];
  const choices = [
    edge(inkEnd(ink, Math.round(letters[0].x - reach), 1, letters[0].x)),
    ...letters.slice(1).map((letter, at) => gapsBetween(ink, letters[at], letter)),
    edge(inkEnd(ink, Math.round(letters[letters.length - 1].x + reach), -1, letters[letters.length - 1].x) + 1),
  ];
  const previous: number[][] = [];
  let costs = [0];
  for (const [at, letter] of letters.entries()) {
    const width = likelyWidth(letter.text);
    const best = choices[at + 1].map((after) => {
      let [least, from] = [Infinity, 0];
      for (const [index, before] of choices[at].entries()) {
        const span = after.from - before.to;
        const drift = Math.abs((after.from + before.to) / 2 - letter.x);
        const cost =
          costs[index] + DRIFT_COST * drift + WIDTH_COST * Math.abs(span - width) + (span > 0 ? 0 : NO_INK_COST);
        if (cost < least) [least, from] = [cost, index];
      }
      return [least + after.cost, from];
    });
    costs = best.map(([cost]) => cost);
    previous.push(best.map(([, from]) => from));
  }
  const cuts: number[] = [];
  for (let at = letters.length, index = 0; at >= 0; at--) {
    cuts[at] = (choices[at][index].from + choices[at][index].to) >> 1;
    index = previous[at - 1]?.[index];
  }
  return cuts;
}

/** The first column with ink, going from `start` by `step` no further than `limit`. */
function inkEnd(ink: Uint8Array, start: number, step: number, limit: number): number {
  let x = start;
  while (!ink[x] && (limit - x) * step > 0) x += step;
  return Math.max(0, x);
}

function gapsBetween(ink: Uint8Array, a: Printed, b: Printed): Gap[] {
  const middle = Math.round((a.x + b.x) / 2);
  const gaps: Gap[] = [{ from: middle, to: middle, cost: 8 }];
  for (let x = Math.max(1, Math.floor(a.x - SLACK)); x < Math.min(ink.length - 1, b.x + SLACK); x++) {
    if (ink[x] === 0) {
      let from = x;
      while (ink[from - 1] === 0) from--;
      while (ink[x] === 0) x++;
      gaps.push({
        from,
        to: x,
        cost: b.spaceBefore ? -Math.min(8, (x - from) / 2) : Math.min(4, Math.max(0, x - from - 6) / 2),
      });
    } else if (ink[x] < ink[x - 1] && ink[x] <= ink[x + 1]) {
      gaps.push({ from: x, to: x, cost: (b.spaceBefore ? 4 : 1) + ink[x] / 3 });
    }
  }
  return gaps;
}

import type { Raster } from "../../raster/raster.ts";
import type { Columns } from "./letter-boxes.ts";
import { legibility } from "./orientation.ts";
import { confidenceOf, type Letter, type Recogniser } from "./recognise.ts";
import { isHan, readSqueezed } from "./squeeze.ts";
import { bandOf, stoodUp } from "./upright.ts";
import { votedLetters } from "./vote.ts";

/** A line that was read less surely than this on its side is read again, stood up. */
const SURE = 0.92;
/** A second reading that is less legible than this share of the first was cut in the wrong places, or stood already. */
const WORTH_A_VOTE = 0.8;
/** In ems: a stop's ink is within the first size either way, and no letter was read within the second distance. */
const STOP = { size: [0.12, 0.42], clearance: 0.45 };
/** Through the middle of a full stop's ring, less than this share of its height is ink. */
const HOLLOW = 0.8;
const STOP_CONFIDENCE = 0.9;

/**
 * A better reading of a line that runs down the page, if it is Chinese or Japanese. A recogniser knows their
 * characters on their sides, but poorly when they are small or blurred, and it passes over their stops.
 */
export async function readDown(strip: Raster, ink: Columns, first: Letter[], careful: Recogniser): Promise<Letter[]> {
  if (2 * first.filter(isHan).length < first.length) return first;
  const second = confidenceOf(first) < SURE ? await readSqueezed(careful, stoodUp(strip, ink), 1) : [];
  const letters =
    legibility(second) > WORTH_A_VOTE * legibility(first)
      ? votedLetters({ letters: second, reliability: 1 }, { letters: first, reliability: 1 })
      : first;
  return withStops(letters, ink);
}

/** The letters, with the commas and full stops that stand unread at the right of the column: the top of its strip. */
function withStops(letters: readonly Letter[], ink: Columns): Letter[] {
  const band = bandOf(ink);
  const em = band.bottom - band.top;
  const isStopSized = (length: number): boolean => length > STOP.size[0] * em && length < STOP.size[1] * em;
  const result = [...letters];
  for (const [left, right] of inkedStretches(ink.count)) {
    const x = (left + right) >> 1;
    const { top, bottom } = bandOf(ink, left, right);
    if (!isStopSized(right - left) || !isStopSized(bottom - top) || bottom > band.top + em / 2) continue;
    const isRead = (letter: Letter): boolean =>
      letter.text !== " " && Math.abs(letter.x - x) < (/\p{P}/u.test(letter.text) ? 1 : STOP.clearance) * em;
    if (letters.some(isRead)) continue;
    const text = ink.count[x] < HOLLOW * (ink.bottom[x] - ink.top[x]) ? "。" : "、";
    result.splice(result.findLastIndex((letter) => letter.x < x) + 1, 0, { text, x, confidence: STOP_CONFIDENCE });
  }
  return result;
}

function* inkedStretches(count: Uint8Array): Generator<[left: number, right: number]> {
  for (let x = 0; x < count.length; x++) {
    const left = x;
    while (count[x] > 0) x++;
    if (x > left) yield [left, x];
  }
}

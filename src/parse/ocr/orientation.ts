import { sum } from "../../document/numbers.ts";
import { cropped, turned } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { skewOf } from "../../raster/skew.ts";
import { type Letter, type Recogniser, STRIP_HEIGHT, stripOf } from "./recognise.ts";
import { angleOf, isLong, lengthOf, type Track, turnOf } from "./tracks.ts";

const SAMPLE_LINES = 7;
/** As much of a strip as it takes to tell which way up it is. */
export const SAMPLE = { left: 0, top: 0, right: 6 * STRIP_HEIGHT, bottom: STRIP_HEIGHT };
/** Most pages are upright, so the other way up must read this much better. */
const UPSIDE_DOWN_MARGIN = 1.15;
/** The lines give a skew to within the second angle, in radians. Below the first, the ink then gives it exactly. */
const SLIGHT_SKEW = 0.3;
const SKEW_DOUBT = 0.03;

/** How much was read with confidence. Text that is upside down gives few letters, and doubtful ones. */
export function legibility(letters: readonly Letter[]): number {
  return sum(letters.map(({ text, confidence }) => (/[\p{L}\p{N}]/u.test(text) ? confidence ** 4 : 0)));
}

/**
 * The direction in which most of a page's text is written, in radians clockwise from rightwards. Vertical Chinese
 * and Japanese count as written downwards: turned to run rightwards, their columns fall in reading order.
 */
export async function writingAngle(image: Raster, tracks: readonly Track[], recogniser: Recogniser): Promise<number> {
  const directed = tracks.filter((track) => lengthOf(track) > 2.5 * track.height);
  const [level, upright] = [0, 1].map((turn) => directed.filter((track) => (turnOf(track) & 1) === turn));
  // A table of short numbers has few directed lines, and a chart's upright label must not outweigh it.
  const undirected = tracks.length - directed.length;
  const bulk = (some: Track[]): number => sum(some.map((track) => lengthOf(track) / track.height));
  const main = bulk(upright) > bulk(level) + undirected / 2 ? upright : level;
  if (main.length === 0) return 0;
  let [asFound, reversed] = [0, 0];
  for (const [count, track] of main
    .toSorted((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, SAMPLE_LINES)
    .entries()) {
    const strip = cropped(stripOf(image, track), SAMPLE);
    asFound += legibility(await recogniser(strip));
    reversed += legibility(await recogniser(turned(strip, 2)));
    if (count > 0 && asFound > 2 * reversed + 5) break;
  }
  const turn = main === upright ? 1 : 0;
  const guess = commonAngle(main) - (turn * Math.PI) / 2;
  const skew = Math.abs(guess) < SLIGHT_SKEW ? skewOf(turned(image, -turn), guess, SKEW_DOUBT) : guess;
  return skew + (turn * Math.PI) / 2 + (reversed > UPSIDE_DOWN_MARGIN * asFound + 1 ? Math.PI : 0);
}

function commonAngle(tracks: readonly Track[]): number {
  const long = tracks.filter(isLong);
  // A few words show which way the page is turned, but not its skew.
  if (long.length < 2 && tracks.length < 8) return (turnOf(tracks[0]) * Math.PI) / 2;
  const weighted = tracks
    .map((track) => ({ angle: angleOf(track), weight: (lengthOf(track) / track.height) ** 2 }))
    .sort((a, b) => a.angle - b.angle);
  let rest = sum(weighted.map(({ weight }) => weight)) / 2;
  const middle = weighted.find(({ weight }) => {
    rest -= weight;
    return rest <= 0;
  });
  return middle?.angle ?? 0;
}

import { areaOf, heightOf, widthOf } from "../../document/geometry.ts";
import type { Figure } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import { componentsOf } from "../../raster/components.ts";
import { histogramOf, levelAt } from "../../raster/pixels.ts";
import { printLines } from "../../raster/print-lines.ts";
import type { Raster } from "../../raster/raster.ts";

/** Grey levels within which two pixels are the same, allowing for JPEG and scanning. */
const TOLERANCE = 12;

/** A drawing or a text lies on a ground of one level, which takes at least this share of it. */
const LEAST_GROUND = 0.4;

/** In a text, this share of the ink is in marks no larger than letters. */
const LETTER_INK = 0.8;
const TALLEST_LETTER = 0.2;
const FEWEST_LETTERS = 12;

/** An axis or a grid line runs across this share of a chart, and a chart has this many numbers on it. */
const AXIS = 0.6;
const FEWEST_VALUES = 3;

const VALUE = /^[-−+(]?\p{Sc}?\d[\d.,]*(?:%|[kKMB])?\)?$/u;

function longestRun({ width, height, data }: Raster): number {
  let longest = 0;
  // Not in the outer rows, where a frame would be.
  for (let y = Math.ceil(0.04 * height); y < 0.96 * height; y++) {
    for (let x = 0, run = 0; x < width; x++) {
      run = data[y * width + x] ? run + 1 : 0;
      if (run > longest) longest = run;
    }
  }
  return longest / width;
}

/** What kind of figure a grey crop shows, by its ink and by the words, if any, that are known to be in it. */
export function figureTypeOf(grey: Raster, words = ""): NonNullable<Figure["type"]> {
  const ground = levelAt(histogramOf(grey), 0.5);
  const ink = { ...grey, data: grey.data.map((level) => Number(Math.abs(level - ground) > TOLERANCE)) };
  const inked = sum(ink.data);
  const tokens = words.split(/\s+/).filter(Boolean);
  const values = tokens.filter((token) => VALUE.test(token)).length;
  if (values >= FEWEST_VALUES && values > 0.2 * tokens.length && tokens.length < 400 && longestRun(ink) > 0.25)
    return "chart";
  if (inked === 0 || inked > (1 - LEAST_GROUND) * ink.data.length) return "picture";
  const tallest = Math.max(TALLEST_LETTER * grey.height, 0.06 * grey.width);
  const letters = componentsOf(ink).filter((mark) => heightOf(mark) < tallest && widthOf(mark) < 0.3 * grey.width);
  const lines = printLines(grey);
  const printed = sum(lines.map(({ marks }) => marks));
  const isMostlyPrint = sum(lines.map(areaOf)) > 0.1 * grey.width * grey.height;
  if (printed >= FEWEST_LETTERS && isMostlyPrint && sum(letters.map(({ area }) => area)) > LETTER_INK * inked)
    return "textImage";
  if (tokens.length > 0) return "diagram";
  if (letters.length < FEWEST_LETTERS || flatShare(grey, ink) < 0.35) return "picture";
  return longestRun(ink) > AXIS ? "chart" : "diagram";
}

/** The share of the ink that is either a flat fill or a sharp edge, as drawn things are and photographed ones are not. */
function flatShare({ data }: Raster, ink: Raster): number {
  let [flat, all] = [0, 0];
  for (let at = 1; at < data.length; at++) {
    if (!ink.data[at]) continue;
    const step = Math.abs(data[at] - data[at - 1]);
    all++;
    if (step === 0 || step > 3 * TOLERANCE) flat++;
  }
  return flat / all;
}

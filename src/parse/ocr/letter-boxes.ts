import type { Box } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { type Component, componentsOf } from "../../raster/components.ts";
import { darkerThan, otsuLevel } from "../../raster/ink.ts";
import { blankRaster, histogramOf, levelAt } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { cutsOf, likelyWidth } from "./cuts.ts";
import { type Letter, STRIP_HEIGHT } from "./recognise.ts";

/** A printed character with the box of its ink, in its strip's pixels. */
export interface InkedLetter extends Letter, Box {
  spaceBefore: boolean;
  /** The mean thickness of its strokes; 0 where no ink was found for it. */
  stroke: number;
}

/** For each column of a strip, what the line's own ink is like there. */
export interface Columns {
  /** Of the ink with the paper, from 0 to 1. */
  contrast: number;
  count: Uint8Array;
  top: Uint8Array;
  bottom: Uint8Array;
  /** Darkness summed, in pixels of full ink. */
  mass: Float32Array;
  /** The length of the ink's outline. */
  edge: Float32Array;
}

/** Finds each letter's ink. A recogniser places a letter only to within half its width. */
export function inkedLetters(columns: Columns, letters: readonly Letter[]): InkedLetter[] {
  const printed = letters
    .map((letter, at) => ({ ...letter, spaceBefore: at > 0 && letters[at - 1].text.trim() === "" }))
    .filter((letter) => letter.text.trim() !== "");
  if (printed.length === 0) return [];
  const cuts = cutsOf(columns.count, printed, REACH);
  return printed.map((letter, at) => ({ ...letter, ...inkIn(columns, cuts[at], cuts[at + 1], letter.x) }));
}

/** A letter whose ink is this many times its likely width, and this many pixels more, probably hides a dropped one. */
const TOO_WIDE = { times: 1.45, plus: 5 };
/** What is left of a recogniser's confidence in such a letter. */
const SUSPECT_CONFIDENCE = 0.85;

/** The letters, less sure where the ink holds more than was read. A recogniser drops one of `ll` or `00` with full confidence. */
export function checkedAgainstInk(columns: Columns, letters: readonly Letter[]): Letter[] {
  const inked = inkedLetters(columns, letters);
  const widening = median(inked.map((letter) => (letter.right - letter.left) / likelyWidth(letter.text)));
  const isSuspect = ({ left, right, text }: InkedLetter): boolean =>
    right - left > TOO_WIDE.times * widening * likelyWidth(text) + TOO_WIDE.plus;
  const suspects = new Set(inked.filter(isSuspect).map((letter) => letter.x));
  return letters.map((letter) =>
    suspects.has(letter.x) ? { ...letter, confidence: Math.min(letter.confidence, SUSPECT_CONFIDENCE) } : letter,
  );
}

/** The share of a line's ink that lies near a letter that was read. A recogniser is often silent on a foreign script. */
export function explainedShare({ count }: Columns, letters: readonly Letter[]): number {
  const rest = count.slice();
  for (const { text, x } of letters) {
    const reach = text.trim() === "" ? 0 : Math.max(likelyWidth(text), 0.3 * STRIP_HEIGHT);
    rest.fill(0, Math.max(0, Math.round(x - reach)), Math.round(x + reach));
  }
  // Columns with less ink than this hold only dot leaders and underlines.
  const lettered = (columns: Uint8Array): number => columns.filter((ink) => ink > 0.15 * STRIP_HEIGHT).length;
  return 1 - lettered(rest) / Math.max(1, lettered(count));
}

/** No letter's ink lies further than this from where it was read. */
const REACH = 0.7 * STRIP_HEIGHT;

/**
 * A strip as dark grey print on white, whatever its colours: each pixel's distance from the background.
 * `contrast` is that of its strongest ink, as a share of the brighter of ink and background.
 */
function inkOnWhite(strip: Raster): { ink: Raster; histogram: Uint32Array; contrast: number } {
  const { width, height, channels, data } = strip;
  const ink = blankRaster(strip, 1);
  const levels = ink.data;
  const nearness = new Uint8Array(256);
  let brightest = 0;
  for (let channel = 0; channel < channels; channel++) {
    const margins = new Uint32Array(256);
    for (const y of [1, 4, 7, height - 8, height - 5, height - 2]) {
      for (let x = 0; x < width; x++) margins[data[(y * width + x) * channels + channel]]++;
    }
    const background = levelAt(margins, 0.5);
    for (let level = 0; level < 256; level++) nearness[level] = 255 - Math.abs(level - background);
    for (let at = 0, from = channel; at < levels.length; at++, from += channels) {
      const level = nearness[data[from]];
      if (channel === 0 || level < levels[at]) levels[at] = level;
    }
    brightest = Math.max(brightest, background);
  }
  const histogram = histogramOf(ink);
  const depth = 255 - levelAt(histogram, 0.02);
  return { ink, histogram, contrast: depth / Math.max(1, brightest, depth) };
}

export function columnsOf(strip: Raster): Columns {
  const { ink, histogram, contrast } = inkOnWhite(strip);
  const { width, height, data } = ink;
  const [darkest, paper] = [levelAt(histogram, 0.01), levelAt(histogram, 0.75)];
  const depth = Math.max(1, paper - darkest);
  const columns = {
    contrast,
    count: new Uint8Array(width),
    top: new Uint8Array(width).fill(height),
    bottom: new Uint8Array(width),
    mass: new Float32Array(width),
    edge: new Float32Array(width),
  };
  // Lighter than Otsu's level, so that hairlines and full stops in small print count as ink.
  const level = Math.round(0.75 * otsuLevel(histogram) + 0.25 * paper);
  const mask = darkerThan(ink, level);
  for (const { runs } of componentsOf(mask).filter((part) => isOfLine(part, height))) {
    for (let run = 0; run < runs.length; run += 3) {
      const y = runs[run];
      const left = runs[run + 1];
      const right = runs[run + 2];
      if (right - left > RULE_LENGTH * height) continue;
      columns.edge[left]++;
      columns.edge[right - 1]++;
      for (let x = left, at = y * width + left; x < right; x++, at++) {
        columns.count[x]++;
        columns.top[x] = Math.min(columns.top[x], y);
        columns.bottom[x] = Math.max(columns.bottom[x], y + 1);
        columns.mass[x] += (paper - data[at]) / depth;
        if (y === 0 || mask.data[at - width] === 0) columns.edge[x] += 2;
      }
    }
  }
  return columns;
}

/** A level stroke longer than this many strip heights is an underline or a rule. */
const RULE_LENGTH = 1.3;

/** False for the tips of the lines above and below, and for a table's upright rules. */
function isOfLine({ left, top, right, bottom }: Component, height: number): boolean {
  if (bottom < 0.14 * height || top > 0.88 * height) return false;
  if (top === 0 && bottom === height) return right - left > 0.2 * height;
  return !((top === 0 && bottom < 0.3 * height) || (bottom === height && top > 0.76 * height));
}

function inkIn(columns: Columns, from: number, to: number, near: number): Box & { stroke: number } {
  const box = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
  let [mass, edge] = [0, 0];
  for (let x = Math.max(from, Math.floor(near - REACH)); x < Math.min(to, near + REACH); x++) {
    if (columns.count[x] === 0) continue;
    box.left = Math.min(box.left, x);
    box.right = x + 1;
    box.top = Math.min(box.top, columns.top[x]);
    box.bottom = Math.max(box.bottom, columns.bottom[x]);
    mass += columns.mass[x];
    edge += columns.edge[x];
  }
  if (box.right > 0) return { ...box, stroke: (2 * mass) / Math.max(1, edge) };
  return { left: near - 2, right: near + 2, top: 0.4 * STRIP_HEIGHT, bottom: 0.7 * STRIP_HEIGHT, stroke: 0 };
}

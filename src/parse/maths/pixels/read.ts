import { type Box, boxAround, grown, heightOf, overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import { quantile, sum } from "../../../document/numbers.ts";
import { type Component, componentsOf } from "../../../raster/components.ts";
import { darkerThan } from "../../../raster/ink.ts";
import { cropped, histogramOf, levelAt } from "../../../raster/pixels.ts";
import type { Raster } from "../../../raster/raster.ts";
import { stretched } from "../../../raster/warp.ts";
import { MOST_SYMBOLS, readFormula } from "../geometry/read.ts";
import type { MathsSymbol, Reading } from "../symbol.ts";
import { classify } from "./classifier.ts";
import { type Hint, named } from "./naming.ts";
import { segmented } from "./segment.ts";
import { emOf } from "./sizes.ts";

/** Small print is enlarged to an em of this many pixels before it is thresholded, which keeps its thin strokes. */
const WORKING_EM = 48;
/** Ink is what is darker than the paper by this share of the darkest print. */
const INK_SHARE = 0.3;
/** A full stop covers about 0.01 square ems. Less than this is dirt. */
const SPECK = 0.002;

/** The taller pieces of ink are capitals, digits and ascenders, of about this many ems. */
const TALL_LETTER = 0.65;
/** No formula is more ems high than this. */
const MOST_HEIGHT = 30;

export interface InkSymbol extends MathsSymbol {
  /** The probability that its ink is one sign that the classifier knows. */
  sureness: number;
}

/** The level that parts ink from paper in an evenly lit grey picture. */
export function inkLevel(grey: Raster): number {
  const histogram = histogramOf(grey);
  const paper = levelAt(histogram, 0.7);
  histogram.fill(0, Math.round(0.8 * paper));
  return Math.round(paper - INK_SHARE * (paper - Math.min(0.6 * paper, levelAt(histogram, 0.15))));
}

/** A hairline is darker than what is two rows above and below it by at least this many levels. */
const HAIRLINE = 20;

/** Darkens level strokes that are thinner than a pixel, such as the bar of an `e`, which would not reach `level`. */
function withHairlines(grey: Raster, level: number): Raster {
  const { width, data } = grey;
  const darkened = data.slice();
  for (let at = 2 * width; at < data.length - 2 * width; at++) {
    const own = data[at];
    if (own > 255 - HAIRLINE || own < 0.7 * level || own > data[at - width] || own > data[at + width]) continue;
    if (own + HAIRLINE < Math.min(data[at - 2 * width], data[at + 2 * width])) darkened[at] = 0.7 * level;
  }
  return { ...grey, data: darkened };
}

/** The connected ink in a part of a picture whose em is about `em` pixels, and how many times it was enlarged. */
export function inkIn(grey: Raster, em: number, level: number): [Component[], number] {
  const zoom = em < 0.85 * WORKING_EM ? Math.min(4, WORKING_EM / em) : 1;
  const size = { width: Math.round(grey.width * zoom), height: Math.round(grey.height * zoom) };
  const pieces = componentsOf(darkerThan(zoom > 1 ? stretched(withHairlines(grey, level), size) : grey, level));
  return [pieces.filter(({ area }) => area > SPECK * (em * zoom) ** 2), zoom];
}

/** The signs that some ink holds, from left to right. `knownEm` is in the ink's pixels. */
export function symbolsOfInk(pieces: readonly Component[], knownEm?: number, hints: readonly Hint[] = []): InkSymbol[] {
  if (pieces.length === 0 || pieces.length > MOST_SYMBOLS) return [];
  const classified = pieces.toSorted((a, b) => a.left - b.left).map(classify);
  // Regrouping is the costly step, and no use where hardly anything looks like a sign.
  if (classified.length > 60 && classified.filter(({ fit }) => fit > -1).length < 0.4 * classified.length) return [];
  const glyphs = segmented(classified, knownEm ?? emOf(classified)).sort((a, b) => a.ink.left - b.ink.left);
  return named(glyphs, knownEm ?? emOf(glyphs), hints).map((symbol, at) => ({
    ...symbol,
    sureness: Math.exp(glyphs[at].fit),
  }));
}

/** Bars that were printed with a crack in them, made whole. */
function mended(bars: readonly InkSymbol[]): Box[] {
  const whole: Box[] = [];
  for (const bar of bars.toSorted((a, b) => a.left - b.left)) {
    const at = whole.findIndex(
      (other) => overlapX(other, bar) > -0.13 * bar.size && overlapY(other, bar) > -0.03 * bar.size,
    );
    if (at < 0) whole.push(bar);
    else whole[at] = boxAround([whole[at], bar]);
  }
  return whole;
}

/** A dot much smaller than a full stop is an accident of the paper. */
function isDirt(symbol: InkSymbol, symbols: readonly InkSymbol[]): boolean {
  const extent = Math.max(widthOf(symbol), heightOf(symbol));
  return extent < 0.14 * symbol.size && symbols.some(({ size }) => extent < 0.065 * size);
}

/** A formula is as sure as its geometry, less for each glyph that may be none. */
export function readSymbols(symbols: readonly InkSymbol[]): Reading {
  // Only its neighbours tell a minus from a fraction bar or an accent.
  const isBar = ({ text }: InkSymbol): boolean => text === "-";
  const { latex, confidence } = readFormula(
    symbols.filter((symbol) => !isBar(symbol) && !isDirt(symbol, symbols)),
    mended(symbols.filter(isBar)),
  );
  const unexplained = sum(symbols.map(({ sureness }) => (1 - sureness) ** 2));
  return { latex, confidence: confidence * 0.6 ** unexplained };
}

/** The signs in a grey picture and the box around them; none if there is too much ink for a formula. */
export function symbolsInPicture(grey: Raster): { box: Box; symbols: InkSymbol[] } {
  const level = inkLevel(grey);
  const rough = componentsOf(darkerThan(grey, level));
  const box = grown(boxAround(rough), 2);
  const em = Math.max(8, quantile(rough.map(heightOf), 0.7) / TALL_LETTER);
  if (rough.length === 0 || rough.length > MOST_SYMBOLS || heightOf(box) > MOST_HEIGHT * em)
    return { box, symbols: [] };
  const [pieces] = inkIn(cropped(grey, box), em, level);
  return { box, symbols: symbolsOfInk(pieces) };
}

/** Reads a grey picture of one formula, dark on light, with any margin around it. */
export function readInkFormula(grey: Raster): Reading {
  return readSymbols(symbolsInPicture(grey).symbols);
}

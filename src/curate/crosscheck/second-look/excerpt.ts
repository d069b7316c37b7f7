import { type Box, centreY, grown, scaled } from "../../../document/geometry.ts";
import { clamp, sum } from "../../../document/numbers.ts";
import type { FlatPage } from "../../../parse/ocr/flat-page.ts";
import { evenedOut } from "../../../raster/ink.ts";
import { blankRaster, cropped, pixelBox } from "../../../raster/pixels.ts";
import type { Raster } from "../../../raster/raster.ts";
import { levelled } from "./cutout.ts";

/** Words are drawn this many pixels high, about twice what the table model sees. */
const WORD = 16;
/** Rules are darker than this, where shading, show-through and a scanner's streaks are not. */
const RULE_LEVEL = 150;

/** A picture of some rows of a table, and their words in its pixels. */
export interface Excerpt<Word extends Box> {
  image: Raster;
  words: Word[];
}

/** Bands of one width, one under the other. `size` is the usual height of their words. */
export function excerptOf<Word extends Box>(
  page: FlatPage,
  bands: readonly Box[],
  words: readonly Word[],
  size: number,
): Excerpt<Word> {
  const scale = WORD / size;
  const parts = bands.map((band) => page.draw(band, scale));
  const offsetOf = (band: number): number => sum(parts.slice(0, band).map(({ height }) => height));
  return {
    image: { ...parts[0], height: offsetOf(parts.length), data: Buffer.concat(parts.map(({ data }) => data)) },
    words: words.map((word) => {
      const band = Math.max(
        0,
        bands.findLastIndex(({ top }) => centreY(word) >= top),
      );
      const [dx, dy] = [-bands[band].left * scale, offsetOf(band) - bands[band].top * scale];
      const { left, top, right, bottom } = scaled(word, scale);
      return { ...word, left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy };
    }),
  };
}

/** What a picture keeps besides its words. */
export type Ground = "all" | "rules" | "nothing";

function groundOf(image: Raster, ground: Ground): Raster {
  if (ground === "nothing") return blankRaster(image, 1);
  const even = evenedOut(image);
  return ground === "all" ? even : { ...even, data: even.data.map((level) => (level < RULE_LEVEL ? level : 255)) };
}

/** Evenly lit. Unless all is kept, it has no shading or stains, and its words are black on white. */
export function cleaned<Word extends Box>({ image, words }: Excerpt<Word>, ground: Ground): Excerpt<Word> {
  const clean = groundOf(image, ground);
  for (const word of ground === "all" ? [] : words) {
    const [box, around] = [pixelBox(grown(word, 1), image), pixelBox(grown(word, WORD / 2), image)];
    const own = {
      left: box.left - around.left,
      top: box.top - around.top,
      right: box.right - around.left,
      bottom: box.bottom - around.top,
    };
    const { data, width } = cropped(levelled(cropped(image, around), own, WORD), own);
    for (let y = box.top; y < box.bottom; y++)
      clean.data.set(data.subarray((y - box.top) * width, (y - box.top + 1) * width), y * image.width + box.left);
  }
  return { image: clean, words };
}

/** Where each column of pixels goes when no gap between words stays wider than `widest`. */
function placesOf(width: number, words: readonly Box[], widest: number): Float32Array {
  const printed = new Uint8Array(width + 1).fill(1, width);
  for (const { left, right } of words) printed.fill(1, Math.max(0, left), Math.max(0, right + 1));
  const places = new Float32Array(width + 1);
  for (let x = 0; x < width;) {
    const end = Math.max(x + 1, printed.indexOf(1, x));
    for (const step = Math.min(1, widest / (end - x)); x < end; x++) places[x + 1] = places[x] + step;
  }
  return places;
}

/** With no gutter wider than this many heights of a word. */
export function narrowed<Word extends Box>({ image, words }: Excerpt<Word>, gutter: number): Excerpt<Word> {
  const { width, height, data } = image;
  const places = placesOf(width, words, gutter * WORD);
  const narrow = blankRaster({ width: Math.floor(places[width]) + 1, height }, 1);
  for (let at = 0; at < data.length; at++) {
    const to = Math.floor(at / width) * narrow.width + Math.floor(places[at % width]);
    // The darkest, so that a rule in a gutter outlasts its narrowing.
    narrow.data[to] = Math.min(narrow.data[to], data[at]);
  }
  const placeOf = (x: number): number => places[clamp(Math.round(x), 0, width)];
  return {
    image: narrow,
    words: words.map((word) => ({ ...word, left: placeOf(word.left), right: placeOf(word.right) })),
  };
}

import { maximumFilter, minimumFilter } from "./morphology.ts";
import { blankRaster, histogramOf, levelAt, toGrey } from "./pixels.ts";
import type { Raster } from "./raster.ts";

/** The paper's brightness is measured in square tiles, this many along the longer side. */
const TILES = 96;
const SMALLEST_TILE = 8;
/** Dark areas narrower than twice this many tiles are print; wider ones are shadow or tinted paper. */
const PRINT_REACH_TILES = 2;
/** No shadow is darker than this share of the page's usual paper. What is darker is print, however wide. */
const DEEPEST_SHADOW = 0.4;
/** Print is darker than this share of the paper around it. Show-through and stains are lighter. */
const INK_SHARE = 0.68;

/** The page in grey as under even light on white paper: shadows, tints and yellowing are divided out. */
export function evenedOut(raster: Raster): Raster {
  const grey = toGrey(raster);
  const { width, height, data } = grey;
  const tile = Math.max(SMALLEST_TILE, Math.ceil(Math.max(width, height) / TILES));
  const paper = paperLevels(grey, tile);
  if (paper.data.every((level) => level === 255)) return grey;
  const even = blankRaster(grey, 1);
  const levels = new Uint8ClampedArray(even.data.buffer);
  const gains = new Float32Array(paper.width + 1);
  for (let y = 0; y < height; y++) {
    const row = Math.min(paper.height - 1, Math.max(0, y / tile - 0.5));
    const [upper, lower, part] = [Math.floor(row) * paper.width, Math.ceil(row) * paper.width, row % 1];
    for (let column = 0; column < paper.width; column++) {
      gains[column] = 255 / (paper.data[upper + column] * (1 - part) + paper.data[lower + column] * part);
    }
    gains[paper.width] = gains[paper.width - 1];
    // Between the middles of two tiles the gain changes evenly; before the first and after the last it is theirs.
    for (let column = -1, x = 0, at = y * width; x < width; column++) {
      let gain = gains[Math.max(0, column)];
      const change = (gains[column + 1] - gain) / tile;
      for (const end = Math.min(width, (column + 1.5) * tile); x < end; x++, at++, gain += change) {
        levels[at] = data[at] * gain;
      }
    }
  }
  return even;
}

/** One pixel for each tile: the brightness of the paper there. */
function paperLevels({ width, height, data }: Raster, tile: number): Raster {
  const tiles = blankRaster({ width: Math.ceil(width / tile), height: Math.ceil(height / tile) }, 1);
  const histogram = new Uint32Array(256);
  for (let top = 0, at = 0; top < height; top += tile) {
    for (let left = 0; left < width; left += tile) {
      histogram.fill(0);
      const [right, bottom] = [Math.min(width, left + tile), Math.min(height, top + tile)];
      for (let y = top; y < bottom; y += 2) for (let x = left; x < right; x += 2) histogram[data[y * width + x]]++;
      tiles.data[at++] = levelAt(histogram, 0.8);
    }
  }
  const paper = minimumFilter(maximumFilter(tiles, PRINT_REACH_TILES), PRINT_REACH_TILES);
  const darkest = Math.max(1, DEEPEST_SHADOW * levelAt(histogramOf(paper), 0.8));
  return { ...paper, data: paper.data.map((level) => Math.max(level, darkest)) };
}

/** A mask: 1 where a grey raster is darker than `level`, and 0 elsewhere. */
export function darkerThan(grey: Raster, level: number): Raster {
  const { data } = grey;
  const mask = new Uint8Array(data.length);
  for (let at = 0; at < data.length; at++) mask[at] = (data[at] - level) >>> 31;
  return { ...grey, data: mask };
}

/** A mask of a page's print: 1 for ink and 0 for paper, whatever the light. */
export function inkOf(raster: Raster): Raster {
  return darkerThan(evenedOut(raster), Math.round(255 * INK_SHARE));
}

/** Otsu's threshold: the levels below it and the rest are the two best-separated classes. */
export function otsuLevel(histogram: Uint32Array): number {
  let [count, total] = [0, 0];
  for (let level = 0; level < 256; level++) {
    count += histogram[level];
    total += level * histogram[level];
  }
  let [first, last, best, darkCount, darkTotal] = [0, 0, 0, 0, 0];
  for (let level = 0; level < 255; level++) {
    darkCount += histogram[level];
    darkTotal += level * histogram[level];
    const spread = (darkTotal * count - total * darkCount) ** 2 / (darkCount * (count - darkCount));
    if (spread > best) [first, best] = [level + 1, spread];
    if (spread === best) last = level + 1;
  }
  return (first + last) >> 1;
}

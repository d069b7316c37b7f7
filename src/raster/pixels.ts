import type { Box, Size } from "../document/geometry.ts";
import { clamp } from "../document/numbers.ts";
import type { Raster } from "./raster.ts";

export function blankRaster({ width, height }: Size, channels: 1 | 3, level = 255): Raster {
  return { width, height, channels, data: new Uint8Array(width * height * channels).fill(level) };
}

/** Rec. 601 luma. A raster that is grey already is returned as it is. */
export function toGrey(raster: Raster): Raster {
  if (raster.channels === 1) return raster;
  const { width, height, data: rgb } = raster;
  const data = new Uint8Array(width * height);
  for (let to = 0, from = 0; to < data.length; to++, from += 3) {
    data[to] = (77 * rgb[from] + 150 * rgb[from + 1] + 29 * rgb[from + 2]) >> 8;
  }
  return { width, height, channels: 1, data };
}

/** The whole pixels that a box touches, kept on the image and at least one each way. */
export function pixelBox(box: Box, { width, height }: Size): Box {
  const left = clamp(Math.floor(box.left), 0, width - 1);
  const top = clamp(Math.floor(box.top), 0, height - 1);
  return {
    left,
    top,
    right: clamp(Math.ceil(box.right), left + 1, width),
    bottom: clamp(Math.ceil(box.bottom), top + 1, height),
  };
}

/** A copy of the pixels in `pixelBox(box)`. */
export function cropped(raster: Raster, box: Box): Raster {
  const { left, top, right, bottom } = pixelBox(box, raster);
  const { channels } = raster;
  const rowLength = (right - left) * channels;
  const data = new Uint8Array(rowLength * (bottom - top));
  for (let y = top; y < bottom; y++) {
    const from = (y * raster.width + left) * channels;
    data.set(raster.data.subarray(from, from + rowLength), (y - top) * rowLength);
  }
  return { width: right - left, height: bottom - top, channels, data };
}

/** Turned clockwise by a whole number of quarter turns. */
export function turned(raster: Raster, quarters: number): Raster {
  const turn = quarters & 3;
  if (turn === 0) return raster;
  const { width: w, height: h, channels } = raster;
  const [width, height] = turn === 2 ? [w, h] : [h, w];
  const [origin, perX, perY] = [
    [(h - 1) * w, -w, 1],
    [h * w - 1, -1, -w],
    [w - 1, w, -1],
  ][turn - 1];
  const data = new Uint8Array(raster.data.length);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = (origin + x * perX + y * perY) * channels;
      for (let channel = 0; channel < channels; channel++) data[to++] = raster.data[from + channel];
    }
  }
  return { width, height, channels, data };
}

/** How many of a raster's values, over all its channels, have each of the 256 levels. */
export function histogramOf({ data }: Raster): Uint32Array {
  const counts = new Uint32Array(256);
  for (let at = 0; at < data.length; at++) counts[data[at]]++;
  return counts;
}

/** The level that `share` of a histogram's pixels do not exceed. */
export function levelAt(histogram: Uint32Array, share: number): number {
  let wanted = 0;
  for (let level = 0; level < 256; level++) wanted += histogram[level];
  wanted *= share;
  let level = 0;
  for (let seen = histogram[0]; level < 255 && (seen < wanted || seen === 0); seen += histogram[level]) level++;
  return level;
}

import type { Raster } from "./raster.ts";

/** Each pixel of a grey raster or a mask becomes the greatest within the given reach. Cost does not grow with reach. */
export function maximumFilter(grey: Raster, reachX: number, reachY: number = reachX): Raster {
  return { ...grey, data: spread(grey.data.slice(), grey, reachX, reachY) };
}

/** As `maximumFilter`, with the least. It thickens dark print, and thins a mask. */
export function minimumFilter(grey: Raster, reachX: number, reachY: number = reachX): Raster {
  return { ...grey, data: negate(spread(negate(grey.data.slice()), grey, reachX, reachY)) };
}

function negate(data: Uint8Array): Uint8Array {
  for (let at = 0; at < data.length; at++) data[at] = 255 - data[at];
  return data;
}

function spread(data: Uint8Array, { width, height }: Raster, reachX: number, reachY: number): Uint8Array {
  if (reachX > 0) spreadLines(data, height, width, width, 1, reachX);
  if (reachY > 0) spreadLines(data, width, 1, height, width, reachY);
  return data;
}

/** Van Herk's running maximum, from the maxima towards each end of blocks as long as the window. */
function spreadLines(
  data: Uint8Array,
  lines: number,
  apart: number,
  length: number,
  step: number,
  reach: number,
): void {
  const window = 2 * reach + 1;
  const padded = Math.ceil((length + 2 * reach) / window) * window;
  const [line, rising, falling] = [new Uint8Array(padded), new Uint8Array(padded), new Uint8Array(padded)];
  for (let start = 0; start < lines * apart; start += apart) {
    for (let at = 0; at < length; at++) line[reach + at] = data[start + at * step];
    for (let block = 0; block < padded; block += window) {
      for (let up = block, down = block + window - 1, rise = 0, fall = 0; down >= block; up++, down--) {
        rising[up] = rise = Math.max(rise, line[up]);
        falling[down] = fall = Math.max(fall, line[down]);
      }
    }
    for (let at = 0; at < length; at++) data[start + at * step] = Math.max(falling[at], rising[at + window - 1]);
  }
}

import { heightOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import type { SourcePage } from "../../io/source.ts";
import { componentsOf } from "../../raster/components.ts";
import { darkerThan, evenedOut } from "../../raster/ink.ts";
import { histogramOf, levelAt } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";

/** Pixels along the longer side, at which sharp small print has edges about a pixel wide. */
const SIDE = 1600;

/** The darkest pixels, and the steepest edges, that are too many to be dust. */
const EXTREME_SHARE = 0.001;

/** Grey levels between paper and ink, below which print is lost in a scanner's noise. */
const LEAST_CONTRAST = 40;

/** Where an edge takes more than this share of a letter's height, the strokes of a letter run together. */
const WIDEST_EDGE = 0.28;

/** In an image's own pixels. Fewer cannot hold the three strokes of an e and the gaps between them. */
const SHORTEST_LETTER = 4.5;

/** In pixels. Smaller marks are dots and grain. */
const SHORTEST_MARK = 4;

function steepestStep({ data, width }: Raster): number {
  const steps = new Uint32Array(256);
  for (let at = width; at < data.length; at++)
    steps[Math.max(Math.abs(data[at] - data[at - 1]), Math.abs(data[at] - data[at - width]))]++;
  return levelAt(steps, 1 - EXTREME_SHARE);
}

/** Whether a page's print has the contrast, the size and the sharpness to be read. It judges the page as a whole. */
export async function isLegible(page: SourcePage): Promise<boolean> {
  const scale = SIDE / Math.max(page.width, page.height);
  const grey = await page.render({ scale, channels: 1 });
  const isNegative = levelAt(histogramOf(grey), 0.5) < levelAt(histogramOf(grey), 1 - EXTREME_SHARE) / 2;
  const image = evenedOut(isNegative ? { ...grey, data: grey.data.map((level) => 255 - level) } : grey);
  const levels = histogramOf(image);
  const paper = levelAt(levels, 0.5);
  const contrast = paper - levelAt(levels, EXTREME_SHARE);
  // A page with too little print to measure is given the benefit of the doubt.
  if (contrast < LEAST_CONTRAST) return contrast === 0;
  const heights = componentsOf(darkerThan(image, paper - contrast / 2)).map(heightOf);
  const letter = median(heights.filter((height) => height >= SHORTEST_MARK));
  if (page.unit === "px" && letter / scale < SHORTEST_LETTER) return false;
  return !(contrast / steepestStep(image) > WIDEST_EDGE * letter);
}

import { type Box, grown, shareInside, toRegion } from "../document/geometry.ts";
import { sum } from "../document/numbers.ts";
import type { SourcePage } from "../io/source.ts";
import { evenedOut } from "../raster/ink.ts";
import { printLines } from "../raster/print-lines.ts";

/** Pixels along the page's longer side, at which the letters of small print are still apart. */
const SIDE = 1600;

/** Boxes are often drawn tight to the letters, or a little short. As a share of the page. */
const SLACK = 0.005;

/** The lines of print on a page, as regions, that lie mostly outside all the given regions. */
export async function unexplainedInk(page: SourcePage, regions: readonly Box[]): Promise<Box[]> {
  const image = await page.render({ scale: SIDE / Math.max(page.width, page.height), channels: 1 });
  const explained = regions.map((region) => grown(region, SLACK));
  return printLines(evenedOut(image))
    .map((line) => toRegion(line, image))
    .filter((line) => sum(explained.map((region) => shareInside(line, region))) < 0.5);
}

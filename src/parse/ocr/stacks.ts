import { type Box, grown, heightOf, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { darkerThan, otsuLevel } from "../../raster/ink.ts";
import { cropped, histogramOf, pixelBox } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { type Recogniser, stripOf } from "./recognise.ts";
import { isHan } from "./squeeze.ts";
import { boxOfTrack, type Track, trackOfBox, turnOf } from "./tracks.ts";

/** In usual line heights: a box that is higher than the first, and narrower than the second, may be a stack. */
const STACK_HEIGHT = 1.4;
const STACK_WIDTH = 4;
/** The ink of a row of figures is this high, in usual line heights. That of a letter on its side is lower. */
const ROW_HEIGHT = [0.36, 0.95];
/** Rows are at least this far apart, for their height. The letters of a turned word are closer. */
const ROW_GAP = 0.2;

/**
 * The tracks, with each stack of short numbers cut into its rows. The detector takes a narrow column of a table for
 * one upright line, and 12, 8 and 4 would be read as 1284.
 */
export async function unstacked(grey: Raster, tracks: readonly Track[], recogniser: Recogniser): Promise<Track[]> {
  const usual = median(tracks.filter((track) => turnOf(track) === 0).map((track) => track.height));
  const result: Track[] = [];
  for (const track of tracks) {
    const box = pixelBox(boxOfTrack(track), grey);
    const rows =
      heightOf(box) > STACK_HEIGHT * usual && widthOf(box) < STACK_WIDTH * usual ? rowsIn(grey, box, usual) : [];
    // Han characters do stand one above another, and one alone may be made of bars.
    const isStack = rows.length > 1 && !(await recogniser(stripOf(grey, track))).some(isHan);
    result.push(...(isStack ? rows.map((row) => trackOfBox(grown(row, 0.35 * heightOf(row)))) : [track]));
  }
  return result;
}

/** The rows of ink in a box, if it holds nothing but rows of ordinary text and thin rules. */
function rowsIn(grey: Raster, box: Box, usual: number): Box[] {
  const crop = cropped(grey, box);
  const { width, height, data } = darkerThan(crop, otsuLevel(histogramOf(crop)));
  const bands: Box[] = [];
  for (let y = 0; y < height; y++) {
    const row = data.subarray(y * width, (y + 1) * width);
    if (!row.includes(1)) continue;
    const [left, right, top] = [box.left + row.indexOf(1), box.left + row.lastIndexOf(1) + 1, box.top + y];
    const band = bands.at(-1);
    if (band?.bottom !== top) bands.push({ left, right, top, bottom: top + 1 });
    else Object.assign(band, { left: Math.min(band.left, left), right: Math.max(band.right, right), bottom: top + 1 });
  }
  const isEdge = (band: Box): boolean => band.top === box.top || band.bottom === box.bottom;
  const rows = bands.filter((band) => heightOf(band) > (isEdge(band) ? ROW_HEIGHT[0] : 0.15) * usual);
  const ordinary = rows.every((row) => heightOf(row) > ROW_HEIGHT[0] * usual && heightOf(row) < ROW_HEIGHT[1] * usual);
  const apart = rows.slice(1).every((row, at) => row.top - rows[at].bottom > ROW_GAP * heightOf(row));
  return ordinary && apart ? rows : [];
}

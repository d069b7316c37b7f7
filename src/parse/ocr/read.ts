import { sum } from "../../document/numbers.ts";
import { cropped, histogramOf, levelAt, turned } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { readStrips } from "./cascade.ts";
import type { Engines } from "./engines.ts";
import { columnsOf, explainedShare } from "./letter-boxes.ts";
import { lineOf, type ReadLine } from "./lines.ts";
import { legibility, SAMPLE } from "./orientation.ts";
import { stripOf } from "./recognise.ts";
import { hasColour } from "./render.ts";
import { unstacked } from "./stacks.ts";
import { boxOfTrack, isLong, lengthOf, reversed, type Track, turnOf } from "./tracks.ts";
import type { View } from "./view.ts";

type Found = Pick<View, "image" | "tracks" | "cutOut"> & { grey: Raster };

export interface Reading {
  lines: ReadLine[];
  /** Lines of print that could not be read. */
  unreadable: ReadLine[];
  /** Lines with much ink for which no letter was read. What was read of them is among the others. */
  skipped?: Track[];
}

/** Below this mean confidence, a line is noise or in a script that the recogniser does not know. */
const READABLE = 0.55;
/** A line has been read when letters account for this share of its ink. */
const EXPLAINED = 0.75;
/** Print is fainter than this, as a share of the paper's brightness, when it shows through from the other side. */
const FAINT_CONTRAST = 0.3;
/** Faint print that faces the right way is read at least this well; its mirror image is not. */
const CLEARLY_READ = 0.9;
const PALE_RANGE = 100;
/** Lines are read this many at a time, which bounds the memory of their strips. */
const MOST_STRIPS = 1000;

/** Reads each track of an image. Show-through is left out. */
export async function readTracks({ image, grey, tracks: detected, cutOut }: Found, engines: Engines): Promise<Reading> {
  const tracks = await unstacked(grey, detected, engines.quick);
  const clear: ReadLine[] = [];
  const faint: ReadLine[] = [];
  const skipped: Track[] = [];
  for (let start = 0; start < tracks.length; start += MOST_STRIPS) {
    const batch: Track[] = [];
    for (const track of tracks.slice(start, start + MOST_STRIPS)) batch.push(await rightWayUp(image, track, engines));
    const strips = batch.map((track) => stripOf(hasColour(image, boxOfTrack(track)) ? image : grey, track));
    const inks = strips.map(columnsOf);
    for (const [at, letters] of (await readStrips(strips.map(strengthened), inks, engines, cutOut)).entries()) {
      const line = lineOf(batch[at], inks[at], letters);
      if (inks[at].contrast >= FAINT_CONTRAST && isLong(batch[at]) && explainedShare(inks[at], letters) < EXPLAINED)
        skipped.push(batch[at]);
      if (line) (line.contrast < FAINT_CONTRAST ? faint : clear).push(line);
    }
  }
  const lines = [...clear.filter((line) => line.confidence >= READABLE), ...withoutShowThrough(faint)];
  return {
    lines,
    skipped,
    unreadable: clear.filter((line) => line.confidence < READABLE),
  };
}

/** A line up or down the page may run either way: an axis label upwards, a vertical headline downwards. */
async function rightWayUp(image: Raster, track: Track, engines: Engines): Promise<Track> {
  if (turnOf(track) === 0) return track;
  const strip = cropped(stripOf(image, track), SAMPLE);
  const [down, up] = [await engines.quick(strip), await engines.quick(turned(strip, 2))];
  return legibility(up) > legibility(down) ? reversed(track) : track;
}

/** A pale strip with its levels spread from black to white. The recognisers lose a pale line's commas first. */
function strengthened(strip: Raster): Raster {
  const histogram = histogramOf(strip);
  const [low, high] = [levelAt(histogram, 0.005), levelAt(histogram, 0.98)];
  if (high - low > PALE_RANGE || high === low) return strip;
  const levels = Uint8ClampedArray.from(histogram, (_, level) => (255 * (level - low)) / (high - low));
  return { ...strip, data: strip.data.map((level) => levels[level]) };
}

/** Faint lines are judged together, since mirrored letters such as A, O and 8 read well by themselves. */
function withoutShowThrough(faint: readonly ReadLine[]): ReadLine[] {
  const length = (lines: readonly ReadLine[]): number => sum(lines.map((line) => lengthOf(line.track)));
  const clearlyRead = faint.filter((line) => line.confidence >= CLEARLY_READ);
  if (length(clearlyRead) > length(faint) / 2) return faint.filter((line) => line.confidence >= READABLE);
  return clearlyRead.filter((line) => line.glyphs.length > 8 && line.confidence > 0.98);
}

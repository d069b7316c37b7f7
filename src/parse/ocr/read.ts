import { median, sum } from "../../document/numbers.ts";
import { histogramOf, levelAt } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { readStrips } from "./cascade.ts";
import { directed } from "./directions.ts";
import type { Engines } from "./engines.ts";
import { columnsOf, explainedShare } from "./letter-boxes.ts";
import { lineOf, type ReadLine } from "./lines.ts";
import { stripOf } from "./recognise.ts";
import { hasColour } from "./render.ts";
import { withSeamsClosed } from "./seams.ts";
import { unstacked } from "./stacks.ts";
import { boxOfTrack, isLong, lengthOf, type Track, turnOf } from "./tracks.ts";
import { readDown } from "./vertical.ts";
import type { View } from "./view.ts";

type Found = Pick<View, "image" | "tracks" | "cutOut" | "sideways"> & { grey: Raster };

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
/** It also has less than this share of the contrast of the page's own. */
const FAINTER = 0.45;
/** Faint print that faces the right way is read at least this well; its mirror image is not. */
const CLEARLY_READ = 0.9;
const PALE_RANGE = 100;
/** Lines are read this many at a time, which bounds the memory of their strips. */
const MOST_STRIPS = 1000;

/** Reads each track of an image. Show-through is left out. */
export async function readTracks(found: Found, engines: Engines): Promise<Reading> {
  const { image, grey, tracks: detected, cutOut, sideways = false } = found;
  const tracks = await directed(image, await unstacked(grey, detected, engines.quick), sideways, engines.quick);
  const read: ReadLine[] = [];
  const skipped: Track[] = [];
  for (let start = 0; start < tracks.length; start += MOST_STRIPS) {
    const batch = tracks.slice(start, start + MOST_STRIPS);
    const strips = batch.map((track) => stripOf(hasColour(image, boxOfTrack(track)) ? image : grey, track));
    const inks = strips.map(columnsOf);
    const readings = await readStrips(cutOut ? strips : strips.map(strengthened), inks, engines, cutOut);
    for (const [at, first] of readings.entries()) {
      const runsDown = sideways === (turnOf(batch[at]) === 0) && lengthOf(batch[at]) > 2 * batch[at].height;
      const letters = runsDown ? await readDown(strips[at], inks[at], first, engines.careful) : first;
      const line = lineOf(batch[at], inks[at], letters);
      if (inks[at].contrast >= FAINT_CONTRAST && isLong(batch[at]) && explainedShare(inks[at], letters) < EXPLAINED)
        skipped.push(batch[at]);
      if (line) read.push(line);
    }
  }
  const least = faintestPrint(read);
  const [clear, faint] = [read.filter((line) => line.contrast >= least), read.filter((line) => line.contrast < least)];
  const lines = [...clear.filter((line) => line.confidence >= READABLE), ...withoutShowThrough(faint)];
  return {
    lines: withSeamsClosed(lines),
    skipped,
    unreadable: clear.filter((line) => line.confidence < READABLE),
  };
}

/**
 * A pale strip with its levels spread from black to white. The recognisers lose a pale line's commas first.
 * It is not for photographs, whose grain it would bring out too.
 */
function strengthened(strip: Raster): Raster {
  const histogram = histogramOf(strip);
  const [low, high] = [levelAt(histogram, 0.005), levelAt(histogram, 0.98)];
  if (high - low > PALE_RANGE || high === low) return strip;
  const levels = Uint8ClampedArray.from(histogram, (_, level) => (255 * (level - low)) / (high - low));
  return { ...strip, data: strip.data.map((level) => levels[level]) };
}

/** The contrast below which a line may be show-through. On a dim or blurred page the print itself is near that. */
function faintestPrint(lines: readonly ReadLine[]): number {
  const usual = median(lines.map((line) => line.contrast).filter((contrast) => contrast >= FAINT_CONTRAST));
  return Math.min(FAINT_CONTRAST, FAINTER * usual) || FAINT_CONTRAST;
}

/** Faint lines are judged together, since mirrored letters such as A, O and 8 read well by themselves. */
function withoutShowThrough(faint: readonly ReadLine[]): ReadLine[] {
  const length = (lines: readonly ReadLine[]): number => sum(lines.map((line) => lengthOf(line.track)));
  const clearlyRead = faint.filter((line) => line.confidence >= CLEARLY_READ);
  if (length(clearlyRead) > length(faint) / 2) return faint.filter((line) => line.confidence >= READABLE);
  return clearlyRead.filter((line) => line.glyphs.length > 8 && line.confidence > 0.98);
}

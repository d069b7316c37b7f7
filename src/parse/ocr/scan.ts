import { type Box, scaled, toRegion } from "../../document/geometry.ts";
import type { Frame, Problem } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { SourcePage } from "../../io/source.ts";
import type { Raster } from "../../raster/raster.ts";
import { mappedBox } from "../../raster/warp.ts";
import { frameOf } from "./frame.ts";
import { type Graphics, NO_GRAPHICS } from "./graphics.ts";
import { bodySizeOf, type ReadLine } from "./lines.ts";
import type { Reading } from "./read.ts";
import type { Drawing } from "./render.ts";
import { sheetOf } from "./sheet.ts";
import { lengthOf, type Track } from "./tracks.ts";

/** All that was read from a page's pixels, in a frame where the page is upright and flat. */
export interface Scan {
  sheet: Sheet;
  /** The same frame as the sheet, grey and evenly lit. */
  image: Raster;
  pixelsPerPoint: number;
  /** Takes a box in the sheet's points to a region of the source page. */
  regionOf(box: Box): Box;
  frame: Frame;
  problems: Problem[];
}

/** An image has no size in points, so its sheet is given the one that makes its body text this large. */
const BODY_POINTS = 10;
/** On a page without text, the em that sizes rules and pictures, as a share of the longer side. */
const NOMINAL_EM = 1 / 80;
/** A page is degraded when more than this share of its print, by length, is doubtful or unreadable. */
const TOLERATED_DOUBT = 0.2;

/** The size of the body text in pixels, or a likely one on a page without text. */
export function emOf(lines: readonly ReadLine[], image: Raster): number {
  return bodySizeOf(lines) || NOMINAL_EM * Math.max(image.width, image.height);
}

interface Reader {
  witness: string;
  /** A line that it reads less surely than this probably has a wrong character. */
  doubtful: number;
  graphics?: Graphics;
  photographed?: boolean;
}

/** Gathers what was read from an evenly lit drawing of a page. */
export function scanOf(page: SourcePage, drawing: Drawing, reading: Reading, reader: Reader): Scan {
  const { image, toPage } = drawing;
  const pixelsPerPoint = emOf(reading.lines, image) / BODY_POINTS;
  const sheet = sheetOf(reading.lines, reader.graphics ?? NO_GRAPHICS, image, 1 / pixelsPerPoint, reader);
  const unreadable = sum(reading.unreadable.map((line) => line.glyphs.length));
  if (unreadable > 0) sheet.excluded.unreadable = unreadable;
  const regionOf = (box: Box): Box => toRegion(mappedBox(scaled(box, pixelsPerPoint), toPage), page);
  return {
    sheet,
    image,
    pixelsPerPoint,
    regionOf,
    frame: frameOf(drawing, page),
    problems: problemsOf(reading, reader.doubtful),
  };
}

function problemsOf({ lines, unreadable, skipped = [] }: Reading, doubtful: number): Problem[] {
  const length = (tracks: Track[]): number =>
    sum(Array.from(new Set(tracks), (track) => lengthOf(track) / track.height));
  const doubts = [
    ...skipped,
    ...[...unreadable, ...lines.filter((line) => line.confidence < doubtful)].map(({ track }) => track),
  ];
  const share = length(doubts) / length([...doubts, ...lines.map(({ track }) => track)]);
  if (!(share > TOLERATED_DOUBT)) return [];
  return [
    {
      code: "unreadable-text",
      message: `About ${Math.round(100 * share)}% of the print could not be read with confidence.`,
      hint: "It may be blurred, or in a script other than Latin, Chinese or Japanese: see docs/ocr.md for other scripts.",
    },
  ];
}

import { type Box, boxAround, centreY, grown, heightOf, overlapY, scaled } from "../../document/geometry.ts";
import type { SourcePage } from "../../io/source.ts";
import { blankRaster, cropped, histogramOf, levelAt, pixelBox, toGrey } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import type { ReadLine } from "./lines.ts";
import type { OcrOptions } from "./options.ts";
import { drawn, usualScale } from "./render.ts";
import { movedTrack } from "./tracks.ts";

export type RecogniserName = "pp-ocr" | "tesseract";

/** Reads an upright crop with a blank margin. */
export type RegionReader = (crop: Raster) => Promise<ReadLine[]>;

/** A crop takes in this many pixels around its region, for ink that a tight box cuts... */
const SPILL = 3;
/** ...and is given a blank margin this wide, which recognisers need and a neighbouring line would spoil. */
const MARGIN = 16;

/** The lines in each region of an upright page, in the pixels of `image`, which has `scale` of them to the page's unit. */
export async function linesInRegions(
  page: SourcePage,
  regions: readonly Box[],
  recogniser: RecogniserName,
  options: OcrOptions,
): Promise<{ lines: ReadLine[][]; image: Raster; scale: number }> {
  const { image, scale } = await drawn(page, usualScale(page));
  const read =
    recogniser === "pp-ocr"
      ? (await import("./pp-ocr.ts")).ppOcrRegionReader(options)
      : await (await import("./tesseract/parser.ts")).tesseractRegionReader(image, options);
  const lines: ReadLine[][] = [];
  for (const region of regions) {
    const box = pixelBox(grown(scaled(region, image.width, image.height), SPILL), image);
    const found = await read(withMargin(cropped(image, box)));
    lines.push(
      inRows(found, (line) => boxAround(line.glyphs))
        .flat()
        .map((line) => shifted(line, box.left - MARGIN, box.top - MARGIN)),
    );
  }
  return { lines, image, scale };
}

/** Things side by side, as rows from the top down, each from left to right. */
export function inRows<T>(things: readonly T[], boxOf: (thing: T) => Box): T[][] {
  const rows: { thing: T; box: Box }[][] = [];
  for (const item of things
    .map((thing) => ({ thing, box: boxOf(thing) }))
    .sort((a, b) => centreY(a.box) - centreY(b.box))) {
    const row = rows.at(-1);
    const beside = row?.some(({ box }) => overlapY(box, item.box) > 0.5 * Math.min(heightOf(box), heightOf(item.box)));
    if (row && beside) row.push(item);
    else rows.push([item]);
  }
  return rows.map((row) => row.sort((a, b) => a.box.left - b.box.left).map(({ thing }) => thing));
}

function withMargin(crop: Raster): Raster {
  const { width, height, channels, data } = crop;
  const background = levelAt(histogramOf(toGrey(crop)), 0.5);
  const framed = blankRaster({ width: width + 2 * MARGIN, height: height + 2 * MARGIN }, channels, background);
  for (let y = 0; y < height; y++) {
    const row = data.subarray(y * width * channels, (y + 1) * width * channels);
    framed.data.set(row, ((y + MARGIN) * framed.width + MARGIN) * channels);
  }
  return framed;
}

function shifted(line: ReadLine, dx: number, dy: number): ReadLine {
  return {
    ...line,
    track: movedTrack(line.track, (x, y) => ({ x: x + dx, y: y + dy }), 1),
    baseline: line.baseline + (line.turn & 1 ? dx : dy),
    glyphs: line.glyphs.map((glyph) => ({
      ...glyph,
      left: glyph.left + dx,
      right: glyph.right + dx,
      top: glyph.top + dy,
      bottom: glyph.bottom + dy,
    })),
  };
}

import { type Box, heightOf, widthOf } from "../../document/geometry.ts";
import type { SourcePage } from "../../io/source.ts";
import { histogramOf, levelAt, pixelBox, toGrey } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { chained, type Mapping, mappedBox, rotation, tabulated, warped } from "../../raster/warp.ts";

/** The most pixels that a recogniser works on at once, which bounds its memory. */
const MOST_PIXELS = 24e6;
/** 216 dpi, at which 10 pt type is 30 pixels to the em. */
const PDF_SCALE = 3;

/** The greatest scale at which a page stays within `MOST_PIXELS`. */
export function greatestScale(page: SourcePage): number {
  return Math.sqrt(MOST_PIXELS / (page.width * page.height));
}

/** The scale at which to draw a page whose print is of the usual size. */
export function usualScale(page: SourcePage): number {
  return Math.min(page.unit === "px" ? 1 : PDF_SCALE, greatestScale(page));
}

/** Channels that differ by more than this make a colour, not a tinted grey. */
const COLOURFUL = 48;

/** Whether a part of an image has colour. Grey is a third of the work, but orange print on blue may vanish in it. */
export function hasColour(image: Raster, part: Box = boundsOf(image)): boolean {
  if (image.channels === 1) return false;
  const { left, top, right, bottom } = pixelBox(part, image);
  for (let y = top; y < bottom; y += 3) {
    for (let x = left; x < right; x += 3) if (chromaAt(image, y * image.width + x) > COLOURFUL) return true;
  }
  return false;
}

function chromaAt({ data }: Raster, pixel: number): number {
  const at = 3 * pixel;
  return Math.max(data[at], data[at + 1], data[at + 2]) - Math.min(data[at], data[at + 1], data[at + 2]);
}

/** A page's pixels, perhaps turned or flattened, and the way back to the page. */
export interface Drawing {
  image: Raster;
  /** From the image's pixels to the source page's own unit. */
  toPage: Mapping;
  /** Pixels for each of that unit. */
  scale: number;
}

export async function drawn(page: SourcePage, scale: number, channels: 1 | 3 = 3): Promise<Drawing> {
  const rendered = await page.render({ scale, channels });
  const image = hasColour(rendered) ? rendered : toGrey(rendered);
  const [perX, perY] = [page.width / image.width, page.height / image.height];
  return { image, scale, toPage: (x, y) => ({ x: x * perX, y: y * perY }) };
}

/** A warp is worked out exactly at points this many pixels apart. */
const WARP_CELL = 32;

/** The part `extent` of another plane, from which `toImage` leads to the drawing. */
export function redrawn({ image, toPage, scale }: Drawing, extent: Box, toImage: Mapping): Drawing {
  const size = { width: Math.round(widthOf(extent)), height: Math.round(heightOf(extent)) };
  const toSource = tabulated((x, y) => toImage(x + extent.left, y + extent.top), size, WARP_CELL);
  const paper = levelAt(histogramOf(image), 0.7);
  return { image: warped(image, size, toSource, paper), toPage: chained(toSource, toPage), scale };
}

export function boundsOf({ width, height }: Raster): Box {
  return { left: 0, top: 0, right: width, bottom: height };
}

/** Turned so that what ran at `angle`, in radians clockwise, runs rightwards. */
export function turnedBack(drawing: Drawing, angle: number): Drawing {
  return redrawn(drawing, mappedBox(boundsOf(drawing.image), rotation(-angle)), rotation(angle));
}

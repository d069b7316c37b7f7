import type { Box } from "../../document/geometry.ts";
import { resize } from "../../io/images/codec.ts";
import type { Network } from "../../io/onnx.ts";
import { type Component, componentsOf } from "../../raster/components.ts";
import { blankRaster, cropped, pixelBox } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { boundsOf } from "./render.ts";
import { IMAGENET, tensorOf } from "./tensors.ts";
import { movedTrack, type Track, trackOfCore } from "./tracks.ts";

/** Gives each pixel of an image, whose sides are multiples of 32, its chance from 0 to 255 of being in a line. */
export type Detector = (image: Raster) => Promise<Raster>;

/** The maker's thresholds: for a pixel to be in a core, and for the mean over a core to make it a line. */
const PIXEL_CHANCE = 0.2;
const CORE_CHANCE = 0.4;
const SMALLEST_CORE_PIXELS = 6;
const STRIDE = 32;
/** Larger images are taken in overlapping tiles, which bounds the model's memory. */
const TILE = 1792;
const TILE_OVERLAP = 128;

export function detectorOf(network: Network): Detector {
  return async (image) => {
    const [{ data: chances }] = await network(tensorOf(image, IMAGENET));
    const data = new Uint8Array(chances.length);
    for (let at = 0; at < data.length; at++) data[at] = chances[at] < PIXEL_CHANCE ? 0 : chances[at] * 255;
    return { ...image, channels: 1, data };
  };
}

/** The lines of an image or a part of it, looked for at `scale` times its size, and given in its own pixels. */
export async function detectTracks(detector: Detector, whole: Raster, scale: number, within?: Box): Promise<Track[]> {
  const image = within ? cropped(whole, within) : whole;
  const { left, top } = pixelBox(within ?? boundsOf(whole), whole);
  const side = (length: number): number => Math.max(1, Math.round(length * scale));
  const sized = await resize(image, { width: side(image.width), height: side(image.height) });
  const chances = await chancesOf(detector, sized);
  const [backX, backY] = [image.width / sized.width, image.height / sized.height];
  return componentsOf(chances)
    .filter((core) => core.area >= SMALLEST_CORE_PIXELS && meanOver(core, chances) >= 255 * CORE_CHANCE)
    .map((core) => movedTrack(trackOfCore(core), (x, y) => ({ x: left + x * backX, y: top + y * backY }), backY));
}

async function chancesOf(detector: Detector, image: Raster): Promise<Raster> {
  const chances = blankRaster(image, 1, 0);
  for (const [top, bottom] of tilesAlong(image.height)) {
    for (const [left, right] of tilesAlong(image.width)) {
      const tile = await detector(padded(cropped(image, { left, top, right, bottom })));
      const [skipX, skipY] = [left && TILE_OVERLAP / 2, top && TILE_OVERLAP / 2];
      for (let y = skipY; y < bottom - top; y++) {
        const row = tile.data.subarray(y * tile.width + skipX, y * tile.width + right - left);
        chances.data.set(row, (top + y) * image.width + left + skipX);
      }
    }
  }
  return chances;
}

function tilesAlong(length: number): [number, number][] {
  const count = Math.max(1, Math.ceil((length - TILE_OVERLAP) / (TILE - TILE_OVERLAP)));
  const start = (tile: number): number => Math.round((tile * (length - TILE_OVERLAP)) / count);
  return Array.from({ length: count }, (_, tile) => [start(tile), start(tile + 1) + TILE_OVERLAP]);
}

/** Widened with white, on the right and below, to the model's stride. */
function padded({ width, height, channels, data }: Raster): Raster {
  const whole = (length: number): number => Math.ceil(length / STRIDE) * STRIDE;
  const image = blankRaster({ width: whole(width), height: whole(height) }, channels);
  const row = width * channels;
  for (let y = 0; y < height; y++) image.data.set(data.subarray(y * row, (y + 1) * row), y * image.width * channels);
  return image;
}

function meanOver({ runs, area }: Component, { data, width }: Raster): number {
  let total = 0;
  for (let run = 0; run < runs.length; run += 3) {
    for (let x = runs[run + 1]; x < runs[run + 2]; x++) total += data[runs[run] * width + x];
  }
  return total / area;
}

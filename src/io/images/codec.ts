import type { Sharp, SharpOptions } from "sharp";
import type { Size } from "../../document/geometry.ts";
import type { Raster } from "../../raster/raster.ts";

/** A sharp pipeline. The library is loaded on first use, since a PDF's text needs none of it. */
export async function pipelineOf(bytes: Uint8Array, options: SharpOptions = {}): Promise<Sharp> {
  const { default: sharp } = await import("sharp");
  return sharp(bytes, { limitInputPixels: false, ...options });
}

/** A sharp pipeline that starts from a raster and keeps its channels. */
export async function rasterPipeline({ data, width, height, channels }: Raster): Promise<Sharp> {
  return (await pipelineOf(data, { raw: { width, height, channels } })).toColourspace(colourspaceOf(channels));
}

export async function toRaster(pipeline: Sharp, channels: Raster["channels"]): Promise<Raster> {
  const { data, info } = await pipeline
    .toColourspace(colourspaceOf(channels))
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, channels, data };
}

function colourspaceOf(channels: Raster["channels"]): string {
  return channels === 1 ? "b-w" : "srgb";
}

/** Made from bare pixels, so it carries no camera metadata. */
export async function encodePng(raster: Raster): Promise<Uint8Array> {
  return (await rasterPipeline(raster)).png().toBuffer();
}

/** Made from bare pixels, so it carries no camera metadata. `quality` is from 1 to 100. */
export async function encodeJpeg(raster: Raster, quality = 85): Promise<Uint8Array> {
  return (await rasterPipeline(raster)).jpeg({ quality }).toBuffer();
}

/** Stretches a raster to exactly `size`. */
export async function resize(raster: Raster, { width, height }: Size): Promise<Raster> {
  if (width === raster.width && height === raster.height) return raster;
  return toRaster((await rasterPipeline(raster)).resize(width, height, { fit: "fill" }), raster.channels);
}

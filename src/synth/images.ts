import type { Page } from "../document/model.ts";
import type { Random } from "../document/random.ts";
import { sha256 } from "../io/files.ts";
import { rasterPipeline } from "../io/images/codec.ts";
import type { Raster } from "../raster/raster.ts";
import { labelFiles, type Made, type Sample } from "./dataset.ts";
import { TRACKS } from "./specification.ts";
import { type WearRequest, wornCopy } from "./wear/wear.ts";

/** A page's pixels and label, with what the manifest says of it. */
export interface Original {
  raster: Raster;
  label?: Page;
  facts: Omit<Sample, "image" | "label" | "wear">;
}

/** The default compression takes over twice as long. */
async function quickPng(raster: Raster): Promise<Uint8Array> {
  return (await rasterPipeline(raster)).png({ compressionLevel: 1 }).toBuffer();
}

function made(facts: Omit<Sample, "image">, extension: string, bytes: Uint8Array, label: Page | undefined): Made {
  const { id } = facts;
  const image = `images/${id}.${extension}`;
  const labels = label
    ? labelFiles(`labels/${id}`, { name: image.slice(image.lastIndexOf("/") + 1), pages: [label], relations: [] })
    : [];
  return {
    files: [[image, bytes], ...labels],
    samples: [{ ...facts, image, label: labels[0]?.[0], sha256: sha256(bytes) }],
  };
}

export async function cleanImage({ raster, label, facts }: Original): Promise<Made> {
  return made(facts, "png", await quickPng(raster), label);
}

export async function wornImage({ raster, label, facts }: Original, request: WearRequest): Promise<Made> {
  const copy = await wornCopy(raster, label, request);
  return made({ ...facts, wear: copy.wear }, copy.extension, copy.bytes, copy.label);
}

/** The page once for each track, under the track's folder. */
export async function trackImages(original: Original, severity: number, random: Random): Promise<Made[]> {
  const images: Made[] = [];
  for (const { name, captures } of TRACKS) {
    const copy = { ...original, facts: { ...original.facts, id: `${name}/${original.facts.id}` } };
    const request = { capture: random.pick(captures), severity, seed: String(random.next()) };
    images.push(await (captures.length > 0 ? wornImage(copy, request) : cleanImage(copy)));
  }
  return images;
}

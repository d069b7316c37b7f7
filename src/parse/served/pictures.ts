import { createRequire } from "node:module";
import { heightOf, type Size, scaled, widthOf } from "../../document/geometry.ts";
import type { ChatImage } from "../../io/chat/messages.ts";
import { encodeJpeg, encodePng, resize, toRaster } from "../../io/images/codec.ts";
import type { SourcePage } from "../../io/source.ts";
import { blankRaster, cropped, pixelBox, turned } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { frameOf, type Mask, padded, type Shot, scaleFor, sizeOf } from "./view.ts";

export type Picture = ChatImage & Size;

const JPEG_QUALITY = 92;

/** The share of a mask's sides that its label may take. */
const LABEL_SHARE = 0.7;

function paste(part: Raster, onto: Raster, left: number, top: number): void {
  const row = part.width * part.channels;
  for (let y = 0; y < part.height; y++)
    onto.data.set(part.data.subarray(y * row, (y + 1) * row), ((top + y) * onto.width + left) * onto.channels);
}

function centredOnWhite(raster: Raster, size: Size): Raster {
  if (size.width === raster.width && size.height === raster.height) return raster;
  const paper = blankRaster(size, raster.channels);
  paste(raster, paper, (size.width - raster.width) >> 1, (size.height - raster.height) >> 1);
  return paper;
}

/** In a font that comes with KaTeX, since the machine may have none. */
async function labelOf(text: string, within: Size): Promise<Raster> {
  const { default: sharp } = await import("sharp");
  const fontfile = createRequire(import.meta.url).resolve("katex/dist/fonts/KaTeX_SansSerif-Regular.ttf");
  const [width, height] = [within.width, within.height].map((side) => Math.ceil(side * LABEL_SHARE));
  const letters = sharp({ text: { text, font: "KaTeX_SansSerif", fontfile, dpi: 600 } });
  return centredOnWhite(await toRaster(letters.resize(width, height, { fit: "inside" }).negate(), 3), within);
}

/** A copy of the page with labels painted on, each turned so that it is upright once the crop is. */
async function masked(page: Raster, masks: readonly Mask[], turn: number): Promise<Raster> {
  const copy = { ...page, data: Uint8Array.from(page.data) };
  for (const { region, label } of masks) {
    const box = pixelBox(scaled(region, page.width, page.height), page);
    const [width, height] = turn % 2 ? [heightOf(box), widthOf(box)] : [widthOf(box), heightOf(box)];
    paste(turned(await labelOf(label, { width, height }), turn), copy, box.left, box.top);
  }
  return copy;
}

/** The pictures that a model is shown, from one rendering a resolution. They carry no camera metadata. */
export async function drawShots(page: SourcePage, shots: readonly Shot[]): Promise<Picture[]> {
  const renderings = new Map<number, Raster>();
  const pictures: Picture[] = [];
  for (const shot of shots) {
    const { view, region, masks = [], turn = 0 } = shot;
    const scale = scaleFor(page, view);
    const plain = renderings.get(scale) ?? (await page.render({ scale }));
    renderings.set(scale, plain);
    const whole = masks.length > 0 ? await masked(plain, masks, turn) : plain;
    const part = turned(region ? cropped(whole, scaled(frameOf(page, shot), whole.width, whole.height)) : whole, -turn);
    const size = sizeOf(page, shot);
    const raster = await resize(centredOnWhite(part, padded(part)), size);
    const bytes = await (view.jpeg ? encodeJpeg(raster, JPEG_QUALITY) : encodePng(raster));
    pictures.push({ ...size, type: view.jpeg ? "image/jpeg" : "image/png", bytes });
  }
  return pictures;
}

import { walk } from "../document/blocks.ts";
import { areaOf, grown, scaled } from "../document/geometry.ts";
import type { Page } from "../document/model.ts";
import { encodeJpeg, encodePng } from "../io/images/codec.ts";
import type { SourcePage } from "../io/source.ts";
import type { Raster } from "../raster/raster.ts";

export interface FigureImage {
  /** A file name that is unique in the document: `p3-figure2.png`. */
  name: string;
  bytes: Uint8Array;
}

const PIXELS_PER_POINT = 150 / 72;
/** A poster's or a photo's figure is scaled down to this. */
const MOST_PIXELS = 4e6;
/** Room for the outer half of a border, in points or pixels. */
const MARGIN = 1;
/** A drawing's pixels mostly equal their neighbours, and a photograph's seldom do. */
const FLAT_SHARE = 0.5;

/**
 * Renders a page's figures, raster and vector, those inside cells too, and sets each figure's `source` to its
 * image's name in `folder`, which is relative to the document that will link to it.
 */
export async function renderFigures(source: SourcePage, page: Page, folder: string): Promise<FigureImage[]> {
  const images: FigureImage[] = [];
  for (const figure of walk(page.blocks)) {
    if (figure.kind !== "figure" || !figure.region) continue;
    const region = grown(figure.region, MARGIN / source.width, MARGIN / source.height);
    const area = areaOf(scaled(region, source.width, source.height));
    const scale = Math.min(source.unit === "pt" ? PIXELS_PER_POINT : 1, Math.sqrt(MOST_PIXELS / area));
    const raster = await source.render({ scale, region });
    const [extension, encode] = isDrawing(raster) ? (["png", encodePng] as const) : (["jpg", encodeJpeg] as const);
    const name = `p${page.number}-figure${images.length + 1}.${extension}`;
    figure.source = folder ? `${folder}/${name}` : name;
    images.push({ name, bytes: await encode(raster) });
  }
  return images;
}

function isDrawing({ data, channels }: Raster): boolean {
  let flat = 0;
  for (let at = channels; at < data.length; at += channels) if (data[at] === data[at - channels]) flat++;
  return flat > (FLAT_SHARE * data.length) / channels;
}

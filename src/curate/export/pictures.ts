import { type Box, grown, scaled } from "../../document/geometry.ts";
import { encodeJpeg, encodePng } from "../../io/images/codec.ts";
import type { SourcePage } from "../../io/source.ts";
import { drawShots } from "../../parse/served/pictures.ts";
import type { Shot } from "../../parse/served/view.ts";
import { cropped } from "../../raster/pixels.ts";

export interface PictureRequest {
  /** Undefined stands for the whole page. */
  regions: (Box | undefined)[];
  /** One for each region, if they are to be drawn as a served model is shown them. */
  shots?: Shot[];
  /** For a PDF. An image keeps its own pixels. */
  dpi: number;
  longestSide: number;
  encoding: "png" | "jpg";
}

/** Pixels of paper around a crop, since boxes are tight to the ink. */
const MARGIN = 3;

const JPEG_QUALITY = 92;

/** Encoded pictures of a page and of parts of it, from one rendering. They carry no camera metadata. */
export async function picturesOf(
  page: SourcePage,
  { regions, shots, dpi, longestSide, encoding }: PictureRequest,
): Promise<Uint8Array[]> {
  if (shots?.length) return (await drawShots(page, shots)).map(({ bytes }) => bytes);
  const scale = Math.min(page.unit === "pt" ? dpi / 72 : 1, longestSide / Math.max(page.width, page.height));
  const image = await page.render({ scale });
  const pictures: Uint8Array[] = [];
  for (const region of regions) {
    const part = region ? cropped(image, grown(scaled(region, image.width, image.height), MARGIN)) : image;
    pictures.push(await (encoding === "png" ? encodePng(part) : encodeJpeg(part, JPEG_QUALITY)));
  }
  return pictures;
}

import type { Sharp } from "sharp";
import { PageloomError } from "../../document/errors.ts";
import type { Size } from "../../document/geometry.ts";
import type { Raster } from "../../raster/raster.ts";
import { checkPageNumber, checkPixels } from "../limits.ts";
import { pixelWindow } from "../pixel-window.ts";
import type { RenderOptions, SourceDocument, SourcePage } from "../source.ts";
import { pipelineOf, rasterPipeline, toRaster } from "./codec.ts";

/** Only a TIFF has pages: the further frames of an animation are not part of a document. */
export async function openImage(bytes: Uint8Array, format: SourceDocument["format"]): Promise<SourceDocument> {
  const { pages = 1 } = await decoding(bytes, 1, (image) => image.metadata());
  const pageCount = format === "tiff" ? pages : 1;
  return {
    format,
    pageCount,
    async page(number: number): Promise<SourcePage> {
      checkPageNumber(number, pageCount);
      const size = (await decoding(bytes, number, (image) => image.metadata())).autoOrient;
      checkPixels(size);
      // A reader of regions asks for many, so the image is decoded once for them all.
      let whole: Promise<Raster> | undefined;
      return {
        number,
        ...size,
        unit: "px",
        textLayer: () => undefined,
        async render(options: RenderOptions): Promise<Raster> {
          if (!options.region) return decoding(bytes, number, (image) => render(image, size, options));
          whole ??= decoding(bytes, number, (image) => render(image, size, { scale: 1 }));
          return render(await rasterPipeline(await whole), size, options);
        },
        close() {
          whole = undefined;
        },
      };
    },
    close() {},
  };
}

/** The whole of an image's first page, upright and on white. */
export async function decodeImage(bytes: Uint8Array, channels: Raster["channels"] = 3): Promise<Raster> {
  const page = await (await openImage(bytes, "png")).page(1);
  return page.render({ scale: 1, channels });
}

function render(image: Sharp, size: Size, options: RenderOptions): Promise<Raster> {
  const { whole, ...window } = pixelWindow(size, options);
  const pixels = image.flatten({ background: "white" }).resize(whole.width, whole.height, { fit: "fill" });
  return toRaster(pixels.extract(window), options.channels ?? 3);
}

async function decoding<T>(bytes: Uint8Array, number: number, read: (image: Sharp) => Promise<T>): Promise<T> {
  // Cameras and scanners often write files that draw a harmless warning; missing pixels are still an error.
  const image = await pipelineOf(bytes, { page: number - 1, autoOrient: true, failOn: "error" });
  try {
    return await read(image);
  } catch (cause) {
    if (cause instanceof PageloomError) throw cause;
    throw new PageloomError("corrupt-file", "The image is damaged or incomplete.", {
      hint: "Download or export it again.",
      cause,
    });
  }
}

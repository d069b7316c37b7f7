import type { Raster } from "../../raster/raster.ts";
import { pixelWindow } from "../pixel-window.ts";
import type { RenderOptions } from "../source.ts";
import type { PdfPage } from "./page.ts";

const BitmapFormat = { grey: 1, colour: 2 } as const;
const RenderFlag = { annotations: 0x01, redFirst: 0x10 } as const;
const WHITE = 255;

export function renderPage(page: PdfPage, options: RenderOptions): Raster {
  const { pdfium } = page;
  const { api } = pdfium;
  const { left, top, width, height, whole } = pixelWindow(page, options);
  const channels = options.channels ?? 3;
  const length = width * height * channels;
  return pdfium.withBuffer(length, (buffer) => {
    pdfium.bytes.fill(WHITE, buffer, buffer + length);
    const format = channels === 1 ? BitmapFormat.grey : BitmapFormat.colour;
    const flags = RenderFlag.annotations | (channels === 1 ? 0 : RenderFlag.redFirst);
    const bitmap = api.FPDFBitmap_CreateEx(width, height, format, buffer, width * channels);
    api.FPDF_RenderPageBitmap(bitmap, page.handle, -left, -top, whole.width, whole.height, 0, flags);
    api.FPDFBitmap_Destroy(bitmap);
    return { width, height, channels, data: new Uint8Array(pdfium.bytes.subarray(buffer, buffer + length)) };
  });
}

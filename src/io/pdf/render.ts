import type { Raster } from "../../raster/raster.ts";
import { pixelWindow } from "../pixel-window.ts";
import type { RenderOptions } from "../source.ts";
import type { PdfPage } from "./page.ts";
import type { Pointer } from "./pdfium.ts";
import { withFallbackFont } from "./system-fonts.ts";

const BitmapFormat = { grey: 1, colour: 2 } as const;
const RenderFlag = { annotations: 0x01, redFirst: 0x10 } as const;
const WHITE = 255;

/** `paper` is the grey level that the page is drawn on. */
export function renderPage(page: PdfPage, options: RenderOptions, paper = WHITE): Raster {
  const { pdfium } = page;
  const { api } = pdfium;
  const { left, top, width, height, whole } = pixelWindow(page, options);
  const channels = options.channels ?? 3;
  const length = width * height * channels;
  return pdfium.withBuffer(length, (buffer) => {
    pdfium.bytes.fill(paper, buffer, buffer + length);
    const format = channels === 1 ? BitmapFormat.grey : BitmapFormat.colour;
    const flags = RenderFlag.annotations | (channels === 1 ? 0 : RenderFlag.redFirst);
    const bitmap = api.FPDFBitmap_CreateEx(width, height, format, buffer, width * channels);
    const placing = [-left, -top, whole.width, whole.height, 0, flags] as const;
    withFallbackFont(() => {
      api.FPDF_RenderPageBitmap(bitmap, page.handle, ...placing);
      withFields(page, (form) => api.FPDF_FFLDraw(form, bitmap, page.handle, ...placing));
    });
    api.FPDFBitmap_Destroy(bitmap);
    return { width, height, channels, data: new Uint8Array(pdfium.bytes.subarray(buffer, buffer + length)) };
  });
}

/** Form fields are drawn apart from the page, since a viewer may have to make their appearances from their values. */
function withFields({ pdfium: { api }, file, handle }: PdfPage, draw: (form: Pointer) => void): void {
  if (!api.FPDF_GetFormType(file.handle)) return;
  api.FORM_OnAfterLoadPage(handle, file.form);
  draw(file.form);
  api.FORM_OnBeforeClosePage(handle, file.form);
}

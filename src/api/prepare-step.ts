import { loadPdfium } from "../io/pdf/pdfium.ts";

/** Loads all that reading a born-digital page takes. PDFium compiles in the background while the modules load. */
export async function prepareForPdfs(): Promise<void> {
  await Promise.all([loadPdfium(), import("./page-steps.ts")]);
}

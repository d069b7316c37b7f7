import { PageloomError } from "../../document/errors.ts";
import type { Size } from "../../document/geometry.ts";
import type { PdfFile } from "./file.ts";
import type { Matrix } from "./matrix.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

/** A loaded page. Its size is that of the crop box, after /Rotate. */
export interface PdfPage extends Size {
  pdfium: Pdfium;
  file: PdfFile;
  number: number;
  handle: Pointer;
  /** From the PDF's user space to points from the top left of the page as it is shown. */
  toSheet: Matrix;
}

export function loadPage(file: PdfFile, number: number): PdfPage {
  const { pdfium } = file;
  const { api, scratch } = pdfium;
  const handle = api.FPDF_LoadPage(file.handle, number - 1);
  if (!handle) {
    throw new PageloomError("corrupt-file", `Page ${number} of the PDF is damaged or missing.`, {
      hint: "Download or export the file again.",
    });
  }
  api.FPDF_GetPageBoundingBox(handle, scratch);
  const [left, top, right, bottom] = [0, 1, 2, 3].map((n) => pdfium.float(n));
  const toSheet = [
    { a: 1, b: 0, c: 0, d: -1, e: -left, f: top },
    { a: 0, b: 1, c: 1, d: 0, e: -bottom, f: -left },
    { a: -1, b: 0, c: 0, d: 1, e: right, f: -bottom },
    { a: 0, b: -1, c: -1, d: 0, e: top, f: right },
  ][api.FPDFPage_GetRotation(handle) & 3];
  const [width, height] = [api.FPDF_GetPageWidthF(handle), api.FPDF_GetPageHeightF(handle)];
  return { pdfium, file, number, handle, width, height, toSheet };
}

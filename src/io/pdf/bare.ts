import { toRegion } from "../../document/geometry.ts";
import { histogramOf, levelAt } from "../../raster/pixels.ts";
import { COVERING, HIDDEN, Subtype } from "./annotations.ts";
import { scratchBox } from "./matrix.ts";
import type { PdfPage } from "./page.ts";
import type { Pointer } from "./pdfium.ts";
import { renderPage } from "./render.ts";

/** Grey levels: a patch that varies by less shows nothing through it, and one that is mostly darker is a black-out. */
const FLAT = 8;
const BLACK = 40;

/** What can hide text in any colour. */
const PATCHES: number[] = [Subtype.square, Subtype.polygon, Subtype.stamp];

function blanksOut(page: PdfPage, annotation: Pointer): boolean {
  const { api, scratch } = page.pdfium;
  const subtype = api.FPDFAnnot_GetSubtype(annotation);
  if (!COVERING.includes(subtype) || !api.FPDFAnnot_GetRect(annotation, scratch)) return false;
  const region = toRegion(scratchBox(page.pdfium, page.toSheet), page);
  const levels = histogramOf(renderPage(page, { scale: 1, region, channels: 1 }));
  const isFilled = (side: number): boolean => Math.abs(levelAt(levels, side) - levelAt(levels, 0.5)) < FLAT;
  return levelAt(levels, 0.6) < BLACK || (PATCHES.includes(subtype) && isFilled(0.05) && isFilled(0.95));
}

/** Hides a page's notes, highlights, stamps and fields from its text and its pixels. What blanks something out stays. */
export function hideAnnotations(page: PdfPage): void {
  const { api } = page.pdfium;
  for (let n = 0, count = api.FPDFPage_GetAnnotCount(page.handle); n < count; n++) {
    const annotation = api.FPDFPage_GetAnnot(page.handle, n);
    if (annotation && !blanksOut(page, annotation)) api.FPDFAnnot_SetFlags(annotation, HIDDEN);
    api.FPDFPage_CloseAnnot(annotation);
  }
}

import { maxBy } from "../../document/collections.ts";
import { areaOf, toRegion } from "../../document/geometry.ts";
import { intersection, type PageObject } from "./objects.ts";
import type { PdfPage } from "./page.ts";
import type { PlacedRun } from "./place.ts";
import { renderPage } from "./render.ts";

/** The height in pixels at which a layer's sample of text is drawn. */
const SAMPLE_HEIGHT = 24;
const MOST_SAMPLE_WIDTH = 2000;

/**
 * The runs on optional layers that are switched off. PDFium has no call that says so, but it does not draw them:
 * one run of each layer is drawn with nothing else, which spares decoding the page's images.
 */
export function runsSwitchedOff(
  page: PdfPage,
  objects: readonly PageObject[],
  runs: readonly PlacedRun[],
): PlacedRun[] {
  const layered = runs.filter(({ run }) => run.object.marks.layer !== undefined);
  if (layered.length === 0) return [];
  const { api } = page.pdfium;
  for (const { handle } of objects) api.FPDFPageObj_SetIsActive(handle, 0);
  try {
    const layers = [...Map.groupBy(layered, ({ run }) => run.object.marks.layer).values()];
    return layers.filter((layer) => !isDrawn(page, layer)).flat();
  } finally {
    for (const { handle } of objects) api.FPDFPageObj_SetIsActive(handle, 1);
  }
}

function isDrawn(page: PdfPage, layer: readonly PlacedRun[]): boolean {
  const shown = (placed: PlacedRun): number => areaOf(intersection(placed, placed.run.object.clip));
  const drawable = layer.filter(
    ({ run }) => run.colour !== undefined && !run.characters.some(({ undrawn }) => undrawn),
  );
  const sample = maxBy(drawable, shown);
  if (!sample || shown(sample) === 0) return true;
  const box = intersection(sample, sample.run.object.clip);
  const scale = Math.min(SAMPLE_HEIGHT / (box.bottom - box.top), MOST_SAMPLE_WIDTH / (box.right - box.left));
  // Paper that differs from the text in its green, so that white text shows too.
  const paper = ((sample.run.colour ?? 0) & 0x8000) === 0 ? 255 : 0;
  const draw = (active: 0 | 1): Uint8Array => {
    page.pdfium.api.FPDFPageObj_SetIsActive(sample.run.object.handle, active);
    return renderPage(page, { scale, region: toRegion(box, page) }, paper).data;
  };
  return Buffer.compare(draw(1), draw(0)) !== 0;
}

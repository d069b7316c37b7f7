import type { Survey } from "../../corpus/documents.ts";
import { sha256 } from "../../io/files.ts";
import type { SourcePage } from "../../io/source.ts";
import { type Component, componentsOf } from "../../raster/components.ts";
import { inkOf } from "../../raster/ink.ts";
import type { Raster } from "../../raster/raster.ts";
import { signatureOf } from "./signature.ts";

/** Pages are looked at this many pixels long, at which 10 pt words are still apart. */
const SIDE = 1100;

/** A mark of fewer pixels is dust. */
const SPECK = 8;

/** A page with no more marks than this, and no large one, is blank: they are punch holes and staples. */
const MOST_STRAY_MARKS = 3;
const LARGE_SHARE = 0.005;

/** A scanner's dark edge lies along the border and covers less of the image than this. */
const EDGE_SHARE = 0.15;

function isScannerEdge(mark: Component, { width, height }: Raster): boolean {
  const touches = mark.left === 0 || mark.top === 0 || mark.right === width || mark.bottom === height;
  return touches && mark.area < EDGE_SHARE * width * height;
}

export async function surveyPage(page: SourcePage): Promise<Survey> {
  const { width, height } = page;
  const image = await page.render({ scale: SIDE / Math.max(width, height), channels: 1 });
  const all = componentsOf(inkOf(image));
  const inner = all.filter((mark) => !isScannerEdge(mark, image));
  // A tight crop of a formula or a word touches the border everywhere.
  const marks = inner.length < all.length / 2 && all.length > 2 * MOST_STRAY_MARKS ? all : inner;
  const solid = marks.filter(({ area }) => area >= SPECK);
  const looksBlank =
    solid.length <= MOST_STRAY_MARKS && solid.every(({ area }) => area < LARGE_SHARE * image.data.length);
  if (looksBlank && (marks.length === 0 || !page.textLayer()?.glyphs.count)) return { width, height };
  return { width, height, likeness: { pixels: sha256(image.data), signature: signatureOf(marks, SIDE) } };
}

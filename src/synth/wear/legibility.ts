import { textOf, walk } from "../../document/blocks.ts";
import { type Box, heightOf, holdsPoint, scaled, widthOf } from "../../document/geometry.ts";
import type { Page } from "../../document/model.ts";
import { clamp, quantile } from "../../document/numbers.ts";
import { componentsOf } from "../../raster/components.ts";
import { inkOf } from "../../raster/ink.ts";
import { cropped, toGrey } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { type Mapping, warped } from "../../raster/warp.ts";

/** What of a clean page has to survive. */
export interface Demands {
  grey: Raster;
  /** Patches that hold print: letters, formula strokes and rules alike. */
  patches: Box[];
  /** The share of the usual severity that the page can bear. */
  tolerance: number;
}

/** A copy passes when all but its worst patches still correlate with the clean page this well. Set against OCR. */
export const LEAST_LEGIBILITY = 0.75;
/** The share of patches that may be worse: a speck or a streak ruins a patch that holds only a comma. */
const WORST_SHARE = 0.03;

/** Lines of this height in pixels, as 9-point type has at 150 dpi, bear the usual severity. */
const ORDINARY_TYPE = 17;
/** A patch holds print if its levels span this much and vary as more than a speck would make them. */
const LEAST_CONTRAST = 70;
const LEAST_DEVIATION = 20;
/** Chinese characters pack in more strokes, and scripts and rules are finer than the type around them. */
const FINENESS = { han: 0.85, formula: 0.85, table: 0.93, dense: 0.9 };
const DENSE_SHARE = 0.7;
/** The side of the crop in which an unlabelled page's type is measured, in pixels. */
const SAMPLE_SIDE = 640;

export function demandsOf(page: Raster, label?: Page): Demands {
  const grey = toGrey(page);
  const type = smallestType(grey, label);
  const side = Math.round(clamp(1.8 * type, 16, 96));
  const contents = [...walk(label?.blocks ?? [])];
  const pictures = contents.flatMap((content) =>
    content.kind === "figure" && !content.text && content.region ? scaled(content.region, grey.width, grey.height) : [],
  );
  const patches = patchesOf(grey, side).filter(
    ({ left, top }) => !pictures.some((picture) => holdsPoint(picture, left + side / 2, top + side / 2)),
  );
  const fine = {
    han: contents.some((content) => "spans" in content && /\p{Script=Han}/u.test(textOf(content))),
    formula: contents.some(
      (content) => content.kind === "formula" || ("spans" in content && content.spans.some((span) => span.maths)),
    ),
    table: contents.some((content) => content.kind === "table"),
    dense: patches.length * side * side > DENSE_SHARE * grey.width * grey.height,
  };
  let tolerance = clamp(type / ORDINARY_TYPE, 0.25, 1.3);
  for (const [name, share] of Object.entries(FINENESS)) if (fine[name as keyof typeof fine]) tolerance *= share;
  return { grey, patches, tolerance };
}

/** The height in pixels of the page's smaller lines: from the label, or else from the letters in the page's middle. */
function smallestType(grey: Raster, label: Page | undefined): number {
  const { width, height } = grey;
  const lines = (label?.blocks ?? []).flatMap((block) => block.lines ?? []).filter(({ text }) => text.length > 5);
  const boxes = lines.map(({ region }) => scaled(region, width, height));
  if (boxes.length > 0)
    return quantile(
      boxes.map((box) => Math.min(widthOf(box), heightOf(box))),
      0.15,
    );
  const [left, top] = [(width - SAMPLE_SIDE) / 2, (height - SAMPLE_SIDE) / 2];
  const middle = cropped(grey, { left, top, right: left + SAMPLE_SIDE, bottom: top + SAMPLE_SIDE });
  const heights = componentsOf(inkOf(middle))
    .map(heightOf)
    .filter((size) => size > 3);
  // Tall letters are about three quarters of a line.
  return heights.length > 0 ? quantile(heights, 0.8) / 0.75 : ORDINARY_TYPE;
}

function patchesOf({ width, height, data }: Raster, side: number): Box[] {
  const patches: Box[] = [];
  for (let top = 0; top + side <= height; top += side) {
    for (let left = 0; left + side <= width; left += side) {
      let [least, most, total, squares, count] = [255, 0, 0, 0, 0];
      for (let y = top; y < top + side; y++) {
        for (let at = y * width + left + (y & 1), end = y * width + left + side; at < end; at += 2, count++) {
          const level = data[at];
          if (level < least) least = level;
          if (level > most) most = level;
          total += level;
          squares += level * level;
        }
      }
      const deviation = Math.sqrt(squares / count - (total / count) ** 2);
      if (most - least >= LEAST_CONTRAST && deviation >= LEAST_DEVIATION)
        patches.push({ left, top, right: left + side, bottom: top + side });
    }
  }
  return patches;
}

/**
 * How well a worn image keeps the page's print, from 0 to 1. Each patch is read back through the mapping and
 * correlated with the clean one, so blur, noise, fading and foreshortening count as much as they hide its strokes.
 */
export function legibilityOf({ grey, patches }: Demands, worn: Raster, toImage: Mapping): number {
  if (patches.length === 0) return 1;
  const scores = patches.map((patch) => {
    const seen = warped(worn, { width: widthOf(patch), height: heightOf(patch) }, (x, y) =>
      toImage(patch.left + x, patch.top + y),
    );
    return correlation(grey, patch, seen);
  });
  return Math.max(0, quantile(scores, WORST_SHARE));
}

/** Of sums of two by two pixels, so that grain and dither, which a reader averages away, count for little. */
function correlation({ width, data }: Raster, { left, top }: Box, seen: Raster): number {
  let [count, sumA, sumB, squaresA, squaresB, products] = [0, 0, 0, 0, 0, 0];
  const other = seen.data;
  for (let y = 0; y + 1 < seen.height; y += 2) {
    for (let x = 0; x + 1 < seen.width; x += 2, count++) {
      const at = (top + y) * width + left + x;
      const from = y * seen.width + x;
      const a = data[at] + data[at + 1] + data[at + width] + data[at + width + 1];
      const b = other[from] + other[from + 1] + other[from + seen.width] + other[from + seen.width + 1];
      sumA += a;
      sumB += b;
      squaresA += a * a;
      squaresB += b * b;
      products += a * b;
    }
  }
  const spread = Math.sqrt((count * squaresA - sumA * sumA) * (count * squaresB - sumB * sumB));
  return spread > 0 ? (count * products - sumA * sumB) / spread : 0;
}

import {
  areaOf,
  type Box,
  boxAround,
  centreX,
  grown,
  heightOf,
  overlapY,
  scaled,
  shareInside,
  widthOf,
} from "../../document/geometry.ts";
import { sum } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import { type Component, componentsOf } from "../../raster/components.ts";
import { blankRaster, cropped, histogramOf, levelAt, pixelBox } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import type { ReadGlyph, ReadLine } from "./lines.ts";
import { boundsOf } from "./render.ts";
import { rulesOf } from "./rules.ts";

/** All on a page that is not text, in pixels. */
export type Graphics = Pick<Sheet, "rules" | "fills" | "pictures">;

export const NO_GRAPHICS: Graphics = { rules: [], fills: [], pictures: [] };

/** Pictures are looked for on a grid of cells this wide, in ems. */
const CELL_EM = 0.5;
/** A cell is marked when, outside text and rules, it is darker than this after the light is evened out... */
const MARK_LEVEL = 200;
/** ...or when one of its channels changes by this much, as at the edge of a pale shape. */
const MARK_RANGE = 45;
const SMALLEST_PICTURE_EM = 3;
/** A printed picture has parts darker than this; the shadow of a crease has none. */
const PRINTED_LEVEL = 130;
/** A picture with more than this share of its cells marked is a photograph or a solid shape, not line art. */
const SOLID_SHARE = 0.55;
/** Text over more than this share of a shape makes it a banner or a frame, which is no picture. */
const LETTERED_SHARE = 0.16;
/** A hollow shape around more than this share of the page is its border. */
const SURROUND_SHARE = 0.8;
/** An upright stroke that is this many ems long, and runs through the middle of this many letters, is a streak. */
const STREAK = { em: 15, letters: 5 };

export function paint(mask: Raster, box: Box, value = 1): void {
  const { left, top, right, bottom } = pixelBox(box, mask);
  for (let y = top; y < bottom; y++) mask.data.fill(value, y * mask.width + left, y * mask.width + right);
}

/** The rules, shaded boxes and pictures of an image, given also as `even`, whose body text is `em` pixels in size. */
export function graphicsOf(even: Raster, image: Raster, lines: readonly ReadLine[], em: number): Graphics {
  const known = blankRaster(even, 1, 0);
  const glyphs = lines.flatMap((line) => line.glyphs);
  for (const glyph of glyphs) paint(known, glyph);
  const rules = rulesOf(even, known, em);
  for (const line of lines) for (const glyph of line.glyphs) paint(known, grown(glyph, 0.25 * line.size));
  for (const rule of rules) paint(known, grown(rule, 0.3 * em));
  const cell = Math.max(2, Math.round(CELL_EM * em));
  const graphics: Graphics = { rules, fills: [], pictures: [] };
  for (const shape of componentsOf(markedCells(even, image, known, cell))) {
    const box = pixelBox(scaled(shape, cell), even);
    if (Math.min(widthOf(box), heightOf(box)) < SMALLEST_PICTURE_EM * em) continue;
    const lettered = sum(glyphs.map((glyph) => shareInside(glyph, box) * areaOf(glyph))) / areaOf(box);
    // The dark edges of a scan run round the page as one hollow shape.
    if (!isSolid(shape) && areaOf(box) > SURROUND_SHARE * areaOf(boundsOf(even))) continue;
    if (lettered < LETTERED_SHARE) graphics.pictures.push({ ...box, vector: !isSolid(shape) });
  }
  const photographs = graphics.pictures.filter((picture) => !picture.vector);
  graphics.rules = rules.filter(
    (rule) => photographs.every((picture) => shareInside(rule, picture) < 0.9) && !isStreak(rule, glyphs, em),
  );
  return graphics;
}

/** Dirt on a printer's drum or a scanner's glass draws a line down the page, whatever is printed there. */
function isStreak(rule: Box, glyphs: readonly ReadGlyph[], em: number): boolean {
  if (heightOf(rule) < STREAK.em * em) return false;
  const isStruck = (glyph: ReadGlyph): boolean =>
    widthOf(glyph) > 0.35 * em &&
    Math.abs(centreX(glyph) - centreX(rule)) < 0.25 * widthOf(glyph) &&
    overlapY(glyph, rule) > 0;
  return glyphs.filter(isStruck).length >= Math.max(STREAK.letters, heightOf(rule) / (STREAK.em * em));
}

/** A photographed page's graphics without its creases, and without what lies around the paper. */
export function withoutScenery(graphics: Graphics, even: Raster, lines: readonly ReadLine[], em: number): Graphics {
  const paper = grown(boundsOf(even), -em);
  const text = grown(boxAround(lines.flatMap((line) => line.glyphs)), 3 * em);
  const isPrinted = (box: Box): boolean => levelAt(histogramOf(cropped(even, box)), 0.05) < PRINTED_LEVEL;
  return {
    ...graphics,
    rules: graphics.rules.filter(
      (rule) => shareInside(rule, text) > 0.8 && Math.max(widthOf(rule), heightOf(rule)) > SMALLEST_PICTURE_EM * em,
    ),
    pictures: graphics.pictures.filter((picture) => shareInside(picture, paper) === 1 && isPrinted(picture)),
  };
}

const isSolid = (shape: Component): boolean => shape.area > SOLID_SHARE * areaOf(shape);

function markedCells(even: Raster, image: Raster, known: Raster, cell: number): Raster {
  const { width, height } = even;
  const { channels, data } = image;
  const cells = blankRaster({ width: Math.ceil(width / cell), height: Math.ceil(height / cell) }, 1, 0);
  const [across, down] = [2 * channels, 2 * width * channels];
  for (let y = 0; y < height - 2; y += 2) {
    const row = Math.floor(y / cell) * cells.width;
    for (let x = 0, pixel = y * width; x < width - 2; x += 2, pixel += 2) {
      if (known.data[pixel] | known.data[pixel + 2] | known.data[pixel + 2 * width]) continue;
      let marked = even.data[pixel] < MARK_LEVEL;
      for (let at = pixel * channels; at < (pixel + 1) * channels && !marked; at++) {
        marked = Math.abs(data[at] - data[at + across]) + Math.abs(data[at] - data[at + down]) > MARK_RANGE;
      }
      if (marked) cells.data[row + Math.floor(x / cell)] = 1;
    }
  }
  return cells;
}

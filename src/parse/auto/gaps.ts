import { areaOf, type Box, boxAround, grown, holdsCentre, scaled, shareInside } from "../../document/geometry.ts";
import type { Problem } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import { allocateGlyphs, GlyphFlag, type Glyphs, glyphBox, type Sheet } from "../../document/sheet.ts";
import type { SourcePage } from "../../io/source.ts";
import { evenedOut } from "../../raster/ink.ts";
import { graphicsOf } from "../ocr/graphics.ts";
import { bodySizeOf, type ReadLine } from "../ocr/lines.ts";
import type { OcrOptions } from "../ocr/options.ts";
import { linesInRegions, type RecogniserName } from "../ocr/regions.ts";
import { addLine, commonSizes, recognisedFont } from "../ocr/sheet.ts";

/** Letters over more than this share of a picture make it an image of text or of a table, and no figure. */
const TEXT_IMAGE_SHARE = 0.09;
/** A recogniser that is less sure than this has not read a distrusted font: it may be in a script it does not know. */
const RECOVERED = { "pp-ocr": 0.8, tesseract: 0.6 };

/** A text layer with its gaps filled from the pixels, and the gaps that could not be. */
export async function withGapsRead(
  source: SourcePage,
  sheet: Sheet,
  gaps: readonly Problem[],
  recogniser: RecogniserName,
  options: OcrOptions,
): Promise<{ sheet: Sheet; unread: Problem[] }> {
  if (gaps.length === 0) return { sheet, unread: [] };
  const regions = gaps.flatMap((gap) => gap.region ?? []);
  const { lines, image, scale } = await linesInRegions(source, regions, recogniser, options);
  const read = gaps.map((gap, at) => ({
    gap,
    box: scaled(regions[at], sheet.width, sheet.height),
    lines: lines[at].filter((line) => line.confidence >= RECOVERED[recogniser]),
  }));
  const spans = read.filter(({ gap, lines }) => gap.code === "distrusted-font" && lines.length > 0);
  const pictures = read.filter(({ gap }) => gap.code === "text-in-picture");
  const all = Array.from({ length: sheet.glyphs.count }, (_, index) => index);
  const kept = all.filter((index) => !spans.some(({ box }) => holdsCentre(box, glyphBox(sheet.glyphs, index))));
  const isSet = (line: ReadLine): boolean => {
    const box = scaled(boxAround(line.glyphs), 1 / scale);
    return 2 * kept.filter((index) => holdsCentre(box, glyphBox(sheet.glyphs, index))).length > line.glyphs.length;
  };
  // Text that is set over a picture is in the layer already.
  const added = [
    ...spans.flatMap(({ lines }) => lines),
    ...pictures.flatMap(({ lines }) => lines.filter((line) => !isSet(line))),
  ];
  const textImages = pictures.filter(
    ({ box, lines }) => letteredArea(lines) > TEXT_IMAGE_SHARE * areaOf(box) * scale ** 2,
  );
  const inTextImage = (box: Box): boolean => textImages.some((image) => shareInside(box, grown(image.box, 2)) > 0.9);
  // Among letters drawn as outlines, the sheet has the rules already.
  const hidesRules = sheet.pictures.some((picture) => !picture.vector && inTextImage(picture));
  const drawn = hidesRules ? graphicsOf(evenedOut(image), image, added, bodySizeOf(added) || 1).rules : [];
  const unread = read.filter(({ gap, lines }) => gap.code === "distrusted-font" && lines.length === 0);
  const { unreadable = 0, ...excluded } = sheet.excluded;
  const recovered = sum(spans.flatMap(({ lines }) => lines.map((line) => line.glyphs.length)));
  return {
    sheet: {
      ...sheet,
      glyphs: mergedGlyphs(sheet, kept, added, scale),
      fonts: added.length > 0 ? [...sheet.fonts, recognisedFont(recogniser)] : sheet.fonts,
      pictures: sheet.pictures.filter((picture) => !inTextImage(picture)),
      rules: [...sheet.rules, ...drawn.map((rule) => scaled(rule, 1 / scale)).filter(inTextImage)],
      excluded:
        unread.length > 0 ? { ...excluded, unreadable: Math.max(unread.length, unreadable - recovered) } : excluded,
    },
    unread: unread.map(({ gap }) => ({
      ...gap,
      hint: "OCR could not read it either. For other scripts, see docs/ocr.md.",
    })),
  };
}

function letteredArea(lines: readonly ReadLine[]): number {
  return sum(lines.map((line) => areaOf(boxAround(line.glyphs))));
}

function mergedGlyphs(sheet: Sheet, kept: readonly number[], lines: readonly ReadLine[], scale: number): Glyphs {
  const room = kept.length + sum(lines.flatMap((line) => line.glyphs.map((glyph) => glyph.text.length)));
  const glyphs = { ...allocateGlyphs(room), count: kept.length, confidence: new Float32Array(room).fill(1) };
  for (const [name, column] of Object.entries(sheet.glyphs)) {
    const target = glyphs[name as keyof Glyphs];
    if (typeof target !== "number") target.set(kept.map((index) => column[index]));
  }
  const sizes = commonSizes(lines);
  for (const [at, line] of lines.entries()) {
    const start = glyphs.count;
    addLine(glyphs, inLineWith(sheet.glyphs, kept, { ...line, size: sizes[at] }, scale), sheet.fonts.length, 1 / scale);
    closeUp(glyphs, start);
  }
  return glyphs;
}

/** A word among set text takes the size and baseline of its neighbours, or layout would take it for a script. */
function inLineWith(set: Glyphs, kept: readonly number[], line: ReadLine, scale: number): ReadLine {
  const [size, baseline] = [line.size / scale, line.baseline / scale];
  const reach = grown(scaled(boxAround(line.glyphs), 1 / scale), 1.5 * size, 0);
  const neighbour = kept.find(
    (index) =>
      Math.abs(set.y[index] - baseline) < 0.2 * size &&
      Math.abs(Math.log(set.size[index] / size)) < 0.4 &&
      set.x[index] > reach.left &&
      set.x[index] < reach.right,
  );
  if (neighbour === undefined || line.turn !== 0) return line;
  return { ...line, size: set.size[neighbour] * scale, baseline: set.y[neighbour] * scale };
}

/** In an exact sheet, layout takes any gap between pens for a space, and the gaps between boxes of ink are none. */
function closeUp(glyphs: Glyphs, start: number): void {
  for (let at = start + 1; at < glyphs.count; at++) {
    const step = Math.abs(glyphs.x[at] - glyphs.x[at - 1]) + Math.abs(glyphs.y[at] - glyphs.y[at - 1]);
    const spaced = glyphs.flags[at] & GlyphFlag.spaceBefore;
    glyphs.advance[at - 1] = spaced
      ? Math.max(0, Math.min(glyphs.advance[at - 1], step - 0.2 * glyphs.size[at]))
      : step;
  }
}

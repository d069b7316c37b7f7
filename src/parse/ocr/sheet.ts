import { type Size, scaled } from "../../document/geometry.ts";
import { median, quantile, sum } from "../../document/numbers.ts";
import { allocateGlyphs, type Font, GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";
import { isUnspaced } from "../layout/characters.ts";
import type { Graphics } from "./graphics.ts";
import type { ReadGlyph, ReadLine } from "./lines.ts";
import { angleOf } from "./tracks.ts";

/** Sizes measured from ink scatter by about this share, so nearer ones are taken to be one size. Perspective adds to it. */
const SIZE_SCATTER = { scan: 0.11, photograph: 0.17 };
const SCRIPT_SIZE = 0.7;
/** Bold strokes are at least this much thicker, for their size, than the page's usual ones. */
const BOLD_STROKE = 1.28;
const SLANT_RADIANS = 0.3;

/** What was read from an image, as layout takes it. `scale` is in points for each pixel. */
export function sheetOf(
  lines: readonly ReadLine[],
  graphics: Graphics,
  image: Size,
  scale: number,
  { witness, photographed }: { witness: string; photographed?: boolean },
): Sheet {
  const glyphs = allocateGlyphs(sum(lines.flatMap((line) => line.glyphs.map((glyph) => [...glyph.text].length))));
  glyphs.confidence = new Float32Array(glyphs.code.length);
  const sizes = commonSizes(lines, photographed);
  const isBold = boldTest(lines, sizes);
  for (const [at, line] of lines.entries()) addLine(glyphs, { ...line, size: sizes[at] }, Number(isBold(at)), scale);
  return {
    width: image.width * scale,
    height: image.height * scale,
    approximate: true,
    glyphs,
    fonts: [recognisedFont(witness), { ...recognisedFont(witness), bold: true }],
    rules: graphics.rules.map((rule) => scaled(rule, scale)),
    fills: graphics.fills.map((fill) => ({ ...fill, ...scaled(fill, scale) })),
    pictures: graphics.pictures.map((picture) => ({ ...picture, ...scaled(picture, scale) })),
    links: [],
    tags: [],
    outline: [],
    excluded: {},
  };
}

export function recognisedFont(witness: string): Font {
  return { name: "", bold: false, italic: false, monospace: false, trusted: true, witness };
}

/** Each line's size, moved to the nearest that much of the page's text has. */
export function commonSizes(lines: readonly ReadLine[], photographed = false): number[] {
  const usual = 100 * SIZE_SCATTER[photographed ? "photograph" : "scan"];
  const bins = new Map<number, number>();
  const binOf = (size: number): number => Math.round(Math.log(size) * 100);
  for (const { size, glyphs } of lines) bins.set(binOf(size), (bins.get(binOf(size)) ?? 0) + glyphs.length);
  const support = (bin: number): number =>
    sum(Array.from(bins, ([other, count]) => count * Math.max(0, 1 - Math.abs(other - bin) / 6)));
  const modes: number[] = [];
  const ranked = Array.from(bins.keys(), (bin) => [bin, support(bin)]).sort((a, b) => b[1] - a[1]);
  for (const [bin] of ranked) if (modes.every((mode) => Math.abs(mode - bin) > usual)) modes.push(bin);
  return lines.map(({ size, glyphs }) => {
    // A few letters measure a size less well than a whole line.
    const scatter = usual * (glyphs.length < 6 ? 1.6 : 1);
    return Math.exp((modes.find((mode) => Math.abs(mode - binOf(size)) <= scatter) ?? binOf(size)) / 100);
  });
}

/** Whether a whole line is bold. Han and Latin strokes differ in any weight, so each is compared with its own kind. */
function boldTest(lines: readonly ReadLine[], sizes: readonly number[]): (line: number) => boolean {
  const kindOf = (glyph: ReadGlyph): number => Number(isUnspaced(glyph.text.charCodeAt(0)));
  const measured = lines.map((line) => line.glyphs.filter(({ text, stroke }) => stroke > 0 && /[\p{L}\d]/u.test(text)));
  // Blur adds the same to every stroke, so strokes grow more slowly than their letters.
  const weightOf = (glyph: ReadGlyph, line: number): number => glyph.stroke / sizes[line] ** 0.8;
  const usual = [0, 1].map((kind) =>
    median(measured.flatMap((glyphs, line) => glyphs.filter((g) => kindOf(g) === kind).map((g) => weightOf(g, line)))),
  );
  return (line) =>
    measured[line].length > 1 &&
    quantile(
      measured[line].map((glyph) => weightOf(glyph, line) / usual[kindOf(glyph)]),
      0.35,
    ) > BOLD_STROKE;
}

function flagsOf({ track, turn, glyphs }: ReadLine): number {
  const slanted = Math.abs(Math.sin(2 * angleOf(track))) > Math.sin(2 * SLANT_RADIANS);
  const vertical = turn === 1 && glyphs.some((glyph) => isUnspaced(glyph.text.charCodeAt(0)));
  return (slanted ? GlyphFlag.slanted : 0) | (vertical ? GlyphFlag.vertical : 0);
}

/** Appends a line to glyphs that have room for it. */
export function addLine(glyphs: Glyphs, line: ReadLine, font: number, scale: number): void {
  const { turn, size } = line;
  const upwards = turn === 0 || turn === 3 ? -1 : 1;
  const first = glyphs.count;
  const flags = flagsOf(line);
  for (const glyph of line.glyphs) {
    const box = scaled(glyph, scale);
    const baseline = (line.baseline + upwards * glyph.rise * size) * scale;
    const start = glyphs.count;
    for (const character of glyph.text) {
      const at = glyphs.count++;
      glyphs.code[at] = character.codePointAt(0) ?? 0;
      glyphs.left[at] = box.left;
      glyphs.top[at] = box.top;
      glyphs.right[at] = box.right;
      glyphs.bottom[at] = box.bottom;
      glyphs.x[at] = [box.left, baseline, box.right, baseline][turn];
      glyphs.y[at] = [baseline, box.top, baseline, box.bottom][turn];
      glyphs.advance[at] = turn & 1 ? box.bottom - box.top : box.right - box.left;
      glyphs.size[at] = size * scale * (glyph.rise === 0 ? 1 : SCRIPT_SIZE);
      glyphs.font[at] = font;
      glyphs.turn[at] = turn;
      glyphs.flags[at] = flags;
      if (glyphs.confidence) glyphs.confidence[at] = glyph.confidence;
    }
    if (glyph.spaceBefore) glyphs.flags[start] |= GlyphFlag.spaceBefore;
  }
  glyphs.flags[first] |= GlyphFlag.lineStart;
}

import { UnionFind } from "../document/collections.ts";
import {
  areaOf,
  type Box,
  boxAround,
  grown,
  heightOf,
  holdsCentre,
  holdsPoint,
  scaled,
  sharedArea,
  toRegion,
} from "../document/geometry.ts";
import type { Problem } from "../document/model.ts";
import { sum } from "../document/numbers.ts";
import type { Glyphs, Sheet } from "../document/sheet.ts";
import { pixelWindow } from "../io/pixel-window.ts";
import type { SourcePage } from "../io/source.ts";
import type { PrintLine } from "../raster/print-lines.ts";

export interface GapOptions {
  /** Look at the pixels of every sizeable picture, and not only where pictures are most of the page. It is slower. */
  everyPicture?: boolean;
}

const HINT = "Use --parser auto or --parser ocr to read it from the pixels.";

/** With less than this share of its characters readable, a page is better read whole from its pixels. */
const USABLE_SHARE = 0.25;
/** A page with a few glyphs and this many pictures for each, or any for none, has its text drawn and not set. */
const PICTURES_A_GLYPH = 30;
/** Pictures are a page's main matter when they cover this many times the area of its glyphs' em squares. */
const DOMINANT = 12;
/** Logos and icons take less of the page than this. */
const SMALLEST_PICTURE = 0.03;
/** Fewer shapes than this are not letters drawn as outlines. */
const FEWEST_OUTLINES = 10;
const FEWEST_LETTERS = 20;
const PIXELS_PER_POINT = 1.5;
const MOST_PIXELS = 3e6;
/** A page cut into more images than this is treated as one picture. */
const MOST_TILES = 400;

export const NO_TEXT_LAYER: Problem = {
  code: "no-text-layer",
  message: "The page has no usable text layer.",
  hint: HINT,
};

/**
 * Where a page prints text that its text layer does not give: `no-text-layer` for the whole page, and with a region,
 * `distrusted-font` for a line or word and `text-in-picture` for an image or for letters drawn as outlines.
 */
export async function textGaps(source: SourcePage, sheet: Sheet, options: GapOptions = {}): Promise<Problem[]> {
  const { glyphs, pictures, unread = [], excluded } = sheet;
  const mostlyUnreadable = glyphs.count < USABLE_SHARE * (glyphs.count + (excluded.unreadable ?? 0));
  const allDrawn = glyphs.count < FEWEST_LETTERS && pictures.length > PICTURES_A_GLYPH * glyphs.count;
  if (mostlyUnreadable || allDrawn) return [NO_TEXT_LAYER];
  const problem = (code: string, message: string, box: Box): Problem => ({
    code,
    message,
    hint: HINT,
    region: toRegion(box, sheet),
  });
  const inPictures = sheet.approximate ? [] : await textInPictures(source, sheet, options);
  return [
    ...unread.map((box) => problem("distrusted-font", "A font does not say which characters it prints.", box)),
    ...inPictures.map((box) => problem("text-in-picture", "A picture seems to hold text, which was not read.", box)),
  ];
}

/** A problem for each font whose letters are missing from the page's image, though not from its text. */
export function missingFonts({ fonts }: Sheet): Problem[] {
  return fonts
    .filter((font) => font.missing)
    .map(({ name }) => ({
      code: "missing-font",
      message: `The font ${name} is not embedded, so images of the page lack its letters.`,
      hint: "For Chinese, Japanese or Korean, install Noto Sans CJK. Otherwise export the PDF with its fonts.",
    }));
}

function areaOfEms({ count, size }: Glyphs): number {
  let area = 0;
  for (let n = 0; n < count; n++) area += size[n] ** 2;
  return area;
}

async function textInPictures(source: SourcePage, sheet: Sheet, { everyPicture }: GapOptions): Promise<Box[]> {
  const { glyphs, pictures, width, height } = sheet;
  if (pictures.length === 0) return [];
  const textArea = everyPicture ? 0 : areaOfEms(glyphs);
  const sizeable = (box: Box): boolean =>
    areaOf(box) > Math.max(SMALLEST_PICTURE * width * height, DOMINANT * textArea);
  const images = touching(
    pictures.filter(({ vector }) => !vector),
    1,
  )
    .map(boxAround)
    .filter(sizeable);
  const shapes = pictures.filter(({ vector }) => vector);
  const drawing = shapes.length >= FEWEST_OUTLINES ? [boxAround(shapes)].filter(sizeable) : [];
  if (images.length + drawing.length === 0) return [];
  const lines = await linesWithoutGlyphs(source, sheet, boxAround([...images, ...drawing]));
  const holdsText = (own: readonly PrintLine[]): boolean => sum(own.map(({ marks }) => marks)) >= FEWEST_LETTERS;
  const outlined = lines.filter((line) => !pictures.some((image) => !image.vector && holdsCentre(image, line)));
  const leading = Math.max(0, ...outlined.map(heightOf));
  return [
    ...images.filter((image) => holdsText(lines.filter((line) => holdsCentre(image, line)))),
    ...touching(outlined, 2 * leading)
      .filter(holdsText)
      .map((own) => grown(boxAround(own), leading)),
  ];
}

async function linesWithoutGlyphs(source: SourcePage, sheet: Sheet, within: Box): Promise<PrintLine[]> {
  const { printLines } = await import("../raster/print-lines.ts");
  const scale = Math.min(PIXELS_PER_POINT, Math.sqrt(MOST_PIXELS / areaOf(within)));
  const options = { scale, region: toRegion(within, sheet), channels: 1 } as const;
  const window = pixelWindow(sheet, options);
  const lines = printLines(await source.render(options)).map(({ left, top, right, bottom, marks }) => {
    const [x, y] = [window.left, window.top];
    return { ...scaled({ left: left + x, top: top + y, right: right + x, bottom: bottom + y }, 1 / scale), marks };
  });
  const { count, left, top, right, bottom } = sheet.glyphs;
  const isRead = (line: Box): boolean => {
    for (let n = 0; n < count; n++)
      if (holdsPoint(line, (left[n] + right[n]) / 2, (top[n] + bottom[n]) / 2)) return true;
    return false;
  };
  return lines.filter((line) => !isRead(line) && !sheet.unread?.some((span) => sharedArea(span, line) > 0));
}

/** The boxes in groups that come within `gap` of each other. */
function touching<T extends Box>(boxes: T[], gap: number): T[][] {
  if (boxes.length > MOST_TILES) return [boxes];
  const sets = new UnionFind(boxes.length);
  for (const [n, box] of boxes.entries()) {
    const reach = grown(box, gap);
    for (let other = 0; other < n; other++) if (sharedArea(reach, boxes[other]) > 0) sets.join(n, other);
  }
  return sets.groups(boxes);
}

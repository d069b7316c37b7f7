import type { LocatedError } from "../../corpus/refinements.ts";
import { type Box, boxAround, grown, heightOf, scaled, shareInside, widthOf } from "../../document/geometry.ts";
import type { SourcePage } from "../../io/source.ts";
import { classify, type Guess } from "../../parse/maths/pixels/classifier.ts";
import { joinedInk } from "../../parse/maths/pixels/ink.ts";
import { componentsOf } from "../../raster/components.ts";
import { darkerThan } from "../../raster/ink.ts";
import { cropped, histogramOf, levelAt, pixelBox } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { doubt, fault } from "./findings.ts";
import type { Mark, Print } from "./print.ts";

/** Pixels to the em at which glyphs are looked at, and the most along a crop's side. */
const EM = 56;
const LONGEST_SIDE = 4000;

/** Grey levels between a glyph and its ground, below which nothing is printed. */
const LEAST_CONTRAST = 40;

/** Signs that differ by size and place more than by shape. */
const TWINS = ["0oO", "1lI|", "cC", "sS$", "uU∪⋃", "vVν", "wW", "xX×", "zZ", "pP", ",′'’", "Σ∑", "Π∏", "∩⋂"].concat(
  "-−–—¯_\u0304",
  ".⋅·˙•",
  "→⟶",
  "~∼˜",
  "^ˆ",
  "*∗",
);

/** A formula's letter must be this likely. Those of an alphabet that the font does not declare fall below it. */
const LEAST_LIKELIHOOD = 0.01;

/** In running text, ligatures and unseen faces cost the classifier up to this share of the letters. */
const MOST_ODD_LETTERS = 0.15;

/** A region as it is printed. */
export interface Crop {
  grey: Raster;
  /** From the page's unit to the crop's pixels. */
  place(box: Box): Box;
}

export async function cropOf(page: SourcePage, box: Box, scale: number): Promise<Crop> {
  const [left, top] = [Math.max(0, Math.floor(box.left * scale)), Math.max(0, Math.floor(box.top * scale))];
  const part = { left: left / scale, top: top / scale, right: box.right, bottom: box.bottom };
  const region = scaled(part, 1 / page.width, 1 / page.height);
  const grey = await page.render({
    scale,
    region: { ...region, right: Math.min(1, region.right), bottom: Math.min(1, region.bottom) },
    channels: 1,
  });
  const place = (each: Box): Box => ({
    left: each.left * scale - left,
    top: each.top * scale - top,
    right: each.right * scale - left,
    bottom: each.bottom * scale - top,
  });
  return { grey, place };
}

export function cropOfPrint(page: SourcePage, { box, em }: Print): Promise<Crop> {
  return cropOf(page, grown(box, 0.3 * em), Math.min(EM / em, LONGEST_SIDE / Math.max(widthOf(box), heightOf(box))));
}

/** What the ink at a mark looks like, the likeliest first. */
function guessesAt(mark: Mark, { grey, place }: Crop): Guess[] {
  const box = place(mark);
  const frame = pixelBox(grown(box, 6), grey);
  const cut = cropped(grey, frame);
  const part = mark.light ? { ...cut, data: cut.data.map((level) => 255 - level) } : cut;
  const histogram = histogramOf(part);
  const [ink, paper] = [levelAt(histogram, 0.01), levelAt(histogram, 0.8)];
  if (paper - ink < LEAST_CONTRAST) return [];
  const own = grown({ left: 0, top: 0, right: widthOf(frame), bottom: heightOf(frame) }, -3);
  const mask = darkerThan(part, Math.round(0.4 * ink + 0.6 * paper));
  const pieces = componentsOf(mask).filter((piece) => shareInside(piece, own) > 0.9);
  // A glyph that touches its neighbour is cut out along its own box.
  const isWhole = pieces.length > 0 && heightOf(boxAround(pieces)) > 0.6 * heightOf(box);
  const found = isWhole ? pieces : componentsOf(cropped(mask, grown(own, -3)));
  return found.length > 0 ? classify(joinedInk(found)).guesses : [];
}

const isDigit = (text: string): boolean => /\d/.test(text);

function looksLike(text: string, { shape }: Guess): boolean {
  return shape.text === text || TWINS.some((twins) => twins.includes(text) && twins.includes(shape.text));
}

/** A sign must be among the guesses, and a digit the likeliest digit and one of the first three. */
function inkError(mark: Mark, crop: Crop, isFormula: boolean): LocatedError | undefined {
  const least = isFormula && /\p{L}/u.test(mark.text) ? Math.log(LEAST_LIKELIHOOD) : -Infinity;
  const guesses = guessesAt(mark, crop).filter(({ score }) => score > least);
  const rank = guesses.findIndex((guess) => looksLike(mark.text, guess));
  const digit = guesses.findIndex(({ shape }) => isDigit(shape.text));
  if (rank >= 0 && (!isDigit(mark.text) || (rank < 3 && (digit < 0 || rank <= digit)))) return undefined;
  if (isDigit(mark.text) && digit === 0)
    return fault("content", `The text layer has ${mark.text} where the ink shows ${guesses[0].shape.text}.`, mark);
  return doubt("content", `The ink does not confirm the text layer's ${mark.text}.`, mark);
}

/** Where the ink does not bear out what the text layer says of it. Outside formulas, a few odd letters are excused. */
export function unconfirmedMarks({ marks }: Print, crop: Crop, isFormula: boolean): LocatedError[] {
  const isExcusable = ({ text }: Mark): boolean => !isFormula && /[\p{L}:;!?'"‘’“”/&•∙*§†‡]/u.test(text);
  const errorsOf = (some: Mark[]): LocatedError[] => some.flatMap((mark) => inkError(mark, crop, isFormula) ?? []);
  const letters = marks.filter(isExcusable);
  const odd = errorsOf(letters);
  return [
    ...errorsOf(marks.filter((mark) => !isExcusable(mark))),
    ...(odd.length > MOST_ODD_LETTERS * letters.length ? odd : []),
  ];
}

import { maxBy } from "../../../document/collections.ts";
import { areaOf, type Box, centreX, centreY, heightOf, widthOf } from "../../../document/geometry.ts";
import { clamp, quantile, sum } from "../../../document/numbers.ts";
import type { SourcePage } from "../../../io/source.ts";
import { runTesseract } from "../../../io/tesseract.ts";
import { componentsOf } from "../../../raster/components.ts";
import { darkerThan, evenedOut } from "../../../raster/ink.ts";
import { cropped, turned } from "../../../raster/pixels.ts";
import type { Raster } from "../../../raster/raster.ts";
import { skewOf } from "../../../raster/skew.ts";
import { type Drawing, drawn, greatestScale, turnedBack, usualScale } from "../render.ts";

export const ENGLISH = ["eng"];
/** Its model also knows Latin letters, but reads English prose far worse than the English one does. */
export const CHINESE = ["chi_sim"];

const INK_LEVEL = 170;
/** Tesseract is at its best when tall letters are about this many pixels high, and slower when they are larger. */
const BEST_LETTER = 24;
const LETTER_RANGE = [17, 44];
/** The side of the square of print that is read on trial, in tall letters. */
const SAMPLE_LETTERS = 16;
/** What a mark as tall and narrow as a digit counts for in choosing that square. */
const DIGIT_WORTH = 0.1;
/** A trial that reads this share of its letters well ends the search. */
const WELL_READ = 0.6;
const GOOD_WORD = 0.75;
/** Tesseract follows lines that slope less than the first angle, in radians; we look for skew up to the second. */
const TOLERATED_SKEW = 0.01;
const GREATEST_SKEW = 0.2;

export interface Prepared extends Drawing {
  languages: readonly string[];
}

/** The page evenly lit, upright and at the size that suits Tesseract, and its language. Undefined for a blank page. */
export async function prepared(page: SourcePage, chosen: readonly string[] | undefined): Promise<Prepared | undefined> {
  let drawing = await evenDrawing(page, usualScale(page));
  let letters = lettersIn(drawing.image);
  if (letters.length === 0) return undefined;
  const size = letterSize(letters);
  if (size < LETTER_RANGE[0] || size > LETTER_RANGE[1]) {
    drawing = await evenDrawing(
      page,
      Math.min(drawing.scale * clamp(BEST_LETTER / size, 0.25, 4), greatestScale(page)),
    );
    letters = lettersIn(drawing.image);
  }
  const { turn, languages } = await bestTrial(sampleOf(drawing.image, letters), chosen);
  const skew = skewOf(turned(drawing.image, -turn), 0, GREATEST_SKEW);
  const angle = (turn * Math.PI) / 2 + (Math.abs(skew) > TOLERATED_SKEW ? skew : 0);
  return { ...(angle === 0 ? drawing : turnedBack(drawing, angle)), languages };
}

async function evenDrawing(page: SourcePage, scale: number): Promise<Drawing> {
  const drawing = await drawn(page, scale, 1);
  return { ...drawing, image: evenedOut(drawing.image) };
}

/** The blots of ink that are shaped like letters. */
function lettersIn(even: Raster): Box[] {
  return componentsOf(darkerThan(even, INK_LEVEL)).filter((blot) => {
    const [width, height] = [widthOf(blot), heightOf(blot)];
    return height >= 4 && blot.area >= 8 && width < 6 * height && height < 8 * width && blot.area > 0.1 * areaOf(blot);
  });
}

const letterSize = (letters: readonly Box[]): number => quantile(letters.map(heightOf), 0.8);

/** The square of the page that holds the most letters of the usual size. Digits say nothing of a language. */
export function sampleOf(even: Raster, letters: readonly Box[] = lettersIn(even)): Raster {
  const size = letterSize(letters);
  const side = SAMPLE_LETTERS * size;
  const usual = letters.filter((letter) => heightOf(letter) > 0.5 * size && heightOf(letter) < 1.6 * size);
  const squares = Map.groupBy(
    usual,
    (letter) => `${Math.floor(centreX(letter) / side)} ${Math.floor(centreY(letter) / side)}`,
  );
  const worth = (letter: Box): number =>
    heightOf(letter) > 0.7 * size && widthOf(letter) < 0.8 * heightOf(letter) ? DIGIT_WORTH : 1;
  const fullest = maxBy(squares.values(), (square) => sum(square.map(worth)))?.[0];
  if (!fullest) return even;
  const [left, top] = [centreX(fullest), centreY(fullest)].map((place) => Math.floor(place / side) * side);
  return cropped(even, { left, top, right: left + side, bottom: top + side });
}

interface Trial {
  /** Clockwise quarter turns of the writing. */
  turn: number;
  languages: readonly string[];
}

/** Reads a sample in each language and way up, the likeliest first, until one reads well. */
export async function bestTrial(
  sample: Raster,
  chosen: readonly string[] | undefined,
  turns = [0, 1, 3, 2],
): Promise<Trial> {
  const trials = turns.flatMap((turn) =>
    (chosen ? [chosen] : [ENGLISH, CHINESE]).map((languages) => ({ turn, languages })),
  );
  let [best, most] = [trials[0], 0];
  for (const trial of trials.length > 1 ? trials : []) {
    const words = (await runTesseract(turned(sample, -trial.turn), trial.languages, "block"))
      .flat()
      .flatMap((line) => line.words);
    const counted = trial.languages === CHINESE ? /\p{sc=Han}/gu : /\p{L}{2,}/gu;
    // A Han character covers as much of the page as two Latin letters.
    const weight = trial.languages === CHINESE ? 2 : 1;
    const sure = words
      .filter((word) => word.confidence > GOOD_WORD)
      .map((word) => word.text)
      .join(" ");
    const [good, digits] = [counted, /\d{2,}/g].map((pattern) => (sure.match(pattern) ?? []).join("").length);
    const all = sum(words.map((word) => word.text.replace(/[\d.,]/g, "").length));
    // A page is turned only on clear evidence.
    const score = (weight * good + digits / 2) * (trial.turn === 0 ? 1 : 0.6) - (trial.turn === 0 ? 0 : 4);
    if (score > most) [best, most] = [trial, score];
    if (best === trial && good >= WELL_READ * all) break;
  }
  return best;
}

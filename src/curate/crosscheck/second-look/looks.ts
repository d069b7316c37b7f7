import { boxAround, heightOf } from "../../../document/geometry.ts";
import { mean } from "../../../document/numbers.ts";
import { runTesseract } from "../../../io/tesseract.ts";
import { type Letter, type Recogniser, STEP, STRIP_HEIGHT, textOfLetters } from "../../../parse/ocr/recognise.ts";
import { CHINESE, ENGLISH } from "../../../parse/ocr/tesseract/prepare.ts";
import { minimumFilter } from "../../../raster/morphology.ts";
import type { Raster } from "../../../raster/raster.ts";
import { stretched } from "../../../raster/warp.ts";
import { type Cutout, LINE, pictureOf } from "./cutout.ts";
import { hasHan } from "./tally.ts";

/** One way to show a line to a recogniser. Its slips change with the shape of the print, where a true reading stays. */
export interface Look {
  /** How many times as wide as it is printed. */
  stretch?: number;
  /** Pixels added between marks, so that a comma or bracket is not taken for part of a digit. */
  spacing?: number;
  /** Blurred, which closes the gaps in strokes that a copier broke. */
  soft?: true;
  /** With strokes a pixel thicker on each side, which mends hairlines that a copier lost. */
  heavy?: true;
  /** Without Tesseract's own search for the line, which cuts Han characters. */
  raw?: true;
  alphabet?: string;
  languages?: readonly string[];
}

const NUMERALS = "0123456789.,-+()%$";

export const FIGURE_LOOKS: Look[] = [
  {},
  { spacing: 3, soft: true, alphabet: NUMERALS },
  // The Chinese model was trained apart from the English one, and mistakes other digits.
  { languages: CHINESE, alphabet: NUMERALS },
  { stretch: 1.3, alphabet: NUMERALS },
  { spacing: 6, stretch: 1.15, alphabet: NUMERALS },
  { spacing: 3, languages: CHINESE, raw: true, alphabet: NUMERALS },
  { stretch: 0.85, soft: true, alphabet: NUMERALS },
];

const HAN_LOOKS: Look[] = [
  { raw: true },
  {},
  { stretch: 1.15, raw: true, soft: true },
  { raw: true, heavy: true },
  { stretch: 0.9, soft: true },
  { stretch: 1.1, heavy: true, soft: true },
];
const WORD_LOOKS: Look[] = [{}, { stretch: 1.25, soft: true }, { spacing: 2 }];

export const PP_OCR_LOOKS: Look[] = [{}, { spacing: 3, soft: true, stretch: 1.1 }];

/** The looks for a line of words, in the language that it was first read in. */
export function looksAt(text: string): Look[] {
  return hasHan(text) ? HAN_LOOKS.map((look) => ({ ...look, languages: CHINESE })) : WORD_LOOKS;
}

function shown(cutout: Cutout, margin: number, { stretch = 1, spacing, soft, heavy }: Look): Raster {
  const plain = pictureOf(cutout, Math.round(margin), spacing);
  const picture = heavy ? minimumFilter(plain, 1, 0) : plain;
  const { width, height } = picture;
  const source = soft ? stretched(picture, { width: width >> 1, height: height >> 1 }) : picture;
  return stretched(source, { width: Math.round(width * stretch), height });
}

export async function tesseractReading(
  cutout: Cutout,
  look: Look,
  chosen: readonly string[] | undefined,
): Promise<{ text: string; confidence: number }> {
  const languages = chosen ?? look.languages ?? ENGLISH;
  const lines = await runTesseract(shown(cutout, LINE / 3, look), languages, look.raw ? "raw" : "line", look.alphabet);
  const words = lines.flat().flatMap((line) => line.words);
  return { text: words.map((word) => word.text).join(" "), confidence: mean(words.map((word) => word.confidence)) };
}

export function ppOcrLetters(cutout: Cutout, look: Look, recogniser: Recogniser): Promise<Letter[]> {
  const strip = shown(cutout, Math.max(LINE / 4, (STRIP_HEIGHT - heightOf(boxAround(cutout.marks))) / 2), look);
  const width = STEP * Math.ceil((strip.width * STRIP_HEIGHT) / strip.height / STEP);
  return recogniser(stretched(strip, { width, height: STRIP_HEIGHT }));
}

export async function ppOcrReading(cutout: Cutout, look: Look, recogniser: Recogniser): Promise<string> {
  return textOfLetters(await ppOcrLetters(cutout, look, recogniser)).trim();
}

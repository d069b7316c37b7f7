import { type Recogniser, textOfLetters } from "../../../parse/ocr/recognise.ts";
import { bare, type Notation } from "../amounts.ts";
import type { Fault } from "../faults.ts";
import { type Cutout, startsWithDash, withoutSpecks, withSignParted } from "./cutout.ts";
import { FIGURE_LOOKS, looksAt, PP_OCR_LOOKS, ppOcrLetters, ppOcrReading, tesseractReading } from "./looks.ts";
import { agreedFigure, doubtsAbout, withSecondChoices } from "./tally.ts";

export interface Readers {
  /** Tesseract's, where the user has chosen them. */
  languages?: readonly string[];
  /** PP-OCR's better recogniser, where it may correct its own first reading. */
  careful?: Recogniser;
}

/** A line's text, corrected if both recognisers now read it otherwise, and where Tesseract does not bear it out. */
export interface Finding {
  text: string;
  doubts: Fault[];
}

/** Ink that the first reading passed over is print if Tesseract is this sure of what it says. */
const SURE_OF_STRAY = 0.7;

/** Reads a number in one way after another, until the two recognisers agree on it. */
export async function examineFigure(
  first: string,
  whole: Cutout,
  notation: Notation,
  readers: Readers,
): Promise<Finding> {
  const { languages, careful } = readers;
  const cutout = withSignParted(withoutSpecks(whole));
  // Both recognisers are apt to lose a short minus sign.
  const hasItsSign = (text: string): boolean => !startsWithDash(cutout) || !/^[\d.,]/.test(text);
  const [ours, theirs]: string[][] = [[bare(first)], []];
  for (const [at, look] of FIGURE_LOOKS.entries()) {
    theirs.push(bare((await tesseractReading(cutout, look, languages)).text));
    if (careful && PP_OCR_LOOKS[at] && (theirs[at] !== ours[0] || notation.isOdd(ours[0])))
      ours.push(bare(await ppOcrReading(cutout, PP_OCR_LOOKS[at], careful)));
    const agreed = agreedFigure(ours.filter(hasItsSign), theirs.filter(hasItsSign), notation);
    if (agreed === ours[0]) return { text: first, doubts: [] };
    if (agreed && careful) return { text: agreed, doubts: [] };
  }
  return { text: first, doubts: doubtsAbout(first, [theirs.find((text) => text !== ours[0]) ?? ""]) };
}

/** Reads a line of words in one way after another, until each spot of it has been borne out. */
export async function examineWords(
  first: string,
  cutout: Cutout,
  earlier: readonly string[],
  readers: Readers,
): Promise<Finding> {
  const { languages, careful } = readers;
  const [ours, theirs] = [[first], [...earlier]];
  for (const [at, look] of looksAt(first).entries()) {
    const { text } = await tesseractReading(cutout, look, languages);
    theirs.push(text);
    // Where Tesseract wavers it lacks the character, and PP-OCR could be talked out of a right reading.
    const isSteady = at === 1 && bare(text) === bare(theirs[earlier.length]);
    if (careful && (at === 0 || isSteady) && bare(text) !== bare(first)) {
      const letters = await ppOcrLetters(cutout, PP_OCR_LOOKS[at], careful);
      ours.push(isSteady ? withSecondChoices(letters, text) : textOfLetters(letters).trim());
    }
    const standing = ours.filter((one) => doubtsAbout(one, theirs).length === 0);
    const agreed = standing.find((one) => bare(one) === bare(text)) ?? standing.at(0);
    if (agreed !== undefined) return { text: agreed, doubts: [] };
  }
  return { text: first, doubts: doubtsAbout(first, theirs) };
}

/** Reads ink that the first reading passed over. `heard` is what Tesseract found there in the whole page. */
export async function examineStray(cutout: Cutout, heard: string, { languages, careful }: Readers): Promise<Finding> {
  const { text, confidence } = await tesseractReading(cutout, looksAt(heard)[0], languages);
  if (!(confidence > SURE_OF_STRAY)) return { text: "", doubts: [] };
  const second = careful && (await ppOcrReading(cutout, PP_OCR_LOOKS[0], careful));
  return second && bare(second) === bare(text)
    ? { text: second, doubts: [] }
    : { text: "", doubts: doubtsAbout("", [text]) };
}

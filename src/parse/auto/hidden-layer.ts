import { grown, holdsCentre, scaled, toRegion } from "../../document/geometry.ts";
import { sum } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { SourcePage } from "../../io/source.ts";
import { printLines } from "../../raster/print-lines.ts";
import { codePoints, distancesByEnd } from "../../score/metrics/levenshtein.ts";
import { findLines } from "../layout/lines.ts";
import { glyphCount, lineText, type TextLine } from "../layout/text.ts";
import { textOfLine } from "../ocr/lines.ts";
import type { OcrOptions } from "../ocr/options.ts";
import { linesInRegions, type RecogniserName } from "../ocr/regions.ts";

const SAMPLE_LINES = 10;
/**
 * For each recogniser: how sure it must be of a line to contradict the layer, and the share of characters on which
 * the two may differ. PP-OCR errs on about 1 in 200 of a fair scan's, and Tesseract is no better than most layers.
 */
const JUDGE = {
  "pp-ocr": { sure: 0.9, tolerated: 0.015 },
  tesseract: { sure: 0.8, tolerated: 0.1 },
};
/** A layer that has no text over more than this share of the page's letters has left something out. */
const TOLERATED_UNCOVERED = 0.25;
const PIXELS = 2e6;
/** Letters that the default recognisers do not know. */
const OTHER_SCRIPT = /[^\P{L}\p{sc=Latin}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{3}/u;

/**
 * Whether a scan's hidden OCR layer may serve as its text: it covers the print, and a sample of its lines says what
 * the pixels say. A layer in a script that the recogniser cannot read is not contradicted, and stands.
 */
export async function hiddenLayerHolds(
  source: SourcePage,
  sheet: Sheet,
  recogniser: RecogniserName,
  options: OcrOptions,
): Promise<boolean> {
  const all = findLines(sheet);
  const sample = sampleOf(all);
  const claims = sample.map((line) => comparable(lineText(line)));
  const foreign = claims.filter((claim) => OTHER_SCRIPT.test(claim)).length > claims.length / 2;
  if (foreign && !options.recogniser && !options.languages) return true;
  if ((await uncoveredShare(source, all)) > TOLERATED_UNCOVERED) return false;
  // A layer's boxes are those of a stand-in font, and only roughly the print's.
  const regions = sample.map(({ left, right, baseline, size }) =>
    toRegion(
      { left: left - size / 2, right: right + size / 2, top: baseline - size, bottom: baseline + 0.35 * size },
      sheet,
    ),
  );
  const { lines } = await linesInRegions(source, regions, recogniser, options);
  const { sure, tolerated } = JUDGE[recogniser];
  const judged = claims.flatMap((claim, at) => {
    const read = lines[at].filter(({ confidence }) => confidence >= sure).map(textOfLine);
    const distances = distancesByEnd(codePoints(claim), codePoints(comparable(read.join(" "))), "anywhere");
    return read.length > 0 ? [{ length: claim.length, errors: Math.min(...distances) }] : [];
  });
  // Tesseract's silence is no evidence; PP-OCR's means that the layer's lines are not where the print is.
  if (judged.length === 0) return recogniser === "tesseract";
  return sum(judged.map(({ errors }) => errors)) <= tolerated * sum(judged.map(({ length }) => length));
}

function sampleOf(lines: readonly TextLine[]): TextLine[] {
  const upright = lines.filter((line) => line.turn === 0);
  const long = upright.filter((line) => glyphCount(line.words) >= 12);
  const pool = long.length >= SAMPLE_LINES ? long : upright;
  const step = Math.ceil(pool.length / SAMPLE_LINES);
  return pool.filter((_, at) => at % step === step >> 1);
}

/** Letters and digits, with only the spaces that part two Latin words. */
function comparable(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/(?<![a-z]) | (?![a-z])/gi, "")
    .replace(/[^\p{L}\p{N} ]/gu, "");
}

async function uncoveredShare(source: SourcePage, lines: readonly TextLine[]): Promise<number> {
  const scale = Math.sqrt(PIXELS / (source.width * source.height));
  const printed = printLines(await source.render({ scale, channels: 1 }));
  const covers = lines.map((line) => scaled(grown(line, line.size), scale));
  const uncovered = printed.filter((line) => !covers.some((cover) => holdsCentre(cover, line)));
  return sum(uncovered.map(({ marks }) => marks)) / Math.max(1, sum(printed.map(({ marks }) => marks)));
}

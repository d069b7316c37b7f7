import { widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { lineText, type TextLine } from "../layout/text.ts";
import type { Candidate, Field } from "./field.ts";
import { lengthOf, rulingIn } from "./ruling.ts";
import { captionOf, share } from "./suspect.ts";
import { isValue } from "./wording.ts";

const MIN_LINES = 3;
/** Text this much larger than the rest is a headline. */
const HEADLINE = 1.6;
/** Fewer figures than this among the lines do not make a column of them. */
const MIN_FIGURES = 0.12;

export const isFigureLine = (line?: TextLine): boolean =>
  line !== undefined && line.words.length < 6 && isValue(lineText(line));

/** A quick look at a candidate's lines, which spares building a grid for most of what is no table. */
export function isPromising(field: Field, { box, evidence }: Candidate, lines: readonly TextLine[]): boolean {
  if (lines.length < MIN_LINES || share(lines, (line) => line.turn !== 0) > 0.6) return false;
  const em = median(lines.map((line) => line.size));
  const figures = share(lines, isFigureLine);
  const hasHeadline = lines.some(
    (line) => line.size > HEADLINE * em && widthOf(line) > 3 * line.size && line.top > box.top + 2 * em,
  );
  if (hasHeadline && figures < 0.3) return false;
  if (evidence !== "alignment" || captionOf(field, box) === "table") return true;
  if (figures >= MIN_FIGURES) return lines.length > 5;
  const { glyphs, fonts } = field.sheet;
  const ruled = rulingIn(field.ruling, { ...box, top: box.top - 2 * em }).horizontal.some(
    (rule) => lengthOf(rule) > widthOf(box) / 2,
  );
  return lines.length > 7 && (ruled || lines.slice(0, 2).every((line) => fonts[glyphs.font[line.words[0].start]].bold));
}

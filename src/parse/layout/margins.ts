import { type Box, boxAround, centreX, heightOf, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import type { Prose } from "../../document/model.ts";
import { GlyphFlag, type Sheet } from "../../document/sheet.ts";
import { findLineNumbers } from "./line-numbers.ts";
import { linesOfWords } from "./lines.ts";
import { spansOf } from "./spans.ts";
import type { Found, TextLine } from "./text.ts";
import { wordsOf } from "./zones.ts";

/** Above this size, in points, slanted text is a watermark and not a chart's label, and vertical text is a title. */
export const DISPLAY_SIZE = 16;
/** The share of the page's width that a side margin may take. */
const SIDE_MARGIN = 0.13;

/** Whether a box stands in a side margin, clear of all the text. */
export function isInMargin({ width }: Sheet, box: Box, text: Box): boolean {
  return overlapX(box, text) < 0 && (box.right < SIDE_MARGIN * width || box.left > (1 - SIDE_MARGIN) * width);
}

/** Whether a turned line has a rule close on each side, as the head of a table's narrow column has. A masthead's rules span the page. */
function isInCell({ rules, height }: Sheet, line: TextLine): boolean {
  const beside = rules.filter(
    (rule) =>
      heightOf(rule) < 0.8 * height &&
      overlapY(rule, line) > 0.9 * heightOf(line) &&
      overlapX(rule, line) > -2 * line.size,
  );
  return beside.some((rule) => rule.right < centreX(line)) && beside.some((rule) => rule.left > centreX(line));
}

/** Line numbers, watermarks, and the stamps that run up the edge of a page. */
export function findMargins(sheet: Sheet, lines: readonly TextLine[]): Found<Prose>[] {
  const { glyphs } = sheet;
  const has = (flag: number, line: TextLine): boolean => (glyphs.flags[line.words[0].start] & flag) !== 0;
  const text = boxAround(lines.filter((line) => line.turn === 0 && widthOf(line) > 10 * line.size));
  const isStamp = (line: TextLine): boolean =>
    line.turn % 2 === 1 &&
    !has(GlyphFlag.slanted, line) &&
    !(has(GlyphFlag.vertical, line) && line.size > DISPLAY_SIZE) &&
    isInMargin(sheet, line, text) &&
    !isInCell(sheet, line);
  const sides = Map.groupBy(lines.filter(isStamp), (line) => line.turn * 2 + Number(line.left > sheet.width / 2));
  const isWatermark = (line: TextLine): boolean => has(GlyphFlag.slanted, line) && line.size > DISPLAY_SIZE;
  const watermark = lines.filter(isWatermark);
  const groups = [
    ...findLineNumbers(
      sheet,
      lines.filter((line) => !isWatermark(line)),
    ).map((words) => linesOfWords(glyphs, words)),
    ...Array.from(sides.values(), (side) => linesOfWords(glyphs, wordsOf(side))),
    ...(watermark.length > 0 && watermark.length < lines.length / 2 ? [watermark] : []),
  ];
  return groups.map((group) => ({
    box: boxAround(group),
    content: { kind: "margin", spans: spansOf(sheet, group) },
    words: wordsOf(group),
  }));
}

import { spansText } from "../../document/blocks.ts";
import {
  areaOf,
  type Box,
  boxAround,
  grown,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  shareInside,
  widthOf,
} from "../../document/geometry.ts";
import type { Figure } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { linesOfWords } from "./lines.ts";
import { CAPTION_LABEL, SOURCE_NOTE } from "./patterns.ts";
import { spansOf } from "./spans.ts";
import { type Found, glyphCount, lineText, type TextLine } from "./text.ts";
import { wordsOf } from "./zones.ts";

/** Marks closer than this, in points, are parts of one drawing. */
const DRAWING_GAP = 10;
/** Anything with a shorter side, in points, is an icon, a bullet or an ornament. */
const MIN_SIDE = 24;
/** How far from a drawing its axis labels and legend may stand, in their own ems. */
const LABEL_REACH_EM = 1.8;
const WHITE = 0xffffff;

interface Drawing extends Box {
  /** How many vector paths and fills it has. */
  marks: number;
  raster: boolean;
}

const meet = (a: Box, b: Box, gap: number): boolean => overlapX(a, b) > -gap && overlapY(a, b) > -gap;

/** A line too long to be a label. */
function isProse(line: TextLine): boolean {
  if (line.turn !== 0 || widthOf(line) < 12 * line.size) return false;
  let letters = 0;
  for (const { text } of line.words) if (text.charCodeAt(text.length >> 1) > 64) letters += text.length;
  return letters > 28 || (letters > 12 && line.words[0].text.charCodeAt(0) > 0x2e80);
}

/** Whether a box is the backdrop of running text, like a side bar's panel or a page's background. */
function backsProse(box: Box, prose: readonly TextLine[]): boolean {
  if (widthOf(box) < 60) return false;
  let covered = 0;
  for (const line of prose) if (holdsCentre(box, line)) covered += widthOf(line) * line.size;
  return covered > 0.09 * areaOf(box);
}

function mergeInto(drawings: Drawing[], drawing: Drawing): void {
  const joins = (other: Drawing): boolean => meet(other, drawing, drawing.raster && other.raster ? 1 : DRAWING_GAP);
  for (let at = drawings.findLastIndex(joins); at >= 0; at = drawings.findLastIndex(joins)) {
    const [other] = drawings.splice(at, 1);
    Object.assign(drawing, boxAround([drawing, other]));
    drawing.marks += other.marks;
    drawing.raster ||= other.raster;
  }
  drawings.push(drawing);
}

function drawingsOf(sheet: Sheet, lines: readonly TextLine[], taken: readonly Box[]): Drawing[] {
  const prose = lines.filter(isProse);
  const pageArea = sheet.width * sheet.height;
  const isMark = (box: Box): boolean =>
    !(areaOf(box) > 0.7 * pageArea && lines.length > 0) &&
    !taken.some((table) => shareInside(box, table) > 0.5) &&
    !backsProse(box, prose);
  const isPanel = (box: Box): boolean =>
    areaOf(box) > 400 && lines.some((line) => widthOf(line) > 4 * line.size && holdsCentre(box, line));
  const drawings: Drawing[] = [];
  const add = ({ left, top, right, bottom }: Box, marks: number, raster: boolean): void =>
    mergeInto(drawings, { left, top, right, bottom, marks, raster });
  for (const picture of sheet.pictures) if (isMark(picture)) add(picture, Number(picture.vector), !picture.vector);
  for (const fill of sheet.fills) if (fill.colour !== WHITE && isMark(fill) && !isPanel(fill)) add(fill, 1, false);
  const charts = drawings.filter((drawing) => drawing.marks > 0);
  for (const rule of sheet.rules) {
    const isAxis =
      charts.some((chart) => meet(chart, rule, 2)) &&
      widthOf(rule) < 0.85 * sheet.width &&
      heightOf(rule) < 0.5 * sheet.height;
    if (isAxis && isMark(rule)) add(rule, 0, false);
  }
  return drawings.filter(
    (drawing) =>
      Math.min(widthOf(drawing), heightOf(drawing)) > MIN_SIDE &&
      (drawing.raster || drawing.marks > 2) &&
      !backsProse(drawing, prose),
  );
}

/** Takes a drawing's labels out of `free`: the text on it, and the short lines that ring a chart. */
function takeLabels(drawing: Drawing, free: Set<TextLine>, bodySize: number): TextLine[] {
  const labels: TextLine[] = [];
  const near = Array.from(free).filter((line) => meet(drawing, line, 8 * bodySize));
  const prose = near.filter(isProse);
  const isInText = (line: TextLine): boolean =>
    prose.some(
      (other) => other !== line && Math.abs(other.size - line.size) < 0.5 && meet(other, line, 0.9 * line.size),
    );
  const candidates = near.filter((line) => {
    const text = lineText(line);
    return line.size < 1.5 * bodySize && !CAPTION_LABEL.test(text) && !SOURCE_NOTE.test(text) && !isInText(line);
  });
  for (let ring = 0, box: Box = drawing; ring < (drawing.raster ? 1 : 4); ring++) {
    for (const line of candidates) {
      const isLabel =
        ring > 0 &&
        line.size < 1.05 * bodySize &&
        !isProse(line) &&
        meet(grown(box, LABEL_REACH_EM * line.size), line, 0);
      if ((isLabel || shareInside(line, box) > 0.7) && free.delete(line)) labels.push(line);
    }
    box = boxAround([drawing, ...labels]);
  }
  return labels;
}

/** Pictures and drawings, each with the words printed in it. `taken` are the boxes of the tables. */
export function findFigures(
  sheet: Sheet,
  lines: readonly TextLine[],
  taken: readonly Box[],
  bodySize: number,
): Found<Figure>[] {
  if (sheet.pictures.length + sheet.fills.length === 0) return [];
  const free = new Set(lines);
  return drawingsOf(sheet, lines, taken).map((drawing) => {
    const labels = takeLabels(drawing, free, bodySize);
    const words = wordsOf(labels);
    const content: Figure = { kind: "figure" };
    if (glyphCount(words) > 0) {
      content.text = linesOfWords(sheet.glyphs, words)
        .map((line) => spansText(spansOf(sheet, [line])))
        .join("\n");
    }
    return { box: boxAround([drawing, ...labels]), content, words };
  });
}

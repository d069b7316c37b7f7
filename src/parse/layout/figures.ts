import { spansText } from "../../document/blocks.ts";
import {
  areaOf,
  type Box,
  boxAround,
  grown,
  heightOf,
  overlapY,
  shareInside,
  widthOf,
} from "../../document/geometry.ts";
import type { Figure } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import { lengthOf } from "./characters.ts";
import { type Drawing, findDrawings, meet } from "./drawings.ts";
import { linesOfWords } from "./lines.ts";
import { BULLET, BYLINE, CAPTION_LABEL, SECTION_NUMBER, SENTENCE_END, SOURCE_NOTE } from "./patterns.ts";
import type { Style } from "./rows.ts";
import { spansOf } from "./spans.ts";
import type { TextWord } from "./text.ts";
import { wordsOf, type Zone, zoneOfFound } from "./zones.ts";

/** How far from a drawing its axis labels and legend may stand, in their own ems. */
const LABEL_REACH_EM = 1.8;
/** A legend's swatch starts within this many ems of its entry. */
const SWATCH_REACH_EM = 3;
/** Labels are taken in rings: ticks, then the axis's title, then the legend. */
const LABEL_RINGS = 3;
/** The text under a heading may be indented by this many ems, as a list's is. */
const ITEM_INDENT_EM = 2.5;
/** Type below this size, in points, is small whatever the rest of the page is set in. */
const LABEL_SIZE = 8.5;
/** Type this many times the size of the text is a title's, and no label's. */
const TITLE_SCALE = 1.5;
/** The break between two lines that hold only numbers, as those of an axis do. */
const BETWEEN_NUMBERS = /(?<=^[^\p{L}\n]+)\n(?=[^\p{L}\n]+$)/gmu;

/** How many wide gaps part the words, as they do the entries of a legend or an axis. */
function gapsIn(words: readonly TextWord[]): number {
  return words.filter((word, at) => at > 0 && word.left - words[at - 1].right > word.size).length;
}

/** Text too long to be a label. */
function isProse({ kind, rows, words, text }: Zone): boolean {
  if (rows.length === 0) return kind !== "table" && kind !== "formula" && words.length > 15;
  let letters = 0;
  for (const word of words) {
    if (word.text.charCodeAt(word.text.length >> 1) > 64) letters += lengthOf(word.text);
    if (letters > 400) break;
  }
  if (rows.length < 3 && gapsIn(words) > 1.5 * rows.length) return false;
  if (letters > 25 && rows.length > 1 && SENTENCE_END.test(text)) return true;
  return (letters > 45 && letters > 14 * rows.length) || (letters > 20 && BULLET.test(text) && !/^[■□●◆▪]/.test(text));
}

/** Whether each row has a swatch of its own colour before it. */
function isLegend({ fills }: Sheet, { rows }: Zone): boolean {
  if (rows.length < 2) return false;
  const colours = new Set<number>();
  return rows.every((row) => {
    const swatch = fills.find(
      (fill) =>
        fill.right < row.left &&
        row.left - fill.left < SWATCH_REACH_EM * row.size &&
        heightOf(fill) < 1.5 * row.size &&
        overlapY(fill, row) > 0.5 * heightOf(fill),
    );
    return swatch && !colours.has(swatch.colour) && colours.add(swatch.colour);
  });
}

function mayBeLabel(zone: Zone, body: Style): boolean {
  if (zone.kind === "table" || zone.kind === "margin") return false;
  const isTitle =
    zone.style.size > TITLE_SCALE * body.size ||
    (SECTION_NUMBER.test(zone.text) && /\p{L}{4}/u.test(zone.text) && zone.style.size >= body.size);
  return (
    !isTitle && zone.kind !== "caption" && ![CAPTION_LABEL, SOURCE_NOTE, BYLINE].some((form) => form.test(zone.text))
  );
}

/** Whether the text round an image shows it to be a chart. A recogniser finds scraps of text round any photograph. */
function areChartLabels(ring: readonly Zone[], approximate: boolean): boolean {
  const weights = ring.map(({ words, text }) =>
    words.length < 4 && lengthOf(text) < Math.max(16, text.length + 1) ? 1 : 2 * gapsIn(words),
  );
  return sum(weights) > 3 && (!approximate || wordsOf(ring).some(({ text }) => /\d\d/.test(text)));
}

/** Takes a drawing's labels out of `free`: the text on it, and the short lines that ring a chart. */
function takeLabels({ approximate }: Sheet, drawing: Drawing, free: Set<Zone>, body: Style): Zone[] {
  const near = Array.from(free).filter((zone) => meet(drawing, zone, Math.max(widthOf(drawing), 8 * body.size)));
  const ringsChart = (zone: Zone, box: Box): boolean => {
    const { size, bold } = zone.style;
    const isSmall = size < Math.max(0.95 * body.size, LABEL_SIZE) || !/\p{L}/u.test(zone.text);
    const reach = LABEL_REACH_EM * size;
    const across = isSmall ? 2 * reach : reach;
    return (
      zone.kind !== "formula" &&
      size < 1.5 * body.size &&
      (isSmall || (!bold && size < 1.05 * body.size)) &&
      meet(grown(box, across, isSmall ? 1.4 * reach : reach), zone, 0)
    );
  };
  const isChart =
    drawing.marks > 0 ||
    areChartLabels(
      near.filter((zone) => ringsChart(zone, drawing)),
      approximate,
    );
  const labels: Zone[] = [];
  for (let ring = 0, box: Box = drawing; ring <= (isChart ? LABEL_RINGS : 0); ring++) {
    for (const zone of near) {
      if ((shareInside(zone, box) > 0.7 || (ring > 0 && ringsChart(zone, box))) && free.delete(zone)) labels.push(zone);
    }
    box = boxAround([drawing, ...labels]);
  }
  return labels;
}

function figureOf(sheet: Sheet, drawing: Drawing, labels: readonly Zone[]): Zone {
  const words = wordsOf(labels);
  const content: Figure = { kind: "figure" };
  const lines = linesOfWords(sheet.glyphs, words).map((line) => spansText(spansOf(sheet, [line], { maths: false })));
  if (lines.length > 0) content.text = lines.join("\n").replace(BETWEEN_NUMBERS, " ");
  return zoneOfFound({ box: boxAround([drawing, ...labels]), content, words });
}

/** The zones with the page's pictures and drawings among them, each in place of the words printed in it. */
export function withFigures(sheet: Sheet, zones: readonly Zone[], body: Style): readonly Zone[] {
  if (sheet.pictures.length + sheet.fills.length === 0) return zones;
  const prose = new Set(zones.filter((zone) => isProse(zone) && !isLegend(sheet, zone)));
  const running = Array.from(prose).filter((zone) => zone.style.size > 0.8 * body.size);
  const leadsProse = (zone: Zone): boolean =>
    zone.style.size >= 0.95 * body.size &&
    running.some(
      (text) =>
        text.left > zone.left - body.size &&
        text.left < zone.left + ITEM_INDENT_EM * body.size &&
        text.top > zone.top &&
        text.top - zone.bottom < 1.5 * body.size,
    );
  const labels = zones.filter(
    (zone) =>
      !prose.has(zone) &&
      mayBeLabel(zone, body) &&
      !leadsProse(zone) &&
      zone.bottom > 0.05 * sheet.height &&
      zone.top < 0.95 * sheet.height,
  );
  const taken = zones.filter((zone) => zone.kind === "table" || zone.kind === "formula");
  const drawings = findDrawings(sheet, {
    prose: running,
    labels,
    taken,
  });
  const free = new Set(labels);
  const titles = zones.filter((zone) => zone.rows.length > 0 && zone.style.size > TITLE_SCALE * body.size);
  // A title's shadow or outline is drawn as shapes.
  const isLettering = (drawing: Drawing): boolean =>
    titles.some((title) => shareInside(drawing, grown(title, title.style.size / 4)) > 0.9);
  const figures = drawings
    .filter((drawing) => !isLettering(drawing))
    .sort((a, b) => areaOf(b) - areaOf(a))
    .map((drawing) => figureOf(sheet, drawing, takeLabels(sheet, drawing, free, body)));
  const isLabel = new Set(labels);
  return [...zones.filter((zone) => free.has(zone) || !isLabel.has(zone)), ...figures];
}

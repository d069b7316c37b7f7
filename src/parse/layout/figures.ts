import { spansText } from "../../document/blocks.ts";
import { areaOf, type Box, boxAround, grown, shareInside } from "../../document/geometry.ts";
import type { Figure } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { lengthOf } from "./characters.ts";
import { type Drawing, findDrawings, meet } from "./drawings.ts";
import { linesOfWords } from "./lines.ts";
import { BULLET, CAPTION_LABEL, SECTION_NUMBER, SOURCE_NOTE } from "./patterns.ts";
import type { Style } from "./rows.ts";
import { spansOf } from "./spans.ts";
import { wordsOf, type Zone, zoneOfFound } from "./zones.ts";

/** How far from a drawing its axis labels and legend may stand, in their own ems. */
const LABEL_REACH_EM = 1.8;
/** Labels are taken in rings: ticks, then the axis's title, then the legend. */
const LABEL_RINGS = 3;

/** Text too long to be a label. */
function isProse({ kind, rows, words, text }: Zone): boolean {
  if (rows.length === 0) return kind !== "table" && kind !== "formula" && words.length > 15;
  let letters = 0;
  for (const word of words) {
    if (word.text.charCodeAt(word.text.length >> 1) > 64) letters += lengthOf(word.text);
    if (letters > 400) break;
  }
  return (letters > 45 && letters > 14 * rows.length) || (letters > 20 && BULLET.test(text) && !/^[■□●◆▪]/.test(text));
}

function mayBeLabel(zone: Zone, body: Style): boolean {
  if (zone.kind === "table" || zone.kind === "margin") return false;
  const isTitle =
    zone.style.size > 1.5 * body.size ||
    (SECTION_NUMBER.test(zone.text) && /\p{L}{4}/u.test(zone.text) && zone.style.size >= body.size);
  return !isTitle && !CAPTION_LABEL.test(zone.text) && !SOURCE_NOTE.test(zone.text);
}

/** Takes a drawing's labels out of `free`: the text on it, and the short lines that ring a chart. */
function takeLabels(drawing: Drawing, free: Set<Zone>, body: Style): Zone[] {
  const near = Array.from(free).filter((zone) => meet(drawing, zone, 8 * body.size));
  const labels: Zone[] = [];
  const ringsChart = (zone: Zone, box: Box): boolean =>
    zone.kind !== "formula" &&
    zone.style.size < (zone.style.bold ? 0.95 : 1.05) * body.size &&
    meet(grown(box, LABEL_REACH_EM * zone.style.size), zone, 0);
  for (let ring = 0, box: Box = drawing; ring <= (drawing.marks > 0 ? LABEL_RINGS : 0); ring++) {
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
  if (lines.length > 0) content.text = lines.join("\n");
  return zoneOfFound({ box: boxAround([drawing, ...labels]), content, words });
}

/** The zones with the page's pictures and drawings among them, each in place of the words printed in it. */
export function withFigures(sheet: Sheet, zones: readonly Zone[], body: Style): readonly Zone[] {
  if (sheet.pictures.length + sheet.fills.length === 0) return zones;
  const prose = new Set(zones.filter(isProse));
  const running = Array.from(prose).filter((zone) => zone.style.size > 0.8 * body.size);
  const leadsProse = (zone: Zone): boolean =>
    zone.style.size >= 0.95 * body.size &&
    running.some(
      (text) =>
        Math.abs(text.left - zone.left) < body.size && text.top > zone.top && text.top - zone.bottom < 1.5 * body.size,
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
  const figures = drawings
    .sort((a, b) => areaOf(b) - areaOf(a))
    .map((drawing) => figureOf(sheet, drawing, takeLabels(drawing, free, body)));
  const isLabel = new Set(labels);
  return [...zones.filter((zone) => free.has(zone) || !isLabel.has(zone)), ...figures];
}

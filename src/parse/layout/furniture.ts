import { type Box, boxAround, heightOf, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { lengthOf } from "./characters.ts";
import {
  BULLET,
  CAPTION_LABEL,
  LEADERS,
  PAGE_NUMBER,
  SECTION_NUMBER,
  SENTENCE_END,
  SOURCE_NOTE,
  STARTS_LOWER,
  STOCK_HEADING,
} from "./patterns.ts";
import type { Style } from "./rows.ts";
import type { Zone } from "./zones.ts";

/** The shares of the page's height, from its edge, in which furniture usually lies, and in which it may. */
const MARGIN = 0.1;
const WIDE_MARGIN = 0.2;
/** No running head or foot is taller, in ems of the running text. */
const MAX_HEIGHT_EM = 7;
/** Type below this share of the running text's size is plainly smaller. */
const SMALL = 0.95;

/** What publishers and archives stamp on a page. */
const IMPRINT =
  /©|\(c\) ?\d{4}|copyright|all rights reserved|\bdoi\b|\bis[sb]n\b|https?:|www\.|downloaded (?:from|by|on)|\bvol(?:\.|ume) ?\d|\bno\. ?\d|\bpage \d|\bpp?\. ?\d|\bet al\b|\bjournal\b|published by|printed in|\d+ ?\(\d{4}\) ?\d|\b\d{4}[;,] ?\d+ ?[:(]/i;
/** A page number at either end of a running head. */
const FOLIO_AT_END = /^\d{1,4}(?: [|•·–—-])? \D|\D \d{1,4}$/;

type Edge = "header" | "footer";

function isArtifact({ glyphs, tags }: Sheet, zone: Zone): boolean {
  return tags[glyphs.tag[zone.first]]?.role === "Artifact";
}

/** The zones nearest to an edge, band by band. */
function bandsFrom(edge: Edge, zones: readonly Zone[]): Zone[][] {
  const sorted = zones.toSorted((a, b) => (edge === "header" ? a.top - b.top : b.bottom - a.bottom));
  const bands: Zone[][] = [];
  let box: Box | undefined;
  for (const zone of sorted) {
    if (box && overlapY(box, zone) > 0) {
      bands[bands.length - 1].push(zone);
      box = boxAround([box, zone]);
    } else {
      bands.push([zone]);
      box = zone;
    }
  }
  return bands;
}

interface Standing {
  edge: Edge;
  /** How far the band reaches into the page, as a share of its height. */
  depth: number;
  /** The room between it and the rest of the page, in ems of the running text. */
  gap: number;
  /** A rule across the page parts it from the rest. */
  ruled: boolean;
  hasFolio: boolean;
  /** The page number has been found nearer the edge. */
  isPastFolio: boolean;
  /** The text under it starts in the middle of a sentence, so it is no heading. */
  interrupts: boolean;
}

/** Whether a short line that stands apart near an edge is a running head or foot, and not a heading or stray text. */
function isRunningLine(
  { text, rows, style }: Zone,
  { edge, depth, gap, ruled, isPastFolio }: Standing,
  scale: number,
): boolean {
  const isSmall = scale < SMALL;
  if (text.replace(/\P{L}/gu, "").length < 0.35 * text.length && depth < MARGIN) return true;
  if (scale > 1.25 || (STOCK_HEADING.test(text) && !isSmall)) return false;
  const mayHaveFolio = !isPastFolio && (edge === "footer" || !style.bold || isSmall || gap > 1.8);
  if (mayHaveFolio && rows.length === 1 && FOLIO_AT_END.test(text)) return depth < 1.5 * MARGIN;
  const likeText = SENTENCE_END.test(text) || STARTS_LOWER.test(text) || /[:,;]$/.test(text);
  const likeHeading = edge === "header" && (SECTION_NUMBER.test(text) || style.bold || scale > 1.08);
  if (!isSmall && (likeText || likeHeading)) return depth < 0.06 && gap > 1.5;
  if (!isSmall && lengthOf(text) > 45 && gap < 1.6 && !ruled) return false;
  return depth < MARGIN || (depth < 1.4 * MARGIN && (ruled || (gap > 1.5 && isSmall)));
}

function isFurniture(sheet: Sheet, zone: Zone, standing: Standing, body: Style): boolean {
  const { text, rows, style } = zone;
  const { depth, gap, ruled, hasFolio } = standing;
  const scale = style.size / body.size;
  const isSmall = scale < SMALL;
  if (PAGE_NUMBER.test(text)) return depth < MARGIN || (scale < 1.4 && gap > 0.7);
  if (
    zone.kind === "footnote" ||
    (BULLET.test(text) && !isSmall) ||
    CAPTION_LABEL.test(text) ||
    SOURCE_NOTE.test(text) ||
    LEADERS.test(text) ||
    rows.length > 4
  )
    return false;
  if (isArtifact(sheet, zone) && depth < 1.3 * MARGIN && (isSmall || !STARTS_LOWER.test(text))) return true;
  const isApart = gap > 0.9 || (ruled && gap > 0.4);
  if (IMPRINT.test(text) && (isSmall || rows.length === 1)) return isApart || (depth < MARGIN && isSmall);
  if (!isApart || rows.length > (isSmall ? 3 : 2)) return false;
  return hasFolio ||
    (standing.interrupts &&
      rows.length === 1 &&
      !STARTS_LOWER.test(text) &&
      (isSmall || style.font !== body.font || text.length < 45))
    ? scale < 1.5
    : isRunningLine(zone, standing, scale);
}

function opensMidSentence(band: readonly Zone[]): boolean {
  const first = band.reduce((a, b) => (b.left < a.left ? b : a));
  return first.rows.length > 1 && STARTS_LOWER.test(first.text);
}

function markEdge(sheet: Sheet, zones: readonly Zone[], edge: Edge, body: Style): void {
  const depthOf = (box: Box): number => (edge === "header" ? box.bottom : sheet.height - box.top) / sheet.height;
  const bands = bandsFrom(
    edge,
    zones.filter(
      (zone) => zone.kind !== "figure" || (depthOf(zone) > 1.5 * MARGIN && heightOf(zone) < 0.7 * sheet.height),
    ),
  );
  for (let from = 0, to = 1; to <= Math.min(bands.length, 6); to++) {
    const band = bands.slice(from, to).flat();
    const box = boxAround(band);
    if (band.some((zone) => zone.content) || heightOf(box) > MAX_HEIGHT_EM * body.size) return;
    const isLoneFolio = band.length === 1 && PAGE_NUMBER.test(band[0].text) && edge === "footer";
    if (depthOf(box) > (isLoneFolio ? 1.5 : 1) * WIDE_MARGIN) return;
    const rest = to < bands.length ? boxAround(bands[to]) : undefined;
    const between = rest && { ...box, top: Math.min(box.bottom, rest.bottom), bottom: Math.max(box.top, rest.top) };
    const standing = {
      edge,
      depth: depthOf(box),
      gap: between ? heightOf(between) / body.size : Infinity,
      ruled:
        between !== undefined &&
        sheet.rules.some((rule) => widthOf(rule) > 0.5 * sheet.width && overlapY(rule, between) >= 0),
      interrupts: edge === "header" && to < bands.length && opensMidSentence(bands[to]),
      isPastFolio: bands.slice(0, from).some((outer) => outer.some((zone) => zone.kind === "pageNumber")),
      hasFolio: band.some((zone) => PAGE_NUMBER.test(zone.text)),
    };
    const isUnderTitle = (zone: Zone): boolean =>
      edge === "header" &&
      !IMPRINT.test(zone.text) &&
      band.some(
        (title) =>
          title.style.size > 1.4 * body.size && title.bottom < zone.top && overlapX(title, zone) > 0.3 * widthOf(zone),
      );
    const plain = band.filter((zone) => isFurniture(sheet, zone, standing, body) && !isUnderTitle(zone));
    const isOneLine =
      plain.length > 0 &&
      standing.depth < 0.8 * MARGIN &&
      band.every((zone) => zone.rows.length === 1 && zone.style.size < 1.5 * body.size);
    const isOutside = (zone: Zone): boolean =>
      zone.rows.length < 3 &&
      zone.style.size < 1.25 * body.size &&
      zone.kind !== "footnote" &&
      plain.some((inner) => overlapY(inner, zone) < 0 && depthOf(inner) > depthOf(zone));
    const found = band.filter((zone) => isOneLine || plain.includes(zone) || isOutside(zone));
    for (const zone of found) zone.kind = PAGE_NUMBER.test(zone.text) ? "pageNumber" : edge;
    if (found.length === band.length) from = to;
  }
}

/** Whether a box stands in a side margin, clear of all the text. */
export function isInMargin(sheet: Sheet, box: Box, text: Box): boolean {
  return overlapX(box, text) < 0 && (box.right < 0.13 * sheet.width || box.left > 0.87 * sheet.width);
}

/** Labels the running heads, running feet and page numbers that one page is enough to tell. */
export function markFurniture(sheet: Sheet, zones: readonly Zone[], body: Style): void {
  markEdge(sheet, zones, "header", body);
  markEdge(sheet, zones, "footer", body);
  const text = boxAround(zones.filter((zone) => zone.rows.length > 1 || zone.content));
  const beside = zones.filter(
    (zone) => zone.kind === "paragraph" && isInMargin(sheet, zone, text) && PAGE_NUMBER.test(zone.text),
  );
  if (beside.length === 1) beside[0].kind = "pageNumber";
}

import { type Box, boxAround, heightOf, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { isInMargin } from "./margins.ts";
import { DATE, PAGE_NUMBER, STARTS_LOWER } from "./patterns.ts";
import type { Style } from "./rows.ts";
import { type Edge, IMPRINT, isPlainlyText, looksLikeFurniture, MARGIN, type Standing } from "./running-lines.ts";
import type { Zone } from "./zones.ts";

/** The share of the page's height, from its edge, in which furniture may lie. A lone page number may lie further in. */
const WIDE_MARGIN = 0.2;
/** No running head or foot is taller, in ems of the running text, or has more bands. */
const MAX_HEIGHT_EM = 7;
const MAX_BANDS = 6;
/** A sheet less tall than this, in ems, is a crop or a label, which has no margins to speak of. */
const MIN_PAGE_EM = 18;

function depthOf({ height }: Sheet, edge: Edge, box: Box): number {
  return (edge === "header" ? box.bottom : height - box.top) / height;
}

/** The zones band by band, from an edge inwards. */
function bandsFrom(edge: Edge, zones: readonly Zone[]): Zone[][] {
  const bands: Zone[][] = [];
  let box: Box | undefined;
  for (const zone of zones.toSorted((a, b) => (edge === "header" ? a.top - b.top : b.bottom - a.bottom))) {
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

function standingOf(sheet: Sheet, edge: Edge, [outer, band, inner]: readonly Zone[][], body: Style): Standing {
  const [box, rest] = [boxAround(band), boxAround(inner)];
  const between = { ...box, top: Math.min(box.bottom, rest.bottom), bottom: Math.max(box.top, rest.top) };
  const first = inner.reduce((a, b) => (b.left < a.left ? b : a));
  return {
    edge,
    depth: depthOf(sheet, edge, box),
    gap: heightOf(between) / body.size,
    ruled: sheet.rules.some((rule) => widthOf(rule) > 0.5 * sheet.width && overlapY(rule, between) >= 0),
    folio: band.find((zone) => PAGE_NUMBER.test(zone.text)),
    isPastFolio: outer.some((zone) => zone.kind === "pageNumber"),
    interrupts: edge === "header" && first.rows.length > 1 && STARTS_LOWER.test(first.text),
    textLeft: rest.left,
  };
}

/**
 * A band's furniture: what looks like it, what shares its line, and what stands between it and the edge.
 * A date alone on an unnumbered edge is a cover's or a letter's, unless `assemble` finds that it returns.
 */
function furnitureIn(sheet: Sheet, band: readonly Zone[], standing: Standing, body: Style): Zone[] {
  const { edge, depth } = standing;
  const isOver = (title: Zone, zone: Zone): boolean =>
    title.style.size > 1.4 * body.size && title.bottom < zone.top && overlapX(title, zone) > 0.3 * widthOf(zone);
  const isSubtitle = (zone: Zone): boolean =>
    edge === "header" && !IMPRINT.test(zone.text) && band.some((title) => isOver(title, zone));
  const plain = band.filter((zone) => looksLikeFurniture(sheet, zone, standing, body) && !isSubtitle(zone));
  if (!standing.folio && !standing.isPastFolio && plain.every(({ text }) => DATE.test(text))) return [];
  const isOneLine =
    depth < 0.8 * MARGIN && band.every(({ rows, style }) => rows.length === 1 && style.size < 1.5 * body.size);
  const isOutside = (zone: Zone): boolean =>
    zone.rows.length < 3 &&
    zone.style.size < 1.25 * body.size &&
    plain.some((inner) => overlapY(inner, zone) < 0 && depthOf(sheet, edge, inner) > depthOf(sheet, edge, zone));
  const goesWithIt = (zone: Zone): boolean =>
    plain.length > 0 && !isPlainlyText(zone, body) && (isOneLine || isOutside(zone));
  const isBehindText = (zone: Zone): boolean =>
    band.some(
      (text) =>
        text.kind === "caption" && overlapY(text, zone) < 0 && depthOf(sheet, edge, text) < depthOf(sheet, edge, zone),
    );
  return band.filter((zone) => (plain.includes(zone) && !isBehindText(zone)) || goesWithIt(zone));
}

/** Works inwards from an edge. Bands that stand too close to be told apart are judged together. The last is the text. */
function markEdge(sheet: Sheet, zones: readonly Zone[], edge: Edge, body: Style): void {
  const isLogoOrBackdrop = (zone: Zone): boolean =>
    zone.kind === "figure" && (depthOf(sheet, edge, zone) < 1.5 * MARGIN || heightOf(zone) > 0.7 * sheet.height);
  const bands = bandsFrom(
    edge,
    zones.filter((zone) => !isLogoOrBackdrop(zone)),
  );
  for (let from = 0, to = 1; to <= Math.min(bands.length - 1, MAX_BANDS); to++) {
    const band = bands.slice(from, to).flat();
    if (band.some((zone) => zone.content) || heightOf(boxAround(band)) > MAX_HEIGHT_EM * body.size) return;
    const standing = standingOf(sheet, edge, [bands.slice(0, from).flat(), band, bands[to]], body);
    const isLoneFolio = edge === "footer" && band.length === 1 && standing.folio;
    if (standing.depth > (isLoneFolio ? 1.5 : 1) * WIDE_MARGIN) return;
    const found = furnitureIn(sheet, band, standing, body);
    for (const zone of found) zone.kind = PAGE_NUMBER.test(zone.text) ? "pageNumber" : edge;
    if (found.length === band.length) from = to;
  }
}

/** Labels the running heads, running feet and page numbers that one page is enough to tell. */
export function markFurniture(sheet: Sheet, zones: readonly Zone[], body: Style): void {
  if (sheet.height < MIN_PAGE_EM * body.size) return;
  markEdge(sheet, zones, "header", body);
  markEdge(sheet, zones, "footer", body);
  const text = boxAround(zones.filter((zone) => zone.rows.length > 1 || zone.content));
  const isAtEdge = (zone: Zone): boolean =>
    isInMargin(sheet, zone, text) || Math.min(zone.bottom, sheet.height - zone.top) < MARGIN * sheet.height;
  const numbers = zones.filter(
    (zone) => (zone.kind === "paragraph" || zone.kind === "pageNumber") && PAGE_NUMBER.test(zone.text),
  );
  if (numbers.length === 1 && isAtEdge(numbers[0])) numbers[0].kind = "pageNumber";
}

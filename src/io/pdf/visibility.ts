/**
 * Finds the text that a reader cannot see. Geometry names the suspects, which is cheap; pixels then decide, since
 * transparency and patterns defeat any rule: a glyph is hidden if the page looks the same without it.
 */
import { areaOf, type Box, boxAround, grown, holdsCentre, shareInside, toRegion } from "../../document/geometry.ts";
import type { Exclusion } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import { glyphBox } from "../../document/sheet.ts";
import type { Raster } from "../../raster/raster.ts";
import { pixelWindow } from "../pixel-window.ts";
import { intersection } from "./objects.ts";
import type { PdfPage } from "./page.ts";
import { isWhite, looksSame, type Paint, type Paints, SAME_COLOUR, WHITE } from "./paints.ts";
import type { PlacedRun } from "./place.ts";
import { renderPage } from "./render.ts";
import { isStencil } from "./runs.ts";
import type { Sieve } from "./sieve.ts";

/** A glyph that cannot be seen. */
interface Hidden {
  index: number;
  placed: PlacedRun;
  reason: Exclusion;
  /** The part of it to look at. */
  box: Box;
  /** Whether it is hidden in the way that a scan's recognised text is: never painted, or painted over by an image. */
  likeOcr: boolean;
}

/** Smaller text than this, in points, is a speck at any usual zoom. */
const SMALLEST_SIZE = 0.8;
/** A glyph with less than this share of its box inside its clip or the page cannot be read. */
const LEAST_SHOWN = 0.25;
/** A glyph with this share of its box under something else may be hidden by it. */
const COVERED = 0.7;
const PIXELS_PER_POINT = 1.5;
const MOST_PIXELS = 4e6;

/** Drops what is hidden, and returns the indices of the hidden glyphs that are a scan's recognised text, which stay. */
export function dropHidden(page: PdfPage, runs: readonly PlacedRun[], paints: Paints, sieve: Sieve): number[] {
  const unpainted: Hidden[] = [];
  const suspects: Hidden[] = [];
  for (const placed of runs) {
    dropClipped(page, placed, sieve);
    if (placed.run.colour !== undefined) addSuspects(placed, paints.meeting(placed), sieve, suspects);
    else if (!isFilledStencil(page, placed, paints)) addUnpainted(placed, sieve, unpainted);
  }
  const hidden = [...unpainted, ...confirmed(page, suspects)];
  const recognised = ocrLayer(hidden, paints, sieve);
  for (const each of hidden) if (!recognised.has(each)) sieve.drop(each.index, each.reason);
  return Array.from(recognised, ({ index }) => index);
}

function isFilledStencil({ pdfium }: PdfPage, placed: PlacedRun, paints: Paints): boolean {
  return isStencil(pdfium, placed.run) && paints.meeting(placed).some(({ order }) => order > placed.run.object.order);
}

function dropClipped(page: PdfPage, placed: PlacedRun, sieve: Sieve): void {
  const { glyphs } = sieve;
  const { clip } = placed.run.object;
  const legible = glyphs.size[placed.start] >= SMALLEST_SIZE;
  const inside =
    placed.left >= clip.left && placed.right <= clip.right && placed.top >= clip.top && placed.bottom <= clip.bottom;
  if (legible && inside) return;
  const sheet = { left: 0, top: 0, right: page.width, bottom: page.height };
  for (let index = placed.start; index < placed.end; index++) {
    const box = glyphBox(glyphs, index);
    if (!(shareInside(box, sheet) >= LEAST_SHOWN)) sieve.drop(index, "offPage");
    else if (!legible || shareInside(box, clip) < LEAST_SHOWN) sieve.drop(index, "invisible");
  }
}

function addUnpainted(placed: PlacedRun, sieve: Sieve, list: Hidden[]): void {
  for (let index = placed.start; index < placed.end; index++) {
    if (sieve.keeps(index))
      list.push({ index, placed, reason: "invisible", box: glyphBox(sieve.glyphs, index), likeOcr: true });
  }
}

function addSuspects(placed: PlacedRun, near: readonly Paint[], sieve: Sieve, suspects: Hidden[]): void {
  const { colour = 0, object } = placed.run;
  if (near.length === 0 && !isWhite(colour)) return;
  const blends = isWhite(colour) || near.some((paint) => looksSame(colour, paint.colour));
  const above = near.filter((paint) => paint.order > object.order);
  if (!blends && above.length === 0) return;
  for (let index = placed.start; index < placed.end; index++) {
    if (!sieve.keeps(index)) continue;
    const box = glyphBox(sieve.glyphs, index);
    const cover = above.findLast((paint) => shareInside(box, paint) >= COVERED);
    if (cover) {
      const likeOcr = cover.kind === "image";
      suspects.push({ index, placed, reason: "redacted", box: intersection(box, grown(cover, -0.5)), likeOcr });
    } else if (blends) {
      const ground = near.findLast((paint) => paint.order < object.order && holdsCentre(paint, box));
      if (!looksSame(colour, ground?.colour ?? WHITE)) continue;
      suspects.push({ index, placed, reason: "backgroundColoured", box, likeOcr: false });
    }
  }
}

/** The suspects whose boxes look the same with their runs painted and not. */
function confirmed(page: PdfPage, suspects: readonly Hidden[]): Hidden[] {
  if (suspects.length === 0) return [];
  const around = grown(boxAround(suspects.map(({ box }) => box)), 1);
  const scale = Math.min(PIXELS_PER_POINT, Math.sqrt(MOST_PIXELS / areaOf(around)));
  const options = { scale, region: toRegion(around, page) };
  const objects = new Set(suspects.map(({ placed }) => placed.run.object.handle));
  const paint = (active: 0 | 1): Raster => {
    for (const object of objects) page.pdfium.api.FPDFPageObj_SetIsActive(object, active);
    return renderPage(page, options);
  };
  const [without, painted] = [paint(0), paint(1)];
  const { left, top, whole } = pixelWindow(page, options);
  const [scaleX, scaleY] = [whole.width / page.width, whole.height / page.height];
  return suspects.filter(({ box }) => {
    const pixels = {
      left: box.left * scaleX - left,
      top: box.top * scaleY - top,
      right: box.right * scaleX - left,
      bottom: box.bottom * scaleY - top,
    };
    return !differ(without, painted, pixels);
  });
}

function differ(a: Raster, b: Raster, box: Box): boolean {
  const from = Math.max(0, Math.floor(box.left)) * a.channels;
  const to = Math.min(a.width, Math.ceil(box.right)) * a.channels;
  for (let row = Math.max(0, Math.floor(box.top)); row < Math.min(a.height, Math.ceil(box.bottom)); row++) {
    const start = row * a.width * a.channels;
    for (let at = start + from; at < start + to; at++) if (Math.abs(a.data[at] - b.data[at]) > SAME_COLOUR) return true;
  }
  return false;
}

/** A page is a scan when its images cover this share of the box around its hidden text, and that text is most of it. */
const SCAN_COVER = 0.5;

function ocrLayer(hidden: readonly Hidden[], paints: Paints, sieve: Sieve): Set<Hidden> {
  const candidates = hidden.filter(({ likeOcr }) => likeOcr);
  if (candidates.length === 0) return new Set();
  let shown = -hidden.length;
  for (let index = 0; index < sieve.glyphs.count; index++) if (sieve.keeps(index)) shown++;
  if (candidates.length <= shown) return new Set();
  const around = boxAround(candidates.map(({ box }) => box));
  const cover = sum(paints.images.map((image) => shareInside(around, image)));
  return new Set(cover >= SCAN_COVER ? candidates : []);
}

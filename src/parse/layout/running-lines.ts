import { overlapY } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { lengthOf } from "./characters.ts";
import { isJumpLine } from "./jumps.ts";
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

/** The share of the page's height, from its edge, in which furniture usually lies. */
export const MARGIN = 0.1;
/** No word processor's usual margin is narrower, so text this near the edge is outside the body. */
const NARROW_MARGIN = 0.065;
/** Type below this share of the running text's size is plainly smaller. */
const SMALL = 0.95;

/** What publishers and archives stamp on a page. */
export const IMPRINT =
  /©|\(c\) ?\d{4}|copyright|all rights reserved|\bdoi\b|\bis[sb]n\b|https?:|www\.|downloaded (?:from|by|on)|\bvol(?:\.|ume) ?\d|\bno\. ?\d|\bpage \d|\bpp?\. ?\d|\bet al\b|\bjournal\b|published by|printed in|\d+ ?\(\d{4}\) ?\d|\b\d{4}[;,] ?\d+ ?[:(]/i;
/** A page number at either end of a running head. */
const FOLIO_AT_END = /^\d{1,4}(?: [|•·–—-])? \D|\D \d{1,4}$/;

export type Edge = "header" | "footer";

/** How a band of zones near an edge stands on its page. */
export interface Standing {
  edge: Edge;
  /** How far it reaches into the page, as a share of the page's height. */
  depth: number;
  /** The room between it and the rest of the page, in ems of the running text. */
  gap: number;
  /** A rule across the page parts it from the rest. */
  ruled: boolean;
  /** The page number, if it is in the band. */
  folio: Zone | undefined;
  /** The page number has been found nearer the edge. */
  isPastFolio: boolean;
  /** The text under it starts in the middle of a sentence, so it is no heading. */
  interrupts: boolean;
  /** Where the lines of the text next to it start. */
  textLeft: number;
}

/** Whether a zone is part of the text wherever it stands. */
export function isPlainlyText({ kind, text, rows, words, style }: Zone, body: Style): boolean {
  const isSmall = style.size < SMALL * body.size;
  if (style.size > 0.88 * body.size && lengthOf(text) > 85 && style.font === body.font && !IMPRINT.test(text))
    return true;
  if (kind === "footnote" || rows.length > 4 || (BULLET.test(text) && !isSmall)) return true;
  if (((STARTS_LOWER.test(text) && words.length > 5) || /[=≤≥]/.test(text)) && !IMPRINT.test(text)) return true;
  return CAPTION_LABEL.test(text) || SOURCE_NOTE.test(text) || LEADERS.test(text) || isJumpLine(text);
}

/** Whether a short line in the size of the running text, which could as well be its first or last, is set off from it. */
function isSetOff({ text, style, left }: Zone, { edge, depth, gap, ruled, textLeft }: Standing, body: Style): boolean {
  const likeText = SENTENCE_END.test(text) || STARTS_LOWER.test(text) || /[:,;]$/.test(text);
  const likeHeading = edge === "header" && (SECTION_NUMBER.test(text) || style.bold || style.size > 1.08 * body.size);
  if (likeText || likeHeading) return depth < NARROW_MARGIN && gap > 1.5;
  if (ruled) return depth < 1.4 * MARGIN;
  const isFlush = Math.abs(left - textLeft) < body.size;
  if (isFlush && gap < 1.3) return false;
  const isInLine = isFlush && style.font === body.font;
  return isInLine || lengthOf(text) > 45
    ? gap > 1.6 && depth < (isInLine ? 1.2 * NARROW_MARGIN : MARGIN)
    : depth < MARGIN;
}

/** Whether a short line that stands apart near an edge is a running head or foot, and not a heading or stray text. */
function isRunningLine(zone: Zone, standing: Standing, body: Style): boolean {
  const { text, rows, style } = zone;
  const { edge, depth, gap, ruled, isPastFolio } = standing;
  const isSmall = style.size < SMALL * body.size;
  const isCode = text.replace(/\P{L}/gu, "").length < 0.35 * text.length;
  if (isCode && depth < MARGIN && (isSmall || !isPastFolio)) return true;
  const isLastLine = edge === "footer" && depth < MARGIN && rows.length === 1 && style.size < 2 * body.size;
  if (isLastLine && !isPastFolio && FOLIO_AT_END.test(text)) return true;
  if (style.size > 1.25 * body.size || (STOCK_HEADING.test(text) && !isSmall)) return false;
  const mayHaveFolio =
    !isPastFolio && rows.length === 1 && (isSmall || gap > (edge === "header" && style.bold ? 1.8 : 1.2));
  if (mayHaveFolio && FOLIO_AT_END.test(text)) return depth < 1.5 * MARGIN;
  if (edge === "header" && style.bold && !ruled && gap < 1.3 && Math.abs(zone.left - standing.textLeft) < 2)
    return false;
  if (isSmall) return depth < (ruled || gap > 1.5 ? 1.4 : 1) * MARGIN;
  return !(isPastFolio && edge === "header") && isSetOff(zone, standing, body);
}

/** A sentence of the text may cite a journal or an address too, so one in its size must be a line with no full stop. */
function isImprint({ text, rows }: Zone, isOutsideText: boolean): boolean {
  return IMPRINT.test(text) && (isOutsideText || (rows.length === 1 && !/\p{Ll}{3}\.$/u.test(text)));
}

function isBesideFolio(zone: Zone, { folio }: Standing): boolean {
  return folio !== undefined && overlapY(folio, zone) > -0.3 * zone.style.size;
}

/** A small line beside the page number that is no sentence. It may be in lower case, as small capitals often come. */
function isFootLine(zone: Zone, standing: Standing, body: Style): boolean {
  const { kind, rows, text, style } = zone;
  const { edge, depth, gap } = standing;
  const isBelowText = edge === "footer" && depth < MARGIN && gap > 1.5 && isBesideFolio(zone, standing);
  const isSmallLine = kind === "paragraph" && rows.length === 1 && style.size < SMALL * body.size;
  return isBelowText && isSmallLine && !SENTENCE_END.test(text) && !SOURCE_NOTE.test(text);
}

/** Whether a zone in a band near an edge is furniture, by its own words and looks. */
export function looksLikeFurniture({ glyphs, tags }: Sheet, zone: Zone, standing: Standing, body: Style): boolean {
  const { text, rows, style } = zone;
  const { depth, gap, ruled, interrupts } = standing;
  const scale = style.size / body.size;
  const isSmall = scale < SMALL;
  if (PAGE_NUMBER.test(text)) return !standing.isPastFolio && (depth < MARGIN || (scale < 1.4 && gap > 0.7));
  if (isFootLine(zone, standing, body)) return true;
  if (isPlainlyText(zone, body)) return false;
  const isWhole = !STARTS_LOWER.test(text);
  if (tags[glyphs.tag[zone.first]]?.role === "Artifact" && depth < 1.3 * MARGIN && (isSmall || isWhole)) return true;
  const isApart = gap > (ruled || (standing.edge === "header" && scale > 1.25) ? 0.4 : 0.9);
  if (isImprint(zone, isSmall || depth < NARROW_MARGIN)) return isApart || (depth < MARGIN && isSmall);
  if (!isApart || rows.length > (isSmall ? 3 : 2)) return false;
  const breaksSentence =
    interrupts && isWhole && rows.length === 1 && (isSmall || style.font !== body.font || text.length < 45);
  return isBesideFolio(zone, standing) || breaksSentence ? scale < 1.5 : isRunningLine(zone, standing, body);
}

import { centreX, overlapX, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { isUnspaced, lengthOf } from "./characters.ts";
import { CHAPTER, DATE, SECTION_NUMBER, SENTENCE_END, SOURCE_NOTE, STARTS_LOWER, STOCK_HEADING } from "./patterns.ts";
import type { Style } from "./rows.ts";
import type { Zone } from "./zones.ts";

/** A few words with capitals, and only short ones between them without. */
const TITLE_CASE = /^\p{Lu}\p{Ll}{2,}(?: (?:\p{Lu}\p{Ll}+|\p{Ll}{1,3}\.?)){0,4} \p{Lu}\p{Ll}{2,}$/u;

export function isInCapitals(text: string): boolean {
  return /\p{Lu}{3}/u.test(text) && !/\p{Ll}{2}/u.test(text);
}

function sizeEvidence(scale: number, approximate: boolean, inCapitals: boolean): number {
  const [larger, large] = approximate ? [1.2, 1.4] : [1.07, 1.17];
  if (scale < (inCapitals ? 0.7 : 0.85)) return -1.5;
  return [larger, large, 1.5].filter((step) => scale > step).length;
}

/** How far the type stands out from the text around it. */
export function typeEvidence({ approximate }: Sheet, zone: Zone, text: Style): number {
  const { style } = zone;
  const inCapitals = isInCapitals(zone.text);
  let evidence = sizeEvidence(style.size / text.size, approximate, inCapitals);
  if (style.bold && !text.bold) evidence += 2;
  else if (style.font !== text.font && !approximate) evidence += style.italic && zone.rows.length > 1 ? 0.5 : 1;
  if (style.colour !== text.colour) evidence += 0.5;
  const isNumberedItalic = style.italic && !text.italic && SECTION_NUMBER.test(zone.text);
  return evidence + (inCapitals || isNumberedItalic ? 1 : 0);
}

export function wordingEvidence({ text, rows }: Zone): number {
  const number = SECTION_NUMBER.exec(text)?.[0];
  const title = text.slice(number?.length).trimStart();
  if (STOCK_HEADING.test(title)) return 2;
  let evidence = CHAPTER.test(text) ? 1 : 0;
  if (number && !STARTS_LOWER.test(title))
    evidence += /\d\.\d|[第、]/.test(number) ? 1.5 : isInCapitals(title) ? 1 : 0.5;
  if (STARTS_LOWER.test(title)) evidence -= 2;
  if (/[,;，；]$/.test(text)) evidence -= 2;
  else if (SENTENCE_END.test(text) && !/[?!？]$/.test(text)) evidence -= lengthOf(text) > 45 ? 2.5 : 1;
  if (/^[“"‘].*[”"’]$/.test(text)) evidence -= 1.5;
  if (/[=@<>]|https?:|www\./.test(text) || SOURCE_NOTE.test(text)) evidence -= 2;
  if (/^key ?words|^index terms/i.test(text) || DATE.test(text)) evidence -= 2;
  if (text.split(/[,，]/).length > 3) evidence -= 1;
  return evidence - (text.length > 110 ? 1 : 0) - (rows.length > 2 ? 0.5 : 0);
}

/** A heading has room above it and text of its own below. Where the type says little, that must say more. */
export function placeEvidence(sheet: Sheet, zone: Zone, before: Zone | undefined, after: Zone | undefined): number {
  if (!after) return -1;
  const { size } = zone.style;
  const isUnder = before && overlapX(before, zone) > 0 && before.top < zone.top;
  const above = isUnder ? (zone.top - before.bottom) / size : Infinity;
  const isCentred = Math.abs(centreX(zone) - centreX(after)) < size && zone.left > after.left + size;
  if (opensText(zone, before, after) && (above > 0.7 || isCentred || sheet.approximate)) {
    const isHan = isUnspaced(zone.text.charCodeAt(zone.text.length - 2));
    const standsAlone = above > 1.2 && after.top - zone.bottom > 1.2 * size && TITLE_CASE.test(zone.text);
    return 1 + (isCentred || standsAlone || (sheet.approximate && isHan) ? 1 : 0);
  }
  const isCrowded = above < 0.45 && before?.kind !== "heading";
  return (isCrowded ? -0.5 : 0) + (isLikeNext(zone, after) ? -1 : 0);
}

/** Whether a short line with no stop stands between one finished paragraph and the start of another. */
function opensText(zone: Zone, before: Zone | undefined, after: Zone): boolean {
  const leadsText =
    after.rows.length > 1 &&
    after.top > zone.top &&
    after.top - zone.bottom < 2.5 * zone.style.size &&
    overlapX(zone, after) > 0;
  const followsEnd =
    !before ||
    before.rows.length < 2 ||
    SENTENCE_END.test(before.text.slice(-12)) ||
    before.top > zone.top ||
    zone.top - before.bottom > zone.style.size;
  const isShort = zone.rows.length === 1 && widthOf(zone) < 0.95 * widthOf(after);
  return leadsText && followsEnd && isShort && !STARTS_LOWER.test(after.text) && !/[.:：。)）]$/.test(zone.text);
}

/** One of several lines set alike, such as those of an address, is no heading of the next. */
function isLikeNext({ style, text }: Zone, after: Zone): boolean {
  if (after.rows.length === 0 || after.style.font !== style.font || after.style.bold !== style.bold) return false;
  if (
    STOCK_HEADING.test(text) ||
    CHAPTER.test(text) ||
    SECTION_NUMBER.test(after.text) ||
    /\d\.\d|[第、]/.test(SECTION_NUMBER.exec(text)?.[0] ?? "")
  )
    return false;
  return Math.abs(after.style.size - style.size) < 0.03 * style.size && isInCapitals(after.text) === isInCapitals(text);
}

import { centreX, overlapX, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { isUnspaced, lengthOf } from "./characters.ts";
import { meet } from "./drawings.ts";
import { lineOf } from "./lines.ts";
import {
  BULLET,
  CHAPTER,
  LEADERS,
  SECTION_NUMBER,
  SENTENCE_END,
  SOURCE_NOTE,
  STARTS_LOWER,
  STOCK_HEADING,
} from "./patterns.ts";
import { type Row, rowOf, type Style } from "./rows.ts";
import { glyphsOf } from "./text.ts";
import { splitWord } from "./words.ts";
import { type Zone, zoneOfRows } from "./zones.ts";

/** The evidence that makes a heading. One strong sign, such as bold type on a line of its own, is just enough. */
const ENOUGH = 2;
/** On a page without running text, the largest line is a title if it has more than this size, in points. */
const COVER_SIZE = 15;
const MAX_ROWS = 4;
const MAX_CHARACTERS = 200;

const BYLINE =
  /^(?:(?:By|BY|(?:Words|Text|Story|Photos?) by) \p{Lu}|[□■]? ?(?:文 ?[／/]|(?:本报|本報)?(?:记者|記者|通讯员)))/u;
const NAMES = /^(?:(?:\p{Lu}[\p{Ll}'’-]+|\p{Lu}\.|and|von|van|de|&)[\d*∗†‡,]*(?: |$)){2,}$/u;
const DATE = /^(?:\d{1,2} )?\p{L}{3,9}\.? (?:\d{1,2}, )?(?:19|20)\d\d$/u;

const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}+/gu, "");

export function isInCapitals(text: string): boolean {
  return /\p{Lu}{3}/u.test(text) && !/\p{Ll}{2}/u.test(text);
}

/** The level that the document's own outline or tags give a zone. */
function statedLevel({ outline, tags, glyphs }: Sheet, zone: Zone): number | undefined {
  if (outline.length > 0) {
    const [whole, unnumbered] = [lettersOf(zone.text), lettersOf(zone.text.replace(SECTION_NUMBER, ""))];
    const entry = whole && outline.find(({ title }) => [whole, unnumbered].includes(lettersOf(title)));
    if (entry) return entry.level;
  }
  const role = tags[glyphs.tag[zone.first]]?.role;
  return role && /^H[1-6]$/.test(role) ? Number(role[1]) : undefined;
}

/** How far the type stands out from the text around it. */
function typeEvidence(sheet: Sheet, zone: Zone, text: Style): number {
  const { style } = zone;
  const scale = style.size / text.size;
  const [larger, large] = sheet.approximate ? [1.2, 1.4] : [1.07, 1.17];
  let evidence = scale > 1.5 ? 3 : scale > large ? 2 : scale > larger ? 1 : scale < 0.85 ? -1.5 : 0;
  if (style.bold && !text.bold) evidence += 2;
  else if (style.font !== text.font && !sheet.approximate) evidence += style.italic ? 0.5 : 1;
  if (style.colour !== text.colour) evidence += 0.5;
  const isNumberedItalic = style.italic && !text.italic && SECTION_NUMBER.test(zone.text);
  return evidence + (isInCapitals(zone.text) || isNumberedItalic ? 1 : 0);
}

function wordingEvidence({ text, rows }: Zone): number {
  const number = SECTION_NUMBER.exec(text)?.[0];
  const title = text.slice(number?.length).trimStart();
  if (STOCK_HEADING.test(title)) return 2;
  let evidence = CHAPTER.test(text) ? 1 : 0;
  if (number && !STARTS_LOWER.test(title)) evidence += /\d\.\d|[第、]/.test(number) ? 1.5 : 0.5;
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
function placeEvidence(sheet: Sheet, zone: Zone, before: Zone | undefined, after: Zone | undefined): number {
  if (!after) return -1;
  const { size } = zone.style;
  const isUnder = before && overlapX(before, zone) > 0 && before.top < zone.top;
  const above = isUnder ? (zone.top - before.bottom) / size : Infinity;
  const isCentred = Math.abs(centreX(zone) - centreX(after)) < size && zone.left > after.left + size;
  if (opensText(zone, before, after) && (above > 0.7 || isCentred || sheet.approximate)) {
    const isHan = isUnspaced(zone.text.charCodeAt(zone.text.length - 2));
    return (sheet.approximate ? 1 : 0.5) + (isCentred || (sheet.approximate && isHan) ? 1 : 0);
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

function couldBeHeading(zone: Zone): boolean {
  const { kind, rows, text } = zone;
  if (kind !== "paragraph" || rows.length === 0 || rows.length > MAX_ROWS || text.length > MAX_CHARACTERS) return false;
  return (
    lettersOf(text).length > Math.max(1, 0.35 * text.length) &&
    !BULLET.test(text) &&
    !isEntry(zone) &&
    !rows[0].isTabbed
  );
}

/** A paragraph that opens `Abstract—` as that heading and its text. */
function withAbstractApart(sheet: Sheet, zone: Zone): Zone[] {
  const label =
    zone.kind === "paragraph" && zone.rows.length > 1
      ? /^A(?:bstract|BSTRACT) ?[.:—–-]+/.exec(zone.text)?.[0]
      : undefined;
  if (!label) return [zone];
  const [first, ...others] = zone.rows;
  const x = sheet.glyphs.right[glyphsOf(first.words)[label.replace(" ", "").length - 1]];
  const words = first.words.flatMap((word) => splitWord(sheet.glyphs, word, x));
  const part = (isLabel: boolean): Row[] => {
    const own = words.filter((word) => centreX(word) < x === isLabel);
    return own.length > 0 ? [rowOf(sheet, lineOf(own, first))] : [];
  };
  return part(true).length > 0 ? [zoneOfRows(part(true), "heading"), zoneOfRows([...part(false), ...others])] : [zone];
}

/** Names: each word a capitalised one, centred under a title or over an address, with no running text of their own. */
function isByline(zone: Zone, before: Zone | undefined, after: Zone | undefined): boolean {
  const { text, style } = zone;
  if (BYLINE.test(text) && style.size < COVER_SIZE) return true;
  if (text.length > 80 || STOCK_HEADING.test(text) || !NAMES.test(text)) return false;
  const isCentredOn = (other: Zone): boolean => Math.abs(centreX(other) - centreX(zone)) < style.size;
  if (after && after.text.length < 300 && /\S@\S/.test(after.text) && isCentredOn(after)) return true;
  const isUnderTitle =
    before?.kind === "heading" && before.style.size > 1.15 * style.size && before.top < zone.top && isCentredOn(before);
  return isUnderTitle && (after?.rows.length ?? 0) < 4;
}

const isEntry = ({ rows, text }: Zone): boolean =>
  rows.length > 0 && (rows[rows.length - 1].isEntry || LEADERS.test(text.slice(-24)));

/** The text that a zone must stand out from: the page's, unless what it leads is set larger, or it is itself the page's. */
function textAround(zone: Zone, after: Zone | undefined, body: Style, hasBody: boolean): Style {
  if (!after || after.rows.length === 0 || after.style.size > zone.style.size) return body;
  const leadsLarger = after.rows.length > 2 && after.style.size > body.size;
  return leadsLarger || (!hasBody && after.style.size < body.size) ? after.style : body;
}

/** The zones, which are in reading order, with the headings labelled and a chapter's number joined to its title. */
export function withHeadings(sheet: Sheet, zones: readonly Zone[], body: Style): Zone[] {
  const hasBody = zones.some((zone) => zone.rows.length > 2 && Math.abs(zone.style.size - body.size) < 0.1 * body.size);
  const largest = zones.reduce((most, zone) => (couldBeHeading(zone) ? Math.max(most, zone.style.size) : most), 0);
  const isContents = zones.filter(isEntry).length > 4;
  const result: Zone[] = [];
  zones.forEach((zone, at) => {
    const parts = withAbstractApart(sheet, zone);
    result.push(...parts);
    if (parts.length > 1) return;
    const [before, after] = [zones[at - 1], zones[at + 1]];
    if (!couldBeHeading(zone) || (isContents && before && isEntry(before) && after && isEntry(after))) return;
    const level = statedLevel(sheet, zone);
    const evidence =
      typeEvidence(sheet, zone, textAround(zone, after, body, hasBody)) +
      wordingEvidence(zone) +
      placeEvidence(sheet, zone, before, after);
    const isCoverTitle = !hasBody && zone.style.size > COVER_SIZE && zone.style.size === largest;
    if (evidence + (level ? 2 : 0) + (isCoverTitle ? 3 : 0) < ENOUGH) return;
    if (isByline(zone, result.at(-2), after)) return;
    const isNumbered =
      before?.kind === "paragraph" &&
      /^(?:\d{1,2}|[IVX]+)\.?$/.test(before.text) &&
      before.style.size > 1.1 * body.size &&
      meet(before, zone, 3 * zone.style.size);
    const heading = isNumbered ? zoneOfRows([...before.rows, ...zone.rows]) : zone;
    heading.kind = "heading";
    heading.level = level;
    result.splice(isNumbered ? -2 : -1, 2, heading);
  });
  return result;
}

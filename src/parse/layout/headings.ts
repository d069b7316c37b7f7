import { centreX } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { meet } from "./drawings.ts";
import { placeEvidence, typeEvidence, wordingEvidence } from "./heading-evidence.ts";
import { lineOf } from "./lines.ts";
import { BULLET, BYLINE, LEADERS, SECTION_NUMBER, STOCK_HEADING } from "./patterns.ts";
import { type Row, rowOf, type Style } from "./rows.ts";
import { scriptOf } from "./spans.ts";
import { glyphsOf } from "./text.ts";
import { splitWord } from "./words.ts";
import { type Zone, zoneOfRows } from "./zones.ts";

/** The evidence that makes a heading. One strong sign, such as bold type on a line of its own, is just enough. */
const ENOUGH = 2;
/** On a page without running text, the largest line is a title if it has more than this size, in points. */
const COVER_SIZE = 15;
const MAX_ROWS = 4;
const MAX_CHARACTERS = 200;

const NAMES = /^(?:(?:\p{Lu}[\p{Ll}'’-]+|\p{Lu}\.|and|von|van|de|&)[\d*∗†‡,]*(?: |$)){2,}$/u;

const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}+/gu, "");

/** The level that the document's own outline, as levels by the letters of its titles, or its tags give a zone. */
function statedLevel(
  { tags, glyphs }: Sheet,
  outline: ReadonlyMap<string, number>,
  { text, first }: Zone,
): number | undefined {
  const listed =
    outline.size > 0
      ? (outline.get(lettersOf(text)) ?? outline.get(lettersOf(text.replace(SECTION_NUMBER, ""))))
      : undefined;
  const role = tags[glyphs.tag[first]]?.role;
  return listed ?? (role && /^H[1-6]$/.test(role) ? Number(role[1]) : undefined);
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

/** Authors and their institutions: capitalised words under a title or over an address, or a line with a note's mark. */
function isByline({ glyphs }: Sheet, zone: Zone, before: Zone | undefined, after: Zone | undefined): boolean {
  const { text, style, words } = zone;
  if (BYLINE.test(text) && style.size < COVER_SIZE) return true;
  if (/^\d\p{L}/u.test(text) && scriptOf(glyphs, words[0].start, words[0]) === "super") return true;
  if (text.length > 80 || STOCK_HEADING.test(text)) return false;
  const isUnderTitle = before?.kind === "heading" && before.style.size > 1.15 * style.size && before.top < zone.top;
  const isOverHeading = after?.rows.length === 1 && after.style.size > style.size && !SECTION_NUMBER.test(after.text);
  if (isUnderTitle && isOverHeading && !style.bold && /^\p{Lu}[\p{Lu}.-]+(?: \p{Lu}[\p{Lu}.-]+){1,2}$/u.test(text))
    return true;
  if (!NAMES.test(text)) return false;
  const isCentredOn = (other: Zone): boolean => Math.abs(centreX(other) - centreX(zone)) < style.size;
  if (after && after.text.length < 300 && /\S@\S/.test(after.text) && isCentredOn(after)) return true;
  return isUnderTitle && isCentredOn(before) && (after?.rows.length ?? 0) < 4;
}

const isEntry = ({ rows, text }: Zone): boolean =>
  rows.length > 0 && (rows[rows.length - 1].isEntry || LEADERS.test(text.slice(-24)));

/** The text that a zone must stand out from: the page's, unless what it leads is set larger, or it is itself the page's. */
function textAround(zone: Zone, after: Zone | undefined, body: Style, hasBody: boolean): Style {
  if (after?.content && !hasBody) return { ...body, bold: false };
  if (!after || after.rows.length === 0 || after.style.size > zone.style.size) return body;
  const leadsLarger = after.rows.length > 2 && after.style.size > body.size;
  return leadsLarger || (!hasBody && after.style.size < body.size) ? after.style : body;
}

/** The zones, which are in reading order, with the headings labelled and a chapter's number joined to its title. */
export function withHeadings(sheet: Sheet, zones: readonly Zone[], body: Style): Zone[] {
  const hasBody = zones.some((zone) => zone.rows.length > 2 && Math.abs(zone.style.size - body.size) < 0.1 * body.size);
  const largest = hasBody
    ? 0
    : zones.reduce((most, zone) => (couldBeHeading(zone) ? Math.max(most, zone.style.size) : most), 0);
  const outline = new Map(sheet.outline.map(({ title, level }) => [lettersOf(title), level] as const).reverse());
  const isContents = zones.filter(isEntry).length > 4;
  const result: Zone[] = [];
  zones.forEach((zone, at) => {
    const parts = withAbstractApart(sheet, zone);
    result.push(...parts);
    if (parts.length > 1) return;
    const [before, after] = [zones[at - 1], zones[at + 1]];
    if (!couldBeHeading(zone) || (isContents && before && isEntry(before) && after && isEntry(after))) return;
    const level = statedLevel(sheet, outline, zone);
    const evidence =
      typeEvidence(sheet, zone, textAround(zone, after, body, hasBody)) +
      wordingEvidence(zone) +
      placeEvidence(sheet, zone, before, after);
    const isCoverTitle = zone.style.size > COVER_SIZE && zone.style.size === largest;
    if (evidence + (level ? 2 : 0) + (isCoverTitle ? 3 : 0) < ENOUGH) return;
    if (isByline(sheet, zone, result.at(-2), after)) return;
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

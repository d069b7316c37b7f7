import { textOf } from "../../../document/blocks.ts";
import { isUnspaced, lengthOf } from "../characters.ts";
import { jumpOf } from "../jumps.ts";
import { BYLINE, SENTENCE_END, STARTS_LOWER } from "../patterns.ts";
import type { Zone } from "../zones.ts";

/** A line of names is no longer, in Latin letters. */
const LONGEST_BYLINE = 110;
/** A first line that stands further in, in ems, opens a paragraph. */
const INDENT_EM = 0.7;

/** How a report opens: `WASHINGTON —`, `LYON, France (AP) -`, `本报讯`, `新华社北京9月12日电`. */
const DATELINE =
  /^(?:\p{Lu}[\p{Lu}. ]{3,}(?:, [\p{L}. ]{2,20})?(?:\(\p{L}+\))? ?[—–-]|[（(【]?(?:本[报報刊]|新[华華]社|中新[社网]|据新华社)[^，。]{0,16}[讯訊电電])/u;

/** What ends a text in place of a stop: a bracket, an end mark or the page that it points to. */
const SIGN_OFF = /(?:[)）■□●]|\b(?:PAGE|Page) [A-Z]?\d+)$/;
/** A Chinese author's name after an open square. */
const SIGNATURE = /^[□◎] ?\p{sc=Han} ?\p{sc=Han}{1,2}$/u;
/** Capitalised words, perhaps with the marks of their notes. */
const NAMES = /^(?:(?:\p{Lu}[\p{L}.'’-]*|and|&)[\d,]*(?: |$)){2,}$/u;

/** Text that runs in another direction than the page's has its words in its content. */
export const wordingOf = (zone: Zone): string =>
  zone.content && "spans" in zone.content ? textOf(zone.content) : zone.text;

export function isBylineZone(zone: Zone): boolean {
  const text = wordingOf(zone);
  return (
    zone.rows.length < 4 &&
    lengthOf(text) < LONGEST_BYLINE &&
    (BYLINE.test(text) || SIGNATURE.test(text)) &&
    !/。|[摄攝]$/.test(text)
  );
}

export const isLineOfNames = ({ rows, text }: Zone): boolean => rows.length === 1 && NAMES.test(text);

/** Whether only the start of an article could be worded so. */
export function opensArticle(zone: Zone): boolean {
  return zone.role === "byline" || DATELINE.test(zone.text) || jumpOf(zone.text, "from") !== undefined;
}

/** Whether the text stops in mid-sentence, so that it must go on somewhere else on the page. */
export function isLeftOpen(zone: Zone): boolean {
  const { role, kind, text } = zone;
  return (
    kind === "paragraph" &&
    !role &&
    lengthOf(text) > 8 &&
    !SENTENCE_END.test(text.slice(-12)) &&
    !SIGN_OFF.test(text.slice(-12)) &&
    !jumpOf(text, "to")
  );
}

/** Whether the text surely starts in mid-paragraph. Chinese has no capitals, but indents every paragraph. */
export function startsMidway({ kind, text, rows, left, style }: Zone): boolean {
  if (kind !== "paragraph" || rows.length === 0) return false;
  if (!isUnspaced(text.charCodeAt(0))) return STARTS_LOWER.test(text);
  return rows.length > 1 && rows[0].left - left < INDENT_EM * style.size;
}

/** Whether `later` reads as the rest of `earlier`. */
export function flowsInto(earlier: Zone, later: Zone): boolean {
  if (!isLeftOpen(earlier) || later.kind !== "paragraph" || later.rows.length === 0 || opensArticle(later))
    return false;
  return STARTS_LOWER.test(later.text) || later.rows[0].left - later.left < INDENT_EM * later.style.size;
}

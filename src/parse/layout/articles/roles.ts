import { centreX, overlapX, widthOf } from "../../../document/geometry.ts";
import { sum } from "../../../document/numbers.ts";
import { lengthOf } from "../characters.ts";
import { isJumpLine } from "../jumps.ts";
import { SENTENCE_END, SOURCE_NOTE } from "../patterns.ts";
import type { Zone } from "../zones.ts";
import { isDisplay, SCALE } from "./display.ts";
import { nearestAbove, nearestBelow } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { type Story, zonesOf } from "./stories.ts";
import { isBylineZone, startsMidway, wordingOf } from "./wording.ts";

const MAX_CAPTION_ROWS = 5;
const CREDIT =
  /[摄攝]$|[（(]?(?:新华社发|资料图片?|供图)[）)]?$|\b(?:photo(?:graph)?s? (?:by|courtesy)|getty|reuters|associated press)\b/i;

const ADVERTISEMENT_LABEL = /^(?:(?:paid )?advertisement|advertising|publicité|anzeige|[广廣] ?告)$/i;
/** A telephone number, an address to write to, a price or an offer. */
const SALES_TALK =
  /\b\d{3}[-. ]\d{4}\b|\b(?:tel|phone)\b|www\.|[$£€¥] ?\d+\.\d\d\b|% off\b|\bsave \d|[电電][话話]|[热熱][线線]|地址|\d折|[仅僅]售/i;
/** An advertisement has less running text than this, in Latin letters. */
const MOST_COPY = 250;

/** A figure with so many numbers among its labels is a chart. */
const CHART_NUMBERS = 3;

/** Gives bylines, jump lines and charts their roles, by their wording. */
export function markWordedRoles(zones: readonly Zone[]): void {
  for (const zone of zones.filter(({ kind }) => kind === "figure")) {
    if (zone.words.filter(({ text }) => /^[$£€¥]?[\d.,]+%?$/.test(text)).length >= CHART_NUMBERS) zone.role = "chart";
  }
  for (const zone of zones.filter(({ kind }) => kind === "paragraph" || kind === "heading")) {
    if (isJumpLine(zone.text)) zone.role = "jump";
    else if (isBylineZone(zone)) zone.role = "byline";
    if (zone.role && !zone.content) zone.kind = "paragraph";
  }
}

/** Labels the captions that are set like the text: under a credit, wider than a column, signed by the photographer,
 * or standing in a sentence that runs on below. */
export function markPlainCaptions({ sheet, zones, body, measure }: Setting): void {
  const largest = sheet.approximate ? SCALE.broadsheet : SCALE.display;
  const isShort = (zone: Zone): boolean =>
    zone.kind === "paragraph" && !zone.role && zone.rows.length > 0 && zone.rows.length <= MAX_CAPTION_ROWS;
  for (const zone of zones.filter(isShort).sort((a, b) => a.top - b.top)) {
    const above = nearestAbove(zone, zones);
    const subject = above?.kind === "figure" ? above : above?.subject;
    if (!above || !subject || zone.top - above.bottom > 1.5 * body.size || zone.style.size > largest * body.size)
      continue;
    if (overlapX(zone, subject) < 0.8 * widthOf(zone)) continue;
    const below = nearestBelow(zone, zones);
    const standsAlone = !below || below.top - zone.bottom > body.size;
    const isUnderCredit = above !== subject && above.style.size < 0.8 * zone.style.size && standsAlone;
    const isSkipped =
      standsAlone && below && startsMidway(below) && !startsMidway(zone) && SENTENCE_END.test(zone.text);
    if (
      isUnderCredit ||
      isSkipped ||
      CREDIT.test(zone.text) ||
      SOURCE_NOTE.test(zone.text) ||
      (widthOf(zone) > 1.4 * measure && standsAlone)
    ) {
      zone.kind = "caption";
      zone.subject = subject;
    }
  }
}

/** Labels the line of large type that is centred under a picture, where a far larger headline stands over that. */
export function markDisplayCaptions(setting: Setting): void {
  const { zones, body } = setting;
  for (const subject of zones.filter(({ kind }) => kind === "figure")) {
    const [headline, zone] = [nearestAbove(subject, zones), nearestBelow(subject, zones)];
    if (!headline || !zone || !isDisplay(zone, setting) || zone.rows.length !== 1) continue;
    const { size } = zone.style;
    const isCentred = Math.abs(centreX(zone) - centreX(subject)) < 2 * size && zone.left > subject.left + size;
    const isClose = zone.top - subject.bottom < 1.5 * body.size && subject.top - headline.bottom < headline.style.size;
    if (!isCentred || !isClose || headline.style.size < 2 * size) continue;
    zone.kind = "caption";
    zone.subject = subject;
  }
}

export function isAdvertisement(story: Story): boolean {
  const all = zonesOf(story);
  if (all.some((zone) => zone.role === "byline" || zone.role === "jump")) return false;
  const copy = sum(all.map((zone) => (zone.rows.length > 2 && zone.role !== "headline" ? lengthOf(zone.text) : 0)));
  if (copy > MOST_COPY) return ADVERTISEMENT_LABEL.test(wordingOf(all[0]));
  return (
    story.head !== undefined &&
    all.map(wordingOf).some((text) => ADVERTISEMENT_LABEL.test(text) || SALES_TALK.test(text))
  );
}

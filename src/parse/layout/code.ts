import { overlapX } from "../../document/geometry.ts";
import { clamp, median } from "../../document/numbers.ts";
import type { Glyphs } from "../../document/sheet.ts";
import { linesOfWords } from "./lines.ts";
import type { Row, Style } from "./rows.ts";
import { type Zone, zoneOfRows } from "./zones.ts";

/** The share of a listing's lines that show a program's punctuation, where the whole page is monospaced. */
const PROGRAM_SHARE = 0.4;
const MAX_SPACES = 200;
const PROGRAM_LINE = /[{};]$|[=(){}[\]]{2}|\w\(.*\)|^(?:#|\/\/|\$ |<\/?\w)| = /;

function isListing(rows: readonly Row[], body: Style): boolean {
  const programLines = rows.filter((row) => PROGRAM_LINE.test(row.text)).length;
  if (body.monospace) return rows.length > 2 && programLines > PROGRAM_SHARE * rows.length;
  return rows.length > 1 ? !rows.every((row) => /@|^https?:/.test(row.text)) : programLines > 0;
}

/** The zones in reading order, with each run of monospaced ones that is a listing made one. */
export function withListings(zones: readonly Zone[], body: Style): Zone[] {
  const isTyped = (zone: Zone): boolean => zone.kind === "paragraph" && zone.style.monospace;
  const result: Zone[] = [];
  for (let at = 0; at < zones.length;) {
    const run = [zones[at++]];
    for (let last = run[0]; at < zones.length && isTyped(last) && isTyped(zones[at]); last = zones[at++]) {
      const { size } = last.style;
      if (
        zones[at].top < last.top - size ||
        zones[at].top - last.bottom > 3 * size ||
        overlapX(last, zones[at]) < -20 * size
      )
        break;
      run.push(zones[at]);
    }
    const rows = run.flatMap((zone) => zone.rows);
    if (isTyped(run[0]) && isListing(rows, body)) result.push(zoneOfRows(rows, "code"));
    else for (const zone of run) result.push(zone);
  }
  return result;
}

/** A listing's text, with its indents, alignment and blank lines. */
export function listingText(glyphs: Glyphs, zone: Zone): string {
  const lines = linesOfWords(glyphs, zone.words);
  const cell =
    median(
      zone.words.filter(({ start, end }) => end - start > 1).map(({ start }) => glyphs.x[start + 1] - glyphs.x[start]),
    ) || 0.6 * zone.style.size;
  const margin = lines.reduce((least, line) => Math.min(least, glyphs.x[line.words[0].start]), Infinity);
  const pitch = median(lines.slice(1).map((line, at) => line.baseline - lines[at].baseline));
  const texts = lines.map((line, at) => {
    let text = "";
    let pen = margin;
    for (const word of line.words) {
      const spaces = Math.round((glyphs.x[word.start] - pen) / cell);
      text += " ".repeat(clamp(spaces, text && word.spaced ? 1 : 0, MAX_SPACES)) + word.text;
      pen = glyphs.x[word.end - 1] + cell;
    }
    return at > 0 && line.baseline - lines[at - 1].baseline > 1.6 * pitch ? `\n${text}` : text;
  });
  return texts.join("\n");
}

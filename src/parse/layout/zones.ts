import { maxBy } from "../../document/collections.ts";
import { type Box, boxAround } from "../../document/geometry.ts";
import type { Content, Kind, Role } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import type { Row, Style } from "./rows.ts";
import type { Found, TextWord } from "./text.ts";

/** A block in the making. A `list` zone is one item. */
export interface Zone extends Box {
  kind: Kind;
  /** None where the content is ready-made. */
  rows: Row[];
  words: TextWord[];
  /** Its rows' text, for testing against patterns. */
  text: string;
  style: Style;
  /** The least and greatest index of its glyphs; `first` is greater for a zone without any. */
  first: number;
  last: number;
  /** Of a table, formula or figure, and of text that is written in another direction than the page. */
  content?: Content;
  confidence: number;
  /** As `Found.ruling`. */
  ruling?: number;
  /** A heading's level, where the outline or the tags give it. */
  level?: number;
  /** The figure or table of a caption. */
  subject?: Zone;
  /** The headline of the article that it is part of, or the first zone of one that has none. */
  article?: Zone;
  role?: Role;
}

const NO_STYLE: Style = { size: 10, bold: false, italic: false, monospace: false, font: 0, colour: 0 };

function zoneOf(kind: Kind, box: Box, words: TextWord[], rows: Row[], style: Style): Zone {
  let [first, last] = [Infinity, -Infinity];
  for (const word of words) {
    if (word.start < first) first = word.start;
    if (word.end > last) last = word.end - 1;
  }
  const { left, top, right, bottom } = box;
  const text = rows.map((row) => row.text).join(" ");
  return {
    left,
    top,
    right,
    bottom,
    kind,
    rows,
    words,
    text,
    style,
    first,
    last,
    content: undefined,
    confidence: 1,
    level: undefined,
    subject: undefined,
    article: undefined,
    role: undefined,
  };
}

export function wordsOf(lines: readonly { words: TextWord[] }[]): TextWord[] {
  const words: TextWord[] = [];
  for (const line of lines) for (const word of line.words) words.push(word);
  return words;
}

export function zoneOfRows(rows: Row[], kind: Kind = "paragraph"): Zone {
  const { size, font, colour } = rows.reduce((a, b) => (b.count > a.count ? b : a));
  const all = (flag: "bold" | "italic" | "monospace"): boolean => rows.every((row) => row[flag]);
  const style = { size, bold: all("bold"), italic: all("italic"), monospace: all("monospace"), font, colour };
  return zoneOf(kind, boxAround(rows), wordsOf(rows), rows, style);
}

/** A stand-in for a zone, with another box. */
export function zoneAt({ kind, words, rows, style }: Zone, box: Box): Zone {
  return zoneOf(kind, box, words, rows, style);
}

export function zoneOfFound(
  { box, content, words, confidence = 1, ruling }: Found<Content>,
  size: number = NO_STYLE.size,
): Zone {
  const zone = zoneOf(content.kind, box, words, [], {
    size,
    bold: false,
    italic: false,
    monospace: false,
    font: 0,
    colour: 0,
  });
  zone.content = content;
  zone.confidence = confidence;
  zone.ruling = ruling;
  return zone;
}

/** The style of the running text: the commonest, with long lines counting for more than labels, unless that is of the notes under it. */
export function bodyStyle(rows: readonly Row[], approximate: boolean): Style {
  const weightOf = (group: readonly Row[]): number => sum(group.map((row) => row.count * Math.min(row.count, 40)));

  const steps = approximate ? 6 : 30;
  const sizes = Array.from(Map.groupBy(rows, (row) => Math.round(Math.log(row.size) * steps)).values());
  const most = maxBy(sizes, weightOf) ?? [];
  const isOverNotes = (group: readonly Row[]): boolean =>
    group.length > 4 &&
    weightOf(group) > 0.25 * weightOf(most) &&
    group[0].size < 1.35 * most[0].size &&
    group[group.length >> 1].top < most[most.length >> 1].top;
  const ofSize =
    maxBy(
      sizes.filter((group) => group === most || (!approximate && isOverNotes(group))),
      ([row]) => row.size,
    ) ?? [];
  const ofFont = (maxBy(Map.groupBy(ofSize, (row) => row.font + row.colour * 65536).values(), weightOf) ?? []).sort(
    (a, b) => a.size - b.size,
  );
  const typical = ofFont[ofFont.length >> 1];
  if (!typical) return NO_STYLE;
  const mostly = (flag: "bold" | "italic" | "monospace"): boolean =>
    weightOf(ofSize.filter((row) => row[flag])) > weightOf(ofSize) / 2;
  return {
    size: typical.size,
    bold: mostly("bold"),
    italic: mostly("italic"),
    monospace: mostly("monospace"),
    font: typical.font,
    colour: typical.colour,
  };
}

export const isFloat = (zone: Zone): boolean =>
  zone.kind === "figure" || zone.kind === "table" || zone.kind === "caption";

import { heightOf, widthOf } from "../../document/geometry.ts";
import type { Content } from "../../document/model.ts";
import { GlyphFlag, type Sheet } from "../../document/sheet.ts";
import { areInDisplays } from "../maths/claims.ts";
import { findFormulas } from "../maths/display.ts";
import { findTables } from "../tables/find.ts";
import { inArticles } from "./articles/find.ts";
import { rightToLeftShare } from "./bidi.ts";
import { markCaptions, withWholeCaptions } from "./captions.ts";
import { withListings } from "./code.ts";
import { contentOf, withRegions } from "./contents.ts";
import { withDropCapitals } from "./drop-capitals.ts";
import { isFalseTable } from "./false-tables.ts";
import { withFigures } from "./figures.ts";
import { markFootnotes, markUnmarkedNotes } from "./footnotes.ts";
import { turnedBox, turnedSheet, unturnedBox } from "./frame.ts";
import { markFurniture } from "./furniture.ts";
import { withHeadings } from "./headings.ts";
import { vocabularyOf } from "./hyphens.ts";
import { lineOf } from "./lines.ts";
import { DISPLAY_SIZE, findMargins } from "./margins.ts";
import { type Flow, inReadingOrder } from "./order.ts";
import { findParagraphs } from "./paragraphs.ts";
import { findRows, type Style } from "./rows.ts";
import { spansOf } from "./spans.ts";
import { inTagOrder } from "./tags.ts";
import { territoriesOf } from "./territories.ts";
import { type Found, glyphCount, movedWord, type TextLine, wordOf } from "./text.ts";
import { bodyStyle, wordsOf, type Zone, zoneOfFound, zoneOfRows } from "./zones.ts";

/** A grid wholly within this share of the height from an edge holds a running head or foot, not data. */
const EDGE = 0.09;
/** Turned text with fewer glyphs, in short lines, is a few labels. */
const MAX_LABEL_GLYPHS = 120;

/** A page's zones in reading order, with what their contents are made from. */
export interface Segmentation {
  zones: Zone[];
  body: Style;
  /** The witnesses that the order rests on. */
  order: string[];
}

/** Where each kind is read: the running head first, then the text, its notes, and what stands below and beside it. */
function stageOf(zone: Zone, sheet: Sheet): number {
  if (zone.kind === "header") return 0;
  if (zone.kind === "pageNumber") return zone.top < sheet.height / 2 ? 0 : 3;
  return zone.kind === "footnote" ? 2 : zone.kind === "footer" ? 3 : zone.kind === "margin" ? 4 : 1;
}

/** What is left of the lines once the found things have taken their words. */
function linesLeft(lines: readonly TextLine[], found: readonly Found<Content>[]): readonly TextLine[] {
  if (found.length === 0) return lines;
  const taken = new Set(wordsOf(found));
  return lines.flatMap((line) => {
    const words = line.words.filter((word) => !taken.has(word));
    return words.length === line.words.length ? [line] : words.length > 0 ? [lineOf(words, line)] : [];
  });
}

/** Text that runs in another direction than the page's. If there is much, it is laid out on a sheet turned to suit it. */
function turnedZones(sheet: Sheet, lines: readonly TextLine[], turn: number): Zone[] {
  if (
    lines.every((line) => line.words.length < 8 && line.size < DISPLAY_SIZE) &&
    glyphCount(wordsOf(lines)) < MAX_LABEL_GLYPHS
  ) {
    return lines.map((line) =>
      zoneOfFound(
        { box: line, content: { kind: "paragraph", spans: spansOf(sheet, [line]) }, words: line.words },
        line.size,
      ),
    );
  }
  const turned = turnedSheet({ ...sheet, pictures: [] }, turn);
  const upright = lines.map((line) => {
    const baseline = line.baseline + (turn === 1 ? sheet.width : turn === 2 ? sheet.height : 0);
    const like = { baseline, size: line.size, turn: 0 };
    return lineOf(
      line.words.map((word) => movedWord(word, turnedBox(word, sheet, turn), like, word.spaced)),
      like,
    );
  });
  const originals = new Map(wordsOf(lines).map((word) => [word.start, word]));
  const { zones, body } = segment(turned, upright, false);
  const isKnown = vocabularyOf(upright);
  return zones.map((zone) => {
    const content = withRegions(contentOf(turned, [zone], body, isKnown), (box) => unturnedBox(box, turned, turn));
    const words = zone.words.map((word) =>
      wordOf(sheet.glyphs, word.start, word.end, originals.get(word.start) ?? lines[0]),
    );
    return zoneOfFound({ box: content.region ?? zone, content, words, ruling: zone.ruling }, zone.style.size);
  });
}

/** Finds, labels and orders the zones of an upright sheet. Every word of `all` ends in exactly one. */
export function segment(sheet: Sheet, all: readonly TextLine[], isWholePage: boolean = true): Segmentation {
  const found: Found<Content>[] = [];
  let lines = all;
  const take = (things: readonly Found<Content>[]): void => {
    for (const thing of things) found.push(thing);
    lines = linesLeft(lines, things);
  };

  take(findMargins(sheet, lines));
  take(
    findTables(sheet, lines)
      .filter(
        ({ box, words }) =>
          box.bottom > EDGE * sheet.height && box.top < (1 - EDGE) * sheet.height && !areInDisplays(sheet, words),
      )
      .filter((table) => !isFalseTable(sheet, table, lines)),
  );
  take(findFormulas(sheet, lines));

  const byTurn = Map.groupBy(lines, (line) => line.turn);
  const rows = findRows(sheet, withDropCapitals(sheet.glyphs, byTurn.get(0) ?? []));
  byTurn.delete(0);
  const body = bodyStyle(rows, sheet.approximate);
  const rightToLeft = rightToLeftShare(sheet.glyphs, rows) > 0.5;
  const unlabelled = [
    ...findParagraphs(sheet, rows, body.size, rightToLeft).map((paragraph) => zoneOfRows(paragraph)),
    ...found.map((thing) => zoneOfFound(thing)),
    ...Array.from(byTurn).flatMap(([turn, turned]) => turnedZones(sheet, turned, turn)),
  ];
  const captioned = withWholeCaptions(unlabelled);
  const zones = isWholePage ? withFigures(sheet, captioned, body) : captioned;
  const onPage = zones.filter((zone) => zone.kind !== "margin");
  markCaptions(onPage, body);
  const runsDown =
    rows.filter((row) => sheet.glyphs.flags[row.words[0].start] & GlyphFlag.vertical).length > rows.length / 2;
  if (isWholePage && !runsDown) {
    markFootnotes(sheet, onPage, body);
    markFurniture(sheet, onPage, body);
    markUnmarkedNotes(sheet, onPage, body);
  }

  const rules = sheet.rules.filter((rule) => widthOf(rule) > 10 * body.size && heightOf(rule) < widthOf(rule));
  const stages = Map.groupBy(zones, (zone) => stageOf(zone, sheet));
  const territories = territoriesOf(stages.get(1) ?? [], sheet.rules, body.size);
  const flow: Flow = {
    rightToLeft,
    size: body.size,
    rules,
    territories,
    trustsSource: !sheet.approximate,
    usedSource: false,
  };
  const [head, main, ...rest] = [0, 1, 2, 3, 4].map((stage) => inReadingOrder(stages.get(stage) ?? [], flow));
  const tagged = inTagOrder(sheet, main, rightToLeft);
  const headed = withHeadings(sheet, withListings(tagged ?? main, body), body);
  const text = isWholePage
    ? inArticles(headed, { sheet, body, flow, running: head, notes: rest[0], isTagged: tagged !== undefined })
    : headed;
  const order = ["geometry", ...(tagged ? ["tags"] : flow.usedSource ? ["stream"] : [])];
  return { zones: [...head, ...text, ...rest.flat()], body, order };
}

import { blockId, spansText } from "../../document/blocks.ts";
import { type Box, toRegion } from "../../document/geometry.ts";
import type { Block, Content, Line, Lineage, Page } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import { joinMathsLines } from "../maths/display-rows.ts";
import { decodeMathsGlyphs } from "../maths/fonts/symbols.ts";
import { contentOf, withRegions } from "./contents.ts";
import { mainTurn, turnedSheet, unturnedBox } from "./frame.ts";
import { levelHeadings } from "./heading-levels.ts";
import { vocabularyOf } from "./hyphens.ts";
import { findLines, lineOf, linesOfWords } from "./lines.ts";
import { gatherLists } from "./lists.ts";
import { type Placed, relationsOf } from "./relations.ts";
import { segment } from "./segment.ts";
import { spansOf } from "./spans.ts";
import type { TextLine, TextWord } from "./text.ts";
import { withVerticalText } from "./vertical.ts";
import { wordsOf } from "./zones.ts";

export interface LayoutOptions {
  /** From 1. */
  pageNumber: number;
  /** Whether blocks should carry their lines and words. */
  lines: boolean;
}

function witnessesOf({ glyphs, fonts }: Sheet, words: readonly TextWord[]): string[] {
  const witnesses: string[] = [];
  for (const word of words) {
    const { witness } = fonts[glyphs.font[word.start]];
    if (!witnesses.includes(witness)) witnesses.push(witness);
  }
  return witnesses;
}

function lineageOf(content: Content, text: string[], order: string[]): Lineage {
  const lineage: Lineage = { text, order };
  if (content.kind === "table") lineage.table = ["grid"];
  const hasMaths = content.kind === "formula" || ("spans" in content && content.spans.some((span) => span.maths));
  if (hasMaths) lineage.formula = ["glyph-geometry"];
  return lineage;
}

function confidenceOf({ glyphs: { confidence } }: Sheet, words: readonly TextWord[]): number {
  if (!confidence || words.length === 0) return 1;
  let [total, count] = [0, 0];
  for (const { start, end } of words) for (let index = start; index < end; index++, count++) total += confidence[index];
  return Math.round((total / count) * 1000) / 1000;
}

function printedLine(sheet: Sheet, line: TextLine, regionOf: (box: Box) => Box): Line {
  const textOf = (part: TextLine): string => spansText(spansOf(sheet, [part], { maths: false }));
  const words = line.words.map((word) => ({ text: textOf(lineOf([word], line)), region: regionOf(word) }));
  return { text: textOf(line), region: regionOf(line), words };
}

/**
 * A sheet's blocks in reading order. Every glyph ends in exactly one. The page's size is the sheet's, and its engines
 * are the witnesses of the sheet's fonts.
 */
export function layOut(source: Sheet, { pageNumber, lines: withLines }: LayoutOptions): Page {
  decodeMathsGlyphs(source);
  const marked = withVerticalText(source);
  const turn = mainTurn(marked.glyphs);
  const sheet = turnedSheet(marked, turn);
  const regionOf = (box: Box): Box => toRegion(unturnedBox(box, sheet, turn), source);
  const lines = joinMathsLines(sheet, findLines(sheet));
  const { zones, body, order } = segment(sheet, lines);
  const isKnown = vocabularyOf(lines);
  const placed = gatherLists(zones).map((group, index): Placed => {
    const content = withRegions(contentOf(sheet, group, body, isKnown), regionOf);
    const words = group.length === 1 ? group[0].words : wordsOf(group);
    const lineage = lineageOf(content, witnessesOf(sheet, words), order);
    const confidence = Math.min(group[0].confidence, confidenceOf(sheet, words));
    const block: Block = {
      id: blockId(pageNumber, index),
      ...content,
      lineage,
      confidence,
    };
    if (group[0].role) block.role = group[0].role;
    if (withLines) {
      const own = group.flatMap((zone): TextLine[] =>
        zone.content ? linesOfWords(sheet.glyphs, zone.words) : zone.rows,
      );
      block.lines = own.map((line) => printedLine(sheet, line, regionOf));
    }
    return { block, zones: group };
  });
  const ruling = sum(zones.map((zone) => zone.ruling ?? 0));
  return {
    number: pageNumber,
    width: source.width,
    height: source.height,
    status: "ok",
    problems: [],
    engines: Array.from(new Set(sheet.fonts.map((font) => font.witness))),
    blocks: levelHeadings([placed.map(({ block }) => block)])[0],
    relations: relationsOf(placed),
    excluded: ruling > 0 ? { ...source.excluded, ruling } : { ...source.excluded },
  };
}

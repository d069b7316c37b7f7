import { widthOf } from "../../document/geometry.ts";
import { GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";
import { isUnspaced } from "./characters.ts";
import {
  around,
  COLUMN_EM,
  columnRulesOf,
  cutAtGutters,
  FLUSH_LINES,
  gapEvidence,
  isColumnWide,
  isRuledApart,
  isScannedGutter,
  LOOSE_SPACE_EM,
  MIN_GUTTER_EM,
} from "./gutters.ts";
import { lineOf } from "./lines.ts";
import { BARE_NUMBER, CAPTION_LABEL, MARKER, SECTION_NUMBER, STARTS_LOWER } from "./patterns.ts";
import { glyphCount, hasMarkedLines, lineText, type TextLine, type TextWord } from "./text.ts";

/** How a line is set. Each flag holds for nearly all of its glyphs. */
export interface Style {
  size: number;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  /** Those of most of its glyphs. */
  font: number;
  colour: number;
}

/** A whole line of a column. */
export interface Row extends TextLine, Style {
  text: string;
  /** The number of glyphs. */
  count: number;
  /** It ends with a page number set far to its right, as on a contents page. */
  isEntry: boolean;
  /** It is an entry, or a label and a value with a tab between them, and so no line of a paragraph. */
  isTabbed: boolean;
  /** It is a printed label and the value of its form field. */
  isFilled: boolean;
}

/** The widest tab after a list marker, in ems. */
const MARKER_TAB_EM = 5;
/** A number this many times the size of the line beside it stands for a whole block, and not for that line. */
const MAX_MARKER_SCALE = 3;
/** A value starts within this many ems of the start of its label. */
const VALUE_TAB_EM = 16;
/** Larger lines side by side, in points, are the titles of columns. */
const MAX_LABEL_SIZE = 12.5;
/** The share of a row's glyphs that must have a style for the row to have it. */
const NEARLY_ALL = 0.88;

function nextOnBaseline(lines: readonly TextLine[], at: number): TextLine | undefined {
  const line = lines[at];
  let next: TextLine | undefined;
  around(lines, at, (line.words.length === 1 ? 0.75 : 0.4) * line.size, (other) => {
    if (other.left > line.left && other.left > line.right - line.size && (!next || other.left < next.left))
      next = other;
  });
  return next;
}

function follows(line: TextLine, next: TextLine): boolean {
  const [last, first] = [line.words[line.words.length - 1], next.words[0]];
  return last.end === first.start || line.words[0].start === next.words[next.words.length - 1].end;
}

const isEntered = ({ flags }: Glyphs, { start }: TextWord): boolean => (flags[start] & GlyphFlag.entered) !== 0;

function isMarker(line: TextLine): boolean {
  if (line.words.length > 2) return false;
  const text = lineText(line).replace(/^(.+ .+)[.:]$/, "$1");
  return (
    /^[A-J]$/.test(text) || [MARKER, SECTION_NUMBER, CAPTION_LABEL].some((pattern) => pattern.exec(text)?.[0] === text)
  );
}

const isFolio = (line: TextLine): boolean => line.words.length === 1 && BARE_NUMBER.test(line.words[0].text);

/** The headlines of neighbouring articles may nearly touch, but seldom share both a size and a baseline. */
function areRivalTitles(a: TextLine, b: TextLine): boolean {
  const size = Math.min(a.size, b.size);
  return (
    size > MAX_LABEL_SIZE && Math.abs(a.size - b.size) > 0.05 * size && Math.abs(a.baseline - b.baseline) > 0.05 * size
  );
}

/** Whether a sentence runs on over a gap of so many ems. A recogniser gives the parts of a loosely set line one by one. */
function isLooseSpace(line: TextLine, next: TextLine, gap: number, bridges: number): boolean {
  const [{ text }] = next.words;
  if (isUnspaced(text.charCodeAt(0))) return bridges === 2 && gap < LOOSE_SPACE_EM;
  return STARTS_LOWER.test(text) && (bridges > 0 || (gap < LOOSE_SPACE_EM && line.words.length === 1));
}

/** Whether a long line ends with others, before a gap that neither of its neighbours runs across. */
const endsColumn = (line: TextLine, gap: number, bridges: number, closing: number): boolean =>
  closing > 0 && bridges === 0 && gap > MIN_GUTTER_EM && isColumnWide(line);

function belongTogether(
  sheet: Sheet,
  lines: readonly TextLine[],
  at: number,
  next: TextLine,
  isFirst: boolean,
): boolean {
  const line = lines[at];
  const size = Math.max(line.size, next.size);
  const gap = (next.left - line.right) / size;
  if (gap > 2 * MARKER_TAB_EM) return false;
  const { bridges, aligned, closing } = gapEvidence(lines, at, line, next);
  if (isFirst && isMarker(line) && !isFolio(next) && line.size < MAX_MARKER_SCALE * next.size)
    return closing === 0 && gap < (follows(line, next) ? MARKER_TAB_EM : LOOSE_SPACE_EM);
  if (size > 1.35 * Math.min(line.size, next.size)) return false;
  if (!sheet.approximate && !follows(line, next) && areRivalTitles(line, next)) return false;
  if (sheet.approximate && aligned === 0 && closing < FLUSH_LINES && gap < 2 * LOOSE_SPACE_EM) {
    if (endsColumn(line, gap, bridges, closing) || isScannedGutter(lines, at, next.left)) return false;
    if (isLooseSpace(line, next, gap, bridges)) return true;
  }
  if (gap > LOOSE_SPACE_EM)
    return bridges > 0 && aligned === 0 && follows(line, next) && line.words.length + next.words.length < 5;
  if (hasMarkedLines(sheet) || !follows(line, next))
    return aligned === 0 && closing < FLUSH_LINES && (bridges > 0 ? gap < 2 : gap < 1);
  return (
    (bridges === 2 && aligned < 3) || aligned < 2 || Math.min(widthOf(line), widthOf(next)) < 0.5 * COLUMN_EM * size
  );
}

/** Whether a short line is the label of the next on its baseline, which the source gives straight after it. */
function isLabelOf(sheet: Sheet, lines: readonly TextLine[], at: number, next: TextLine): boolean {
  const line = lines[at];
  const isInBody = line.top > 0.1 * sheet.height && line.bottom < 0.9 * sheet.height;
  const isNear = next.left - line.left < VALUE_TAB_EM * line.size && Math.abs(next.size - line.size) < 0.15 * line.size;
  if (
    !isInBody ||
    !isNear ||
    line.size > MAX_LABEL_SIZE ||
    sheet.approximate ||
    !follows(line, next) ||
    widthOf(line) > COLUMN_EM * line.size
  )
    return false;
  const text = lineText(line);
  return (
    /^[\p{Lu}\p{Lo}]/u.test(text) &&
    !text.endsWith(".") &&
    (/[:：]$/.test(text) || gapEvidence(lines, at, line, next).aligned < 4)
  );
}

/** Whether a line is the next of the answers, `A.` to `E.`, that the parts of a row so far have begun. */
function isNextChoice(parts: readonly TextLine[], next: TextLine): boolean {
  const letterOf = ({ words }: TextLine): number =>
    /^[(（]?([A-E])[.)）．、]/.exec(words[0].text)?.[1].charCodeAt(0) ?? Number.NaN;
  return (
    widthOf(next) < 2 * COLUMN_EM * next.size && parts.slice(-4).some((part) => letterOf(part) + 1 === letterOf(next))
  );
}

/** Whether the lines are those of a contents page: several page numbers, flush right, each after its title. */
function entriesAmong(lines: readonly TextLine[], nexts: readonly (TextLine | undefined)[]): Set<TextLine> {
  const folios = nexts.filter(
    (next, at): next is TextLine => next !== undefined && isFolio(next) && !isFolio(lines[at]),
  );
  const edges = new Map<number, number>();
  const edgeOf = (line: TextLine): number => Math.round(line.right / 8);
  for (const folio of folios) edges.set(edgeOf(folio), (edges.get(edgeOf(folio)) ?? 0) + 1);
  const flush = (edge: number): number =>
    (edges.get(edge - 1) ?? 0) + (edges.get(edge) ?? 0) + (edges.get(edge + 1) ?? 0);
  const followed = new Set(
    lines.filter((line, at) => nexts[at] && nexts[at].left - line.right < LOOSE_SPACE_EM * line.size),
  );
  // The numbers of a chart's axis are flush too, but fall from the top down.
  const axes = Array.from(Map.groupBy(new Set(folios), edgeOf).values()).filter(
    (column) =>
      column.length > 2 &&
      column.every((folio, at) => at === 0 || Number(lineText(folio)) < Number(lineText(column[at - 1]))),
  );
  const ticks = new Set(axes.flat());
  return new Set(folios.filter((folio) => flush(edgeOf(folio)) >= 4 && !followed.has(folio) && !ticks.has(folio)));
}

export function rowOf({ glyphs, fonts }: Sheet, line: TextLine, tab?: "entry" | "value"): Row {
  let [bold, italic, monospace, total, lead, main] = [0, 0, 0, 0, 0, 0];
  for (const { start, end } of line.words) {
    const index = (start + end - 1) >> 1;
    const font = fonts[glyphs.font[index]];
    const weight = end - start > 2 ? end - start : 0.2;
    total += weight;
    if (font.bold || glyphs.flags[index] & GlyphFlag.fauxBold) bold += weight;
    if (font.italic) italic += weight;
    if (font.monospace && glyphs.code[index] < 0x2e80) monospace += weight;
    lead += glyphs.font[index] === glyphs.font[main] && glyphs.colour[index] === glyphs.colour[main] ? weight : -weight;
    if (lead <= 0 || total === weight) [main, lead] = [index, Math.abs(lead)];
  }
  const most = NEARLY_ALL * total;
  const { left, top, right, bottom, words, baseline, size, turn } = line;
  return {
    left,
    top,
    right,
    bottom,
    words,
    baseline,
    size,
    turn,
    text: lineText(line),
    count: glyphCount(words),
    isEntry: tab === "entry",
    isTabbed: tab !== undefined,
    isFilled: !isEntered(glyphs, words[0]) && isEntered(glyphs, words[words.length - 1]),
    bold: bold > most,
    italic: italic > most,
    monospace: monospace > most,
    font: glyphs.font[main],
    colour: glyphs.colour[main],
  };
}

/** Upright lines, joined across every gap that is no gutter, from the top of the page down. */
export function findRows(sheet: Sheet, fragments: readonly TextLine[]): Row[] {
  const rules = columnRulesOf(sheet.rules);
  const lines = cutAtGutters(
    fragments.toSorted((a, b) => a.baseline - b.baseline),
    rules,
    sheet.approximate,
  );
  const nexts = lines.map((_, at) => nextOnBaseline(lines, at));
  const entries = entriesAmong(lines, nexts);
  const chains = new Map<TextLine, TextLine[]>();
  const all: TextLine[][] = [];
  const values = new Set<TextLine>();
  for (const at of Array.from(lines.keys()).sort((a, b) => lines[a].left - lines[b].left)) {
    const [line, next] = [lines[at], nexts[at]];
    const chain = chains.get(line) ?? [];
    if (chain.push(line) === 1) all.push(chain);
    if (!next || chains.has(next)) continue;
    // A contents page may have a rule just before its numbers.
    const reach = entries.has(next) ? { ...next, left: next.left - MARKER_TAB_EM * line.size } : next;
    if (isRuledApart(rules, line.words, reach, line.size)) continue;
    if (entries.has(next) || belongTogether(sheet, lines, at, next, chain.length === 1)) chains.set(next, chain);
    else if (isNextChoice(chain, next) || (chain.length === 1 && isLabelOf(sheet, lines, at, next))) {
      chains.set(next, chain);
      values.add(next);
    }
  }
  const rows = all.map((parts) => {
    if (parts.length === 1) return rowOf(sheet, parts[0]);
    const main = parts.reduce((a, b) => (widthOf(b) > widthOf(a) ? b : a));
    return rowOf(
      sheet,
      lineOf(
        parts.flatMap((part) => part.words),
        main,
      ),
      entries.has(parts[parts.length - 1])
        ? "entry"
        : values.has(parts[1]) && widthOf(parts[1]) < 2 * COLUMN_EM * main.size
          ? "value"
          : undefined,
    );
  });
  return rows.sort((a, b) => a.baseline - b.baseline);
}

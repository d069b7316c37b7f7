import { overlapX, widthOf } from "../../document/geometry.ts";
import { GlyphFlag, type Sheet } from "../../document/sheet.ts";
import { lineOf } from "./lines.ts";
import { BARE_NUMBER, CAPTION_LABEL, MARKER, SECTION_NUMBER } from "./patterns.ts";
import { glyphCount, lineText, type TextLine } from "./text.ts";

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
}

/** The widest space of a justified line, and the widest tab after a list marker, in ems. */
const LOOSE_SPACE_EM = 3.5;
const MARKER_TAB_EM = 5;
/** A value starts within this many ems of the start of its label. */
const VALUE_TAB_EM = 16;
/** Text at least this wide, in ems, may be a line of a column; anything narrower is a label or a value. */
const COLUMN_EM = 9;
const MIN_GUTTER_EM = 0.65;
const MIN_COLUMN_LINES = 5;
const NEARLY_ALL = 0.88;

/** Calls `visit` with the other lines whose baselines are within `reach` of the one at `at`. They are sorted by baseline. */
function around(lines: readonly TextLine[], at: number, reach: number, visit: (other: TextLine) => void): void {
  const { baseline } = lines[at];
  for (let n = at - 1; n >= 0 && baseline - lines[n].baseline < reach; n--) visit(lines[n]);
  for (let n = at + 1; n < lines.length && lines[n].baseline - baseline < reach; n++) visit(lines[n]);
}

function nextOnBaseline(lines: readonly TextLine[], at: number): TextLine | undefined {
  const line = lines[at];
  let next: TextLine | undefined;
  around(lines, at, (line.words.length === 1 ? 0.75 : 0.4) * line.size, (other) => {
    if (other.left > line.left && other.left > line.right - line.size && (!next || other.left < next.left))
      next = other;
  });
  return next;
}

/** What the lines above and below say of the gap between two neighbours. */
function gapEvidence(
  lines: readonly TextLine[],
  at: number,
  line: TextLine,
  next: TextLine,
): { bridges: number; aligned: number } {
  const middle = (line.right + next.left) / 2;
  let [bridges, aligned] = [0, 0];
  around(lines, at, 4.2 * line.size, (other) => {
    const distance = Math.abs(other.baseline - line.baseline);
    if (distance < 0.5 * line.size) return;
    if (other.left < middle && other.right > middle && overlapX(other, next) > 0 && overlapX(other, line) > 0) {
      if (distance < 1.7 * line.size) bridges++;
    } else if (widthOf(other) > COLUMN_EM * other.size) {
      if (Math.abs(other.left - next.left) < 0.25 * line.size || (other.left < next.left && other.left > line.right))
        aligned++;
    }
  });
  return { bridges, aligned };
}

function follows(line: TextLine, next: TextLine): boolean {
  const [last, first] = [line.words[line.words.length - 1], next.words[0]];
  return last.end === first.start || line.words[0].start === next.words[next.words.length - 1].end;
}

function isMarker(line: TextLine): boolean {
  if (line.words.length > 2) return false;
  const text = lineText(line).replace(/^(.+ .+)[.:]$/, "$1");
  return (
    /^[A-J]$/.test(text) || [MARKER, SECTION_NUMBER, CAPTION_LABEL].some((pattern) => pattern.exec(text)?.[0] === text)
  );
}

const isFolio = (line: TextLine): boolean => line.words.length === 1 && BARE_NUMBER.test(line.words[0].text);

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
  if (isFirst && isMarker(line) && !isFolio(next))
    return gap < LOOSE_SPACE_EM || (gap < MARKER_TAB_EM && follows(line, next));
  if (size > 1.35 * Math.min(line.size, next.size)) return false;
  const { bridges, aligned } = gapEvidence(lines, at, line, next);
  if (gap > LOOSE_SPACE_EM)
    return bridges > 0 && aligned === 0 && follows(line, next) && line.words.length + next.words.length < 5;
  if (sheet.approximate || !follows(line, next)) return aligned === 0 && (bridges > 0 ? gap < 2 : gap < 1);
  return (
    (bridges === 2 && aligned < 3) || aligned < 2 || Math.min(widthOf(line), widthOf(next)) < 0.5 * COLUMN_EM * size
  );
}

/** Whether a short line is the label of the next on its baseline, which the source gives straight after it. */
function isLabelOf(sheet: Sheet, lines: readonly TextLine[], at: number, next: TextLine): boolean {
  const line = lines[at];
  const isInBody = line.top > 0.1 * sheet.height && line.bottom < 0.9 * sheet.height;
  const isNear = next.left - line.left < VALUE_TAB_EM * line.size && Math.abs(next.size - line.size) < 0.15 * line.size;
  if (!isInBody || !isNear || sheet.approximate || !follows(line, next) || widthOf(line) > COLUMN_EM * line.size)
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
  return new Set(folios.filter((folio) => flush(edgeOf(folio)) >= 4 && !followed.has(folio)));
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
    bold: bold > most,
    italic: italic > most,
    monospace: monospace > most,
    font: glyphs.font[main],
    colour: glyphs.colour[main],
  };
}

/** The lines cut where a wide space ends at the left edge of a column, as it does when a source runs across a gutter. */
function cutAtGutters(lines: readonly TextLine[]): TextLine[] {
  const edges = new Map<number, number>();
  for (const line of lines) {
    if (widthOf(line) > COLUMN_EM * line.size)
      edges.set(Math.round(line.left / 3), (edges.get(Math.round(line.left / 3)) ?? 0) + 1);
  }
  const isEdge = (x: number): boolean =>
    (edges.get(Math.floor(x / 3)) ?? 0) + (edges.get(Math.ceil(x / 3)) ?? 0) >= MIN_COLUMN_LINES;
  const cut: TextLine[] = [];
  lines.forEach((line, at) => {
    const { words, size } = line;
    let first = 0;
    for (let n = 1; n < words.length; n++) {
      const gap = (words[n].left - words[n - 1].right) / size;
      if (gap < MIN_GUTTER_EM || words[n].left - line.left < COLUMN_EM * size) continue;
      if (gap < LOOSE_SPACE_EM / 2 && !isEdge(words[n].left)) continue;
      const [before, after] = [lineOf(words.slice(first, n), line), lineOf(words.slice(n), line)];
      if (gap < LOOSE_SPACE_EM / 2 && gapEvidence(lines, at, before, after).aligned < 2) continue;
      cut.push(before);
      first = n;
    }
    cut.push(first === 0 ? line : lineOf(words.slice(first), line));
  });
  return cut;
}

/** Upright lines, joined across every gap that is no gutter, from the top of the page down. */
export function findRows(sheet: Sheet, fragments: readonly TextLine[]): Row[] {
  const lines = cutAtGutters(fragments.toSorted((a, b) => a.baseline - b.baseline));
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

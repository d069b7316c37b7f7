import { type Box, boxAround, centreY, heightOf, overlapX, widthOf } from "../../document/geometry.ts";
import type { Formula } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import { glyphsOf, type TextLine, type TextWord } from "../layout/text.ts";
import { claimedDisplays, type FoundFormula } from "./claims.ts";
import { Columns, type Place, wordCount } from "./display-place.ts";
import { type Row, rowsOfLines } from "./display-rows.ts";
import { numberOf } from "./equation-number.ts";
import { barsIn, isHinted, type MathsPage, mathsPage, readGlyphs } from "./page.ts";

import { type Token, tokensOf } from "./tokens.ts";

/** A row that may be a display formula or a line of one. The box is without the number. */
interface Candidate extends Box {
  row: Row;
  words: TextWord[];
  number?: TextWord;
  tokens: Token[];
  /** The share of its characters that are in words. */
  prose: number;
  place?: Place;
}

const LIST_MARKER = /^([•◦▪–]|\(?([a-z]|[ivx]+|\d{1,2})\)|\d{1,2}\.)$/;

/** A display stands at least this many ems in from its column's edge; a paragraph's indent is less. */
const DISPLAY_INDENT = 2.1;
/** Only display style, with its full-size fractions and limits, makes a row this many ems tall. */
const DISPLAY_HEIGHT = 2;

/** A line with this many words of three letters or more is prose, whatever else it holds. */
const MOST_WORDS = 7;

const isRelation = ({ role, text }: Token): boolean => role === "relation" && text !== ":";

function candidateOf(page: MathsPage, row: Row, at: number, columns: Columns): Candidate | undefined {
  const all = row.lines.flatMap((line) => line.words);
  const number = numberOf(all, row.size);
  const words = all.filter((word) => word !== number);
  const tokens = tokensOf(page, glyphsOf(words), row.size);
  const isProse = ({ kind, script, text }: Token): boolean =>
    kind === "word" && !script && (text.length > 1 || text > "\u2e80");
  const related = tokens.some(isRelation);
  const box = boxAround(words);
  const { left, top, right, bottom } = box;
  const built = related && row.lines.length > 2 && barsIn(page, box, row.size).length > 0;
  const prose =
    ((built ? 0.2 : 1) * sum(tokens.filter(isProse).map(({ text }) => text.length))) / (tokens.at(-1)?.end ?? 1);
  const variables = tokens.some(({ kind }) => kind === "variable");
  const maths =
    tokens.some(({ kind, mathsFont, text }) => kind === "maths" || (mathsFont && /[^∙*†‡§¶.,]/.test(text))) ||
    (variables && (related || page.italicVariables)) ||
    (related && (prose === 0 || built));
  const code = tokens.filter(({ face }) => face === "mono").length > tokens.length / 2;
  const ruled = barsIn(page, box, row.size).filter((bar) => widthOf(bar) > 0.8 * widthOf(box)).length > 2;
  const caption = /^(Fig|Figure|Table|Tab|Abb)$/.test(tokens[0].text);
  const figures =
    tokens.every(({ kind, text }) => kind === "number" || /^[-<>≤≥.,%]$/.test(text)) &&
    barsIn(page, box, row.size).length === 0;
  return maths && !code && !caption && !ruled && !figures
    ? { left, top, right, bottom, row, words, number, tokens, prose, place: columns.placeOf(at, box) }
    : undefined;
}

function hasStructure({ tokens }: Candidate): boolean {
  return (
    tokens.some(({ role }) => role === "relation" || role === "operator" || role === "radical") || tokens.length > 6
  );
}

/** Whether its place sets a row without a number apart from the paragraphs around it. */
function standsApart(candidate: Candidate, { indent, centred, above, below }: Place): boolean {
  const { prose, tokens } = candidate;
  const related = tokens.some(isRelation);
  const startsWithWord = tokens[0].kind === "word" && tokens[0].text.length > 1 && tokens[1]?.role !== "relation";
  if (centred && indent > DISPLAY_INDENT) {
    if (prose === 0) return hasStructure(candidate) || Math.min(above, below) < 3;
    return Math.max(above, below) > 0.2 && prose < (related && !startsWithWord ? 0.85 : 0.45);
  }
  if (!hasStructure(candidate)) return false;
  const tall = heightOf(candidate) > DISPLAY_HEIGHT * candidate.row.size;
  if (tall && (prose === 0 || (prose < 0.5 && indent > 1 && !startsWithWord))) return true;
  if (indent > DISPLAY_INDENT) {
    return (
      prose < (startsWithWord ? 0.1 : 0.35) &&
      Math.min(above, below) < 2.5 &&
      (above > 0.15 || (prose === 0 && indent > 3 * DISPLAY_INDENT))
    );
  }
  return prose < (centred && !startsWithWord ? 0.4 : 0.01) && Math.min(above, below) > 0.25 && (centred || related);
}

function isDisplay(candidate: Candidate): boolean {
  const { row, prose, number, words, place } = candidate;
  if (number) return prose < (number.left > candidate.left ? 0.7 : 0.3);
  if (words.length > 1 && LIST_MARKER.test(words[0].text) && words[1].left - words[0].right > 0.4 * row.size)
    return false;
  return place ? standsApart(candidate, place) : prose === 0 && hasStructure(candidate);
}

/** Whether `next` is a further line of the display that ends in `last`. */
function continues(last: Candidate, next: Candidate, leading: number): boolean {
  const { size } = last.row;
  if (centreY(next) < centreY(last) || overlapX(last, next) < -6 * size) return false;
  const gap = (next.top - last.bottom - Math.max(0, leading - 0.3 * size)) / size;
  const first = next.tokens[0].role;
  const linked =
    first === "relation" ||
    first === "binary" ||
    last.tokens.at(-1)?.role === "relation" ||
    last.tokens.at(-1)?.role === "binary";
  return gap < (linked ? 1.5 : 0.85);
}

function foundOf(page: MathsPage, rows: readonly Candidate[]): FoundFormula[] {
  const words = rows.flatMap((row) => row.words);
  const number = rows.find((row) => row.number)?.number;
  const { latex, confidence } = readGlyphs(page, glyphsOf(words), rows[0].row.size);
  if (!latex) return [];
  const all = number ? [...words, number] : words;
  const content: Formula = { kind: "formula", latex, ...(number && { number: number.text }) };
  return [{ box: boxAround(all), content, words: all, confidence }];
}

/** The display formulas among a page's lines, which are in the source's order. */
export function findFormulas(sheet: Sheet, lines: readonly TextLine[]): FoundFormula[] {
  if (sheet.formulas) return claimedDisplays(sheet, lines);
  const page = mathsPage(sheet);
  if (!page) return [];
  const mayBeShown = (line: TextLine): boolean => isHinted(page, line) && wordCount(line) < MOST_WORDS;
  if (!lines.some(mayBeShown)) return [];
  const rows = rowsOfLines(
    lines.filter((line) => line.turn === 0),
    page,
  );
  const columns = new Columns(rows);
  const { leading } = columns;
  const candidates = rows.map((row, at) =>
    row.lines.some(mayBeShown) ? candidateOf(page, row, at, columns) : undefined,
  );
  const shown = candidates.map((candidate) => candidate !== undefined && isDisplay(candidate));
  const adopt = (at: number, from: number): void => {
    const [candidate, display] = [candidates[at], candidates[from]];
    if (!shown[from] || !candidate || !display || candidate.prose > 0.25) return;
    if (candidate.prose > 0 && (candidate.place?.indent ?? Infinity) < DISPLAY_INDENT) return;
    shown[at] ||= at > from ? continues(display, candidate, leading) : continues(candidate, display, leading);
  };
  for (let at = 1; at < rows.length; at++) adopt(at, at - 1);
  for (let at = rows.length - 2; at >= 0; at--) adopt(at, at + 1);
  const displays: Candidate[][] = [];
  for (const [at, candidate] of candidates.entries()) {
    if (!candidate || !shown[at]) continue;
    const open = shown[at - 1] ? displays.at(-1) : undefined;
    const numbered =
      open?.some((row) => row.number) && (candidate.number || !/relation|binary/.test(candidate.tokens[0].role));
    if (open && !numbered && continues(open[open.length - 1], candidate, leading)) open.push(candidate);
    else displays.push([candidate]);
  }
  return displays.flatMap((display) => foundOf(page, display));
}

import { maxBy, UnionFind } from "../../document/collections.ts";
import {
  type Box,
  boxAround,
  centreX,
  centreY,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  widthOf,
} from "../../document/geometry.ts";
import type { Glyphs, InkFormula, Sheet } from "../../document/sheet.ts";
import { lineOf } from "../layout/lines.ts";
import type { TextLine, TextWord } from "../layout/text.ts";
import { movedWord } from "../layout/text.ts";
import { EQUATION_NUMBER } from "./equation-number.ts";
import { symbolsOf } from "./fonts/symbols.ts";
import { withStacksJoined } from "./geometry/pieces.ts";
import { isHinted, type MathsPage, mathsPage } from "./page.ts";

/** The lines that make one row of print: a line of prose, or a formula with its fractions, limits and number. */
export interface Row extends Box {
  /** In the source's order. */
  lines: TextLine[];
  size: number;
}

/** The parts of a row are within this many lines of each other in the source. */
const WINDOW = 6;

const TAKES_LIMITS = /[∑∏∫∮⋀-⋃⨀-⨆⏞⏟→⇒=]|lim|max|min|sup|inf/;

const isPiece = (code: number): boolean =>
  (code >= 0x239b && code <= 0x23d0) || code === 0x2223 || code === 0x2016 || code === 0x7c;

const TALL_SIGN = /[⎛-⎭⏐|‖()[\]{}⟨⟩]/;

/** Lines more than this many ems apart are in different columns, unless one is an equation's number. */
const WIDEST_GAP = 7;

const isNumber = (part: Row | TextLine): boolean =>
  "words" in part && part.words.length === 1 && EQUATION_NUMBER.test(part.words[0].text);

function isLevel(a: Row | TextLine, b: Row | TextLine): boolean {
  const shared = overlapY(a, b);
  if (shared <= 0 || (overlapX(a, b) < -WIDEST_GAP * a.size && !isNumber(a) && !isNumber(b))) return false;
  const narrower = Math.min(widthOf(a), widthOf(b));
  const share = overlapX(a, b) < 0.5 * narrower ? 0.3 : narrower < 6 * Math.max(a.size, b.size) ? 0.6 : 0.9;
  return shared > share * Math.min(heightOf(a), heightOf(b));
}

/**
 * The lines that hold a fraction's numerator and denominator, and those beside its bar. With `strict`, the two
 * must follow each other in the source, which the cells over and under a table's rule seldom do.
 */
function linesAtBar(bar: Box, lines: readonly TextLine[], strict: boolean): number[] {
  const sides: [number, TextWord][][] = [[], []];
  const beside: number[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const reach = 0.72 * line.size;
    if (line.top > bar.bottom + reach || line.bottom < bar.top - reach || overlapX(bar, line) < -0.6 * line.size)
      continue;
    if (line.top < centreY(bar) && line.bottom > centreY(bar)) beside.push(at);
    for (const word of line.words) {
      const within = word.left > bar.left - 0.3 * line.size && word.right < bar.right + 0.3 * line.size;
      if (within && overlapY(bar, word) > -0.72 * line.size)
        sides[Number(centreY(word) > centreY(bar))].push([at, word]);
    }
  }
  if (sides.some((side) => side.length === 0)) return [];
  // The line of prose above a root's bar is far from it in the source, and runs past it.
  const follows = sides[0].some(
    ([at, upper]) =>
      (!strict && widthOf(lines[at]) < widthOf(bar) + upper.size) ||
      sides[1].some(
        ([, lower]) =>
          Math.min(Math.abs(lower.start - upper.end), Math.abs(upper.start - lower.end)) < (strict ? 3 : 12),
      ),
  );
  const parts = sides.flat();
  const box = boxAround(parts.map(([, word]) => word));
  const centred = sides.some(
    (side) => Math.abs(centreX(boxAround(side.map(([, word]) => word))) - centreX(bar)) < side[0][1].size,
  );
  const filled = centred && (beside.length > 0 || widthOf(box) > widthOf(bar) - 0.7 * parts[0][1].size);
  return follows && filled ? [...parts.map(([at]) => at), ...beside] : [];
}

/** The line that a limit, an accent or a stray script belongs to. With `strict`, a limit needs an operator. */
function ownerOf(at: number, lines: readonly TextLine[], strict: boolean): number | undefined {
  const line = lines[at];
  if (widthOf(line) > 20 * line.size) return undefined;
  const mark = line.words.length === 1 && !/[\p{L}\d]/u.test(line.words[0].text);
  const near: number[] = [];
  for (let other = Math.max(0, at - 3); other <= Math.min(lines.length - 1, at + 3); other++) {
    const { size } = lines[other];
    const close = overlapY(line, lines[other]) > -0.55 * size && overlapX(line, lines[other]) > -0.3 * size;
    if (other === at || !close || !(mark || line.size < 0.87 * size)) continue;
    const over = (word: TextWord): boolean => overlapX(word, line) > 0 && (TAKES_LIMITS.test(word.text) || !strict);
    if (mark || overlapY(line, lines[other]) > 0.3 * heightOf(line) || lines[other].words.some(over)) near.push(other);
  }
  return maxBy(near, (other) => overlapY(line, lines[other]) - 0.1 * Math.abs(centreY(line) - centreY(lines[other])));
}

/** The glyphs that are tall, or pieces of something tall. */
function tallGlyphs({ code, top, bottom, size }: Glyphs, lines: readonly TextLine[]): number[] {
  const tall: number[] = [];
  for (const { words } of lines) {
    for (const { start, end } of words) {
      for (let index = start; index < end; index++) {
        if (isPiece(code[index]) || bottom[index] - top[index] > 1.6 * size[index]) tall.push(index);
      }
    }
  }
  return tall;
}

/** For each tall bracket, the lines that it spans: those level with it that the source gives around it. */
function linesAtBrackets(page: MathsPage, lines: readonly TextLine[]): number[][] {
  const pieces = tallGlyphs(page.sheet.glyphs, lines);
  const signs = symbolsOf(page.sheet.glyphs, pieces, page.families).filter(({ text }) => TALL_SIGN.test(text));
  const drawn = page.drawn.filter(({ text }) => text !== "√");
  return [...withStacksJoined(signs), ...drawn]
    .filter((sign) => heightOf(sign) > 1.7 * sign.size)
    .map((sign) => {
      const own = [...lines.keys()].filter(
        (at) =>
          overlapX(lines[at], sign) > (drawn.includes(sign) ? -1.2 * sign.size : 0.5 * widthOf(sign)) &&
          spans(sign, lines[at]),
      );
      let [first, last] = [own[0], own[own.length - 1]];
      while (lines[first - 1] && spans(sign, lines[first - 1])) own.push(--first);
      while (lines[last + 1] && spans(sign, lines[last + 1])) own.push(++last);
      return own;
    });
}

const spans = (sign: Box, line: Box): boolean => overlapY(sign, line) > 0.5 * Math.min(heightOf(line), heightOf(sign));

function rowOf(lines: TextLine[]): Row {
  const { left, top, right, bottom } = boxAround(lines);
  return { left, top, right, bottom, lines, size: Math.max(...lines.map((line) => line.size)) };
}

/** Sets of the lines that fractions, limits and tall brackets tie together. */
function tiedLines(lines: readonly TextLine[], page: MathsPage, strict: boolean): UnionFind {
  const sets = new UnionFind(lines.length);
  const hinted = lines.map((line) => isHinted(page, line));
  const places = [...lines.keys()].filter((at) =>
    hinted.slice(Math.max(0, at - WINDOW), at + WINDOW + 1).includes(true),
  );
  const near = places.map((at) => lines[at]);
  for (const at of near.keys()) sets.join(places[at], places[ownerOf(at, near, strict) ?? at]);
  for (const parts of [...page.bars.map((bar) => linesAtBar(bar, near, strict)), ...linesAtBrackets(page, near)]) {
    for (const at of parts) sets.join(places[at], places[parts[0]]);
  }
  return sets;
}

/** The rows of a page, in the source's order. */
export function rowsOfLines(lines: readonly TextLine[], page: MathsPage): Row[] {
  const sets = tiedLines(lines, page, false);
  for (const [at, line] of lines.entries()) {
    for (let other = Math.max(0, at - WINDOW); other < at; other++)
      if (isLevel(lines[other], line)) sets.join(at, other);
    // A browser prints the numbers of a page's equations apart from them.
    const before = isNumber(line) ? lines.filter((other) => other.right < line.left && isLevel(other, line)) : [];
    const nearest = maxBy(before, (other) => other.right);
    if (nearest && isHinted(page, nearest)) sets.join(at, lines.indexOf(nearest));
  }
  const rows: Row[] = [];
  for (let row of sets.groups(lines).map(rowOf)) {
    for (let last = rows.at(-1); last && isLevel(last, row); last = rows.at(-1)) {
      row = rowOf([...last.lines, ...row.lines]);
      rows.pop();
    }
    rows.push(row);
  }
  return rows;
}

const mainOf = (group: readonly TextLine[]): TextLine =>
  maxBy(group, (line) => widthOf(line) * line.size ** 4) ?? group[0];

function merged(group: readonly TextLine[]): TextLine {
  const main = mainOf(group);
  const words = group.flatMap((line) => line.words).sort((a, b) => a.left - b.left);
  return lineOf(
    words.map((word) => movedWord(word, word, main, word.spaced)),
    main,
  );
}

/** The lines that a recogniser made of one inline formula, as one. */
function joinedAtFormulas(lines: readonly TextLine[], formulas: readonly InkFormula[]): TextLine[] {
  const sets = new UnionFind(lines.length);
  for (const formula of formulas.filter(({ display }) => !display)) {
    const parts = [...lines.keys()].filter((at) => lines[at].words.some((word) => holdsCentre(formula, word)));
    const main = maxBy(parts, (at) => widthOf(lines[at])) ?? 0;
    for (const at of parts) if (widthOf(lines[at]) < widthOf(formula) + lines[at].size) sets.join(at, main);
  }
  return sets.groups(lines).map((group) => (group.length > 1 ? merged(group) : group[0]));
}

/** The lines as one, unless those that stand off its baseline hold prose. */
function asOneLine(group: TextLine[], page: MathsPage): TextLine[] {
  const main = mainOf(group);
  if (group.length === 1 || !group.some((line) => isHinted(page, line))) return group;
  const stray = group.filter((line) => Math.abs(line.baseline - main.baseline) > 0.2 * main.size);
  const isProse = (line: TextLine): boolean =>
    line.words.some(({ text }) => /[a-zA-Z][a-z]{3}|[\u2e80-\u9fff]/.test(text));
  if (stray.length === 0 || stray.some(isProse) || group.some(({ turn }) => turn !== 0)) return group;
  return [merged(group)];
}

/**
 * A page's lines, with the parts of a tall formula gathered onto the line that it stands in. A numerator or a limit is
 * otherwise a line of its own, and would be read as text before or after the rest.
 */
export function joinMathsLines(sheet: Sheet, lines: TextLine[]): TextLine[] {
  if (sheet.formulas?.length) return joinedAtFormulas(lines, sheet.formulas);
  const page = mathsPage(sheet);
  return page
    ? tiedLines(lines, page, true)
        .groups(lines)
        .flatMap((group) => asOneLine(group, page))
    : lines;
}

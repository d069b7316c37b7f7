import type { LocatedError } from "../../corpus/refinements.ts";
import { textOf, walk } from "../../document/blocks.ts";
import { type Box, boxAround, centreY, overlapX } from "../../document/geometry.ts";
import type { Cell, Content, Table } from "../../document/model.ts";
import { formulaGlyphs } from "../../latex/glyphs.ts";
import { fault } from "./findings.ts";
import type { Mark, Print } from "./print.ts";

export interface Word extends Box {
  text: string;
  marks: Mark[];
  baseline: number;
}

/** A cell with the printed words that spell it, a list for each line. */
export interface FoundCell {
  cell: Cell;
  lines: Word[][];
  /** Around its words; absent for an empty cell. */
  box?: Box;
}

/** In ems: the gap that parts words, baselines that count as one line, and the furthest that a cell's next line lies. */
const WORD_GAP = 0.3;
const SAME_LINE = 0.55;
const NEXT_LINE = 4;

/** Tries at continuing one cell, after which it counts as not found. Real cells need about one a word. */
const MOST_TRIES = 2000;

/** Spacing counts only between digits, where it parts two numbers. */
function folded(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[\p{Pd}−\u00ad]/gu, "-")
    .replace(/[‘’′]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[•●▪◦·⋅∙\uf0b7\uf0a7]/g, "•")
    .replace(/∗/g, "*")
    .replace(/\s+/g, " ")
    .replace(/(?<!\d) | (?!\d)/g, "");
}

function printedText(content: Content): string {
  const printed = (latex: string): string => (formulaGlyphs(latex) ?? []).map(({ text }) => text).join("");
  if (content.kind === "formula") return printed(content.latex);
  if (!("spans" in content)) return textOf(content);
  return content.spans.map(({ text, maths }) => (maths ? printed(text) : text)).join("");
}

/** From the top line down, and from left to right. */
function wordsOf({ marks, em }: Print): Word[] {
  const runs: Mark[][] = [];
  for (const [at, mark] of marks.entries()) {
    const last = marks[at - 1];
    const joins =
      last &&
      !mark.spaceBefore &&
      Math.abs(mark.baseline - last.baseline) < SAME_LINE * em &&
      mark.right > last.left &&
      mark.left - last.right < (/[\d.,]{2}/.test(last.text + mark.text) ? 1.5 : 1) * WORD_GAP * mark.size;
    if (joins) runs[runs.length - 1].push(mark);
    else runs.push([mark]);
  }
  const words = runs
    .map((run) => {
      const text = folded(run.map((mark) => mark.text).join(""));
      return { ...boxAround(run), text, marks: run, baseline: run[0].baseline };
    })
    .sort((a, b) => a.baseline - b.baseline);
  let level = -Infinity;
  const levels = new Map<Word, number>();
  for (const word of words) {
    if (word.baseline - level > SAME_LINE * em) level = word.baseline;
    levels.set(word, level);
  }
  return words.sort((a, b) => (levels.get(a) as number) - (levels.get(b) as number) || a.left - b.left);
}

/** What is left of a cell's text after a word, which may be hyphenated; undefined if it does not start so. */
function after(text: string, word: Word): string | undefined {
  const start = [word.text, word.text.replace(/(?<=\p{L})-$/u, "")].find((each) => text.startsWith(each));
  if (start === undefined || /^\d\d/.test(start.slice(-1) + text.slice(start.length, start.length + 1)))
    return undefined;
  return text.slice(start.length).trimStart();
}

/** The free words that spell a text, as lines. The earliest on the page are taken. */
function spelling(text: string, free: ReadonlySet<Word>, em: number): Word[][] | undefined {
  let tries = 0;
  const words = [...free];
  function from(rest: string | undefined, lines: Word[][]): Word[][] | undefined {
    if (rest === undefined || ++tries > MOST_TRIES) return undefined;
    if (rest === "") return lines;
    const line = lines[lines.length - 1];
    const [last, box] = [line[line.length - 1], boxAround(lines.flat())];
    const drop = (word: Word): number => (word.baseline - line[0].baseline) / em;
    const beside = words.find((word) => Math.abs(drop(word)) < SAME_LINE && word.left > last.left);
    const continued = beside && from(after(rest, beside), [...lines.slice(0, -1), [...line, beside]]);
    if (continued) return continued;
    for (const word of words) {
      if (drop(word) < SAME_LINE || drop(word) > NEXT_LINE || overlapX(word, box) < -NEXT_LINE * em) continue;
      const wrapped = from(after(rest, word), [...lines, [word]]);
      if (wrapped) return wrapped;
    }
    return undefined;
  }
  for (const word of words) {
    const lines = from(after(text, word), [[word]]);
    if (lines) return lines;
  }
  return undefined;
}

/** `10²` and `102` have the same characters. */
function losesScript({ cell, lines }: FoundCell, em: number): boolean {
  const raised = lines.some((line) => {
    const marks = line.flatMap((word) => word.marks);
    const isScriptOf = (mark: Mark, base: Mark): boolean =>
      mark.size < 0.87 * base.size && Math.abs(mark.baseline - base.baseline) > 0.08 * em;
    return marks.some((mark, at) => /\d/.test(mark.text) && at > 0 && isScriptOf(mark, marks[at - 1]));
  });
  const marked = (content: Content): boolean =>
    content.kind === "formula" ||
    ("spans" in content && content.spans.some(({ script, maths, text }) => script || maths || /\p{No}/u.test(text)));
  return raised && ![...walk(cell.blocks)].some(marked);
}

export const placeOf = ({ row, column }: Cell): string => `row ${row + 1}, column ${column + 1}`;

/** Finds each cell's text among the printed words, every one of which must be in a cell. */
export function findCells(table: Table, print: Print): { cells: FoundCell[]; errors: LocatedError[] } {
  const free = new Set(wordsOf(print));
  const errors: LocatedError[] = [];
  const cells = table.cells.map((cell): FoundCell => {
    const text = folded(cell.blocks.map(printedText).join(" "));
    const lines = text ? spelling(text, free, print.em) : undefined;
    if (text && !lines) errors.push(fault("content", `The text of ${placeOf(cell)} is not printed so.`));
    if (!lines) return { cell, lines: [] };
    for (const word of lines.flat()) free.delete(word);
    const found = { cell, lines, box: boxAround(lines.flat()) };
    if (losesScript(found, print.em))
      errors.push(fault("structure", `A digit in ${placeOf(cell)} is printed as a script.`, found.box));
    return found;
  });
  const left = [...free].sort((a, b) => centreY(a) - centreY(b));
  return {
    cells,
    errors: [...left.map((word) => fault("completeness", `No cell holds "${word.text}".`, word)), ...errors],
  };
}

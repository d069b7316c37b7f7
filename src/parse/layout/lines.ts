import { boxAround } from "../../document/geometry.ts";
import type { Glyphs, Sheet } from "../../document/sheet.ts";
import { type Run, runsOf, sharesLine } from "./runs.ts";
import { along, glyphCount, hasMarkedLines, type TextLine, type TextWord } from "./text.ts";
import { isSpace, wordsOfRun } from "./words.ts";

/** The same for glyphs that the source does not give one after the other, which are more likely to be strangers. */
const STRANGER_GAP_EM = 0.5;
/** Two long lines that a recogniser found apart may have a narrow gutter between them, which their neighbours will show. */
const RECOGNISED_GAP_EM = 0.2;
/** Baselines closer than this, in ems, are one. */
const SAME_BASELINE_EM = 0.2;

/** Whether `next`, which starts no earlier along the line, carries on from `run` although the source parts them. */
function adjoins(run: Run, next: Run, approximate: boolean): boolean {
  const size = Math.max(run.size, next.size);
  const gap = next.from - run.to;
  if (gap > STRANGER_GAP_EM * size || !sharesLine(run, next.baseline, next.size)) return false;
  if (approximate && gap > RECOGNISED_GAP_EM * size && isLong(run) && isLong(next)) return false;
  if (Math.abs(run.baseline - next.baseline) < SAME_BASELINE_EM * size) return gap > -0.5 * size || isBrief(next);
  return gap < 0.25 * size && (run.size < next.size ? isBrief(run) : isBrief(next) && next.size < 0.92 * run.size);
}

const isLong = (run: Run): boolean => run.to - run.from > 12 * run.size;
const isBrief = (run: Run): boolean => run.to - run.from < 4 * run.size;

/** Runs of one turn, chained into lines by a sweep along the direction of writing. */
function chains(runs: Run[], approximate: boolean): { whole: Run; parts: Run[] }[] {
  const all: { whole: Run; parts: Run[] }[] = [];
  const open = new Map<number, (typeof all)[number]>();
  for (const run of runs.sort((a, b) => a.from - b.from)) {
    const level = Math.round(run.baseline);
    let chain: (typeof all)[number] | undefined;
    for (let step = 0; step <= Math.min(run.size, 40) && !chain; step++) {
      const [below, above] = [open.get(level + step), open.get(level - step)];
      if (below && adjoins(below.whole, run, approximate)) chain = below;
      else if (above && adjoins(above.whole, run, approximate)) chain = above;
    }
    if (chain) {
      const { whole } = chain;
      if (run.to - run.from > whole.to - whole.from && run.size > 0.92 * whole.size) {
        [whole.baseline, whole.size] = [run.baseline, run.size];
      }
      whole.to = Math.max(whole.to, run.to);
      chain.parts.push(run);
    } else {
      chain = { whole: { ...run }, parts: [run] };
      all.push(chain);
    }
    open.set(Math.round(chain.whole.baseline), chain);
  }
  return all;
}

/** Where a word starts along its line. */
function startOf(word: TextWord, turn: number): number {
  return turn === 0 ? word.left : turn === 1 ? word.top : turn === 2 ? -word.right : -word.bottom;
}

/** The words as a line with the baseline and size of `like`. They must be in order. */
export function lineOf(words: TextWord[], like: Pick<TextLine, "baseline" | "size" | "turn">): TextLine {
  const { left, top, right, bottom } = boxAround(words);
  return { left, top, right, bottom, words, baseline: like.baseline, size: like.size, turn: like.turn };
}

function lineOfRuns(sheet: Sheet, whole: Run, parts: Run[]): TextLine {
  const { glyphs } = sheet;
  const words =
    parts.length === 1
      ? wordsOfRun(sheet, whole.start, whole.end, whole)
      : parts.flatMap((run) => wordsOfRun(sheet, run.start, run.end, whole));
  const isInOrder = words.every(
    (word, at) => at === 0 || startOf(words[at - 1], whole.turn) <= startOf(word, whole.turn),
  );
  if (!isInOrder) words.sort((a, b) => startOf(a, whole.turn) - startOf(b, whole.turn));
  for (let at = 1; at < words.length && parts.length > 1 && !hasMarkedLines(sheet); at++) {
    const [last, first] = [words[at - 1].end - 1, words[at].start];
    if (last + 1 === first) continue;
    const gap = along(glyphs, first) - along(glyphs, last) - glyphs.advance[last];
    words[at].spaced = isSpace(glyphs, last, first, gap);
  }
  return lineOf(words, whole);
}

/** The sheet's lines, in the source's order. Every glyph is in exactly one word of one line. */
export function findLines(sheet: Sheet): TextLine[] {
  const found = Array.from(Map.groupBy(runsOf(sheet), (run) => run.turn).values()).flatMap((runs) =>
    chains(runs, sheet.approximate),
  );
  found.sort((a, b) => a.whole.start - b.whole.start);
  return found.map(({ whole, parts }) => lineOfRuns(sheet, whole, parts));
}

/** Any words, such as a cell's, as whole lines from first to last, however wide the gaps in them. */
export function linesOfWords(glyphs: Glyphs, words: readonly TextWord[]): TextLine[] {
  const turnOf = (word: TextWord): number => glyphs.turn[word.start];
  const rows: TextWord[][] = [];
  for (const word of words.toSorted((a, b) => turnOf(a) - turnOf(b) || a.baseline - b.baseline)) {
    const row = rows.at(-1);
    const near = row && word.baseline - row[0].baseline < 0.5 * Math.max(word.size, row[0].size);
    if (near && turnOf(word) === turnOf(row[0])) row.push(word);
    else rows.push([word]);
  }
  return rows.map((row) => {
    const turn = turnOf(row[0]);
    const main = row.reduce((a, b) => (glyphCount([b]) * b.size > glyphCount([a]) * a.size ? b : a));
    row.sort((a, b) => startOf(a, turn) - startOf(b, turn));
    return lineOf(row, { baseline: main.baseline, size: main.size, turn });
  });
}

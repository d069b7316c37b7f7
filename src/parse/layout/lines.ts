import { groupBy } from "../../document/collections.ts";
import { boxAround } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";
import { across, along, glyphCount, hasMarkedLines, type TextLine, type TextWord } from "./text.ts";
import { isSpace, wordsOfRun } from "./words.ts";

/** A wider gap, in ems, ends a line: it may be a gutter or the room between two cells. */
const LINE_GAP_EM = 0.95;
/** The same for glyphs that the source does not give one after the other, which are more likely to be strangers. */
const STRANGER_GAP_EM = 0.5;
/** Baselines closer than this, in ems, are one. */
const SAME_BASELINE_EM = 0.2;
/** How far above and below its line's baseline a script's own may lie, in ems. */
const SCRIPT_RISE_EM = 0.68;
const SCRIPT_DROP_EM = 0.45;
/** Text this many times larger than its neighbour, such as a drop capital, is not on its line. */
const MAX_SIZE_RATIO = 2.2;

/** Consecutive glyphs on one line. `from` and `to` are measured along it. */
interface Run {
  start: number;
  end: number;
  from: number;
  to: number;
  baseline: number;
  size: number;
  turn: number;
}

/** Big operators and delimiters hang from their pen position, so it says nothing about their line. */
function hangs(glyphs: Glyphs, index: number): boolean {
  return glyphs.turn[index] === 0 && glyphs.bottom[index] - glyphs.y[index] > 0.55 * glyphs.size[index];
}

function baselineOf(glyphs: Glyphs, index: number): number {
  if (!hangs(glyphs, index)) return across(glyphs, index);
  return (glyphs.top[index] + glyphs.bottom[index]) / 2 + 0.25 * glyphs.size[index];
}

/** Whether text of the given baseline and size is on a run's line, as more of it, its script, or its base. */
function sharesLine(run: Run, baseline: number, size: number): boolean {
  const larger = Math.max(size, run.size);
  const smaller = Math.min(size, run.size);
  const drop = size <= run.size ? baseline - run.baseline : run.baseline - baseline;
  if (larger > MAX_SIZE_RATIO * smaller) return false;
  if (smaller > 0.92 * larger) return Math.abs(drop) < SCRIPT_DROP_EM * larger;
  return drop > -SCRIPT_RISE_EM * larger && drop < SCRIPT_DROP_EM * larger;
}

/** Whether the glyph is a digit raised a whole line over the run, as some note marks are, or follows such a mark. */
function isNoteMark(glyphs: Glyphs, run: Run, index: number): boolean {
  const size = glyphs.size[index];
  const isMark = size < run.size;
  const code = glyphs.code[isMark ? index : index - 1];
  const rise = (run.baseline - across(glyphs, index)) / (isMark ? run.size : -size);
  const ratio = Math.min(size, run.size) / Math.max(size, run.size);
  const touches = Math.abs(along(glyphs, index) - run.to) < 0.4 * run.size;
  return (
    code >= 48 &&
    code <= 57 &&
    touches &&
    ratio < 0.85 &&
    ratio > 0.4 &&
    rise > 0 &&
    rise < 1.1 &&
    (isMark || run.end - run.start < 4)
  );
}

function continuesRun(sheet: Sheet, run: Run, index: number): boolean {
  const { glyphs } = sheet;
  if (glyphs.turn[index] !== run.turn || glyphs.flags[index] & GlyphFlag.lineStart) return false;
  const size = glyphs.size[index];
  const position = along(glyphs, index);
  const gap = Math.max(position - run.to, run.from - position - glyphs.advance[index]);
  if (hasMarkedLines(sheet)) return gap < 2 * LINE_GAP_EM * run.size;
  if (gap > LINE_GAP_EM * Math.max(size, run.size)) return false;
  if ((glyphs.flags[index] | glyphs.flags[index - 1]) & GlyphFlag.slanted) {
    const both = glyphs.flags[index] & glyphs.flags[index - 1] & GlyphFlag.slanted;
    return both !== 0 && Math.abs(across(glyphs, index) - across(glyphs, index - 1)) < 1.2 * size;
  }
  if (sharesLine(run, baselineOf(glyphs, index), size)) return true;
  if (isNoteMark(glyphs, run, index)) return true;
  const base = glyphs.size[index - 1];
  const isOnScript = base < 0.85 * run.size && size <= base && size > base / MAX_SIZE_RATIO && gap < 0.2 * run.size;
  return isOnScript && Math.abs(across(glyphs, index) - across(glyphs, index - 1)) < SCRIPT_DROP_EM * base;
}

/** Sets the run's size to the largest that a fair share of its glyphs have, and its baseline to theirs. */
function settle(glyphs: Glyphs, run: Run): void {
  const count = run.end - run.start;
  let large = 0;
  for (let index = run.start; index < run.end; index++) if (glyphs.size[index] > 0.95 * run.size) large++;
  const limit = large * 8 < count ? 0.95 * run.size : Infinity;
  let size = 0;
  for (let index = run.start; index < run.end; index++) {
    if (glyphs.size[index] <= limit && glyphs.size[index] > size) size = glyphs.size[index];
  }
  let lead = 0;
  for (let index = run.start; index < run.end; index++) {
    if (glyphs.size[index] > limit || glyphs.size[index] < 0.85 * size) continue;
    const baseline = baselineOf(glyphs, index);
    if (lead === 0) run.baseline = baseline;
    lead += Math.abs(baseline - run.baseline) < 0.05 * size ? 1 : -1;
  }
  run.size = size;
}

/** Estimated sizes and baselines waver from word to word, so the middle ones stand for the run. */
function settleRoughly(glyphs: Glyphs, run: Run): void {
  run.size = median(glyphs.size.subarray(run.start, run.end));
  run.baseline = median(Array.from({ length: run.end - run.start }, (_, at) => across(glyphs, run.start + at)));
}

function runsOf(sheet: Sheet): Run[] {
  const { glyphs } = sheet;
  const runs: Run[] = [];
  let run: Run | undefined;
  for (let index = 0; index < glyphs.count; index++) {
    const from = along(glyphs, index);
    const to = from + glyphs.advance[index];
    const size = glyphs.size[index];
    if (run && continuesRun(sheet, run, index)) {
      run.end = index + 1;
      if (from < run.from) run.from = from;
      if (to > run.to) run.to = to;
      if (size > 1.05 * run.size) [run.size, run.baseline] = [size, baselineOf(glyphs, index)];
    } else {
      run = {
        start: index,
        end: index + 1,
        from,
        to,
        baseline: baselineOf(glyphs, index),
        size,
        turn: glyphs.turn[index],
      };
      runs.push(run);
    }
  }
  for (const each of runs) (sheet.approximate ? settleRoughly : settle)(glyphs, each);
  return runs;
}

/** Whether `next`, which starts no earlier along the line, carries on from `run` although the source parts them. */
function adjoins(run: Run, next: Run): boolean {
  const size = Math.max(run.size, next.size);
  const gap = next.from - run.to;
  if (gap > STRANGER_GAP_EM * size || !sharesLine(run, next.baseline, next.size)) return false;
  if (Math.abs(run.baseline - next.baseline) < SAME_BASELINE_EM * size) return gap > -0.5 * size || isBrief(next);
  return gap < 0.25 * size && (run.size < next.size ? isBrief(run) : isBrief(next) && next.size < 0.92 * run.size);
}

const isBrief = (run: Run): boolean => run.to - run.from < 4 * run.size;

/** Runs of one turn, chained into lines by a sweep along the direction of writing. */
function chains(runs: Run[]): { whole: Run; parts: Run[] }[] {
  const all: { whole: Run; parts: Run[] }[] = [];
  const open = new Map<number, (typeof all)[number]>();
  for (const run of runs.sort((a, b) => a.from - b.from)) {
    const level = Math.round(run.baseline);
    let chain: (typeof all)[number] | undefined;
    for (let step = 0; step <= Math.min(run.size, 40) && !chain; step++) {
      const [below, above] = [open.get(level + step), open.get(level - step)];
      if (below && adjoins(below.whole, run)) chain = below;
      else if (above && adjoins(above.whole, run)) chain = above;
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
  words.sort((a, b) => startOf(a, whole.turn) - startOf(b, whole.turn));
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
  const found = Array.from(groupBy(runsOf(sheet), (run) => run.turn).values()).flatMap(chains);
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

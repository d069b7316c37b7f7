import { median } from "../../document/numbers.ts";
import { GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";
import { across, along, hasMarkedLines } from "./text.ts";

/** A wider gap, in ems, ends a line: it may be a gutter or the room between two cells. */
const LINE_GAP_EM = 0.95;
/** How far above and below its line's baseline a script's own may lie, in ems. */
const SCRIPT_RISE_EM = 0.68;
const SCRIPT_DROP_EM = 0.45;
/** Text this many times larger than its neighbour, such as a drop capital, is not on its line. */
const MAX_SIZE_RATIO = 2.2;

/** Consecutive glyphs on one line. `from` and `to` are measured along it. */
export interface Run {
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
export function sharesLine(run: Run, baseline: number, size: number): boolean {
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

/** Whether a run has a full-size initial and no lower-case letter. */
function isInSmallCapitals({ code, size }: Glyphs, { start, end, size: full }: Run): boolean {
  const letters = code.subarray(start, end);
  return (
    size[start] === full &&
    letters[0] >= 65 &&
    letters[0] <= 90 &&
    !letters.some((each) => each >= 97) &&
    end - start > 4
  );
}

/** Sets the run's size to the largest that a fair share of its glyphs have, and its baseline to theirs. */
function settle(glyphs: Glyphs, run: Run): void {
  const count = run.end - run.start;
  let large = 0;
  for (let index = run.start; index < run.end; index++) if (glyphs.size[index] > 0.95 * run.size) large++;
  const limit = large * 8 < count && !isInSmallCapitals(glyphs, run) ? 0.95 * run.size : Infinity;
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

export function runsOf(sheet: Sheet): Run[] {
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

/** Aligns the lines of the true formulas with runs of predicted ones, keeping the order of both. */
import { isInline } from "./element.ts";
import { joined, type PredictedItem, type TruthItem } from "./rows.ts";
import type { Ruler } from "./ruler.ts";

/** Scores this close are equal. */
export const TIE = 1e-12;
/** Runs with gaps number hundreds for each start, so they are not tried on more predicted lines than a page can hold. */
const MAX_LINES_WITH_GAPS = 200;

interface Run {
  members: PredictedItem[];
  normal: string;
}

interface State {
  cost: number;
  distance: number;
  length: number;
  inline: number;
  /** The lines that were matched on the way here, last first. */
  path?: { line: number; members: PredictedItem[]; before: State["path"] };
}

/** For each line, the predictions that it gets: first without gaps in a run, then with. */
export function alignments(
  lines: readonly TruthItem[],
  predictions: readonly PredictedItem[],
  sourceOf: (item: PredictedItem) => unknown,
  ruler: Ruler,
): PredictedItem[][][] {
  const difference = Math.abs(lines.length - predictions.length);
  const longest = lines.length > 1 && difference >= 2 ? 12 : 10;
  const gaps = difference >= 3 ? 2 : Number(difference >= 1 || predictions.length >= 4);
  const runsWith = (allowed: number): Run[][] =>
    predictions.map((_, start) => runsFrom(predictions, start, longest, allowed, sourceOf));
  const plain = align(lines, runsWith(0), Infinity, ruler);
  const hasLines = predictions.some((item, index) => index > 1 && sourceOf(item) === sourceOf(predictions[index - 2]));
  const tryGaps = gaps > 0 && hasLines && predictions.length <= MAX_LINES_WITH_GAPS;
  const ends = tryGaps ? [plain, align(lines, runsWith(gaps), plain.cost, ruler)] : [plain];
  return ends.map((end) => {
    const partners = lines.map((): PredictedItem[] => []);
    for (let step = end.path; step; step = step.before) partners[step.line] = step.members;
    return partners;
  });
}

/** A run is lines of one formula, some perhaps left out, or whole neighbours with no inline one among them. */
function runsFrom(
  predictions: readonly PredictedItem[],
  start: number,
  longest: number,
  gaps: number,
  sourceOf: (item: PredictedItem) => unknown,
): Run[] {
  const runs: Run[] = [];
  const extend = (members: PredictedItem[], gapsLeft: number): void => {
    const oneSource = members.every((member) => sourceOf(member) === sourceOf(members[0]));
    if (!oneSource && (gapsLeft < gaps || members.some(({ source }) => isInline(source)))) return;
    runs.push({ members, normal: joined(members, " ").normal });
    const next = members[members.length - 1].index + 1;
    for (
      let skipped = 0;
      skipped <= gapsLeft && members.length < longest && next + skipped < predictions.length;
      skipped++
    ) {
      extend([...members, predictions[next + skipped]], gapsLeft - skipped);
    }
  };
  extend([predictions[start]], gaps);
  return runs;
}

/** Skipping a line or a prediction costs 1, and a match its NED. Paths dearer than `bound` are not followed. */
function align(lines: readonly TruthItem[], runs: readonly Run[][], bound: number, ruler: Ruler): State {
  let row: (State | undefined)[] = [{ cost: 0, distance: 0, length: 0, inline: 0 }];
  for (let line = 0; ; line++) {
    const below: (State | undefined)[] = [];
    for (let at = 0; at <= runs.length; at++) {
      const state = row[at];
      if (!state || state.cost > bound + TIE) continue;
      const skipped = { ...state, cost: state.cost + 1 };
      if (at < runs.length) offer(row, at + 1, skipped);
      if (line === lines.length) continue;
      offer(below, at, skipped);
      for (const run of runs[at] ?? []) {
        const end = run.members[run.members.length - 1].index + 1;
        const affordable = Math.min(bound, below[end]?.cost ?? Infinity) - state.cost + 2 * TIE;
        if (ruler.isNear(lines[line].normal, run.normal, affordable))
          offer(below, end, matched(state, lines[line], run, ruler));
      }
    }
    if (line === lines.length) return row[runs.length] as State;
    row = below;
  }
}

function matched(state: State, line: TruthItem, { members, normal }: Run, ruler: Ruler): State {
  const { distance, length } = ruler.compare(line.normal, normal);
  return {
    cost: state.cost + distance / length,
    distance: state.distance + distance,
    length: state.length + length,
    inline: state.inline + Number(members.length === 1 && isInline(members[0].source)),
    path: { line: line.index, members, before: state.path },
  };
}

function offer(states: (State | undefined)[], at: number, state: State): void {
  const old = states[at];
  if (!old || isBetter(state, old)) states[at] = state;
}

/** By cost, then by the NED of all that was matched, then by fewer inline formulas. */
function isBetter(state: State, old: State): boolean {
  if (Math.abs(state.cost - old.cost) > TIE) return state.cost < old.cost;
  if (state.length > 0 !== old.length > 0) return state.length > 0;
  return (state.distance * old.length - old.distance * state.length || state.inline - old.inline) < 0;
}

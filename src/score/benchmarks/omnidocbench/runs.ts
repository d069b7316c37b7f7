/** Finds the runs of consecutive elements that are one block, cut up by the parser. */
import { maxBy } from "../../../document/collections.ts";
import { mean } from "../../../document/numbers.ts";
import type { Ruler } from "./ruler.ts";

/** A block and an element this near need no help. */
export const SETTLED = 0.25;
const MAX_RUN = 160;
/** How far a piece may be from the nearest stretch of the block, as a share of its length. */
const PIECE_LIMIT = 0.6;

interface Run {
  start: number;
  end: number;
  edit: number;
}

/** The indices of `pieces`, with each chosen run as one group. */
export function groupIntoRuns(blocks: readonly string[], pieces: readonly string[], ruler: Ruler): number[][] {
  const near = blocks.map((block) => pieces.map((piece) => ruler.isNear(block, piece, SETTLED)));
  const free = pieces.map((_, index) => !near.some((row) => row[index]));
  const runs = blocks.flatMap((block, index) =>
    near[index].includes(true) ? [] : (bestRun(block, pieces, free, ruler) ?? []),
  );
  const ends = new Map(
    overlapping(runs)
      .flatMap(cheapestChain)
      .map(({ start, end }) => [start, end]),
  );
  const groups: number[][] = [];
  for (let start = 0; start < pieces.length; start += groups[groups.length - 1].length) {
    groups.push(Array.from({ length: (ends.get(start) ?? start + 1) - start }, (_, offset) => start + offset));
  }
  return groups;
}

function bestRun(block: string, pieces: readonly string[], free: readonly boolean[], ruler: Ruler): Run | undefined {
  const remembered = (passes: (share: number) => boolean): ((piece: string) => boolean) => {
    const known = new Map<string, boolean>();
    return (piece) => known.get(piece) ?? Boolean(known.set(piece, ruler.holds(block, piece, passes)).get(piece));
  };
  const opens = remembered((share) => share <= PIECE_LIMIT);
  const continues = remembered((share) => share < PIECE_LIMIT);
  const room = ruler.length(block);
  const grow = (start: number): Run => {
    // Where the run would end in its text after each piece that may join it, up to the one that outgrows the block.
    const ends = [ruler.length(pieces[start])];
    for (
      let next = start + 1;
      ends.length < MAX_RUN && free[next] && opens(pieces[start]) && continues(pieces[next]);
      next++
    ) {
      const end = ends[ends.length - 1] + 1 + ruler.length(pieces[next]);
      ends.push(end);
      if (end > room) break;
    }
    if (ends.length === 1) return { start, end: start + 1, edit: ruler.ned(block, pieces[start]) };
    const distances = ruler.distancesToPrefixes(block, pieces.slice(start, start + ends.length).join(" "));
    const edits = ends.map((end) => distances[end] / Math.max(room, end));
    const last = edits.findIndex((edit, index) => (edits[index + 1] ?? Infinity) > edit);
    return { start, end: start + last + 1, edit: edits[last] };
  };
  return maxBy(
    free.flatMap((isFree, start) => (isFree ? grow(start) : [])),
    ({ edit }) => -edit,
  );
}

function overlapping(runs: readonly Run[]): Run[][] {
  const groups: Run[][] = [];
  let reach = 0;
  for (const run of runs.toSorted((a, b) => a.start - b.start)) {
    if (run.start >= reach) groups.push([]);
    groups[groups.length - 1].push(run);
    reach = Math.max(reach, run.end);
  }
  return groups;
}

/** A run joins every chain that it does not overlap, or else starts one. A repeated run only lowers its copy's cost. */
function cheapestChain(runs: readonly Run[]): Run[] {
  const chains: Run[][] = [];
  for (const run of runs) {
    let placed = false;
    for (const chain of chains) {
      const copy = chain.findIndex(({ start, end }) => start === run.start && end === run.end);
      const fits = chain.every(({ start, end }) => end <= run.start || start >= run.end);
      if (copy >= 0 && chain[copy].edit > run.edit) chain[copy] = run;
      if (fits) chain.push(run);
      placed ||= fits || copy >= 0;
    }
    if (!placed) chains.push([run]);
  }
  return maxBy(chains, (chain) => -mean(chain.map(({ edit }) => edit))) ?? [];
}

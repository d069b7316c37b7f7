import { type Claim, type Claims, lengthOf, SURE_LENGTH, UNCLAIMED } from "./claims.ts";
import { type CommonRun, commonRuns, SEED_LENGTH } from "./common-runs.ts";

/** The part of a common run that lies in one true block. */
export interface Anchor extends CommonRun {
  block: number;
  whole: boolean;
  /** The length of the run, neighbouring blocks included. It tells apart blocks that read the same. */
  context: number;
}

const weightOf = ({ whole, context, length }: Anchor): number => (whole ? context : length);

/** Every exact agreement between a true block and the prediction, the most telling first. */
export function findAnchors({ truth, prediction }: Claims): Anchor[] {
  const anchors: Anchor[] = [];
  let first = 0;
  for (const run of commonRuns(truth.symbols, prediction.symbols).sort((a, b) => a.inA - b.inA)) {
    while (truth.blocks[first].end <= run.inA) first++;
    for (let block = first; truth.blocks[block]?.start < run.inA + run.length; block++) {
      const { start, end } = truth.blocks[block];
      const inA = Math.max(start, run.inA);
      const length = Math.min(end, run.inA + run.length) - inA;
      const whole = length > 0 && length === end - start;
      if (!whole && length < SEED_LENGTH) continue;
      anchors.push({ block, inA, inB: run.inB + inA - run.inA, length, whole, context: run.length });
    }
  }
  return anchors.sort((a, b) => weightOf(b) - weightOf(a) || b.context - a.context || a.inA - b.inA || a.inB - b.inB);
}

/** The longest part of a run that is free on both sides. */
function freePart({ covered, owners }: Claims, { inA, inB, length }: CommonRun): Claim {
  let [best, bestEnd] = [0, 0];
  for (let at = 0, free = 0; at < length; at++) {
    free = covered[inA + at] === 0 && owners[inB + at] === UNCLAIMED ? free + 1 : 0;
    if (free > best) [best, bestEnd] = [free, at + 1];
  }
  const rangeFrom = (origin: number): Claim["truth"] => ({ start: origin + bestEnd - best, end: origin + bestEnd });
  return { truth: rangeFrom(inA), prediction: rangeFrom(inB) };
}

/** Whether two claims are about as far apart in the prediction as in the truth. */
function inStep(earlier: Claim | undefined, later: Claim | undefined): boolean {
  if (!earlier || !later) return false;
  const apart = later.truth.start - earlier.truth.end;
  return Math.abs(later.prediction.start - earlier.prediction.end - apart) <= SEED_LENGTH + apart / 2;
}

/**
 * Claims what is still free of an anchor, if that fits with what its block already has. A short anchor may be a
 * stock phrase, so it becomes a block's first claim only if it is half of the block, or `asLastResort`.
 */
export function claimAnchor(claims: Claims, anchor: Anchor, asLastResort = false): void {
  const claim = freePart(claims, anchor);
  const length = lengthOf(claim.truth);
  if (length < Math.min(anchor.length, SEED_LENGTH)) return;
  const own = claims.of(anchor.block);
  const rank = claims.rankAt(anchor.block, claim.truth.start);
  const [earlier, later] = [own[rank - 1], own[rank]];
  if (earlier?.prediction.end > claim.prediction.start || later?.prediction.start < claim.prediction.end) return;
  const mayLead = own.length === 0 && (asLastResort || 2 * length >= lengthOf(claims.truth.blocks[anchor.block]));
  if (mayLead || length >= SURE_LENGTH || inStep(earlier, claim) || inStep(claim, later)) {
    claims.add(anchor.block, claim.truth, claim.prediction);
  }
}

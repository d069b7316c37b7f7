import { areaOf, boxAround, grown, sharedArea, shareInside, widthOf } from "../../document/geometry.ts";
import { findAligned } from "./aligned.ts";
import type { Candidate, Field } from "./field.ts";
import { findFrames } from "./frames.ts";
import { findStacks } from "./stacks.ts";
import { findTagged } from "./tags.ts";

/** No page has more borderless tables than this; a map's labels line up by chance in many more places. */
const MAX_ALIGNED = 40;

const largestFirst = (a: Candidate, b: Candidate): number => areaOf(b.box) - areaOf(a.box);

/** Frames, each with the stacks of rules that carry it on, and then the other stacks. */
function ruledCandidates(field: Field): Candidate[] {
  const frames = findFrames(field);
  const stacks = findStacks(field);
  const whole = frames.map((frame): Candidate => {
    const carried = stacks.filter(
      (stack) =>
        sharedArea(stack, frame) > 0.5 * Math.min(areaOf(frame), areaOf(stack)) &&
        (!frame.closed || widthOf(stack) < widthOf(frame) + field.em),
    );
    return { box: boxAround([frame, ...carried]), evidence: "frame", closed: frame.closed };
  });
  const isNested = ({ box, closed }: Candidate): boolean =>
    closed === true && frames.some((frame) => frame.closed && shareInside(grown(box, 1), frame) === 1);
  return [
    ...whole.sort((a, b) => Number(isNested(b)) - Number(isNested(a)) || largestFirst(a, b)),
    ...stacks.map((box): Candidate => ({ box, evidence: "rules" })).sort(largestFirst),
  ];
}

function taggedCandidates({ sheet, lines }: Field): Candidate[] {
  return findTagged(sheet, lines).map((box) => ({ box, evidence: "tags", closed: true }));
}

function alignedCandidates(field: Field): Candidate[] {
  return findAligned(field)
    .map((box): Candidate => ({ box, evidence: "alignment" }))
    .sort(largestFirst)
    .slice(0, MAX_ALIGNED);
}

/** The ways to find tables, the surest first. Each sees only the lines that the earlier ones left. */
export const SEARCHES = [ruledCandidates, taggedCandidates, alignedCandidates];

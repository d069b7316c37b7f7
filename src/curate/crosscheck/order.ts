import { maxBy } from "../../document/collections.ts";
import { centreY } from "../../document/geometry.ts";
import { sum } from "../../document/numbers.ts";
import { sizeOf } from "./faults.ts";
import { type Panel, rereadingOf } from "./panel.ts";
import type { Choice } from "./selection.ts";
import { areIndependent, counterpartsIn, type Element, sourcesOf, stretchIn, type Witness } from "./witness.ts";

/** A witness with more of an element misplaced than this share does not have it in one piece. */
const MOST_SCATTER = 0.25;

/** The choices in one witness's order. Those that it lacks follow what precedes them in their own witness. */
function inOrderOf(skeleton: Witness, choices: readonly Choice[]): Choice[] {
  const startIn = (witness: Witness, { element }: Choice): number => stretchIn(witness, element)?.start ?? Number.NaN;
  const isPlaced = (choice: Choice): boolean => !Number.isNaN(startIn(skeleton, choice));
  const ordered = choices.filter(isPlaced).sort((a, b) => startIn(skeleton, a) - startIn(skeleton, b));
  for (const choice of choices.filter((other) => !isPlaced(other))) {
    const { witness, start } = choice.element;
    const earlier = ordered.filter((other) => startIn(witness, other) <= start).reverse();
    const previous = maxBy(earlier, (other) => startIn(witness, other));
    ordered.splice(previous ? ordered.indexOf(previous) + 1 : 0, 0, choice);
  }
  return ordered;
}

function wholeAt(witness: Witness, element: Element): number | undefined {
  if (element.witness === witness) return element.start;
  const place = element.places.get(witness);
  // The source's order has no block ends, so its faults at an element's edges are only what comes next.
  const inner =
    place?.faults.filter(({ start, end }) => end > start || (start > 0 && start < element.text.length)) ?? [];
  const structured = element.block.kind === "table" || element.block.kind === "formula";
  return structured || sum(inner.map(sizeOf)) <= Math.max(2, MOST_SCATTER * element.text.length)
    ? place?.start
    : undefined;
}

/** Positive where the witness reads `earlier` before `later`, negative where after, and NaN where it lacks either. */
function step(witness: Witness, earlier: Element, later: Element): number {
  return (wholeAt(witness, later) ?? Number.NaN) - (wholeAt(witness, earlier) ?? Number.NaN);
}

function independentCount(witnesses: readonly Witness[]): number {
  const counted: string[][] = [];
  for (const { elements } of witnesses) {
    const sources = [...new Set(sourcesOf(elements, "order"))];
    if (counted.every((other) => areIndependent(sources, other))) counted.push(sources);
  }
  return counted.length;
}

/** Where footnotes go is a convention, and ours is after the body. So each of the two is a sequence by itself. */
function sequencesOf(ordered: readonly Choice[], evidence: Witness): Choice[][] {
  const isNote = ({ element }: Choice): boolean =>
    counterpartsIn(evidence, element)?.every(({ block }) => block.kind === "footnote") ?? false;
  return [ordered.filter((choice) => !isNote(choice)), ordered.filter(isNote)];
}

function neighbours(ordered: readonly Choice[], evidence: Witness): [Element, Element][] {
  return sequencesOf(ordered, evidence).flatMap((sequence) =>
    sequence.slice(1).map(({ element }, n): [Element, Element] => [sequence[n].element, element]),
  );
}

export function followsOrder(witness: Witness, ordered: readonly Choice[], { evidence }: Panel): boolean {
  return !neighbours(ordered, evidence).some(([earlier, later]) => step(witness, earlier, later) < 0);
}

/**
 * Whether a block that only a second look has read can stand nowhere else: all that comes before it is above it, and all
 * that comes after is below. In a whole page Tesseract passes over short lines and scatters tables, and so says
 * nothing of their order.
 */
function isPinned({ element }: Choice, ordered: readonly Choice[], panel: Panel): boolean {
  const { region } = element.block;
  const isUnplaced =
    element.block.kind === "table" ||
    panel.voters.every((voter) => voter === element.witness || wholeAt(voter, element) === undefined);
  if (!region || !isUnplaced || !rereadingOf(element.block, panel.rereadings)) return false;
  const at = ordered.findIndex((choice) => choice.element === element);
  return ordered.every(({ element: { block } }, n) => {
    if (n === at || !block.region) return n === at;
    return n < at ? block.region.bottom < centreY(region) : block.region.top > centreY(region);
  });
}

/**
 * The choices in reading order, and whether that order stands: two independent witnesses must read each element
 * after the one before it, and at most one the other way round. Of the orders that stand, the evidence's is preferred.
 */
export function agreedOrder(choices: readonly Choice[], panel: Panel): { ordered: Choice[]; agreed: boolean } {
  const { evidence, sourceOrder, unanimous } = panel;
  const voters = panel.voters.filter(({ regions }) => !regions);
  const skeletons = [...new Set([evidence, ...voters])];
  const stands = ([earlier, later]: [Element, Element]): boolean => {
    const ayes = (sourceOrder ? [...voters, sourceOrder] : voters).filter(
      (witness) => step(witness, earlier, later) > 0,
    );
    const noes = (unanimous ? voters : skeletons).filter((witness) => step(witness, earlier, later) < 0);
    return independentCount(ayes) >= 2 && noes.length < (unanimous ? 1 : 2);
  };
  // A caption floats with its figure, and the evidence knows where that is.
  const floats = ({ element }: Choice): boolean =>
    counterpartsIn(evidence, element)?.every(({ block }) => block.kind === "caption") ?? false;
  const isAsked = (choice: Choice, skeleton: Witness): boolean =>
    (!choice.reason || choice.reason === "digits") && !(skeleton === evidence && floats(choice));
  const orders = skeletons.map((skeleton) => sequencesOf(inOrderOf(skeleton, choices), evidence).flat());
  const standing = orders.find((ordered, n) =>
    neighbours(
      ordered.filter((choice) => isAsked(choice, skeletons[n]) && !isPinned(choice, ordered, panel)),
      evidence,
    ).every(stands),
  );
  return { ordered: standing ?? orders[0], agreed: standing !== undefined };
}

import type { Reason } from "../../corpus/verdict.ts";
import { centreY, shareInside } from "../../document/geometry.ts";
import { sum } from "../../document/numbers.ts";
import { invalidity } from "../../verify/validity.ts";
import { isOutvoted, objectionTo } from "./agreement.ts";
import type { Panel } from "./panel.ts";
import { NUMERIC } from "./significant.ts";
import {
  counterpartsIn,
  type Element,
  isAside,
  isExact,
  LEGIBLE,
  lengthOf,
  stretchIn,
  type Witness,
} from "./witness.ts";

/** One element of a page's label, or of its draft where there is a reason against it. */
export interface Choice {
  element: Element;
  reason?: Reason;
}

/** Characters at an element's edges that an alignment may give to its neighbour. */
const EDGE_SLACK = 3;

/** A short line this near the top or foot of the page, which no voter has, is furniture. */
const MARGIN = { share: 0.1, longest: 120 };

/** A picture that holds a paragraph this long is text that the text layer lacks. */
const PROSE_IN_PICTURE = 200;
const BOXED_PROSE = 40;

/** How much of each witness's text the chosen elements have taken. */
class Coverage {
  readonly #taken = new Map<Witness, Uint8Array>();

  constructor(witnesses: readonly Witness[]) {
    for (const witness of witnesses) this.#taken.set(witness, new Uint8Array(witness.text.length));
  }

  add(element: Element): void {
    for (const [witness, taken] of this.#taken) {
      const stretch = stretchIn(witness, element);
      if (stretch) taken.fill(1, stretch.start, stretch.end);
    }
  }

  overlaps(element: Element): boolean {
    return [...this.#taken].some(([witness, taken]) => {
      const stretch = stretchIn(witness, element);
      return stretch && sum(taken.subarray(stretch.start, stretch.end)) > Math.min(EDGE_SLACK, element.text.length / 2);
    });
  }

  /** Whether a word or any part of a number in the element is in no chosen one. */
  misses({ witness, text, start }: Element): boolean {
    const taken = this.#taken.get(witness) as Uint8Array;
    const left = text
      .split("")
      .filter((_, at) => !taken[start + at])
      .join("");
    return left.length > Math.min(EDGE_SLACK, text.length - 1) || NUMERIC.test(left);
  }
}

/** Whether the evidence has another witness's element only among its figures and furniture. */
function isKnownAside({ places }: Element, evidence: Witness): boolean {
  return places.get(evidence)?.within.every(({ block }) => isAside(block)) ?? false;
}

function liesInFigure({ block: { region }, places }: Element, evidence: Witness): boolean {
  if (places.get(evidence)?.within.every(({ block }) => block.kind === "figure")) return true;
  return evidence.elements.some(
    ({ block }) => block.kind === "figure" && block.region && region && shareInside(region, block.region) > 0.8,
  );
}

/** A "figure" whose only words a voter reads as one sentence is a box around text, and no chart. */
function isBoxedProse({ block, text, places }: Element, evidence: Witness): boolean {
  const [figure] = places.get(evidence)?.within ?? [];
  return block.kind !== "table" && text.length > BOXED_PROSE && figure.text.length <= text.length + EDGE_SLACK;
}

/** Whether a voter offers this element for the label, or has only read what the evidence knows to be no part of it. */
function isOffered(element: Element, { evidence, voters }: Panel): boolean {
  const { block, text, places, witness } = element;
  if (isAside(block) || !text) return false;
  if (witness === evidence) return true;
  if (liesInFigure(element, evidence))
    return places.has(evidence)
      ? isBoxedProse(element, evidence)
      : block.kind === "table" || text.length > PROSE_IN_PICTURE;
  return !(voters.includes(evidence) && isKnownAside(element, evidence));
}

function isUnclaimedMargin({ block: { region, kind }, text, places, witness }: Element, { voters }: Panel): boolean {
  if (!region || kind === "footnote" || text.length > MARGIN.longest || voters.includes(witness)) return false;
  return Math.abs(centreY(region) - 0.5) > 0.5 - MARGIN.share && voters.filter((voter) => places.has(voter)).length < 2;
}

/** Evidence that is no voter, and could not read a block, says only how much text is there. */
function isIllegible({ block, witness }: Element, { voters }: Panel): boolean {
  return block.confidence < LEGIBLE && !voters.includes(witness);
}

/** Whether the label has far less text of its own than the evidence saw and could not read, as in an unknown script. */
export function leavesIllegibleText(choices: readonly Choice[], panel: Panel): boolean {
  const illegible = panel.evidence.elements.filter(
    (element) => isOffered(element, panel) && isIllegible(element, panel) && !isExact(element),
  );
  const own = choices
    .map(({ element }) => element)
    .filter(({ places }) => places.get(panel.evidence)?.within.every((other) => illegible.includes(other)) ?? true);
  return lengthOf(own) < lengthOf(illegible) / 2 - EDGE_SLACK;
}

function coverageOf(choices: readonly Choice[], panel: Panel): Coverage {
  const coverage = new Coverage(panel.all);
  for (const { element } of choices) coverage.add(element);
  return coverage;
}

/** Takes each of the offers, in turn, that no earlier choice overlaps. */
function withOffers(choices: readonly Choice[], offers: readonly Choice[], panel: Panel): Choice[] {
  const coverage = coverageOf(choices, panel);
  const taken = offers.filter(({ element }) => {
    if (coverage.overlaps(element)) return false;
    coverage.add(element);
    return true;
  });
  return [...choices, ...taken];
}

/** Each block of the evidence that the choices hold only in part, or not at all, is put in dispute whole. */
function withEvidence(agreed: readonly Choice[], offers: readonly Choice[], panel: Panel): Choice[] {
  const coverage = coverageOf(agreed, panel);
  const isHeld = (element: Element): boolean =>
    !coverage.misses(element) ||
    agreed.some(
      (choice) =>
        ["formula", "table"].includes(choice.element.block.kind) &&
        choice.element.places.get(element.witness)?.within.includes(element) &&
        element.block.kind === choice.element.block.kind,
    );
  const missed = panel.evidence.elements.filter(
    (element) =>
      isOffered(element, panel) &&
      !isHeld(element) &&
      !isUnclaimedMargin(element, panel) &&
      !isIllegible(element, panel),
  );
  const kept = agreed.filter((choice) => {
    if (missed.length === 0) return true;
    const own = coverageOf([choice], panel);
    return !missed.some((element) => own.overlaps(element));
  });
  if (kept.length < agreed.length) return withEvidence(kept, offers, panel);
  const reasonFor = (element: Element): Reason =>
    offers.find((offer) => offer.reason && counterpartsIn(element.witness, offer.element)?.includes(element))?.reason ??
    "unaccounted";
  return [...kept, ...missed.map((element) => ({ element, reason: reasonFor(element) }))];
}

/** What two voters found cannot be passed over, even where the evidence has nothing. Nor can one's formula, which may be a picture. */
function isSeconded({ element }: Choice, { voters }: Panel): boolean {
  if (element.block.kind === "formula") return true;
  return (
    element.text.length > EDGE_SLACK &&
    voters.some((voter) => element.places.get(voter)?.within.some(({ block }) => !isAside(block)))
  );
}

/**
 * Builds a label element by element. Each voter offers its elements; those that stand are taken from the most exact
 * witness first, and whatever the page holds beyond them is in dispute. The result is in no particular order.
 */
export function choicesOf(panel: Panel): Choice[] {
  const offers = panel.voters
    .flatMap((voter) => voter.elements.filter((element) => isOffered(element, panel)))
    .map((element): Choice => ({ element, reason: objectionTo(element, panel) }));
  const standing = offers.filter(({ reason }) => !reason);
  const ranked = standing.toSorted(
    (a, b) => Number(isOutvoted(a.element, panel)) - Number(isOutvoted(b.element, panel)),
  );
  const accounted = withEvidence(withOffers([], ranked, panel), offers, panel);
  return withOffers(
    accounted,
    offers.filter((offer) => offer.reason && isSeconded(offer, panel) && !isKnownAside(offer.element, panel.evidence)),
    panel,
  );
}

/** The label of a page whose only witness is a trusted text layer, or undefined if it has more or other witnesses. */
export function soleWitnessChoices({ voters, evidence }: Panel): Choice[] | undefined {
  const sole =
    voters.length === 1 && voters[0] === evidence && evidence.page.status === "ok" && evidence.elements.every(isExact);
  if (!sole) return undefined;
  return evidence.elements
    .filter(({ block, text }) => text && !isAside(block))
    .map((element) => ({ element, reason: invalidity([element.block]) ? "invalid" : undefined }));
}

/** Whether a witness has text that is neither in the label nor among the page's figures and furniture. */
export function addsText(witness: Witness, choices: readonly Choice[], panel: Panel): boolean {
  const coverage = coverageOf(choices, panel);
  return witness.elements.some(
    (element) => isOffered(element, panel) && !isKnownAside(element, panel.evidence) && coverage.misses(element),
  );
}

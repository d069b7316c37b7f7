import type { ElementVerdict, Reason, Tier, Verdict } from "../../corpus/verdict.ts";
import { blockId, isFurniture } from "../../document/blocks.ts";
import { type Box, boxAround } from "../../document/geometry.ts";
import type { Block, Content } from "../../document/model.ts";
import { layoutIou } from "../../score/metrics/layout.ts";
import { readsAlike } from "./agreement.ts";
import { gradeOf } from "./grade.ts";
import { agreedOrder, followsOrder } from "./order.ts";
import { type Hearing, type Panel, panelOf } from "./panel.ts";
import { addsText, type Choice, choicesOf, leavesIllegibleText, soleWitnessChoices } from "./selection.ts";
import { areIndependent, counterpartsIn, type Element, isAside, lengthOf, sourcesOf } from "./witness.ts";

const LEAST_LAYOUT_IOU = 0.75;

/** An element without a box of its own borrows that of the evidence's blocks, if it is those and no more. */
function regionOf({ block, places, text }: Element, { evidence }: Panel): Box | undefined {
  if (block.region) return block.region;
  const within = places.get(evidence)?.within ?? [];
  const regions = within.flatMap((other) => other.block.region ?? []);
  const surplus = Math.abs(lengthOf(within) - text.length);
  return regions.length > 0 && surplus <= 2 ? boxAround(regions) : undefined;
}

function contentOf({ id: _id, lineage: _lineage, confidence: _confidence, lines: _lines, ...content }: Block): Content {
  return content;
}

function rivalsOf(element: Element, { all, voters, target }: Panel): Record<string, Content[]> | undefined {
  const rivals = all.filter(
    (witness) =>
      (voters.includes(witness) || witness === target) &&
      !readsAlike(element, witness) &&
      (!witness.regions || element.places.has(witness)),
  );
  const entries = rivals.map((witness) => [
    witness.parser,
    element.places.get(witness)?.within.map(({ block }) => contentOf(block)) ?? [],
  ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function elementVerdict({ element, reason }: Choice, id: string, panel: Panel): ElementVerdict {
  const { lines: _, ...block } = { ...element.block, id, region: regionOf(element, panel) };
  const from = element.witness.parser;
  // What a figure prints was not checked, so it is no part of the label.
  if (block.kind === "figure") delete block.text;
  if (isAside(block)) return { block, tier: "easy", from };
  const tier = reason ? "hard" : panel.target && readsAlike(element, panel.target) ? "easy" : "medium";
  return { block, tier, reason, from, rivals: rivalsOf(element, panel) };
}

/** The evidence's figures and furniture, and its blocks of mere signs, each after what precedes it there. */
function withAsides(ordered: readonly Choice[], { evidence }: Panel): Choice[] {
  const result = [...ordered];
  let previous: Choice | undefined;
  for (const element of evidence.elements) {
    const holder = ordered.findLast((choice) => counterpartsIn(evidence, choice.element)?.includes(element));
    if (holder) previous = holder;
    else if (isAside(element.block) || !element.text) {
      const at = previous ? result.indexOf(previous) + 1 : 0;
      previous = { element };
      result.splice(at, 0, previous);
    }
  }
  return result;
}

/** What is furniture rests on one witness. That is too little where it decides a third of the page, as on a cover. */
function isLargelyFurniture(ordered: readonly Choice[], { evidence }: Panel): boolean {
  const body = lengthOf(ordered.map(({ element }) => element));
  return body > 0 && lengthOf(evidence.elements.filter(({ block }) => isFurniture(block))) > body / 2;
}

function layoutIsAgreed(blocks: readonly Block[], ordered: readonly Choice[], { voters }: Panel): boolean {
  const sources = sourcesOf(
    ordered.map(({ element }) => element),
    "text",
  );
  const others = voters.filter(
    ({ elements, regions }) => !regions && areIndependent(sources, sourcesOf(elements, "text")),
  );
  return (
    blocks.every(({ region }) => region) &&
    others.some(({ page }) => (layoutIou(blocks, page.blocks).iou ?? 0) >= LEAST_LAYOUT_IOU)
  );
}

function pageTier(elements: readonly ElementVerdict[], ordered: readonly Choice[], panel: Panel): Tier {
  const { target } = panel;
  const targetIsRight =
    target &&
    followsOrder(target, ordered, panel) &&
    !addsText(target, ordered, panel) &&
    elements.every(({ tier }) => tier === "easy");
  return targetIsRight ? "easy" : "medium";
}

/** Cross-model consistency verification of one page: its label, element by element, and what is left in dispute. */
export function comparePage(hearing: Hearing): Verdict {
  const panel = panelOf(hearing);
  const sole = hearing.soleWitness ? soleWitnessChoices(panel) : undefined;
  const { ordered, agreed } = sole ? { ordered: sole, agreed: true } : agreedOrder(choicesOf(panel), panel);
  const elements = withAsides(ordered, panel).map((choice, n) =>
    elementVerdict(choice, blockId(panel.evidence.page.number, n), panel),
  );
  const engines = Object.fromEntries(hearing.readings.map(({ parser, page }) => [parser, page.engines]));
  const reasons: Reason[] = panel.voters.length < 2 && !sole ? ["one-witness"] : agreed ? [] : ["order"];
  if (leavesIllegibleText(ordered, panel) || isLargelyFurniture(ordered, panel)) reasons.push("unaccounted");
  if (reasons.length > 0 || ordered.some(({ reason }) => reason))
    return { tier: "hard", reasons, elements, layoutAgreed: false, engines };
  return {
    tier: pageTier(elements, ordered, panel),
    reasons,
    elements,
    engines,
    layoutAgreed: layoutIsAgreed(
      elements.map(({ block }) => block),
      ordered,
      panel,
    ),
    ...(sole && { soleWitness: true }),
    ...(panel.unanimous && { grade: gradeOf(ordered.map(({ element }) => element)) }),
  };
}

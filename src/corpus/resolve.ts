import { blockId, isFurniture, ownLineage } from "../document/blocks.ts";
import { type Box, centreY, overlapX, shareInside } from "../document/geometry.ts";
import type { Block, Content } from "../document/model.ts";
import { ACCEPTED, LABEL_SOURCES, type LabelSource, type Standing } from "./pages.ts";
import type { Reason, Verdict } from "./verdict.ts";

/** A ruling on a page or a region of it. It outranks consensus, and holds whatever a later run does to the blocks. */
export interface Ruling {
  source: Exclude<LabelSource, "consensus">;
  /** The whole page when absent. */
  region?: Box;
  /** What is there, in reading order; `null` rejects it as unreadable. */
  contents: (Content | Block)[] | null;
  /** The person or model that made it. */
  author?: string;
}

export type Decision = Ruling | { undoes: number; author?: string };

export interface LabelElement {
  block: Block;
  standing: Standing;
  reason?: Reason;
}

/** What a page is held to say. Where it is not accepted whole, its accepted elements still yield crops. */
export interface Label {
  standing: Standing;
  /** Against the page as a whole, beyond those of its elements. */
  reasons: Reason[];
  elements: LabelElement[];
  /** Whether its boxes and kinds may be trained on. */
  hasLayout: boolean;
}

export const TASKS = ["text", "table", "formula"] as const;
export type Task = (typeof TASKS)[number];

/** What recognising a block trains; undefined for figures and furniture. */
export function taskOf(content: Content): Task | undefined {
  if (isFurniture(content) || content.kind === "figure") return undefined;
  return content.kind === "table" || content.kind === "formula" ? content.kind : "text";
}

export function isAccepted({ standing }: { standing: Standing }): boolean {
  return ACCEPTED.includes(standing);
}

/** Imported and synthetic labels rank alike. */
function rankOf(source: string): number {
  return Math.max(0, LABEL_SOURCES.indexOf(source === "synthetic" ? "imported" : (source as LabelSource)));
}

function elementsOf({ source, region, contents }: Ruling): LabelElement[] {
  const facts = { id: "", lineage: ownLineage(source), confidence: 1 };
  if (!contents) return [{ block: { kind: "paragraph", spans: [], region, ...facts }, standing: "rejected" }];
  return contents.map((content) => ({
    block: { ...(contents.length === 1 && { region }), ...content, ...facts },
    standing: source,
  }));
}

function fromVerdict(verdict: Verdict | undefined): Label {
  if (!verdict || verdict.waitingFor) return { standing: "pending", reasons: [], elements: [], hasLayout: false };
  return {
    standing: verdict.tier,
    reasons: verdict.reasons,
    elements: verdict.elements.map(({ block, tier, reason }) => ({ block, standing: tier, reason })),
    hasLayout: verdict.layoutAgreed,
  };
}

function fromRuling(ruling: Ruling): Label {
  const elements = ruling.contents ? elementsOf(ruling) : [];
  const hasLayout = elements.length > 0 && elements.every(({ block }) => block.region);
  return { standing: ruling.contents ? ruling.source : "rejected", reasons: [], elements, hasLayout };
}

/**
 * The elements with a ruling in place of those that it covers. One that lies across its edge would repeat or
 * contradict it, so that goes back into dispute.
 */
function withRuling(elements: readonly LabelElement[], ruling: Ruling, region: Box): LabelElement[] {
  const inside = ({ block }: LabelElement): number => (block.region ? shareInside(block.region, region) : 0);
  const isCovered = (element: LabelElement): boolean => inside(element) > 0.8;
  const isCrossed = (element: LabelElement): boolean =>
    taskOf(element.block) !== undefined &&
    element.block.region !== undefined &&
    Math.max(inside(element), shareInside(region, element.block.region)) > 0.3;
  const above = ({ block }: LabelElement): boolean =>
    block.region !== undefined && overlapX(block.region, region) > 0 && centreY(block.region) < centreY(region);
  const first = elements.findIndex(isCovered);
  const at = first >= 0 ? first : elements.findLastIndex(above) + 1;
  const rest = (part: readonly LabelElement[]): LabelElement[] =>
    part
      .filter((element) => !isCovered(element))
      .map((element) => (isCrossed(element) ? { ...element, standing: "hard", reason: "unaccounted" } : element));
  return [...rest(elements.slice(0, at)), ...elementsOf(ruling), ...rest(elements.slice(at))];
}

/**
 * The one resolver. A person outranks synthetic and imported labels, those a model's refinement, and that consensus;
 * between equals the later wins. `decisions` are by id, in the order made.
 */
export function resolveLabel(
  pageNumber: number,
  verdict: Verdict | undefined,
  decisions: ReadonlyMap<number, Decision>,
): Label {
  const undone = new Set<number>();
  for (const [id, decision] of [...decisions].reverse())
    if ("undoes" in decision && !undone.has(id)) undone.add(decision.undoes);
  const rulings = [...decisions]
    .flatMap(([id, decision]) => ("undoes" in decision || undone.has(id) ? [] : [decision]))
    .sort((a, b) => rankOf(a.source) - rankOf(b.source));
  const whole = rulings.findLastIndex(({ region }) => !region);
  const label = whole < 0 ? fromVerdict(verdict) : fromRuling(rulings[whole]);
  const partial = label.standing === "rejected" ? [] : rulings.slice(whole + 1);
  for (const ruling of partial) label.elements = withRuling(label.elements, ruling, ruling.region as Box);
  if (partial.length > 0 && label.standing !== "pending") {
    const open = label.reasons.length > 0 || label.elements.some(({ standing }) => standing === "hard");
    const rejected = label.elements.some(({ standing }) => standing === "rejected");
    const { source } = partial[partial.length - 1];
    // Confirming or correcting one block of an accepted page says nothing new about the others.
    const keepsStanding =
      isAccepted(label) && label.elements.some(({ block, standing }) => taskOf(block) && standing !== source);
    label.standing = open ? "hard" : rejected ? "rejected" : keepsStanding ? label.standing : source;
    label.hasLayout &&= label.elements.every(({ block }) => block.region);
  }
  return {
    ...label,
    elements: label.elements.map((element, n) => ({
      ...element,
      block: { ...element.block, id: blockId(pageNumber, n) },
    })),
  };
}

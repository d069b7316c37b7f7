import { labelOf, verdictOf } from "../../corpus/labels.ts";
import { nameOf, type Standing, type StoredPage } from "../../corpus/pages.ts";
import { refinementAt } from "../../corpus/refinements.ts";
import { type Label, type LabelElement, taskOf } from "../../corpus/resolve.ts";
import type { Split } from "../../corpus/splits.ts";
import type { Store } from "../../corpus/store.ts";
import { REASONS } from "../../corpus/verdict.ts";
import { type Box, shareInside } from "../../document/geometry.ts";
import type { Content } from "../../document/model.ts";
import { sha256 } from "../../io/files.ts";
import { type Answer, answersTo, bare, type Item, type ItemTask, type Purpose } from "./items.ts";

/** What someone else made of a block, or of a whole item. */
export interface Candidate {
  from: string;
  contents: Content[] | null;
}

/** A reason to look twice. */
export interface Doubt {
  message: string;
  region?: Box;
}

export interface BlockView {
  content: Content;
  doubts: Doubt[];
  candidates: Candidate[];
}

export interface PageView {
  id: number;
  document: string;
  name: string;
  width: number;
  height: number;
  split: Split;
  standing: Standing;
}

/** All that a reviewer is shown. */
export interface ItemView {
  id: number;
  /** Goes back with the answer, which is refused if the item has changed meanwhile. */
  version: string;
  purpose: Purpose;
  task: ItemTask;
  page: PageView;
  region?: Box;
  /** Against the page as a whole. */
  reasons: string[];
  blocks: BlockView[];
  /** The boxes of the page's other blocks. */
  others: Box[];
  /** The two answers, if they disagree and this is the third look. */
  conflict: Candidate[];
}

/** More than these would push the editor off the screen. */
const MOST_ERRORS = 4;

export function pageView(page: StoredPage): PageView {
  const { id, document, width, height, split, standing } = page;
  return { id, document, name: nameOf(page), width, height, split, standing };
}

/** The item's elements in the page's label, and the rest. */
export function divided({ region }: Item, { elements }: Label): { own: LabelElement[]; others: LabelElement[] } {
  const isOwn = ({ block }: LabelElement): boolean =>
    !region || (block.region !== undefined && shareInside(block.region, region) > 0.8);
  return {
    own: elements.filter(isOwn),
    others: elements.filter((element) => !isOwn(element)),
  };
}

/** A second reviewer starts where the first did, and so does not see the first's answer. */
export function startingContents(store: Store, item: Item, label: Label, answers: readonly Answer[]): Content[] {
  if (answers.length > 0 && item.start) return item.start;
  const wasRejectedWhole = !item.region && label.standing === "rejected" && label.elements.length === 0;
  const elements = wasRejectedWhole ? (verdictOf(store, item.page)?.elements ?? []) : divided(item, label).own;
  return elements.map(({ block }) => bare(block));
}

export function versionOf(contents: readonly Content[], answers: readonly Answer[]): string {
  const conflict = answers.length > 1 ? answers.map(({ id }) => id) : [];
  return sha256(JSON.stringify([contents, conflict])).slice(0, 16);
}

/** Looks up what cross-checking and the judge said of a block that is still as it left it. */
function annotator(store: Store, page: StoredPage): (content: Content) => BlockView {
  const verdict = verdictOf(store, page);
  const known = new Map(verdict?.elements.map((element) => [JSON.stringify(bare(element.block)), element]));
  return (content) => {
    const element = known.get(JSON.stringify(content));
    if (!element || !taskOf(content)) return { content, doubts: [], candidates: [] };
    const rivals = Object.entries(element.rivals ?? {}).map(([from, rival]) => ({ from, contents: rival.map(bare) }));
    const { errors = [], prelabel } = (content.region && refinementAt(store, page, content.region)) ?? {};
    if (prelabel) rivals.unshift({ from: `${prelabel.from} (pre-label)`, contents: prelabel.contents.map(bare) });
    const reasons = element.tier === "hard" && element.reason ? [{ message: REASONS[element.reason] }] : [];
    return {
      content,
      doubts: [...reasons, ...errors.slice(0, MOST_ERRORS).map(({ note, region }) => ({ message: note, region }))],
      candidates: rivals.length > 0 ? [{ from: element.from, contents: [content] }, ...rivals] : [],
    };
  };
}

export function viewOf(store: Store, item: Item): ItemView {
  const { id, purpose, task, page, region } = item;
  const [label, answers] = [labelOf(store, page), answersTo(store, item)];
  const contents = startingContents(store, item, label, answers);
  return {
    id,
    version: versionOf(contents, answers),
    purpose,
    task,
    page: pageView(page),
    region,
    reasons: region ? [] : label.reasons.map((reason) => REASONS[reason]),
    blocks: contents.map(annotator(store, page)),
    others: divided(item, label).others.flatMap(({ block }) => block.region ?? []),
    conflict: answers.length === 2 ? answers.map(({ reviewer, contents }) => ({ from: reviewer, contents })) : [],
  };
}

import { labelOf, verdictOf } from "../../corpus/labels.ts";
import { nameOf, type Standing, type StoredPage } from "../../corpus/pages.ts";
import { type Label, type LabelElement, taskOf } from "../../corpus/resolve.ts";
import type { Split } from "../../corpus/splits.ts";
import type { Store } from "../../corpus/store.ts";
import { REASONS, type Verdict } from "../../corpus/verdict.ts";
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

export function pageView(page: StoredPage): PageView {
  const { id, document, width, height, split, standing } = page;
  return { id, document, name: nameOf(page), width, height, split, standing };
}

/** The item's elements in the page's label, and the rest. */
export function divided({ region }: Item, { elements }: Label): { own: LabelElement[]; others: LabelElement[] } {
  const isOwn = ({ block }: LabelElement): boolean =>
    !region || (block.region !== undefined && shareInside(block.region, region) > 0.8);
  return {
    own: elements.filter((element) => isOwn(element) && element.standing !== "rejected"),
    others: elements.filter((element) => !isOwn(element)),
  };
}

/** A second reviewer starts from what the first did, and so does not see the first's answer. */
export function startingContents(item: Item, label: Label, answers: readonly Answer[]): Content[] {
  return answers.length > 0 && item.start ? item.start : divided(item, label).own.map(({ block }) => bare(block));
}

export function versionOf(contents: readonly Content[], answers: readonly Answer[]): string {
  const conflict = answers.length > 1 ? answers.map(({ id }) => id) : [];
  return sha256(JSON.stringify([contents, conflict])).slice(0, 16);
}

/** Looks up what cross-checking said of a block that is still as it left it. */
function annotator(verdict: Verdict | undefined): (content: Content) => BlockView {
  const known = new Map(verdict?.elements.map((element) => [JSON.stringify(bare(element.block)), element]));
  return (content) => {
    const element = known.get(JSON.stringify(content));
    if (!element || !taskOf(content)) return { content, doubts: [], candidates: [] };
    const rivals = Object.entries(element.rivals ?? {}).map(([from, rival]) => ({ from, contents: rival.map(bare) }));
    return {
      content,
      doubts: element.tier === "hard" && element.reason ? [{ message: REASONS[element.reason] }] : [],
      candidates: rivals.length > 0 ? [{ from: element.from, contents: [content] }, ...rivals] : [],
    };
  };
}

export function viewOf(store: Store, item: Item): ItemView {
  const { id, purpose, task, page, region } = item;
  const [label, answers] = [labelOf(store, page), answersTo(store, item)];
  const contents = startingContents(item, label, answers);
  return {
    id,
    version: versionOf(contents, answers),
    purpose,
    task,
    page: pageView(page),
    region,
    reasons: region ? [] : label.reasons.map((reason) => REASONS[reason]),
    blocks: contents.map(annotator(verdictOf(store, page))),
    others: divided(item, label).others.flatMap(({ block }) => block.region ?? []),
    conflict: answers.length === 2 ? answers.map(({ reviewer, contents }) => ({ from: reviewer, contents })) : [],
  };
}

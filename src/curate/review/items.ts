import { pageById, type StoredPage } from "../../corpus/pages.ts";
import { type LabelElement, type Task, taskOf } from "../../corpus/resolve.ts";
import type { Store } from "../../corpus/store.ts";
import { PageloomError } from "../../document/errors.ts";
import { type Box, shareInside } from "../../document/geometry.ts";
import type { Block, Content } from "../../document/model.ts";
import { Random } from "../../document/random.ts";

/** The queues, in the order served. A gold page settles the disputes on it, so it comes before them. */
export const QUEUES = ["gold", "audit", "dispute"] as const;
export type Queue = (typeof QUEUES)[number];

/** A correction is a page that a reviewer opened unasked. */
export type Purpose = Queue | "correction";

export const ITEM_TASKS = ["table", "formula", "text", "page"] as const;
export type ItemTask = Task | "page";

/** What to look at: a region, or the whole page when there is none. */
export interface Subject {
  /** Tells it from the page's other items of the same purpose. */
  key: string;
  task: ItemTask;
  region?: Box;
  /** How sure the judge is of an error that it located and could not mend, from 0 to 1. */
  located?: number;
  /** The element that an audit drew, as it was then. */
  sampled?: Content;
}

export interface Item extends Subject {
  id: number;
  page: StoredPage;
  purpose: Purpose;
  /** How many reviewers are to label it, neither seeing the other's answer. */
  copies: number;
  open: boolean;
  /** The label that its first reviewer started from. */
  start?: Content[];
  /** The decision that its answers have put into the corpus. */
  decision?: number;
}

export interface Answer {
  id: number;
  reviewer: string;
  /** `null` rejects the item as unreadable. */
  contents: Content[] | null;
}

export const WHOLE: Readonly<Subject> = { key: "page", task: "page" };

/** A little under the share at which the resolver lets a ruling displace a neighbour. */
const MOST_OVERLAP = 0.25;

/** Whether a ruling on the region would replace the other block, or put it back into dispute. */
export function disturbs(region: Box, other: Content): boolean {
  if (!other.region) return false;
  const covering = taskOf(other) ? shareInside(region, other.region) : 0;
  return Math.max(shareInside(other.region, region), covering) > MOST_OVERLAP;
}

/** An element as a subject of its own; undefined if it can be ruled on only with its page. */
export function subjectOf(element: LabelElement, elements: readonly LabelElement[]): Subject | undefined {
  const { region } = element.block;
  const task = taskOf(element.block);
  if (!region || !task || elements.some((other) => other !== element && disturbs(region, other.block)))
    return undefined;
  return { key: [region.left, region.top, region.right, region.bottom].join(), task, region };
}

function isDoubled(share: number, id: number): boolean {
  return share > 0 && new Random("double", id).chance(share);
}

/** Queues a subject, unless it is queued already, and gives its id. */
export function addItem(store: Store, page: number, purpose: Purpose, subject: Subject): number {
  const { database } = store;
  const { key, task, region, located = 0, sampled } = subject;
  const present = database.get<{ id: number }>(
    "UPDATE review_items SET located = ?, task = ? WHERE page = ? AND purpose = ? AND key = ? RETURNING id",
    ...[located, task, page, purpose, key],
  );
  if (present) return present.id;
  const id = database.run(
    "INSERT INTO review_items (page, purpose, key, task, region, located, sampled) VALUES (?, ?, ?, ?, ?, ?, ?)",
    ...[page, purpose, key, task, region ? JSON.stringify(region) : null, located],
    sampled ? JSON.stringify(sampled) : null,
  );
  if (purpose !== "correction" && isDoubled(store.setting<number>("double share") ?? 0, id)) setCopies(store, id, 2);
  return id;
}

export function setCopies({ database }: Store, id: number, copies: number): void {
  database.run("UPDATE review_items SET copies = ? WHERE id = ? AND open", copies, id);
}

/** Has this share of the open items, and of those to come, labelled twice. */
export function setDoubleShare(store: Store, share: number): void {
  const { database } = store;
  database.transaction(() => {
    store.remember("double share", share);
    const unanswered = database.all<{ id: number }>(
      "SELECT id FROM review_items WHERE open AND purpose != 'correction' AND id NOT IN (SELECT item FROM review_answers)",
    );
    for (const { id } of unanswered) setCopies(store, id, isDoubled(share, id) ? 2 : 1);
  });
}

interface Row extends Pick<Item, "id" | "purpose" | "key" | "task" | "copies"> {
  page: number;
  region: string | null;
  sampled: string | null;
  start: string | null;
  open: number;
  decision: number | null;
}

function fromRow(store: Store, { page, region, sampled, start, open, decision, ...row }: Row): Item {
  return {
    ...row,
    page: pageById(store, page) as StoredPage,
    region: region ? JSON.parse(region) : undefined,
    sampled: sampled ? JSON.parse(sampled) : undefined,
    start: start ? JSON.parse(start) : undefined,
    open: open === 1,
    decision: decision ?? undefined,
  };
}

export function stale(message: string): PageloomError {
  return new PageloomError("stale-decision", message, { hint: "Nothing was saved. Load the item again." });
}

export function itemById(store: Store, id: number): Item {
  const row = store.database.get<Row>("SELECT * FROM review_items WHERE id = ?", id);
  if (!row) throw stale("The item is no longer queued: its page has changed.");
  return fromRow(store, row);
}

/** The items that meet an SQL condition, oldest first. */
export function* itemsWhere(store: Store, condition: string): Generator<Item> {
  for (const { id } of store.database.all<{ id: number }>(`SELECT id FROM review_items WHERE ${condition} ORDER BY id`))
    yield itemById(store, id);
}

/** In the order given. */
export function answersTo({ database }: Store, item: Pick<Item, "id">): Answer[] {
  return database
    .all<Omit<Answer, "contents"> & { contents: string }>(
      "SELECT id, reviewer, contents FROM review_answers WHERE item = ? ORDER BY id",
      item.id,
    )
    .map((row) => ({ ...row, contents: JSON.parse(row.contents) }));
}

/** A block without what its parser knew of it. */
export function bare(block: Content): Content {
  const { id: _, lineage: _lineage, confidence: _confidence, lines: _lines, ...content } = block as Block;
  return content;
}

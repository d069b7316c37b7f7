import type { Store } from "../../corpus/store.ts";
import { maxBy } from "../../document/collections.ts";
import { usablePage } from "./browse.ts";
import { queueDisputesOn, taskOrder } from "./disputes.ts";
import { addItem, type ItemTask, itemById, QUEUES, type Queue, WHOLE } from "./items.ts";
import { type ItemView, type PageView, pageView, viewOf } from "./view.ts";

/** How long an item is kept from other reviewers. Past it the first answer still wins, and the second is refused. */
export const HOLD_MILLISECONDS = 20 * 60_000;

export interface Wish {
  reviewer: string;
  queue?: Queue;
  task?: ItemTask;
}

interface Entry {
  id: number;
  page: number;
  located: number;
}

/** Open, not skipped by reviewer ?1, and not waiting for a second label after their first. */
const IS_THEIRS_TO_DO = `open = 1 AND NOT EXISTS (SELECT 1 FROM review_skips WHERE item = review_items.id AND reviewer = ?1)
  AND NOT (SELECT count(*) = 1 AND max(reviewer) = ?1 FROM review_answers WHERE item = review_items.id)`;

function held({ database }: Store, { reviewer, queue, task }: Wish): Entry | undefined {
  return database.get<Entry>(
    `SELECT id, page, located FROM review_items INDEXED BY review_items_by_holder WHERE holder = ?1 AND ${IS_THEIRS_TO_DO}
     AND purpose = coalesce(?2, purpose) AND task = coalesce(?3, task)`,
    ...[reviewer, queue ?? null, task ?? null],
  );
}

/** Errors that were located but not mended come first, the surest leading; then the target's weakest task. */
function firstFree(store: Store, { reviewer, queue, task }: Wish): Entry | undefined {
  const tasks = task ? [task] : taskOrder(store);
  for (const purpose of queue ? [queue] : QUEUES) {
    const heads = tasks.flatMap((ofTask) =>
      store.database.all<Entry>(
        `SELECT id, page, located FROM review_items WHERE purpose = ?2 AND task = ?3 AND ${IS_THEIRS_TO_DO}
         AND (holder IS NULL OR held_until < ?4) ORDER BY located DESC, id LIMIT 1`,
        ...[reviewer, purpose, ofTask, Date.now()],
      ),
    );
    if (heads.length > 0) return maxBy(heads, ({ located }) => located);
  }
  return undefined;
}

function isCurrent({ database }: Store, page: number): boolean {
  const sql =
    "SELECT 1 FROM pages JOIN review_queued ON page = id WHERE id = ? AND pages.revision = review_queued.revision";
  return database.get(sql, page) !== undefined;
}

/** Shows an item to a reviewer and keeps it for them, in place of any other. */
export function take(store: Store, id: number, reviewer: string): ItemView {
  const { database } = store;
  return database.transaction(() => {
    database.run("UPDATE review_items SET holder = NULL WHERE holder = ?", reviewer);
    database.run(
      "UPDATE review_items SET holder = ?, held_until = ? WHERE id = ?",
      ...[reviewer, Date.now() + HOLD_MILLISECONDS, id],
    );
    return viewOf(store, itemById(store, id));
  });
}

export interface Next {
  /** Null when nothing is left for this reviewer. */
  item: ItemView | null;
  /** The page of the item after it, whose picture can be fetched meanwhile. */
  upcoming?: PageView;
}

/** The item that a reviewer holds, or else the first that nobody does. */
export function nextItem(store: Store, wish: Wish): Next {
  return store.database.transaction(() => {
    for (;;) {
      const entry = held(store, wish) ?? firstFree(store, wish);
      if (!entry) return { item: null };
      if (isCurrent(store, entry.page)) {
        const item = take(store, entry.id, wish.reviewer);
        const after = firstFree(store, wish);
        return { item, upcoming: after && pageView(usablePage(store, after.page)) };
      }
      queueDisputesOn(store, entry.page);
    }
  });
}

/** Leaves an item to the other reviewers. */
export function skip(store: Store, id: number, reviewer: string): void {
  const { database } = store;
  database.transaction(() => {
    database.run("INSERT OR IGNORE INTO review_skips SELECT id, ? FROM review_items WHERE id = ?", reviewer, id);
    database.run("UPDATE review_items SET holder = NULL WHERE id = ? AND holder = ?", id, reviewer);
  });
}

export function forgetSkips({ database }: Store, reviewer: string): void {
  database.run("DELETE FROM review_skips WHERE reviewer = ?", reviewer);
}

/** Any usable page as an item, whether or not it is queued. */
export function takePage(store: Store, id: number, reviewer: string): ItemView {
  return store.database.transaction(() => {
    const page = usablePage(store, id);
    return take(store, addItem(store, id, "correction", { ...WHOLE, key: String(page.revision) }), reviewer);
  });
}

import { setImmediate } from "node:timers/promises";
import { labelOf } from "../../corpus/labels.ts";
import { pageById, type StoredPage } from "../../corpus/pages.ts";
import { refinementAt } from "../../corpus/refinements.ts";
import { type LabelElement, taskOf } from "../../corpus/resolve.ts";
import type { Store } from "../../corpus/store.ts";
import { addItem, ITEM_TASKS, type ItemTask, type Subject, subjectOf, WHOLE } from "./items.ts";

/** Each Hard element alone or, where that cannot settle the page, the page whole. */
function disputesOn(store: Store, page: StoredPage): Subject[] {
  if (page.state !== "usable" || page.standing !== "hard") return [];
  const { reasons, elements } = labelOf(store, page);
  const hard = elements.filter(({ standing, block }) => standing === "hard" && taskOf(block));
  const locatedIn = ({ block: { region } }: LabelElement): number =>
    (region && refinementAt(store, page, region)?.errors[0]?.confidence) ?? 0;
  const subjects = hard.flatMap((element) => {
    const subject = subjectOf(element, elements);
    return subject ? [{ ...subject, located: locatedIn(element) }] : [];
  });
  const whole = { ...WHOLE, located: Math.max(0, ...hard.map(locatedIn)) };
  return reasons.length > 0 || subjects.length === 0 || subjects.length < hard.length ? [whole] : subjects;
}

/** Makes a page's open disputes those of its label as it is now. */
export function queueDisputesOn(store: Store, id: number): void {
  const { database } = store;
  database.transaction(() => {
    const page = pageById(store, id);
    if (!page) return;
    const wanted = disputesOn(store, page).map((subject) => addItem(store, id, "dispute", subject));
    database.run(
      `DELETE FROM review_items WHERE page = ? AND purpose = 'dispute' AND id NOT IN (SELECT value FROM json_each(?))
       AND NOT EXISTS (SELECT 1 FROM review_answers WHERE item = review_items.id)`,
      ...[id, JSON.stringify(wanted)],
    );
    database.run("INSERT OR REPLACE INTO review_queued VALUES (?, ?)", id, page.revision);
  });
}

/** The tasks by the share of their elements, or of pages, that were not Easy for the target. */
function weakestFirst({ database }: Store): ItemTask[] {
  const rows = database.all<{ task: ItemTask; easy: number }>(
    `SELECT task, avg(standing = 'easy') AS easy FROM elements
     WHERE position >= 0 AND standing NOT IN ('imported', 'synthetic') GROUP BY task ORDER BY easy, task`,
  );
  return [...new Set([...rows.map(({ task }) => task), ...ITEM_TASKS])];
}

/** Pages queued in one transaction: few enough that a pipeline beside it hardly waits. */
const BATCH = 200;

/** Brings the disputes up to date with the pages that have changed. It yields to the event loop between batches. */
export async function queueDisputes(store: Store): Promise<void> {
  const changed = store.database.all<{ id: number }>(
    "SELECT id FROM pages LEFT JOIN review_queued ON page = id WHERE pages.revision != coalesce(review_queued.revision, 0)",
  );
  // Before the first pause: a second call finds nothing left to queue, and its caller serves items in this order.
  if (changed.length > 0) store.remember("weakest tasks", weakestFirst(store));
  for (let start = 0; start < changed.length; start += BATCH) {
    store.database.transaction(() => {
      for (const { id } of changed.slice(start, start + BATCH)) queueDisputesOn(store, id);
    });
    await setImmediate();
  }
}

/** The target's weakest task first. Whole pages, which take longest, come after the tasks that it has met. */
export function taskOrder(store: Store): readonly ItemTask[] {
  return store.setting<ItemTask[]>("weakest tasks") ?? ITEM_TASKS;
}

import type { Store } from "../../corpus/store.ts";
import { mean } from "../../document/numbers.ts";
import { type Audit, auditOf } from "./audit.ts";
import { taskOrder } from "./disputes.ts";
import { answersTo, type ItemTask, itemsWhere, QUEUES, type Queue } from "./items.ts";
import { saySame, similarity } from "./sameness.ts";
import { type Share, shareOf } from "./share.ts";

export interface Tally {
  purpose: Queue;
  task: ItemTask;
  open: number;
  done: number;
}

/** How two reviewers' labels of the same items compare. */
export interface Agreement {
  reviewers: string[];
  same: Share;
  /** The mean of one less their normalised edit distance. */
  similarity: number;
}

export interface ReviewSummary {
  /** In the order served. */
  queue: Tally[];
  audit?: Audit;
  agreement: Agreement[];
  reviewers: { name: string; answers: number }[];
}

export function tallies(store: Store): Tally[] {
  const order = taskOrder(store);
  return store.database
    .all<Tally>(
      `SELECT purpose, task, sum(open) AS open, sum(NOT open) AS done FROM review_items
       WHERE purpose != 'correction' GROUP BY 1, 2`,
    )
    .sort(
      (a, b) => QUEUES.indexOf(a.purpose) - QUEUES.indexOf(b.purpose) || order.indexOf(a.task) - order.indexOf(b.task),
    );
}

function agreementOf(store: Store): Agreement[] {
  const doubled = itemsWhere(store, "id IN (SELECT item FROM review_answers GROUP BY item HAVING count(*) > 1)");
  const pairs = Array.from(doubled, (item) => {
    const [a, b] = answersTo(store, item);
    const reviewers = [a.reviewer, b.reviewer].sort();
    return { reviewers, same: saySame(a.contents, b.contents), similarity: similarity(a.contents, b.contents) };
  });
  return Array.from(Map.groupBy(pairs, ({ reviewers }) => JSON.stringify(reviewers)).values(), (own) => ({
    reviewers: own[0].reviewers,
    same: shareOf(own.map(({ same }) => same)),
    similarity: mean(own.map((pair) => pair.similarity)),
  }));
}

export function summaryOf(store: Store): ReviewSummary {
  return {
    queue: tallies(store),
    audit: auditOf(store),
    agreement: agreementOf(store),
    reviewers: store.database.all(
      "SELECT reviewer AS name, count(*) AS answers FROM review_answers GROUP BY 1 ORDER BY 2 DESC, 1",
    ),
  };
}

import { labelOf } from "../../corpus/labels.ts";
import { pageById, type StoredPage } from "../../corpus/pages.ts";
import type { Store } from "../../corpus/store.ts";
import type { Content } from "../../document/model.ts";
import { Random } from "../../document/random.ts";
import { standingAnswer } from "./answers.ts";
import { addItem, answersTo, bare, type Item, itemsWhere, subjectOf, WHOLE } from "./items.ts";
import { saySame } from "./sameness.ts";
import { type Share, shareOf } from "./share.ts";

/** The elements that were accepted with no person's word, less those that are in the sample. */
const POPULATION = `FROM elements JOIN pages ON pages.id = page WHERE position >= 0 AND state = 'usable'
  AND elements.standing IN ('easy', 'medium', 'refined') AND NOT EXISTS (
    SELECT 1 FROM review_items WHERE review_items.page = pages.id AND purpose = 'audit' AND open AND key LIKE position || ' %')`;

function countOf({ database }: Store, from: string): number {
  return database.get<{ count: number }>(`SELECT count(*) AS count ${from}`)?.count ?? 0;
}

/** Grows the audit sample to `size` elements, each as likely to be drawn as any other. */
export function drawAudit(store: Store, size: number, seed: number): void {
  const { database } = store;
  database.transaction(() => {
    const drawn = countOf(store, "FROM review_items WHERE purpose = 'audit'");
    const population = countOf(store, POPULATION);
    const random = new Random(seed, "audit", drawn);
    const places = new Set<number>();
    while (places.size < Math.min(size - drawn, population)) places.add(random.integer(1, population));
    const sample = database.all<{ page: number; position: number; place: number }>(
      `SELECT * FROM (SELECT page, position, row_number() OVER (ORDER BY page, position) AS place ${POPULATION})
       WHERE place IN (SELECT value FROM json_each(?))`,
      JSON.stringify([...places]),
    );
    // In random order, so that an audit which is half done is a random sample too.
    for (const { page: id, position } of random.shuffled(sample)) {
      const page = pageById(store, id) as StoredPage;
      const { elements } = labelOf(store, page);
      const { region, task } = subjectOf(elements[position], elements) ?? WHOLE;
      const sampled = bare(elements[position].block);
      addItem(store, id, "audit", { key: `${position} ${page.revision}`, task, region, sampled });
    }
  });
}

export interface Audit {
  size: number;
  /** Of the elements that have been reviewed, those that say what the reviewer's label does. */
  accuracy: Share;
}

function wasRight({ sampled, region }: Item, contents: readonly Content[] | null): boolean {
  const label = [sampled as Content];
  if (region) return saySame(label, contents);
  return contents?.some((content) => saySame(label, [content])) ?? false;
}

export function auditOf(store: Store): Audit | undefined {
  const items = [...itemsWhere(store, "purpose = 'audit'")];
  const outcomes = items.flatMap((item) => {
    const answer = standingAnswer(answersTo(store, item));
    return answer ? [wasRight(item, answer.contents)] : [];
  });
  return items.length > 0 ? { size: items.length, accuracy: shareOf(outcomes) } : undefined;
}

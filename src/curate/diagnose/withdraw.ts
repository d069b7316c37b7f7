import { decide, decisionsOn } from "../../corpus/labels.ts";
import { pageById, type StoredPage } from "../../corpus/pages.ts";
import type { Store } from "../../corpus/store.ts";
import { findingsOf } from "./findings.ts";

/** A person's label and a made page's are not a parser's to overrule. */
const WITHDRAWABLE = ["imported", "refined"];

/** Undoes the imported and refined labels that the last diagnosis found wrong, and gives their pages as they then are. */
export function withdrawWrongLabels(store: Store): StoredPage[] {
  const current = (id: number): StoredPage => pageById(store, id) as StoredPage;
  return store.database.transaction(() =>
    [...findingsOf(store)].flatMap(([id, { cause }]) => {
      if (cause !== "label" || !WITHDRAWABLE.includes(current(id).standing)) return [];
      for (const [undoes, decision] of decisionsOn(store, { id }))
        if ("source" in decision && WITHDRAWABLE.includes(decision.source))
          decide(store, current(id), { undoes, author: "diagnose" });
      return current(id);
    }),
  );
}

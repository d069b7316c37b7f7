import { labelOf } from "./labels.ts";
import { pagesWhere, type StoredPage } from "./pages.ts";
import type { Label } from "./resolve.ts";
import type { Split } from "./splits.ts";
import type { Store } from "./store.ts";

export interface LabelledPage {
  page: StoredPage;
  label: Label;
}

/**
 * The one selection of pages for any use of a split. It leaves out blank, failed and withheld pages, and every page
 * made from a document of another split.
 */
export function usablePages(store: Store, split: Split | "all"): Generator<StoredPage> {
  return pagesWhere(
    store,
    `state = 'usable' AND ? IN ('all', split) AND NOT EXISTS (
      SELECT 1 FROM parents JOIN documents AS origin ON origin.id = parent
      WHERE parents.document = pages.document AND origin.split != documents.split)`,
    split,
  );
}

/** The usable pages of a split with their labels, accepted or not. */
export function* labelledPages(store: Store, split: Split | "all"): Generator<LabelledPage> {
  for (const page of usablePages(store, split)) yield { page, label: labelOf(store, page) };
}

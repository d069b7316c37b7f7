import type { Value } from "../io/sqlite.ts";
import { labelOf } from "./labels.ts";
import { idsWhere, pagesWhere, type StoredPage } from "./pages.ts";
import type { Label } from "./resolve.ts";
import type { Split } from "./splits.ts";
import type { Store } from "./store.ts";

export interface LabelledPage {
  page: StoredPage;
  label: Label;
}

const USABLE = `state = 'usable' AND ? IN ('all', split) AND NOT EXISTS (
  SELECT 1 FROM parents JOIN documents AS origin ON origin.id = parent
  WHERE parents.document = pages.document AND origin.split != documents.split)`;

/**
 * The one selection of pages for any use of a split. It leaves out blank, failed and withheld pages, and every page
 * made from a document of another split. An SQL condition narrows it.
 */
export function usablePages(store: Store, split: Split | "all", condition = "1"): Generator<StoredPage> {
  return pagesWhere(store, `${USABLE} AND (${condition})`, split);
}

/** The ids of the same pages. */
export function usableIds(store: Store, split: Split | "all", condition = "1", ...values: Value[]): number[] {
  return idsWhere(store, `${USABLE} AND (${condition})`, split, ...values);
}

/** The usable pages of a split with their labels, accepted or not. */
export function* labelledPages(store: Store, split: Split | "all"): Generator<LabelledPage> {
  for (const page of usablePages(store, split)) yield { page, label: labelOf(store, page) };
}

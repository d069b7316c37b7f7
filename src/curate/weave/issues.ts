import { pagesWhere, type StoredPage } from "../../corpus/pages.ts";
import type { Store } from "../../corpus/store.ts";
import { sum } from "../../document/numbers.ts";

/** The pages among which an article may go on: a document's, or those of one-page files that `--group-by` holds together. */
export interface Issue {
  /** The usable ones, each with its place in the issue from 1. There is at least one. */
  pages: { page: StoredPage; number: number }[];
  /** The ids of those of its documents that are to be woven. */
  named: string[];
}

/** A document's grouping is otherwise a hash, which it shares only with its copies and revisions. */
const IS_LOOSE_PAGE = "page_count = 1 AND NOT worn AND (grouping LIKE 'folder %' OR grouping LIKE 'name %')";

const byName = new Intl.Collator("en", { numeric: true }).compare;

function pagesOfGroup(store: Store, grouping: string, split: string): Issue["pages"] {
  const pages = [...pagesWhere(store, `grouping = ? AND split = ? AND ${IS_LOOSE_PAGE}`, grouping, split)];
  return pages.sort((a, b) => byName(a.stem, b.stem)).map((page, index) => ({ page, number: index + 1 }));
}

/** The issues that some documents are in, read one at a time, and how many usable pages the documents have. */
export function issuesOf(store: Store, documents: readonly string[]): { issues: Iterable<Issue>; total: number } {
  const rows = documents.flatMap((id) =>
    store.database.all<{ id: string; grouping: string | null; split: string; usable: number }>(
      `SELECT id, iif(${IS_LOOSE_PAGE}, grouping, NULL) AS grouping, split,
       (SELECT count(*) FROM pages WHERE document = documents.id AND state = 'usable') AS usable FROM documents WHERE id = ?`,
      id,
    ),
  );
  const present = rows.filter(({ usable }) => usable > 0);
  function* issues(): Generator<Issue> {
    for (const members of Map.groupBy(present, ({ id, grouping, split }) => `${split} ${grouping ?? id}`).values()) {
      const [{ id, grouping, split }] = members;
      const pages = grouping
        ? pagesOfGroup(store, grouping, split)
        : Array.from(pagesWhere(store, "document = ?", id), (page) => ({ page, number: page.number }));
      yield { pages: pages.filter(({ page }) => page.state === "usable"), named: members.map((member) => member.id) };
    }
  }
  return { issues: issues(), total: sum(present.map(({ usable }) => usable)) };
}

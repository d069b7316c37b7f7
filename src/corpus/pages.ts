import { pageStem } from "../document/page-names.ts";
import type { PageRef } from "../io/open-sources.ts";
import type { SourceDocument } from "../io/source.ts";
import type { Value } from "../io/sqlite.ts";
import type { Split } from "./splits.ts";
import type { Store } from "./store.ts";
import type { Tier } from "./verdict.ts";

/** Only a usable page is labelled or exported. A withheld one duplicates an earlier page of another split. */
export type PageState = "usable" | "blank" | "withheld" | "failed";

/** Where a label can come from, the least trusted first. `refined` is model-labelled. */
export const LABEL_SOURCES = ["consensus", "refined", "imported", "synthetic", "person"] as const;
export type LabelSource = (typeof LABEL_SOURCES)[number];

/** How a page or an element stands: its tier by consensus, the better source of its label, or why it has none yet. */
export type Standing = Tier | Exclude<LabelSource, "consensus"> | "pending" | "rejected";

export const ACCEPTED: readonly Standing[] = ["easy", "medium", "refined", "imported", "synthetic", "person"];

/** In SQL, that the standing in a column is one of those. */
export function acceptedSql(column: string): string {
  return `${column} IN ('${ACCEPTED.join("', '")}')`;
}

/** A page of the corpus, with what its document gives it. */
export interface StoredPage {
  id: number;
  /** The SHA-256 of its file. */
  document: string;
  blob: string;
  stem: string;
  /** The input folder that it came from. */
  source: string;
  format: SourceDocument["format"];
  pageCount: number;
  /** 1 for a worn copy, which adds nothing to counts of coverage. */
  worn: number;
  split: Split;
  group: string;
  number: number;
  width: number;
  height: number;
  state: PageState;
  standing: Standing;
  /** Rises whenever its label may have changed. */
  revision: number;
  checked: string | null;
}

const SELECT = `SELECT pages.id, document, blob, stem, source, format, worn, page_count AS pageCount, split, grouping AS "group",
  number, width, height, state, standing, revision, checked FROM pages JOIN documents ON documents.id = document`;

const BATCH = 500;

/** The pages that meet an SQL condition, in the order of their arrival. They are read a batch at a time. */
export function* pagesWhere({ database }: Store, condition: string, ...values: Value[]): Generator<StoredPage> {
  for (let after = 0; ;) {
    const batch = database.all<StoredPage>(
      `${SELECT} WHERE pages.id > ? AND (${condition}) ORDER BY pages.id LIMIT ${BATCH}`,
      after,
      ...values,
    );
    yield* batch;
    if (batch.length < BATCH) return;
    after = batch[BATCH - 1].id;
  }
}

export function countPagesWhere({ database }: Store, condition: string, ...values: Value[]): number {
  const sql = `SELECT count(*) AS count FROM pages JOIN documents ON documents.id = document WHERE ${condition}`;
  return database.get<{ count: number }>(sql, ...values)?.count ?? 0;
}

/** As `pagesWhere`, but only their ids, which take a hundredth of the memory. */
export function idsWhere({ database }: Store, condition: string, ...values: Value[]): number[] {
  const sql = `SELECT json_group_array(pages.id ORDER BY pages.id) AS ids
    FROM pages JOIN documents ON documents.id = document WHERE ${condition}`;
  return JSON.parse(database.all<{ ids: string }>(sql, ...values)[0].ids);
}

/** Pages that need not all be in memory. An array of them is one. */
export type PageList = Iterable<StoredPage> & { readonly length: number };

/** Each is read when its turn comes. */
export function pagesWithIds(store: Store, ids: readonly number[]): PageList {
  return {
    length: ids.length,
    *[Symbol.iterator](): Generator<StoredPage> {
      for (const id of ids) {
        const page = pageById(store, id);
        if (page) yield page;
      }
    },
  };
}

export function pageById({ database }: Store, id: number): StoredPage | undefined {
  return database.get<StoredPage>(`${SELECT} WHERE pages.id = ?`, id);
}

/** What the page is called in exports and in a parser's folder. */
export function nameOf({ stem, number, pageCount }: StoredPage): string {
  return pageStem(stem, number, pageCount);
}

/** How a worker finds the page. */
export function refOf({ blobs }: Store, { blob, number }: Pick<StoredPage, "blob" | "number">): PageRef {
  return { source: { key: blob, path: blobs.pathOf(blob) }, number };
}

/** Changes whenever a page, its name or its label does. */
export function revisionOf({ database }: Store): string {
  return String(database.get<{ count: number }>("SELECT count FROM tallies WHERE kind = 'revision'")?.count);
}

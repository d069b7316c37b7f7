import { sha256 } from "../io/files.ts";
import type { Value } from "../io/sqlite.ts";
import type { StoredPage } from "./pages.ts";
import { type DropReason, type Pair, type Proposal, pagesOfPair } from "./pair.ts";
import { usablePages } from "./selection.ts";
import type { Split } from "./splits.ts";
import type { Store } from "./store.ts";

/** A pair as it stands: as its last review left it, if it has one. */
export interface StoredPair extends Proposal {
  /** The same in every export. */
  id: string;
  /** The id of the page on which its answer starts. */
  page: number;
  /** Who confirmed, corrected or rejected it. A kept pair with a reviewer is gold. */
  reviewer?: string;
}

type Row = { id: string; page: number; dropped: DropReason | null; pair: string; reviewer: string | null };

const STANDING = `SELECT pairs.rowid AS place, pairs.id, page, origin, reviewer, coalesce(review.pair, pairs.pair) AS pair,
  iif(reviewer IS NULL, pairs.dropped, review.dropped) AS dropped FROM pairs LEFT JOIN pair_reviews AS review
  ON review.id = (SELECT max(id) FROM pair_reviews WHERE pair_id = pairs.id)`;

function pairsWhere({ database }: Store, condition: string, value: Value): StoredPair[] {
  return database.all<Row>(`SELECT * FROM (${STANDING}) WHERE ${condition} ORDER BY place`, value).map((row) => ({
    id: row.id,
    page: row.page,
    pair: JSON.parse(row.pair),
    dropped: row.dropped ?? undefined,
    reviewer: row.reviewer ?? undefined,
  }));
}

/** The pairs whose answers start on a page, dropped ones too. */
export function pairsOn(store: Store, page: number): StoredPair[] {
  return pairsWhere(store, "page = ?", page);
}

/** The pairs about a page's tables and charts, and about the articles that begin on it. */
export function pairsFrom(store: Store, origin: number): StoredPair[] {
  return pairsWhere(store, "origin = ?", origin);
}

/** The pairs of a split's usable pages, dropped ones too. */
export function* allPairs(store: Store, split: Split | "all"): Generator<StoredPair> {
  for (const { id } of usablePages(store, split)) yield* pairsOn(store, id);
}

export function pairById(store: Store, id: string): StoredPair | undefined {
  return pairsWhere(store, "id = ?", id)[0];
}

/** Whether a person has reviewed one of the pairs that came from a page, which no run then replaces. */
export function isFrozen({ database }: Store, origin: number): boolean {
  const sql = "SELECT 1 FROM pairs JOIN pair_reviews ON pair_id = pairs.id WHERE origin = ?";
  return database.get(sql, origin) !== undefined;
}

/** A proposal with the ids of all the pages whose text its generator saw. It goes when any of them does. */
export type SourcedProposal = Proposal & { sources: readonly number[] };

export function replacePairs(store: Store, origin: StoredPage, proposals: readonly SourcedProposal[]): void {
  const { database } = store;
  database.transaction(() => {
    if (isFrozen(store, origin.id)) return;
    database.run("DELETE FROM pairs WHERE origin = ?", origin.id);
    const taken = new Set<string>();
    for (const { pair, dropped, sources } of proposals) {
      let id = [origin.document, origin.number, pair.question, ...pair.answer.map(({ text }) => text)].join("\n");
      do id = sha256(id).slice(0, 16);
      while (taken.has(id));
      taken.add(id);
      const values = [id, origin.id, pagesOfPair(pair)[0] ?? origin.id, dropped ?? null, JSON.stringify(pair)];
      database.run("INSERT INTO pairs VALUES (?, ?, ?, ?, ?)", ...values);
      for (const page of new Set(sources)) database.run("INSERT INTO pair_sources VALUES (?, ?)", id, page);
    }
  });
}

/** Reviews are only ever added, and the last one stands. */
export function recordReview(store: Store, id: string, reviewer: string, pair: Pair, rejected: boolean): void {
  const { database } = store;
  database.transaction(() => {
    const values = [id, reviewer, rejected ? "rejected" : null, JSON.stringify(pair)];
    database.run("INSERT INTO pair_reviews (pair_id, reviewer, dropped, pair) VALUES (?, ?, ?, ?)", ...values);
    database.run("UPDATE pairs SET page = coalesce(?, page) WHERE id = ?", pagesOfPair(pair)[0] ?? null, id);
  });
}

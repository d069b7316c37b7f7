import { pageById, type StoredPage } from "./pages.ts";
import { usablePages } from "./selection.ts";
import type { Split } from "./splits.ts";
import type { Store } from "./store.ts";
import { type Language, type Publication, threadsOf, type WovenElement, type WovenPage } from "./woven-page.ts";

export const RESOLUTIONS = ["high", "random"] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export interface Woven extends WovenPage {
  page: StoredPage;
  /** Changes whenever its elements or their order do. */
  key: string;
  /** Pixels for each unit of the page's width, in each of its pictures. */
  scales: Record<Resolution, number>;
  /** Who checked its order, which no later run changes; null while it is model-labelled. */
  reviewer: string | null;
}

/** An article's share of one page. */
export interface ArticlePart {
  page: StoredPage;
  elements: WovenElement[];
}

export interface Article {
  /** Its first page's id and its first element's: `12:p3-b7`. */
  id: string;
  /** Empty if it has none. */
  headline: string;
  language: Language;
  publication: Publication;
  /** In reading order, all in one split. */
  parts: ArticlePart[];
}

type Row = { key: string; scales: string; reviewer: string | null; content: string };

/** Undefined for a page that is not woven or, unless `dropped` ones are asked for, that the geometric filter dropped. */
export function wovenOf({ database }: Store, page: StoredPage, { dropped = false } = {}): Woven | undefined {
  const sql = "SELECT key, scales, reviewer, content FROM woven WHERE page = ? AND (kept OR ?)";
  const row = database.get<Row>(sql, page.id, Number(dropped));
  return (
    row && { ...JSON.parse(row.content), page, key: row.key, scales: JSON.parse(row.scales), reviewer: row.reviewer }
  );
}

/** The woven pages of a split that passed the geometric filter. */
export function* wovenPages(store: Store, split: Split | "all"): Generator<Woven> {
  for (const page of usablePages(store, split)) {
    const woven = wovenOf(store, page);
    if (woven) yield woven;
  }
}

type Join = { element: string; nextPage: number; nextElement: string };

/** The joins of a page to others. Each names an element of the thread that goes on and one of the thread that follows. */
function joinsWhere({ database }: Store, column: "page" | "next_page", page: number): Join[] {
  return database.all<Join>(
    `SELECT element, next_page AS nextPage, next_element AS nextElement FROM woven_joins WHERE ${column} = ?
     AND (SELECT sum(kept) FROM woven WHERE woven.page IN (woven_joins.page, next_page)) = 2`,
    page,
  );
}

const holds = (elements: readonly WovenElement[], id: string): boolean => elements.some((each) => each.id === id);

function partAfter(store: Store, { page, elements }: ArticlePart): ArticlePart | undefined {
  const join = joinsWhere(store, "page", page.id).find(({ element }) => holds(elements, element));
  const next = join && wovenOf(store, pageById(store, join.nextPage) as StoredPage);
  const thread = next && threadsOf(next).find((each) => holds(each, join.nextElement));
  return thread && { page: next.page, elements: thread };
}

/** The articles that begin on a page, each with its parts on later ones. */
export function articlesOf(store: Store, woven: Woven): Article[] {
  const { page, language, publication } = woven;
  const arrivals = joinsWhere(store, "next_page", page.id);
  const begun = threadsOf(woven).filter((thread) => !arrivals.some(({ nextElement }) => holds(thread, nextElement)));
  return begun.map((elements) => {
    const parts: ArticlePart[] = [{ page, elements }];
    for (let next = partAfter(store, parts[0]); next; next = partAfter(store, next)) {
      const { id } = next.page;
      if (parts.some((part) => part.page.id === id)) break;
      parts.push(next);
    }
    const headline = elements.find(({ kind }) => kind === "headline")?.text ?? "";
    return { id: `${page.id}:${elements[0].id}`, headline, language, publication, parts };
  });
}

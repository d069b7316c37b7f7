import { sha256 } from "../io/files.ts";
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
  /** False if the geometric filter dropped it. */
  kept: boolean;
}

/** An article's share of one page. */
export interface ArticlePart {
  page: StoredPage;
  /** Its text in reading order, without jump lines, and then the exhibits and pull quotes that go with it. */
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

type Row = { key: string; scales: string; reviewer: string | null; kept: number; content: string };

/** Undefined for a page that is not woven or, unless `dropped` ones are asked for, that the geometric filter dropped. */
export function wovenOf({ database }: Store, page: StoredPage, { dropped = false } = {}): Woven | undefined {
  const sql = "SELECT key, scales, reviewer, kept, content FROM woven WHERE page = ? AND (kept OR ?)";
  const row = database.get<Row>(sql, page.id, Number(dropped));
  return (
    row && {
      ...JSON.parse(row.content),
      page,
      key: row.key,
      scales: JSON.parse(row.scales),
      reviewer: row.reviewer,
      kept: Boolean(row.kept),
    }
  );
}

/** The woven pages of a split that passed the geometric filter. */
export function* wovenPages(store: Store, split: Split | "all"): Generator<Woven> {
  for (const page of usablePages(store, split)) {
    const woven = wovenOf(store, page);
    if (woven) yield woven;
  }
}

/** Stores a page as it was woven, unless a reviewer has frozen it. Its joins are left for `recordJoins` to renew. */
export function recordWoven(
  { database }: Store,
  page: number,
  woven: WovenPage,
  { inputs, scales, kept }: Pick<Woven, "scales" | "kept"> & { inputs: string },
): void {
  const { language, publication, strategy, invalid } = woven;
  const [content, scaling] = [JSON.stringify(woven), JSON.stringify(scales)];
  database.transaction(() => {
    database.run("DELETE FROM woven WHERE page = ? AND reviewer IS NULL", page);
    database.run(
      `INSERT OR IGNORE INTO woven (page, key, language, publication, strategy, threads, invalid, kept, scales, content, inputs)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[
        page,
        sha256(content + scaling),
        language,
        publication,
        strategy,
        textThreadsOf(woven).length,
        invalid.length,
      ],
      ...[Number(kept), scaling, content, inputs],
    );
  });
}

/** Stores a page as a reviewer has corrected it, which keeps it whatever the geometric filter says. */
export function recordChecked({ database }: Store, page: number, woven: WovenPage, reviewer: string): void {
  const content = JSON.stringify(woven);
  database.run(
    "UPDATE woven SET key = ?, threads = ?, invalid = ?, kept = 1, reviewer = ?, holder = NULL, content = ? WHERE page = ?",
    ...[sha256(content), textThreadsOf(woven).length, woven.invalid.length, reviewer, content, page],
  );
}

/** The threads that are an article's text, and no exhibit or pull quote. */
function textThreadsOf(woven: WovenPage): WovenElement[][] {
  return threadsOf(woven).filter((thread) => thread.some(({ kind }) => kind === "body"));
}

/** The thread that holds `element` goes on, on another page, in the thread that holds `nextElement`. */
export interface Join {
  page: number;
  element: string;
  nextPage: number;
  nextElement: string;
  evidence: "edition" | "jump" | "model" | "lexical";
}

/** Replaces the joins from some pages. */
export function recordJoins({ database }: Store, pages: readonly number[], joins: readonly Join[]): void {
  database.transaction(() => {
    for (const page of pages) database.run("DELETE FROM woven_joins WHERE page = ?", page);
    for (const { page, element, nextPage, nextElement, evidence } of joins)
      database.run("INSERT INTO woven_joins VALUES (?, ?, ?, ?, ?)", page, element, nextPage, nextElement, evidence);
  });
}

/** The joins from a page, or to it, between pages that were kept. */
export function joinsWhere({ database }: Store, column: "page" | "next_page", page: number): Join[] {
  return database.all<Join>(
    `SELECT page, element, next_page AS nextPage, next_element AS nextElement, evidence FROM woven_joins
     WHERE ${column} = ? AND (SELECT sum(kept) FROM woven WHERE woven.page IN (woven_joins.page, next_page)) = 2`,
    page,
  );
}

const holds = (thread: readonly WovenElement[], id?: string): boolean => thread.some((element) => element.id === id);

/** The threads of a page that go with none of the others. */
function mainThreadsOf(woven: WovenPage): WovenElement[][] {
  const threads = threadsOf(woven);
  const standsAlone = (thread: readonly WovenElement[]): boolean => thread[0].inArticle === undefined;
  const hosts = threads.filter(standsAlone);
  return threads.filter((thread) => standsAlone(thread) || !hosts.some((host) => holds(host, thread[0].inArticle)));
}

function partOf(woven: Woven, thread: readonly WovenElement[]): ArticlePart {
  const isHost = thread[0].inArticle === undefined;
  const asides = threadsOf(woven).filter(([first]) => isHost && holds(thread, first.inArticle));
  return { page: woven.page, elements: [...thread.filter(({ kind }) => kind !== "jump"), ...asides.flat()] };
}

/** The parts from a thread on. `seen` ends a circle, which a reviewer's new threads could close. */
function partsFrom(
  store: Store,
  woven: Woven,
  thread: readonly WovenElement[],
  seen: readonly number[],
): ArticlePart[] {
  const pages = [...seen, woven.page.id];
  const join = joinsWhere(store, "page", woven.page.id).find(({ element }) => holds(thread, element));
  const next = join && !pages.includes(join.nextPage) && wovenOf(store, pageById(store, join.nextPage) as StoredPage);
  const rest = next && threadsOf(next).find((each) => holds(each, join.nextElement));
  return [partOf(woven, thread), ...(rest ? partsFrom(store, next, rest, pages) : [])];
}

/** The articles that begin on a page, each with its parts on later ones. An exhibit that is in none is one by itself. */
export function articlesOf(store: Store, woven: Woven): Article[] {
  const { page, language, publication } = woven;
  const arrivals = joinsWhere(store, "next_page", page.id);
  const begun = mainThreadsOf(woven).filter(
    (thread) => !arrivals.some(({ nextElement }) => holds(thread, nextElement)),
  );
  return begun.map((thread) => {
    const headline = thread.find(({ kind }) => kind === "headline")?.text ?? "";
    return {
      id: `${page.id}:${thread[0].id}`,
      headline,
      language,
      publication,
      parts: partsFrom(store, woven, thread, []),
    };
  });
}

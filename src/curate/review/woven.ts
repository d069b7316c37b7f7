import { pairsOn } from "../../corpus/pairs.ts";
import type { Store } from "../../corpus/store.ts";
import { recordChecked, type Woven, wovenOf } from "../../corpus/woven.ts";
import {
  type ElementKind,
  isAside,
  isLoose,
  threadsOf,
  type WovenElement,
  type WovenPage,
} from "../../corpus/woven-page.ts";
import { PageloomError } from "../../document/errors.ts";
import type { Box } from "../../document/geometry.ts";
import { sha256 } from "../../io/files.ts";
import { reviewPair } from "../qa/review.ts";
import { invalidLinks } from "../weave/filter.ts";
import { usablePage } from "./browse.ts";
import { stale } from "./items.ts";
import { HOLD_MILLISECONDS } from "./queue.ts";
import { type PageView, pageView } from "./view.ts";

export interface PairView {
  id: string;
  type: string;
  question: string;
  /** One entry a span. */
  answer: string[];
  reject: boolean;
  context: string[];
  reasoning?: string;
  /** Where on this page the answer is or, for a calculated one, what it rests on. */
  regions: Box[];
}

/** A woven page as a reviewer is shown it. Its lines come without their words. */
export interface WovenView extends WovenPage, Pick<Woven, "reviewer" | "kept"> {
  page: PageView;
  /** Goes back with the answer, which is refused if the page or its pairs have changed meanwhile. */
  version: string;
  pairs: PairView[];
}

export interface WovenAnswer {
  reviewer: string;
  version: string;
  threads: string[][];
  /** Those whose kind, or whether they continue a paragraph, may have changed. */
  elements: { id: string; kind: ElementKind; continues: boolean }[];
  /** Those that may have changed. The page's other pairs are confirmed as they are. */
  pairs: Pick<PairView, "id" | "question" | "answer" | "reject">[];
}

export interface WovenRow extends Pick<Woven, "language" | "publication" | "reviewer" | "kept"> {
  page: PageView;
}

export function wovenById(store: Store, id: number): Woven {
  const woven = wovenOf(store, usablePage(store, id), { dropped: true });
  if (woven) return woven;
  throw new PageloomError("not-found", `Page ${id} is not woven.`, { hint: "Run `pageloom weave` on its document." });
}

function pairViews(store: Store, page: number): PairView[] {
  const shown = pairsOn(store, page).filter(({ dropped }) => !dropped || dropped === "rejected");
  return shown.map(({ id, dropped, pair: { type, question, answer, context, reasoning } }) => {
    const places = [answer, context].map((quotations) => quotations.flatMap((quotation) => quotation.places));
    const regions = (places[0].length > 0 ? places[0] : places[1])
      .filter((place) => place.page === page)
      .flatMap(({ words }) => words.map(({ region }) => region));
    const [spans, quoted] = [answer, context].map((quotations) => quotations.map(({ text }) => text));
    return { id, type, question, answer: spans, reject: dropped !== undefined, context: quoted, reasoning, regions };
  });
}

function viewOf(store: Store, { page, key, scales: _, elements, ...rest }: Woven): WovenView {
  const pairs = pairViews(store, page.id);
  const light = elements.map(({ table: _table, lines, ...element }) => ({
    ...element,
    lines: lines.map((line) => ({ ...line, words: [] })),
  }));
  const version = sha256(JSON.stringify([key, rest.reviewer, pairs]));
  return { ...rest, elements: light, page: pageView(page), version, pairs };
}

/** Shows a woven page to a reviewer and keeps it for them, in place of any other. */
export function takeWoven(store: Store, id: number, reviewer: string): WovenView {
  const { database } = store;
  return database.transaction(() => {
    const view = viewOf(store, wovenById(store, id));
    database.run("UPDATE woven SET holder = NULL WHERE holder = ?", reviewer);
    database.run(
      "UPDATE woven SET holder = ?, held_until = ? WHERE page = ?",
      reviewer,
      Date.now() + HOLD_MILLISECONDS,
      id,
    );
    return view;
  });
}

/**
 * The page that a reviewer holds, or else the next to check. The test split comes first; within it each language and
 * kind of publication takes its turn, with its pages in the order of their hashes. So wherever checking stops, the
 * gold subset is a stratified random sample.
 */
export function nextWoven(store: Store, reviewer: string, skipped: readonly number[]): WovenView | null {
  return store.database.transaction(() => {
    const next = store.database.get<{ page: number }>(
      `WITH done AS MATERIALIZED (SELECT language, publication, count(reviewer) AS count FROM woven GROUP BY 1, 2)
       SELECT page FROM woven JOIN done USING (language, publication) JOIN pages ON pages.id = page
       JOIN documents ON documents.id = document
       WHERE reviewer IS NULL AND kept AND state = 'usable' AND (holder IS NULL OR holder = ?1 OR held_until < ?2)
       AND page NOT IN (SELECT value FROM json_each(?3))
       ORDER BY holder IS NOT ?1, split != 'test', count, key LIMIT 1`,
      ...[reviewer, Date.now(), JSON.stringify(skipped)],
    );
    return next ? takeWoven(store, next.page, reviewer) : null;
  });
}

/** The pages that are gold or, since they are never served, that the geometric filter dropped. */
export function listWoven(store: Store, which: "gold" | "dropped", limit: number): WovenRow[] {
  const rows = store.database.all<Omit<WovenRow, "page"> & { page: number }>(
    `SELECT page, language, publication, reviewer, kept FROM woven JOIN pages ON pages.id = page
     WHERE state = 'usable' AND ${which === "gold" ? "reviewer NOT NULL" : "NOT kept"} ORDER BY held_until DESC, page LIMIT ?`,
    limit,
  );
  return rows.map((row) => ({ ...row, kept: Boolean(row.kept), page: pageView(usablePage(store, row.page)) }));
}

function corrected(woven: Woven, { threads, elements: changes }: WovenAnswer): WovenPage {
  const { language, publication, strategy, recognised, edition, page } = woven;
  const changed = new Map(changes.map((change) => [change.id, change]));
  const firsts = new Set(threads.map(([first]) => first));
  const elements = woven.elements.map(({ continues, inArticle, ...element }): WovenElement => {
    const change = changed.get(element.id) ?? { kind: element.kind, continues };
    const runsOn = change.continues && !firsts.has(element.id);
    return { ...element, kind: change.kind, ...(runsOn && { continues: true }), ...(isAside(change) && { inArticle }) };
  });
  const wanted = elements.filter((element) => !isLoose(element)).map(({ id }) => id);
  if (threads.some(({ length }) => length === 0) || String(threads.flat().sort()) !== String(wanted.sort()))
    throw new PageloomError("invalid-data", "The threads do not hold each of the page's elements exactly once.", {
      hint: "Only furniture and advertisements are in none.",
    });
  const invalid = invalidLinks(threadsOf({ elements, threads }), page);
  return { language, publication, strategy, recognised, edition, elements, threads, invalid };
}

/** Puts a page into the gold subset with its order and all its pairs, or changes nothing. No later run alters them. */
export function submitWoven(store: Store, id: number, answer: WovenAnswer): Woven {
  const { reviewer } = answer;
  return store.database.transaction(() => {
    const woven = wovenById(store, id);
    const { version, pairs } = viewOf(store, woven);
    if (version !== answer.version) throw stale("The page or its questions have changed since you opened it.");
    recordChecked(store, id, corrected(woven, answer), reviewer);
    for (const shown of pairs) {
      const { question, answer: spans, reject } = answer.pairs.find((pair) => pair.id === shown.id) ?? shown;
      reviewPair(store, shown.id, { reviewer, question, answer: spans, reject });
    }
    return wovenById(store, id);
  });
}

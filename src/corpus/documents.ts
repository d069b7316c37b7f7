import { maxBy } from "../document/collections.ts";
import { PageloomError } from "../document/errors.ts";
import type { Size } from "../document/geometry.ts";
import type { Problem } from "../document/model.ts";
import { pageStem, spellingsOf } from "../document/page-names.ts";
import type { SourceDocument } from "../io/source.ts";
import { type Likeness, linkPage, type Twin, twinsOf, unindexPage } from "./links.ts";
import type { PageState } from "./pages.ts";
import { type Split, type Splitting, splitOf } from "./splits.ts";
import type { Store } from "./store.ts";

/** What ingest learns of a page. One with neither a likeness nor a problem is blank. */
export interface Survey extends Size {
  likeness?: Likeness;
  problem?: Problem;
}

export interface NewDocument {
  id: string;
  blob: string;
  stem: string;
  source: string;
  format: SourceDocument["format"];
  /** A worn copy of its first parent. */
  worn: boolean;
  /** What it must share a split with; by default it stands alone. */
  group?: string;
  /** The documents that it was made from. */
  parents: string[];
  pages: Survey[];
}

interface Placing {
  split: Split;
  grouping: string;
}

/** The stored document that has a twin of more than half of these pages. */
function originalOf(twins: readonly Twin[][]): string | undefined {
  const documents = twins.flatMap((ofPage) => [...new Set(ofPage.map(({ document }) => document))]);
  const best = maxBy(Map.groupBy(documents, String).values(), ({ length }) => length);
  return best && best.length > twins.length / 2 ? best[0] : undefined;
}

function placingOf(store: Store, { id, group, parents, pages }: NewDocument, splitting: Splitting): Placing {
  const { database } = store;
  const stored = (column: string, value: string | undefined): Placing | undefined =>
    database.get<Placing>(`SELECT split, grouping FROM documents WHERE ${column} = ? LIMIT 1`, value ?? null);
  const grouping = group ?? parents[0] ?? id;
  const before = database.get<{ split: Split }>("SELECT split FROM withdrawn WHERE id = ?", id);
  if (before) return { split: before.split, grouping };
  const related = stored("id", parents[0]) ?? stored("grouping", grouping);
  if (related) return related;
  const original = stored(
    "id",
    originalOf(pages.flatMap(({ likeness }) => (likeness ? [twinsOf(store, likeness)] : []))),
  );
  return original ? { ...original, ...(group && { grouping }) } : { split: splitOf(grouping, splitting), grouping };
}

function stateOf({ likeness, problem }: Survey, twins: readonly Twin[], split: Split): PageState {
  if (!likeness) return problem ? "failed" : "blank";
  return twins.some((twin) => twin.usable && twin.split !== split) ? "withheld" : "usable";
}

/** Whether a document has that stem, or a page has the name that one of its own would get, as `report_p2` may. */
export function stemIsTaken({ database }: Store, stem: string, pageCount: number): boolean {
  const pagesIn = (name: string): number =>
    database.get<{ pages: number }>("SELECT page_count AS pages FROM documents WHERE stem = ?", name)?.pages ?? 0;
  if (pagesIn(stem) > 0) return true;
  if (pageCount > 1)
    return Array.from({ length: pageCount }, (_, index) => pagesIn(pageStem(stem, index + 1, pageCount))).includes(1);
  const [, whole, number] = /^(.+)_p([1-9]\d*)$/i.exec(stem) ?? [];
  return whole !== undefined && pagesIn(whole) >= Math.max(2, Number(number));
}

/** Gives a stored page its state, and links it to its duplicates. */
export function recordSurvey(store: Store, page: { id: number; split: Split }, survey: Survey): void {
  const { width, height, likeness, problem } = survey;
  store.database.transaction(() => {
    const twins = likeness ? twinsOf(store, likeness) : [];
    store.database.run(
      "UPDATE pages SET width = ?, height = ?, state = ?, problem = ?, pixels = ?, signature = ? WHERE id = ?",
      ...[width, height, stateOf(survey, twins, page.split), problem ? JSON.stringify(problem) : null],
      ...[likeness?.pixels ?? null, likeness?.signature ?? null, page.id],
    );
    if (likeness) linkPage(store, page.id, likeness, twins);
  });
}

/** Adds a document whose blob is stored, and gives it its split. */
export function addDocument(store: Store, document: NewDocument, splitting: Splitting): void {
  const { database } = store;
  const { id, blob, stem, source, format, worn, parents, pages } = document;
  database.transaction(() => {
    const { split, grouping } = placingOf(store, document, splitting);
    const values = [id, blob, stem, source, format, pages.length, split, grouping, Number(worn)];
    database.run("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ...values);
    database.run("DELETE FROM withdrawn WHERE id = ?", id);
    for (const parent of new Set(parents)) database.run("INSERT INTO parents VALUES (?, ?)", id, parent);
    for (const [index, survey] of pages.entries()) {
      const page = database.run("INSERT INTO pages (document, number) VALUES (?, ?)", id, index + 1);
      recordSurvey(store, { id: page, split }, survey);
    }
  });
}

interface StoredDocument {
  id: string;
  blob: string;
  stem: string;
  split: Split;
}

/** A document by its stem, a path that it was read from, or the start of its id. */
export function findDocument({ database }: Store, name: string, path: string): StoredDocument {
  const found = database.all<StoredDocument>(
    `SELECT id, blob, stem, split FROM documents WHERE stem IN (SELECT value FROM json_each(?3))
     OR id IN (SELECT document FROM files WHERE path IN (SELECT value FROM json_each(?2)))
     OR (length(?1) >= 8 AND substr(id, 1, length(?1)) = ?1) LIMIT 2`,
    name,
    JSON.stringify(spellingsOf(path)),
    JSON.stringify([name, name.replace(/\.\w{3,4}$/, "")].flatMap(spellingsOf)),
  );
  if (found.length === 1) return found[0];
  const exact = found.find(({ stem }) => stem === name);
  if (exact) return exact;
  throw new PageloomError(
    "not-found",
    `${found.length > 0 ? "More than one" : "No"} document in the corpus is called ${name}.`,
    {
      hint: "Give its file's path, or its name as `pageloom status --documents` lists it.",
    },
  );
}

/** A document and every one that was made from it. */
export function familyOf({ database }: Store, id: string): StoredDocument[] {
  return database.all<StoredDocument>(
    `WITH RECURSIVE family (id) AS (SELECT ? UNION SELECT document FROM parents JOIN family ON parent = family.id)
     SELECT id, blob, stem, split FROM documents WHERE id IN family`,
    id,
  );
}

/**
 * Withdraws a document with its pages, candidates and labels and every document made from it. Only its hash stays,
 * so that a later build of the same folder does not bring it back. Returns the stems of all that went.
 */
export async function removeDocument(store: Store, id: string): Promise<string[]> {
  const { database } = store;
  const doomed = familyOf(store, id);
  database.transaction(() => {
    for (const document of doomed) {
      const indexed = database.all<{ id: number; signature: string }>(
        "SELECT id, signature FROM pages WHERE document = ? AND signature NOT NULL",
        document.id,
      );
      for (const page of indexed) unindexPage(store, page.id, page.signature);
      database.run("DELETE FROM results WHERE document = ?", document.id);
      database.run("DELETE FROM documents WHERE id = ?", document.id);
      database.run("INSERT OR REPLACE INTO withdrawn VALUES (?, ?)", document.id, document.split);
    }
  });
  for (const { blob } of doomed)
    if (!database.get("SELECT 1 FROM documents WHERE blob = ?", blob)) await store.blobs.remove(blob);
  // The write-ahead log would otherwise keep the text that was deleted.
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  return doomed.map(({ stem }) => stem);
}

import { PageloomError } from "../document/errors.ts";
import type { Database } from "../io/sqlite.ts";

/** Entry n takes a corpus from format version n to n + 1. A released entry never changes. */
const MIGRATIONS = [
  `
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

  -- id is the SHA-256 of the file as given; blob differs from it only for a PDF that was unlocked.
  CREATE TABLE documents (
    id TEXT PRIMARY KEY, blob TEXT NOT NULL, stem TEXT NOT NULL UNIQUE COLLATE NOCASE, source TEXT NOT NULL,
    format TEXT NOT NULL, page_count INTEGER NOT NULL, split TEXT NOT NULL, grouping TEXT NOT NULL,
    worn INTEGER NOT NULL);
  CREATE INDEX documents_by_group ON documents (grouping);
  CREATE TABLE parents (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE, parent TEXT NOT NULL,
    PRIMARY KEY (document, parent)) WITHOUT ROWID;
  CREATE INDEX parents_by_parent ON parents (parent);
  CREATE TABLE withdrawn (id TEXT PRIMARY KEY, split TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE files (
    path TEXT PRIMARY KEY, stamp TEXT NOT NULL, document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE);
  CREATE INDEX files_by_document ON files (document);

  -- checked is the key of the last complete cross-check. standing and revision follow from verdicts and decisions.
  CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL, width REAL, height REAL, state TEXT, problem TEXT,
    pixels TEXT, signature TEXT, checked TEXT, standing TEXT NOT NULL DEFAULT 'pending',
    revision INTEGER NOT NULL DEFAULT 0, UNIQUE (document, number));
  CREATE TABLE links (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE, other INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    exact INTEGER NOT NULL, PRIMARY KEY (page, other)) WITHOUT ROWID;
  CREATE INDEX links_by_other ON links (other);
  CREATE TABLE bands (band INTEGER NOT NULL, page INTEGER NOT NULL, PRIMARY KEY (band, page)) WITHOUT ROWID;

  -- What per-page steps gave, parsers' candidates among them.
  CREATE TABLE results (key TEXT PRIMARY KEY, document TEXT NOT NULL, step TEXT NOT NULL, output TEXT NOT NULL);
  CREATE INDEX results_by_document ON results (document, step);

  CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    target TEXT NOT NULL, verdict TEXT NOT NULL);
  CREATE INDEX verdicts_by_page ON verdicts (page);
  CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    decision TEXT NOT NULL);
  CREATE INDEX decisions_by_page ON decisions (page);

  -- What judging made of each Hard region. confidence is that of its surest unmended error, or 0.
  CREATE TABLE refinements (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE, region TEXT NOT NULL, mended INTEGER NOT NULL,
    confidence REAL NOT NULL, refinement TEXT NOT NULL, PRIMARY KEY (page, region));

  -- The resolved labels in brief, for counting and sampling. A row at position -1 is a reason against a whole page.
  CREATE TABLE elements (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE, position INTEGER NOT NULL, task TEXT NOT NULL,
    standing TEXT NOT NULL, reason TEXT);
  CREATE INDEX elements_by_page ON elements (page);

  -- What people are asked to look at: a region or, with none, a page.
  CREATE TABLE review_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT, page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    purpose TEXT NOT NULL, key TEXT NOT NULL, task TEXT NOT NULL, region TEXT, located REAL NOT NULL,
    copies INTEGER NOT NULL DEFAULT 1, open INTEGER NOT NULL DEFAULT 1, sampled TEXT, start TEXT, decision INTEGER,
    holder TEXT, held_until INTEGER, UNIQUE (page, purpose, key));
  CREATE INDEX review_items_in_order ON review_items (purpose, open, task, located DESC);
  CREATE INDEX review_items_by_holder ON review_items (holder) WHERE holder NOT NULL;
  CREATE TABLE review_answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT, item INTEGER NOT NULL REFERENCES review_items ON DELETE CASCADE,
    reviewer TEXT NOT NULL, contents TEXT NOT NULL);
  CREATE INDEX review_answers_by_item ON review_answers (item);
  CREATE INDEX review_answers_by_reviewer ON review_answers (reviewer);
  CREATE TABLE review_skips (
    item INTEGER NOT NULL REFERENCES review_items ON DELETE CASCADE, reviewer TEXT NOT NULL,
    PRIMARY KEY (item, reviewer)) WITHOUT ROWID;
  -- The revision of each page from which its disputes were queued.
  CREATE TABLE review_queued (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, revision INTEGER NOT NULL);
  CREATE TRIGGER requeue_refined AFTER INSERT ON refinements BEGIN DELETE FROM review_queued WHERE page = new.page; END;


  -- Each page's cluster and its place on the map, the pages drawn under a budget, and how the target did on a page.
  CREATE TABLE placements (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, cluster INTEGER NOT NULL, distance REAL NOT NULL,
    x REAL NOT NULL, y REAL NOT NULL);
  CREATE INDEX placements_by_cluster ON placements (cluster, distance);
  CREATE TABLE drawn (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE);
  CREATE TABLE findings (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, revision INTEGER NOT NULL, key TEXT NOT NULL,
    finding TEXT NOT NULL);
  `,
  `
  -- Pages taken apart for a benchmark. invalid counts the links that the geometric filter refused.
  CREATE TABLE woven (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, key TEXT NOT NULL, language TEXT NOT NULL,
    publication TEXT NOT NULL, strategy TEXT NOT NULL, threads INTEGER NOT NULL, invalid INTEGER NOT NULL,
    kept INTEGER NOT NULL, reviewer TEXT, scales TEXT NOT NULL, content TEXT NOT NULL);
  -- The thread that holds element goes on, on another page, in the thread that holds next_element.
  CREATE TABLE woven_joins (
    page INTEGER NOT NULL REFERENCES woven ON DELETE CASCADE, element TEXT NOT NULL,
    next_page INTEGER NOT NULL REFERENCES woven ON DELETE CASCADE, next_element TEXT NOT NULL, evidence TEXT NOT NULL,
    PRIMARY KEY (page, element)) WITHOUT ROWID;
  CREATE INDEX woven_joins_by_next ON woven_joins (next_page);
  `,
  `
  -- Questions with their answers. origin is where the article begins, and page where the answer does.
  CREATE TABLE pairs (
    id TEXT PRIMARY KEY, origin INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE, page INTEGER NOT NULL,
    dropped TEXT, pair TEXT NOT NULL);
  CREATE INDEX pairs_by_origin ON pairs (origin);
  CREATE INDEX pairs_by_page ON pairs (page);
  CREATE TABLE pair_reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT, pair_id TEXT NOT NULL REFERENCES pairs ON DELETE CASCADE,
    reviewer TEXT NOT NULL, dropped TEXT, pair TEXT NOT NULL);
  CREATE INDEX pair_reviews_by_pair ON pair_reviews (pair_id);

  -- An article may run through several documents. What was made from it goes with any one of them.
  CREATE TABLE pair_sources (
    pair_id TEXT NOT NULL REFERENCES pairs ON DELETE CASCADE, page INTEGER NOT NULL,
    PRIMARY KEY (pair_id, page)) WITHOUT ROWID;
  CREATE INDEX pair_sources_by_page ON pair_sources (page);
  CREATE TRIGGER withdraw_pairs AFTER DELETE ON pages BEGIN
    DELETE FROM pairs WHERE id IN (SELECT pair_id FROM pair_sources WHERE page = old.id); END;
  CREATE TRIGGER withdraw_qa_answers AFTER DELETE ON documents BEGIN
    DELETE FROM results WHERE document IN (SELECT document FROM woven JOIN pages ON pages.id = page)
      AND step LIKE 'qa %' || old.id || '%'; END;
  `,
  `
  -- inputs is the key of all that a page was woven from. A reviewer holds a page while checking it.
  ALTER TABLE woven ADD COLUMN inputs TEXT;
  ALTER TABLE woven ADD COLUMN holder TEXT;
  ALTER TABLE woven ADD COLUMN held_until INTEGER;
  `,
  `
  -- Running counts, so that status and revision cost the same at any size. kind is page (part: its state and split; key:
  -- its standing), element (task; standing), reason (the pages that it holds back) or revision.
  CREATE TABLE tallies (
    kind TEXT NOT NULL, part TEXT NOT NULL, key TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (kind, part, key)) WITHOUT ROWID;
  INSERT INTO tallies SELECT 'page', state || ' ' || split, standing, count(*)
    FROM pages JOIN documents ON documents.id = document WHERE state NOT NULL GROUP BY 2, 3;
  INSERT INTO tallies SELECT 'element', task, standing, count(*) FROM elements GROUP BY 2, 3;
  INSERT INTO tallies SELECT 'reason', '', reason, count(DISTINCT page) FROM elements WHERE reason NOT NULL GROUP BY 3;
  INSERT INTO tallies VALUES ('revision', '', '', 0);
  CREATE INDEX pages_with_problems ON pages (id) WHERE problem NOT NULL;

  CREATE TRIGGER tally_new_page AFTER INSERT ON pages WHEN new.state NOT NULL BEGIN
    INSERT INTO tallies SELECT 'page', new.state || ' ' || split, new.standing, 1 FROM documents WHERE id = new.document
      ON CONFLICT DO UPDATE SET count = count + 1;
    UPDATE tallies SET count = count + 1 WHERE kind = 'revision'; END;
  CREATE TRIGGER tally_changed_page AFTER UPDATE OF state, standing ON pages
  WHEN new.state IS NOT old.state OR new.standing != old.standing BEGIN
    UPDATE tallies SET count = count - 1 WHERE kind = 'page' AND key = old.standing
      AND part = (SELECT old.state || ' ' || split FROM documents WHERE id = old.document);
    INSERT INTO tallies SELECT 'page', new.state || ' ' || split, new.standing, 1 FROM documents WHERE id = new.document
      ON CONFLICT DO UPDATE SET count = count + 1; END;
  CREATE TRIGGER tally_revision AFTER UPDATE OF state, revision, problem ON pages
  WHEN new.state IS NOT old.state OR new.revision != old.revision OR (new.problem IS NULL) != (old.problem IS NULL) BEGIN
    UPDATE tallies SET count = count + 1 WHERE kind = 'revision'; END;
  -- By the time that a cascade reaches a page, its split is gone.
  CREATE TRIGGER tally_removed_document BEFORE DELETE ON documents BEGIN
    UPDATE tallies SET count = count - (
      SELECT count(*) FROM pages WHERE document = old.id AND state || ' ' || old.split = part AND standing = key)
      WHERE kind = 'page';
    UPDATE tallies SET count = count + 1 WHERE kind = 'revision'; END;

  CREATE TRIGGER tally_new_element BEFORE INSERT ON elements BEGIN
    INSERT INTO tallies VALUES ('element', new.task, new.standing, 1) ON CONFLICT DO UPDATE SET count = count + 1;
    INSERT INTO tallies SELECT 'reason', '', new.reason, 1
      WHERE new.reason NOT NULL AND NOT EXISTS (SELECT 1 FROM elements WHERE page = new.page AND reason = new.reason)
      ON CONFLICT DO UPDATE SET count = count + 1; END;
  CREATE TRIGGER tally_removed_element AFTER DELETE ON elements BEGIN
    UPDATE tallies SET count = count - 1 WHERE kind = 'element' AND part = old.task AND key = old.standing;
    UPDATE tallies SET count = count - 1 WHERE kind = 'reason' AND part = '' AND key = old.reason
      AND NOT EXISTS (SELECT 1 FROM elements WHERE page = old.page AND reason = old.reason); END;
  `,
];

export const CORPUS_VERSION = MIGRATIONS.length;

export function migrate(database: Database, path: string, { readOnly }: { readOnly: boolean }): void {
  const version = (): number => database.get<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
  if (version() > CORPUS_VERSION) {
    throw new PageloomError(
      "newer-format",
      `The corpus ${path} has format version ${version()}; this release reads up to ${CORPUS_VERSION}.`,
      {
        hint: "Upgrade Pageloom.",
      },
    );
  }
  if (version() === CORPUS_VERSION) return;
  if (readOnly) {
    throw new PageloomError(
      "unwritable",
      `The corpus ${path} is read-only, and its format must be brought up to date.`,
      {
        hint: "Open it once where it can be written, or work on a copy.",
      },
    );
  }
  database.transaction(() => {
    for (const migration of MIGRATIONS.slice(version())) database.exec(migration);
    database.exec(`PRAGMA user_version = ${CORPUS_VERSION}`);
  });
}

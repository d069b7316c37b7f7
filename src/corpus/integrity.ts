import { damagedDatabase } from "../document/errors.ts";
import type { Listeners } from "../run/progress.ts";
import { mapInOrder } from "../run/streams.ts";
import type { Store } from "./store.ts";

/** A document whose copy in the corpus is missing, or no longer has its hash. */
export interface DamagedDocument {
  name: string;
  /** The SHA-256 of the file that it was made from. */
  id: string;
  /** Where that file was when it was last ingested. */
  paths: string[];
}

export interface Checked {
  /** How many were verified. */
  documents: number;
  damaged: DamagedDocument[];
}

interface Row {
  id: string;
  blob: string;
  stem: string;
}

const BATCH = 1000;

/** Enough reads at once to keep a disk or a bucket busy. */
const READS_AT_ONCE = 8;

/** Reads every page and index of the database, and follows every reference in it. */
export function checkDatabase({ database, path }: Store): void {
  const verdict = database.get<{ integrity_check: string }>("PRAGMA integrity_check(1)")?.integrity_check;
  if (verdict !== "ok") throw damagedDatabase(path, String(verdict?.split("\n").at(-1)));
  const orphan = database.get<{ table: string; parent: string }>("SELECT * FROM pragma_foreign_key_check LIMIT 1");
  if (orphan) throw damagedDatabase(path, `a row of ${orphan.table} refers to a lost row of ${orphan.parent}`);
}

function* documentsIn({ database }: Store): Generator<Row> {
  const sql = `SELECT id, blob, stem FROM documents WHERE id > ? ORDER BY id LIMIT ${BATCH}`;
  for (let rows = database.all<Row>(sql, ""); rows.length > 0; rows = database.all(sql, rows[rows.length - 1].id))
    yield* rows;
}

/** Hashes every document's blob. The files of damaged ones are marked, so that the next ingest reads them again. */
export async function checkBlobs(store: Store, { onProgress, signal }: Listeners): Promise<Checked> {
  const { database, blobs } = store;
  const [{ total }] = database.all<{ total: number }>("SELECT count(*) AS total FROM documents");
  const checked: Checked = { documents: 0, damaged: [] };
  const verified = async (row: Row): Promise<Row & { intact: boolean }> => ({
    ...row,
    intact: await blobs.isIntact(row.blob),
  });
  for await (const { id, stem, intact } of mapInOrder(documentsIn(store), READS_AT_ONCE, verified)) {
    signal?.throwIfAborted();
    checked.documents++;
    onProgress?.({ task: "Checking", done: checked.documents, total, unit: "documents" });
    // Another command may have removed the document meanwhile.
    if (intact || !database.get("SELECT 1 FROM documents WHERE id = ?", id)) continue;
    const files = database.all<{ path: string }>("SELECT path FROM files WHERE document = ? ORDER BY path", id);
    checked.damaged.push({ name: stem, id, paths: files.map(({ path }) => path) });
    if (!store.readOnly) database.run("UPDATE files SET stamp = '' WHERE document = ?", id);
  }
  return checked;
}

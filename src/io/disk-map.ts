import { Database } from "./sqlite.ts";

const BATCH = 1000;

/** A map of strings that holds 2 MB in memory, and any more in a temporary file that goes when it does. */
export class DiskMap {
  readonly #database = new Database("");

  constructor() {
    // Nothing is ever committed, which makes a write several times quicker.
    this.#database.exec("CREATE TABLE map (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID; BEGIN");
  }

  get(key: string): string | undefined {
    return this.#database.get<{ value: string }>("SELECT value FROM map WHERE key = ?", key)?.value;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  set(key: string, value = ""): void {
    this.#database.run("INSERT OR REPLACE INTO map VALUES (?, ?)", key, value);
  }

  /** In the order of their keys, none of which is empty. The map may be changed meanwhile. */
  *values(): Generator<string> {
    const after = (key: string): { key: string; value: string }[] =>
      this.#database.all(`SELECT key, value FROM map WHERE key > ? ORDER BY key LIMIT ${BATCH}`, key);
    for (let rows = after(""); rows.length > 0; rows = after(rows[rows.length - 1].key))
      for (const { value } of rows) yield value;
  }
}

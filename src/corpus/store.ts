import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { damagedDatabase, PageloomError } from "../document/errors.ts";
import { Blobs } from "../io/blobs.ts";
import { isReadOnly, makeFolder, sha256 } from "../io/files.ts";
import { CORPUS_DATABASE } from "../io/inputs.ts";
import { Database, tryLock } from "../io/sqlite.ts";
import { migrate } from "./migrations.ts";

/** An open corpus folder: its database and its blobs. */
export class Store {
  readonly path: string;
  readonly database: Database;
  readonly blobs: Blobs;
  /** Such a corpus can still be read, and exported elsewhere. */
  readonly readOnly: boolean;
  #release: (() => void) | undefined;

  private constructor(path: string) {
    this.path = path;
    this.blobs = new Blobs(join(path, "blobs"));
    const file = join(path, CORPUS_DATABASE);
    this.readOnly = isReadOnly(path) || isReadOnly(file);
    this.database = new Database(file, this);
    try {
      migrate(this.database, path, this);
    } catch (error) {
      this.database.close();
      throw error;
    }
  }

  /** With `create`, a folder that is absent or empty becomes a corpus. */
  static async open(path: string, { create = false } = {}): Promise<Store> {
    // In this order, since another command may be making the corpus just now.
    const hasBlobs = existsSync(join(path, "blobs"));
    const size = statSync(join(path, CORPUS_DATABASE), { throwIfNoEntry: false })?.size;
    if (size === 0 && hasBlobs) throw damagedDatabase(path, "it is empty");
    if (size === undefined) await (create ? prepareFolder(path) : Promise.reject(noCorpus(path)));
    return new Store(path);
  }

  /** Makes this the one pipeline that works on the corpus, until it is closed or its process ends. */
  lease(): void {
    if (this.readOnly) {
      throw new PageloomError("unwritable", `The corpus ${this.path} is read-only.`, {
        hint: "Check its permissions, or work on a copy. `status`, `check` and `export -o` need only read it.",
      });
    }
    this.#release ??= tryLock(join(this.path, "lease"));
    if (this.#release) return;
    throw new PageloomError("corpus-busy", `Another command is working on the corpus ${this.path}.`, {
      hint: "Wait for it to finish. `pageloom status` works meanwhile.",
    });
  }

  setting<T>(name: string): T | undefined {
    const row = this.database.get<{ value: string }>("SELECT value FROM settings WHERE name = ?", name);
    return row && JSON.parse(row.value);
  }

  remember(name: string, value: unknown): void {
    this.database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, JSON.stringify(value));
  }

  /**
   * The stored result of a step on a document, computed now if there is none. `inputs` must hold all that the result
   * depends on beside the document's content. A failure is never stored.
   */
  result<T>(document: string, step: string, inputs: unknown, compute: () => Promise<T>): Promise<T> {
    return this.resultFromJson(document, step, inputs, async () => JSON.stringify(await compute()));
  }

  /** As `result`, for a large one that its worker has already written as JSON. Undefined has none. */
  async resultFromJson<T>(
    document: string,
    step: string,
    inputs: unknown,
    compute: () => Promise<string | undefined>,
  ): Promise<T> {
    const { database } = this;
    const key = sha256(JSON.stringify([document, step, inputs]));
    const stored = database.get<{ output: string }>("SELECT output FROM results WHERE key = ?", key);
    if (stored) return JSON.parse(stored.output).value;
    const json = await compute();
    const output = json === undefined ? "{}" : `{"value":${json}}`;
    await database.soon(() =>
      database.run("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)", key, document, step, output),
    );
    // Through JSON either way, so that a resumed run sees exactly what an unbroken one does.
    return JSON.parse(output).value;
  }

  close(): void {
    this.database.close();
    this.#release?.();
    this.#release = undefined;
  }
}

function noCorpus(path: string): PageloomError {
  return new PageloomError("not-found", `There is no corpus at ${path}.`, {
    hint: `Make one with: pageloom build <documents> -o ${path}`,
  });
}

async function prepareFolder(path: string): Promise<void> {
  await makeFolder(path);
  const names = await readdir(path);
  if (names.includes(CORPUS_DATABASE) || names.every((name) => name.startsWith(".") || name === "lost+found")) return;
  throw new PageloomError("would-overwrite", `${path} holds other files and is not a corpus.`, {
    hint: "A corpus needs a folder of its own: name a new or empty one.",
  });
}

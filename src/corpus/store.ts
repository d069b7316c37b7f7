import { existsSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { PageloomError } from "../document/errors.ts";
import { Blobs } from "../io/blobs.ts";
import { sha256 } from "../io/files.ts";
import { CORPUS_DATABASE } from "../io/inputs.ts";
import { Database, tryLock } from "../io/sqlite.ts";
import { migrate } from "./migrations.ts";

/** An open corpus folder: its database and its blobs. */
export class Store {
  readonly path: string;
  readonly database: Database;
  readonly blobs: Blobs;
  #release: (() => void) | undefined;

  private constructor(path: string) {
    this.path = path;
    this.blobs = new Blobs(join(path, "blobs"));
    this.database = new Database(join(path, CORPUS_DATABASE));
    migrate(this.database, path);
  }

  /** With `create`, a folder that is absent or empty becomes a corpus. */
  static async open(path: string, { create = false } = {}): Promise<Store> {
    if (!existsSync(join(path, CORPUS_DATABASE))) await (create ? prepareFolder(path) : Promise.reject(noCorpus(path)));
    try {
      return new Store(path);
    } catch (cause) {
      if (!/^SQLITE_(?:NOTADB|CORRUPT)/.test((cause as { code?: string }).code ?? "")) throw cause;
      throw new PageloomError("corrupt-file", `${join(path, CORPUS_DATABASE)} is damaged.`, {
        hint: "Restore it from a backup, or build a new corpus.",
        cause,
      });
    }
  }

  /** Makes this the one pipeline that works on the corpus, until it is closed or its process ends. */
  lease(): void {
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
  async result<T>(document: string, step: string, inputs: unknown, compute: () => Promise<T>): Promise<T> {
    const key = sha256(JSON.stringify([document, step, inputs]));
    const stored = this.database.get<{ output: string }>("SELECT output FROM results WHERE key = ?", key);
    if (stored) return JSON.parse(stored.output).value;
    const output = JSON.stringify({ value: await compute() });
    this.database.run("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)", key, document, step, output);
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
  await mkdir(path, { recursive: true });
  if ((await readdir(path)).every((name) => name.startsWith(".") || name.startsWith(CORPUS_DATABASE))) return;
  throw new PageloomError("would-overwrite", `${path} holds other files and is not a corpus.`, {
    hint: "A corpus needs a folder of its own: name a new or empty one.",
  });
}

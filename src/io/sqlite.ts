import { existsSync } from "node:fs";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { toPageloomError } from "../document/errors.ts";

export type Value = string | number | null;

/** Milliseconds that a writer waits for another's transaction, which is always short. */
const BUSY_TIMEOUT = 30_000;

/** A SQLite file in WAL mode. Statements are prepared once, and values are text, numbers and null. */
export class Database {
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #gathered: (() => void)[] = [];
  #commit: Promise<void> | undefined;

  constructor(path: string, { readOnly = false } = {}) {
    // Even a reader needs the log's files, which it cannot make in a read-only folder. With no log, none is needed.
    const address = readOnly && !existsSync(`${path}-wal`) ? `${pathToFileURL(path)}?immutable=1` : path;
    this.#connection = new DatabaseSync(address, { timeout: BUSY_TIMEOUT });
    this.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON");
  }

  exec(script: string): void {
    this.#connection.exec(script);
  }

  /** Returns the rowid of the last inserted row. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.#statement(sql).run(...values).lastInsertRowid);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#statement(sql).all(...values) as Row[];
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#statement(sql).get(...values) as Row | undefined;
  }

  /** All of `work` or none of it. Inside another transaction it is part of that one. */
  transaction<T>(work: () => T): T {
    if (this.#connection.isTransaction) return work();
    this.run("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } catch (error) {
      if (this.#connection.isTransaction) this.exec("ROLLBACK");
      throw error;
    }
  }

  /**
   * A transaction that is shared with all that is asked for in this turn of the event loop, and fails with any of it.
   * A commit costs more than most pages' rows, and a queue's results come dozens at a time.
   */
  async soon(work: () => void): Promise<void> {
    this.#gathered.push(work);
    this.#commit ??= setImmediate().then(() => {
      const works = this.#gathered.splice(0);
      this.#commit = undefined;
      this.transaction(() => works.forEach((each) => void each()));
    });
    await this.#commit;
  }

  close(): void {
    if (this.#connection.isOpen) this.#connection.close();
  }

  #statement(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#connection.prepare(sql));
  }
}

/**
 * Takes an exclusive lock on a file, and gives the way to release it; undefined if another holds it. The operating
 * system drops the lock when its holder dies, so a crash leaves nothing to clean up.
 */
export function tryLock(path: string): (() => void) | undefined {
  const connection = new DatabaseSync(path);
  try {
    connection.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    connection.close();
    if (toPageloomError(error).code === "corpus-busy") return undefined;
    throw error;
  }
  return () => connection.close();
}

import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import Libsql from "libsql";

export type Value = string | number | null;

/** Milliseconds that a writer waits for another's transaction, which is always short. */
const BUSY_TIMEOUT = 30_000;

/** A SQLite file in WAL mode. Statements are prepared once, and values are text, numbers and null. */
export class Database {
  readonly #connection: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();

  constructor(path: string, { readOnly = false } = {}) {
    // Even a reader needs the log's files, which it cannot make in a read-only folder. With no log, none is needed.
    this.#connection = new Libsql(readOnly && !existsSync(`${path}-wal`) ? `${pathToFileURL(path)}?immutable=1` : path);
    this.#connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT}; PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON`);
  }

  exec(script: string): void {
    this.#connection.exec(script);
  }

  /** Returns the rowid of the last inserted row. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.#statement(sql).run(values).lastInsertRowid);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#statement(sql).all(values) as Row[];
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** All of `work` or none of it. Inside another transaction it is part of that one. */
  transaction<T>(work: () => T): T {
    if (this.#connection.inTransaction) return work();
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.#connection.inTransaction) this.exec("ROLLBACK");
      throw error;
    }
  }

  close(): void {
    this.#statements.clear();
    this.#connection.close();
  }

  #statement(sql: string): Libsql.Statement {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

/**
 * Takes an exclusive lock on a file, and gives the way to release it; undefined if another holds it. The operating
 * system drops the lock when its holder dies, so a crash leaves nothing to clean up.
 */
export function tryLock(path: string): (() => void) | undefined {
  const connection = new Libsql(path);
  try {
    connection.exec("PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (error) {
    connection.close();
    if ((error as { code?: string }).code === "SQLITE_BUSY") return undefined;
    throw error;
  }
  return () => {
    connection.exec("COMMIT");
    connection.close();
  };
}

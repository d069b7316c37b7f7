import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Store } from "../../src/corpus/store.ts";
import { sum } from "../../src/document/numbers.ts";

/** A folder that goes when the program ends. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "pageloom-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Hides the models from this process and its children, so that clustering embeds nothing. */
export function withoutModels(root: string): void {
  process.env.PAGELOOM_MODELS = join(root, "no-models");
  mkdirSync(process.env.PAGELOOM_MODELS);
}

/** The CPU seconds that a running process has used so far, without its children. Linux only. */
export function cpuOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) / 100;
}

export function cpuOfChildren(pid: number): number {
  const lists = readdirSync(`/proc/${pid}/task`).map((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, "utf8"),
  );
  return sum(lists.flatMap((list) => list.match(/\d+/g) ?? []).map((child) => cpuOf(Number(child))));
}

/** Changes a corpus behind Pageloom's back. */
export async function tamper<T>(corpus: string, change: (store: Store) => T): Promise<T> {
  const store = await Store.open(corpus);
  try {
    return store.database.transaction(() => change(store));
  } finally {
    store.close();
  }
}

/**
 * Enters a stored document again under other ids and names, with its pages as they stand but without its readings and
 * verdicts. The copies are `<stem>-1`, `<stem>-2` and so on.
 */
export function multiply({ database }: Store, stem: string, copies: number): void {
  const [{ id }] = database.all<{ id: string }>("SELECT id FROM documents WHERE stem = ?", stem);
  const [{ last }] = database.all<{ last: number }>("SELECT max(id) AS last FROM pages");
  database.exec(`
    PRAGMA cache_size = -500000;
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ${copies})
    INSERT INTO documents SELECT lower(hex(randomblob(32))), blob, stem || '-' || n, source, format, page_count, split,
      stem || n, worn FROM documents, copies WHERE id = '${id}';
    CREATE TEMP TABLE seed AS SELECT * FROM pages WHERE document = '${id}';
    CREATE UNIQUE INDEX seed_by_number ON seed (number);
    INSERT INTO pages (document, number, width, height, state, pixels, signature, checked, standing, revision)
      SELECT documents.id, number, width, height, state, pixels, signature, checked, standing, revision
      FROM documents CROSS JOIN seed WHERE stem GLOB '${stem}-*' ORDER BY documents.rowid, number`);
  const rows = {
    elements: "position, task, own.standing, reason",
    placements: "cluster, distance, x, y",
    findings: "own.revision, key, finding",
  };
  for (const [table, columns] of Object.entries(rows)) {
    database.exec(`INSERT INTO ${table} SELECT pages.id, ${columns}
      FROM pages CROSS JOIN seed USING (number) CROSS JOIN ${table} AS own ON own.page = seed.id WHERE pages.id > ${last}`);
  }
  database.exec("DROP TABLE seed");
}

/** Tells apart the steps that one page is put through. */
export function questionOf(step: string, input: unknown): string {
  const { parser, regions, readings } = input as { parser?: { name: string }; regions?: []; readings?: [] };
  return JSON.stringify([step, parser?.name, regions?.length, readings?.length]);
}

import { PageloomError } from "../document/errors.ts";
import type { Content } from "../document/model.ts";
import { pageById, type StoredPage } from "./pages.ts";
import { type Decision, isAccepted, type Label, resolveLabel, taskOf } from "./resolve.ts";
import type { Store } from "./store.ts";
import type { Verdict } from "./verdict.ts";

type PageKey = Pick<StoredPage, "id" | "number">;

/** The page's latest cross-check. */
export function verdictOf({ database }: Store, page: Pick<StoredPage, "id">): Verdict | undefined {
  const row = database.get<{ verdict: string }>(
    "SELECT verdict FROM verdicts WHERE page = ? ORDER BY id DESC LIMIT 1",
    page.id,
  );
  return row && JSON.parse(row.verdict);
}

/** Every decision on a page by its id, in the order made, those undone included. */
export function decisionsOn({ database }: Store, page: Pick<StoredPage, "id">): Map<number, Decision> {
  const rows = database.all<{ id: number; decision: string }>(
    "SELECT id, decision FROM decisions WHERE page = ? ORDER BY id",
    page.id,
  );
  return new Map(rows.map(({ id, decision }) => [id, JSON.parse(decision)]));
}

export function labelOf(store: Store, page: PageKey): Label {
  return resolveLabel(page.number, verdictOf(store, page), decisionsOn(store, page));
}

/** A label's blocks as a page to be written: items of one list, which are checked one by one, are a list again. */
export function contentsOf({ elements }: Label): Content[] {
  const contents: Content[] = [];
  for (const { block } of elements) {
    const last = contents.at(-1);
    if (last?.kind === "list" && block.kind === "list")
      contents[contents.length - 1] = { kind: "list", items: [...last.items, ...block.items] };
    else contents.push(block);
  }
  return contents;
}

function refresh(store: Store, page: PageKey): void {
  const { standing, reasons, elements } = labelOf(store, page);
  const { database } = store;
  database.run("UPDATE pages SET standing = ?, revision = revision + 1 WHERE id = ?", standing, page.id);
  database.run("DELETE FROM elements WHERE page = ?", page.id);
  const insert = "INSERT INTO elements VALUES (?, ?, ?, ?, ?)";
  for (const reason of reasons) database.run(insert, page.id, -1, "page", standing, reason);
  for (const [position, element] of elements.entries()) {
    const task = taskOf(element.block);
    if (task)
      database.run(
        insert,
        page.id,
        position,
        task,
        element.standing,
        isAccepted(element) ? null : (element.reason ?? null),
      );
  }
}

/** Appends a verdict, unless it is the page's latest already. `key` marks the page as checked under those inputs. */
export function recordVerdict(store: Store, page: PageKey, target: string, verdict: Verdict, key: string | null): void {
  const { database } = store;
  database.transaction(() => {
    database.run("UPDATE pages SET checked = ?, problem = NULL WHERE id = ?", key, page.id);
    const json = JSON.stringify(verdict);
    if (json === JSON.stringify(verdictOf(store, page))) return;
    database.run("INSERT INTO verdicts (page, target, verdict) VALUES (?, ?, ?)", page.id, target, json);
    refresh(store, page);
  });
}

/** Appends a decision and returns its id. It is refused if the page has changed since the `revision` that was seen. */
export function decide(store: Store, page: Pick<StoredPage, "id" | "number" | "revision">, decision: Decision): number {
  return store.database.transaction(() => {
    if (pageById(store, page.id)?.revision !== page.revision) {
      throw new PageloomError("stale-decision", "The page's label has changed since it was read.", {
        hint: "Load the page again, and decide on what it is now.",
      });
    }
    const id = store.database.run(
      "INSERT INTO decisions (page, decision) VALUES (?, ?)",
      page.id,
      JSON.stringify(decision),
    );
    refresh(store, page);
    return id;
  });
}

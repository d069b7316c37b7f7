import type { Figure } from "../document/model.ts";
import type { StoredPage } from "./pages.ts";
import type { LabelledPage } from "./selection.ts";
import type { Store } from "./store.ts";

const keyOf = ({ document, number }: StoredPage): string => `figures ${document} ${number}`;

function storedFigures({ database }: Store, page: StoredPage): string {
  return database.get<{ output: string }>("SELECT output FROM results WHERE key = ?", keyOf(page))?.output ?? "[]";
}

/** The analyses on which two witnesses agreed, of the figures that the page's label still has. */
export function agreedFigures(store: Store, { page, label }: LabelledPage): Figure[] {
  const places = label.elements.flatMap(({ block }) => (block.kind === "figure" ? JSON.stringify(block.region) : []));
  if (places.length === 0) return [];
  return (JSON.parse(storedFigures(store, page)) as Figure[]).filter(({ region }) =>
    places.includes(JSON.stringify(region)),
  );
}

export function recordAgreedFigures(store: Store, page: StoredPage, figures: readonly Figure[]): void {
  const { database } = store;
  const output = JSON.stringify(figures);
  if (output === storedFigures(store, page)) return;
  database.transaction(() => {
    database.run(
      "INSERT OR REPLACE INTO results VALUES (?, ?, 'agreed figures', ?)",
      keyOf(page),
      page.document,
      output,
    );
    database.run("UPDATE pages SET revision = revision + 1 WHERE id = ?", page.id);
  });
}

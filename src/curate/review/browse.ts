import { countPagesWhere, pageById, type Standing, type StoredPage } from "../../corpus/pages.ts";
import type { Split } from "../../corpus/splits.ts";
import type { Store } from "../../corpus/store.ts";
import { PageloomError } from "../../document/errors.ts";
import { type PageView, pageView } from "./view.ts";

export interface PageFilter {
  standing?: Standing;
  split?: Split;
  /** Part of a document's name. */
  name?: string;
  offset: number;
  limit: number;
}

export interface PageList {
  total: number;
  pages: PageView[];
}

const MATCHES = `state = 'usable' AND standing = coalesce(?1, standing) AND split = coalesce(?2, split)
  AND instr(lower(stem), lower(?3)) > 0`;

export function usablePage(store: Store, id: number): StoredPage {
  const page = pageById(store, id);
  if (page?.state !== "usable") throw new PageloomError("not-found", `The corpus has no usable page ${id}.`);
  return page;
}

export function listPages(store: Store, { standing, split, name = "", offset, limit }: PageFilter): PageList {
  const values = [standing ?? null, split ?? null, name];
  const ids = store.database.all<{ id: number }>(
    `SELECT pages.id FROM pages JOIN documents ON documents.id = document WHERE ${MATCHES} ORDER BY 1 LIMIT ?4 OFFSET ?5`,
    ...[...values, limit, offset],
  );
  return {
    total: countPagesWhere(store, MATCHES, ...values),
    pages: ids.map(({ id }) => pageView(usablePage(store, id))),
  };
}

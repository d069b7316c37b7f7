import type { Problem } from "../document/model.ts";
import { sum } from "../document/numbers.ts";
import { pageStem } from "../document/page-names.ts";
import { ACCEPTED, type PageState, type Standing } from "./pages.ts";
import { TASKS, type Task } from "./resolve.ts";
import type { Split } from "./splits.ts";
import type { Store } from "./store.ts";
import type { Reason } from "./verdict.ts";
import { type WovenStatus, wovenStatusOf } from "./woven-status.ts";

export type Counts<Key extends string> = Partial<Record<Key, number>>;

/** The parsers that a corpus was last cross-checked with. */
export interface Lineup {
  target: string;
  experts: string[];
  policy: "majority" | "unanimous";
}

export interface Status extends Partial<Lineup> {
  documents: number;
  pages: number;
  /** Usable pages with a whole label. */
  accepted: number;
  states: Counts<PageState>;
  /** Of the usable pages. */
  standings: Counts<Standing>;
  splits: Partial<Record<Split, Counts<Standing>>>;
  elements: Record<Task, Counts<Standing>>;
  /** How many pages each reason holds back. A page can have several. */
  reasons: Counts<Reason>;
  /** Pages that are linked to an earlier one. */
  duplicates: { exact: number; near: number };
  /** Once a page has been woven. */
  woven?: WovenStatus;
  /** The first hundred pages that could not be read. */
  failures: { page: string; problem: Problem }[];
}

export interface DocumentStatus {
  name: string;
  id: string;
  split: Split;
  pages: number;
  accepted: number;
}

export function totalOf(counts: Counts<string> = {}): number {
  return sum(Object.values(counts) as number[]);
}

export function acceptedIn(counts: Counts<Standing>): number {
  return sum(ACCEPTED.map((standing) => counts[standing] ?? 0));
}

type Row = { outer: string; key: string; count: number };

function tally(rows: readonly Row[], outer?: string): Counts<string> {
  const counts: Record<string, number> = {};
  for (const row of rows)
    if (outer === undefined || row.outer === outer) counts[row.key] = (counts[row.key] ?? 0) + row.count;
  return counts;
}

export function statusOf(store: Store): Status {
  const rows = (sql: string): Row[] => store.database.all<Row>(sql);
  const tallies = (kind: string, order = "part, key"): Row[] =>
    rows(`SELECT part AS "outer", key, count FROM tallies WHERE kind = '${kind}' AND count > 0 ORDER BY ${order}`);
  const pages = tallies("page").map((row) => {
    const [state, split] = row.outer.split(" ");
    return { ...row, state, outer: split };
  });
  const states = tally(pages.map((row) => ({ ...row, key: row.state })));
  const [bySplit, byTask] = [pages.filter(({ state }) => state === "usable"), tallies("element")];
  const links = tally(
    rows(
      "SELECT exact AS key, count(*) AS count FROM (SELECT max(exact) AS exact FROM links GROUP BY page) GROUP BY 1",
    ),
  );
  const failures = store.database.all<{ stem: string; number: number; count: number; problem: string }>(
    "SELECT stem, number, page_count AS count, problem FROM pages JOIN documents ON documents.id = document WHERE problem NOT NULL ORDER BY pages.id LIMIT 100",
  );
  return {
    ...store.setting<Lineup>("lineup"),
    documents: rows("SELECT count(*) AS count FROM documents")[0].count,
    pages: totalOf(states),
    accepted: acceptedIn(tally(bySplit)),
    states,
    standings: tally(bySplit),
    splits: Object.fromEntries(bySplit.map(({ outer }) => [outer, tally(bySplit, outer)])),
    elements: Object.fromEntries(TASKS.map((task) => [task, tally(byTask, task)])) as Status["elements"],
    reasons: tally(tallies("reason", "count DESC, key")),
    duplicates: { exact: links[1] ?? 0, near: links[0] ?? 0 },
    woven: wovenStatusOf(store),
    failures: failures.map(({ stem, number, count, problem }) => ({
      page: pageStem(stem, number, count),
      problem: JSON.parse(problem),
    })),
  };
}

export function documentsOf({ database }: Store): DocumentStatus[] {
  return database.all<DocumentStatus>(
    `SELECT stem AS name, documents.id, split, page_count AS pages, sum(standing IN (SELECT value FROM json_each(?))) AS accepted
     FROM documents JOIN pages ON documents.id = document GROUP BY documents.id ORDER BY stem`,
    JSON.stringify(ACCEPTED),
  );
}

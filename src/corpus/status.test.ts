import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { pageOf, paragraph } from "../document/blocks.ts";
import { addDocument, removeDocument } from "./documents.ts";
import { decide, recordVerdict } from "./labels.ts";
import { pagesWhere, revisionOf } from "./pages.ts";
import { statusOf } from "./status.ts";
import { Store } from "./store.ts";
import type { Reason, Verdict } from "./verdict.ts";

function add(store: Store, n: number) {
  const page = (digit: string) => ({ width: 1, height: 1, likeness: { pixels: "", signature: digit.repeat(128) } });
  const pages = [page((n % 16).toString(16)), { width: 1, height: 1 }, page("5")];
  const document = {
    id: `${n}`,
    blob: "00",
    stem: `d${n}`,
    source: "",
    format: "pdf" as const,
    worn: false,
    parents: [],
  };
  addDocument(store, { ...document, pages }, { seed: 0, shares: [2, 1, 1] });
}

function verdictWith(reasons: (Reason | undefined)[]): Verdict {
  const { blocks } = pageOf(
    1,
    reasons.map(() => paragraph("Words")),
    "a",
  );
  const elements = blocks.map((block, at) => ({
    block,
    from: "a",
    reason: reasons[at],
    tier: reasons[at] ? "hard" : "easy",
  }));
  return {
    tier: reasons.some(Boolean) ? "hard" : "easy",
    reasons: [],
    elements,
    layoutAgreed: false,
    engines: {},
  } as Verdict;
}

function counted({ database }: Store, key: string, count: string, from: string) {
  const rows = database.all<{ key: string; n: number }>(
    `SELECT ${key} AS key, count(${count}) AS n FROM ${from} GROUP BY 1`,
  );
  return Object.fromEntries(rows.map((row) => [row.key, row.n]));
}

test("the running counts are those of the rows, and the revision follows every change", async () => {
  const store = await Store.open(scratchFolder(), { create: true });
  onTestFinished(() => store.close());
  const reasons = fc.array(fc.constantFrom<Reason | undefined>("digits", "text", undefined), { maxLength: 4 });
  const action = fc.constantFrom("add", "judge", "judge", "judge", "label", "remove");
  const rowsNow = () => JSON.stringify(store.database.all("SELECT id, state, revision FROM pages"));
  for (const [n, [what, pick, why]] of (await fc.sample(fc.tuple(action, fc.nat(), reasons), 200)).entries()) {
    const pages = [...pagesWhere(store, "state = 'usable'")];
    const [page, rows, revision] = [pages[pick % pages.length], rowsNow(), revisionOf(store)];
    if (!page || what === "add") add(store, n);
    else if (what === "judge") recordVerdict(store, page, "a", verdictWith(why), "key");
    else if (what === "label") decide(store, page, { source: "imported", contents: [paragraph("Truth")] });
    else await removeDocument(store, page.document);
    const status = statusOf(store);
    expect([status.states, status.splits.train ?? {}, status.elements.text, status.reasons]).toEqual([
      counted(store, "state", "*", "pages"),
      counted(
        store,
        "standing",
        "*",
        "pages JOIN documents ON documents.id = document WHERE state = 'usable' AND split = 'train'",
      ),
      counted(store, "standing", "*", "elements WHERE task = 'text'"),
      counted(store, "reason", "DISTINCT page", "elements WHERE reason NOT NULL"),
    ]);
    expect(revisionOf(store) === revision).toBe(rowsNow() === rows);
  }
});

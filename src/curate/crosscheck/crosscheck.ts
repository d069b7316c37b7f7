import { recordVerdict } from "../../corpus/labels.ts";
import { countPagesWhere, nameOf, type PageList, pagesWhere, type StoredPage } from "../../corpus/pages.ts";
import type { Store } from "../../corpus/store.ts";
import { endsTheRun, toProblem } from "../../document/errors.ts";
import type { Problem } from "../../document/model.ts";
import { sha256 } from "../../io/files.ts";
import type { Listeners } from "../../run/progress.ts";
import { forEachAtOnce } from "../../run/streams.ts";
import { type Court, hearPage } from "./hear.ts";

/** Raise it when the same readings could give another verdict. */
export const CROSSCHECK_VERSION = 4;

export interface Crosschecked {
  /** Pages that were compared in this run. */
  checked: number;
  /** How many pages of this run wait for each parser. */
  waitingFor: Record<string, number>;
  failed: { page: string; problem: Problem }[];
}

export interface CrosscheckSettings extends Listeners {
  /** How many pages to have under way at once. */
  width: number;
  /** Only these pages; by default all that need it. */
  pages?: PageList;
}

/** A page with exact or imported truth needs no consensus. */
const UNSETTLED = "state = 'usable' AND standing NOT IN ('imported', 'synthetic') AND checked IS NOT ?";

/** Cross-checks the pages that are new, or whose parsers or readings have changed. A failure leaves a page for the next run. */
export async function crosscheckPages(store: Store, court: Court, settings: CrosscheckSettings): Promise<Crosschecked> {
  const parsers = [court.target, ...court.experts];
  const fingerprints = [...parsers, court.textLayer, court.pixels].map(({ name, fingerprint }) => [name, fingerprint]);
  const runKey = sha256(JSON.stringify([CROSSCHECK_VERSION, court.policy, fingerprints]));
  const result: Crosschecked = { checked: 0, waitingFor: {}, failed: [] };
  const total = settings.pages?.length ?? countPagesWhere(store, UNSETTLED, runKey);
  let done = 0;

  async function check(page: StoredPage): Promise<void> {
    const stamps = await Promise.all(parsers.flatMap((parser) => parser.stampOf?.(page) ?? []));
    const key = stamps.length > 0 ? sha256([runKey, ...stamps].join(" ")) : runKey;
    if (page.checked === key) return;
    const verdict = await hearPage(page, court);
    await store.database.soon(() =>
      recordVerdict(store, page, court.target.name, verdict, verdict.waitingFor ? null : key),
    );
    for (const name of verdict.waitingFor ?? []) result.waitingFor[name] = (result.waitingFor[name] ?? 0) + 1;
    if (!verdict.waitingFor) result.checked++;
  }

  const width = settings.width + Math.max(...parsers.map((parser) => parser.width ?? 0));
  await forEachAtOnce(settings.pages ?? pagesWhere(store, UNSETTLED, runKey), width, async (page) => {
    try {
      await check(page);
    } catch (error) {
      if (endsTheRun(error)) throw error;
      result.failed.push({ page: nameOf(page), problem: toProblem(error) });
      store.database.run("UPDATE pages SET problem = ? WHERE id = ?", JSON.stringify(toProblem(error)), page.id);
    }
    settings.onProgress?.({ task: "Cross-checking", done: ++done, total, unit: "pages" });
  });
  return result;
}

import { nameOf, type StoredPage } from "../../corpus/pages.ts";
import { BY_RULE } from "../../corpus/pair.ts";
import { isFrozen, pairsFrom, replacePairs, type SourcedProposal } from "../../corpus/pairs.ts";
import type { Store } from "../../corpus/store.ts";
import { articlesOf, type Woven, wovenPages } from "../../corpus/woven.ts";
import { endsTheRun, toProblem } from "../../document/errors.ts";
import type { Problem } from "../../document/model.ts";
import { Outage } from "../../io/chat/client.ts";
import type { Listeners } from "../../run/progress.ts";
import { mapInOrder } from "../../run/streams.ts";
import { AskedQuestions } from "./duplicates.ts";
import { materialsOf, type SkipReason } from "./materials.ts";
import { type Asking, propose } from "./propose.ts";

export interface Generated {
  /** Pages that were asked about. */
  asked: number;
  /** Pages whose pairs were left as they are: reviewed ones and, in a run with no model, those that a model made. */
  untouched: number;
  /** What could not be asked about, by reason. */
  skipped: Partial<Record<SkipReason, number>>;
  failed: { page: string; problem: Problem }[];
}

interface Outcome {
  page: StoredPage;
  proposals: SourcedProposal[];
  skipped: SkipReason[];
  problems: Problem[];
}

async function askAbout(store: Store, woven: Woven, asking: Asking): Promise<Outcome> {
  const found = materialsOf(woven, asking.panel ? articlesOf(store, woven) : []);
  const materials = found.filter((material) => typeof material !== "string");
  const problems: Problem[] = [];
  const proposals = materials.map(async (material) => {
    try {
      const sources = material.pages.map(({ id }) => id);
      return (await propose(material, materials, asking)).map((proposal) => ({ ...proposal, sources }));
    } catch (error) {
      if (error instanceof Outage || endsTheRun(error)) throw error;
      problems.push(toProblem(error));
      return [];
    }
  });
  const skipped = found.filter((material) => typeof material === "string");
  return { page: woven.page, proposals: (await Promise.all(proposals)).flat(), skipped, problems };
}

/** The ids of the pages to ask about. The questions of the others count as asked. */
function triage(store: Store, { panel }: Asking, asked: AskedQuestions): { open: Set<number>; untouched: number } {
  const open = new Set<number>();
  let untouched = 0;
  for (const { page } of wovenPages(store, "all")) {
    const earlier = pairsFrom(store, page.id);
    const isModelMade = earlier.some(({ pair }) => pair.guard || pair.generator !== BY_RULE);
    if (isFrozen(store, page.id) || (isModelMade && !panel)) {
      untouched++;
      for (const { pair, dropped } of earlier) if (!dropped) asked.admit(pair, page.id);
    } else open.add(page.id);
  }
  return { open, untouched };
}

/**
 * Makes the pairs of every woven page. They are stored page by page in the corpus's order, so which of two like
 * questions stays does not depend on which reply came first. `width` pages are under way at once.
 */
export async function generatePairs(
  store: Store,
  asking: Asking,
  { width, onProgress, signal }: Listeners & { width: number },
): Promise<Generated> {
  const asked = new AskedQuestions();
  const { open, untouched } = triage(store, asking, asked);
  const result: Generated = { asked: 0, untouched, skipped: {}, failed: [] };
  function* pending(): Generator<Woven> {
    for (const woven of wovenPages(store, "all")) if (open.has(woven.page.id)) yield woven;
  }
  for await (const outcome of mapInOrder(pending(), width, (woven) => askAbout(store, woven, asking))) {
    signal?.throwIfAborted();
    const { page, proposals, skipped, problems } = outcome;
    for (const proposal of proposals)
      if (!proposal.dropped && !asked.admit(proposal.pair, page.id)) proposal.dropped = "duplicate";
    // A page that failed keeps what an earlier run made of it.
    if (problems.length === 0 || pairsFrom(store, page.id).length === 0) replacePairs(store, page, proposals);
    for (const reason of skipped) result.skipped[reason] = (result.skipped[reason] ?? 0) + 1;
    result.failed.push(...problems.map((problem) => ({ page: nameOf(page), problem })));
    result.asked++;
    onProgress?.({ task: "Asking", done: result.asked, total: open.size, unit: "pages" });
  }
  return result;
}

import { contentsOf, labelOf } from "../../corpus/labels.ts";
import { type PageList, pagesWhere, pagesWithIds, type StoredPage } from "../../corpus/pages.ts";
import { usablePages } from "../../corpus/selection.ts";
import type { Store } from "../../corpus/store.ts";
import { textOfAll } from "../../document/blocks.ts";
import { Random } from "../../document/random.ts";
import { clustersByPage } from "../cluster/clustering.ts";
import { nextRound, noOutcomes, type Outcomes, weightOf } from "./ddas.ts";
import { type Script, scriptOf } from "./scripts.ts";

export interface SampleSettings {
  /** The most pages that are ever cross-checked. */
  budget: number;
  /** A page in any other is invalid. */
  scripts?: Script[];
  seed: number;
}

export interface Sampled {
  budget: number;
  /** In all runs so far. */
  drawn: number;
  /** Pages that have no label and were not drawn. */
  left: number;
  /** Of the train split. A weight of 0 means that the cluster was dropped. */
  clusters: { cluster: number; left: number; outcomes: Outcomes; weight: number }[];
}

const DRAWN = "(pages.id IN (SELECT page FROM drawn) OR pages.id IN (SELECT page FROM verdicts))";

/** A page's place in the order of drawing, which no other page's arrival changes. */
export function lotOf({ document, number }: StoredPage, seed: number): number {
  return new Random(seed, "lot", document.slice(0, 16), number).next();
}

function outcomeOf(store: Store, page: StoredPage, { scripts }: SampleSettings): keyof Outcomes {
  if (page.standing === "pending") return "unsettled";
  const script = scripts && scriptOf(textOfAll(contentsOf(labelOf(store, page))));
  if (page.standing === "rejected" || (script && !scripts.includes(script))) return "invalid";
  return page.standing === "easy" || page.standing === "medium" ? page.standing : "hard";
}

/** A page that has not been drawn. A corpus may have millions. */
type Undrawn = Pick<StoredPage, "id" | "split">;

interface Standing {
  drawn: StoredPage[];
  /** In the order of drawing. */
  left: Undrawn[];
}

const isHeldOut = ({ split }: Undrawn): boolean => split !== "train";

function inOrderOfDrawing(store: Store, seed: number): Undrawn[] {
  return Array.from(usablePages(store, "all", "standing = 'pending'"), (page) => ({
    id: page.id,
    split: page.split,
    lot: lotOf(page, seed),
  })).sort((a, b) => a.lot - b.lot);
}

function standingOf(store: Store, pending: readonly Undrawn[]): Standing {
  const drawn = [...pagesWhere(store, DRAWN)];
  const taken = new Set(drawn.map(({ id }) => id));
  return { drawn, left: pending.filter(({ id }) => !taken.has(id)) };
}

function strataOf(
  store: Store,
  { drawn, left }: Standing,
  settings: SampleSettings,
): (Sampled["clusters"][number] & { pages: Undrawn[] })[] {
  const clusters = clustersByPage(store);
  const byCluster = <Page extends Undrawn>(pages: Page[]): Map<number, Page[]> =>
    Map.groupBy(
      pages.filter((page) => !isHeldOut(page)),
      ({ id }) => clusters.get(id) ?? 0,
    );
  const [seen, waiting] = [byCluster(drawn), byCluster(left)];
  return [...new Set([...seen.keys(), ...waiting.keys()])]
    .sort((a, b) => a - b)
    .map((cluster) => {
      const [outcomes, pages] = [noOutcomes(), waiting.get(cluster) ?? []];
      for (const page of seen.get(cluster) ?? []) outcomes[outcomeOf(store, page, settings)]++;
      return { cluster, pages, left: pages.length, outcomes, weight: weightOf({ left: pages.length, outcomes }) };
    });
}

/** Probe and test pages get their share of the budget uniformly, or what is measured on them would be biased. */
function nextPages(store: Store, standing: Standing, settings: SampleSettings, wanted: ReadonlySet<number>): Undrawn[] {
  const { drawn, left } = standing;
  const room = settings.budget - drawn.length;
  if (room <= 0) return [];
  if (room >= left.length && !settings.scripts) return left;
  const [heldOut, spare] = [drawn.filter(isHeldOut).length, left.filter(isHeldOut)];
  const due = Math.round((settings.budget * (heldOut + spare.length)) / (drawn.length + left.length)) - heldOut;
  const first = [...spare.slice(0, Math.max(0, due)), ...left.filter(({ id }) => wanted.has(id))];
  if (first.length > 0) return first.slice(0, room);
  const strata = strataOf(store, standing, settings);
  return nextRound(strata, settings.budget - heldOut).flatMap((count, at) => strata[at].pages.slice(0, count));
}

/**
 * Spends a budget of cross-checks in rounds, the `wanted` pages first. Each round is recorded before it is checked,
 * so an interrupted run goes on to draw the same pages.
 */
export async function samplePages(
  store: Store,
  settings: SampleSettings,
  wanted: ReadonlySet<number>,
  check: (pages: PageList) => Promise<void>,
): Promise<Sampled> {
  const { database } = store;
  await check([...pagesWhere(store, `${DRAWN} AND state = 'usable' AND standing NOT IN ('imported', 'synthetic')`)]);
  const pending = inOrderOfDrawing(store, settings.seed);
  for (;;) {
    const standing = standingOf(store, pending);
    const pages = nextPages(store, standing, settings, wanted);
    if (pages.length === 0) {
      const clusters = strataOf(store, standing, settings).map(({ pages: _, ...stratum }) => stratum);
      return { budget: settings.budget, drawn: standing.drawn.length, left: standing.left.length, clusters };
    }
    database.transaction(() => {
      for (const { id } of pages) database.run("INSERT INTO drawn VALUES (?)", id);
    });
    await check(
      pagesWithIds(
        store,
        pages.map(({ id }) => id),
      ),
    );
  }
}

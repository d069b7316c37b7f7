import { resolveLabel } from "../../corpus/resolve.ts";
import { type LabelledPage, usablePages } from "../../corpus/selection.ts";
import type { Store } from "../../corpus/store.ts";
import { maxBy } from "../../document/collections.ts";
import { PageloomError } from "../../document/errors.ts";
import { Random } from "../../document/random.ts";
import { standingAnswer } from "./answers.ts";
import { addItem, answersTo, itemsWhere, WHOLE } from "./items.ts";

interface Frozen {
  size: number;
  /** How many test pages each stratum had when the set was drawn. */
  strata: Record<string, number>;
}

export interface GoldPage extends LabelledPage {
  /** Its standing when drawn, and its input folder. */
  stratum: string;
  /** How many pages of the test split it stands for. */
  weight: number;
}

export interface GoldSet {
  size: number;
  /** Pages that reviewers have yet to finish. */
  waiting: number;
  /** The finished pages that could be read, with the labels that their reviewers gave. */
  pages: GoldPage[];
}

/** One for every stratum, and the rest in proportion to their sizes (Sainte-Laguë). */
function quotas(sizes: readonly number[], total: number): number[] {
  const given = sizes.map(() => 0);
  const claim = (n: number): number =>
    given[n] === sizes[n] ? -1 : given[n] === 0 ? Number.MAX_SAFE_INTEGER : sizes[n] / (2 * given[n] + 1);
  for (let seat = 0; seat < total; seat++) given[maxBy(sizes.keys(), claim) as number]++;
  return given;
}

/** Queues a stratified sample of the test split, once: its pages never change afterwards. */
export function drawGold(store: Store, size: number, seed: number): void {
  store.database.transaction(() => {
    const frozen = store.setting<Frozen>("gold set");
    if (frozen?.size === size) return;
    if (frozen) {
      throw new PageloomError("would-overwrite", `The gold set was drawn with --gold ${frozen.size}, and is frozen.`, {
        hint: "Scores are comparable only on the same pages, so it cannot be drawn again.",
      });
    }
    const pages = [...usablePages(store, "test")].filter(({ standing, worn }) => standing !== "pending" && !worn);
    if (pages.length === 0) {
      throw new PageloomError("not-found", "The test split has no cross-checked page to draw a gold set from.", {
        hint: "Add documents with `pageloom build`.",
      });
    }
    const fine = Map.groupBy(pages, ({ standing, source }) => `${standing} ${source}`);
    const strata = [...(fine.size <= size ? fine : Map.groupBy(pages, ({ standing }): string => standing))];
    strata.sort(([a], [b]) => Number(b.startsWith("hard")) - Number(a.startsWith("hard")));
    const sizes = strata.map(([, members]) => members.length);
    const random = new Random(seed, "gold");
    const sample = quotas(sizes, Math.min(size, pages.length)).flatMap((quota, n) => {
      const [key, members] = strata[n];
      return random
        .shuffled(members)
        .slice(0, quota)
        .map(({ id }) => ({ id, key }));
    });
    for (const { id, key } of random.shuffled(sample)) addItem(store, id, "gold", { ...WHOLE, key });
    store.remember("gold set", { size, strata: Object.fromEntries(strata.map(([key], n) => [key, sizes[n]])) });
  });
}

/** The gold set, if one was drawn. Later runs and corrections do not change its labels. */
export function goldSet(store: Store): GoldSet | undefined {
  const frozen = store.setting<Frozen>("gold set");
  if (!frozen) return undefined;
  const items = [...itemsWhere(store, "purpose = 'gold'")];
  const finished = items.filter(({ open }) => !open);
  const strata = Map.groupBy(finished, ({ key }) => key);
  const pages = finished.flatMap((item): GoldPage[] => {
    const { page, key } = item;
    const contents = standingAnswer(answersTo(store, item))?.contents;
    if (!contents) return [];
    const label = resolveLabel(page.number, undefined, new Map([[0, { source: "person", contents }]]));
    return [{ page, label, stratum: key, weight: frozen.strata[key] / (strata.get(key)?.length ?? 1) }];
  });
  return { size: items.length, waiting: items.length - finished.length, pages };
}

import { quantile } from "../document/numbers.ts";
import { Random } from "../document/random.ts";
import type { Figures, PageResult, Protocol } from "./protocol.ts";

/** Enough for the ends of a 95% interval to hold still in their second digit. */
const RESAMPLES = 1000;

export type Weighted = Pick<PageResult, "figures" | "weights">;
type Combine = Protocol["combine"];

/** A 95% interval. */
export type Interval = [low: number, high: number];

/** The weighted sums of groups of pages, from which any selection of the groups gives its means quickly. */
class Tally {
  readonly #keys: string[];
  /** For each group, each figure's weighted sum and then its weight. */
  readonly #rows: Float64Array[];

  constructor(groups: readonly (readonly Weighted[])[]) {
    this.#keys = [...new Set(groups.flat().flatMap(({ figures }) => Object.keys(figures)))];
    this.#rows = groups.map((pages) => {
      const row = new Float64Array(2 * this.#keys.length);
      for (const { figures, weights } of pages) {
        for (const [at, key] of this.#keys.entries()) {
          const weight = typeof figures[key] === "number" ? (weights?.[key] ?? 1) : 0;
          row[2 * at] += weight * (figures[key] ?? 0);
          row[2 * at + 1] += weight;
        }
      }
      return row;
    });
  }

  /** `pick` is called once for each group, and names the group to count in its stead. */
  means(pick: (index: number) => number, combine: Combine): Figures {
    const totals = new Float64Array(2 * this.#keys.length);
    for (let index = 0; index < this.#rows.length; index++) {
      const row = this.#rows[pick(index)];
      for (let at = 0; at < totals.length; at++) totals[at] += row[at];
    }
    const means = Object.fromEntries(
      this.#keys.map((key, at) => [key, totals[2 * at + 1] > 0 ? totals[2 * at] / totals[2 * at + 1] : null]),
    );
    return { ...means, ...combine?.(means) };
  }
}

/** Each figure's weighted mean over the pages that have it, and what `combine` derives from those. */
export function summarise(pages: readonly Weighted[], combine?: Combine): Figures {
  return new Tally([pages]).means(() => 0, combine);
}

/** The summaries of bootstrap resamples. One seed draws the same groups for every parser, which pairs them. */
export function resample(groups: readonly (readonly Weighted[])[], combine: Combine, seed: number): Figures[] {
  const tally = new Tally(groups);
  const random = new Random(seed, "bootstrap");
  return Array.from({ length: RESAMPLES }, () => tally.means(() => random.integer(0, groups.length - 1), combine));
}

export function intervalsOf(resamples: readonly Figures[]): Record<string, Interval | null> {
  const intervalOf = (key: string): Interval | null => {
    const values = resamples.flatMap((figures) => figures[key] ?? []);
    return values.length > 0 ? [quantile(values, 0.025), quantile(values, 0.975)] : null;
  };
  return Object.fromEntries(Object.keys(resamples[0]).map((key) => [key, intervalOf(key)]));
}

export function difference(later: Figures, earlier: Figures): Figures {
  const entries = Object.entries(later).map(([key, figure]) => {
    const other = earlier[key];
    return [key, typeof figure === "number" && typeof other === "number" ? figure - other : null];
  });
  return Object.fromEntries(entries);
}

/** By attribute, then by its value: how many pages or elements have it, and their figures. */
export type Breakdowns = Record<string, Record<string, { count: number; figures: Figures }>>;

export function breakDown(
  items: readonly (Weighted & { attributes?: Record<string, string[]> })[],
  combine?: Combine,
): Breakdowns {
  const tagged = items.flatMap((item) =>
    Object.entries(item.attributes ?? {}).flatMap(([name, values]) => values.map((value) => ({ name, value, item }))),
  );
  const rowsOf = (members: typeof tagged): Breakdowns[string] => {
    const groups = [...Map.groupBy(members, ({ value }) => value)].sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(
      groups.map(([value, own]) => [
        value,
        {
          count: own.length,
          figures: summarise(
            own.map(({ item }) => item),
            combine,
          ),
        },
      ]),
    );
  };
  return Object.fromEntries(
    Array.from(
      Map.groupBy(tagged, ({ name }) => name),
      ([name, members]) => [name, rowsOf(members)],
    ),
  );
}

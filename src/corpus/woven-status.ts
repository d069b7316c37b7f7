import { sum } from "../document/numbers.ts";
import type { Store } from "./store.ts";
import type { Join } from "./woven.ts";
import type { WovenPage } from "./woven-page.ts";

interface Tally {
  pages: number;
  /** By the geometric filter. */
  dropped: number;
  /** Checked by a reviewer, and frozen. */
  gold: number;
  /** On the pages that were kept. One that runs over several counts once, where it begins. */
  articles: number;
}

export interface WovenStatus extends Tally {
  kinds: (Tally & Pick<WovenPage, "language" | "publication" | "strategy">)[];
  joins: Partial<Record<Join["evidence"], number>>;
}

export function wovenStatusOf({ database }: Store): WovenStatus | undefined {
  const kinds = database.all<WovenStatus["kinds"][number]>(
    `SELECT publication, language, strategy, count(*) AS pages, sum(NOT kept) AS dropped, count(reviewer) AS gold,
     sum(kept * (threads - (SELECT count(*) FROM woven_joins WHERE next_page = woven.page))) AS articles
     FROM woven GROUP BY 1, 2, 3`,
  );
  if (kinds.length === 0) return undefined;
  const total = (key: keyof Tally): number => sum(kinds.map((kind) => kind[key]));
  const joins = database.all<{ evidence: string; count: number }>(
    "SELECT evidence, count(*) AS count FROM woven_joins GROUP BY 1",
  );
  return {
    pages: total("pages"),
    dropped: total("dropped"),
    gold: total("gold"),
    articles: total("articles"),
    kinds,
    joins: Object.fromEntries(joins.map(({ evidence, count }) => [evidence, count])),
  };
}

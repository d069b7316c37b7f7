import type { Join } from "../../corpus/woven.ts";
import { linksOf } from "../../corpus/woven-page.ts";
import type { Jump } from "../../parse/layout/jumps.ts";
import { Vocabulary } from "./likeness.ts";
import { type Leaf, type Part, plainFolio } from "./parts.ts";
import { languageOf } from "./traits.ts";

export interface JoinSettings {
  /** The most pages that one article may run over. */
  maxPages: number;
  /** Parts with no jump line are joined above this. */
  similarity: number;
  /** A model's similarity of two parts, from 0 to 1, in place of the lexical one; undefined if it gave none. */
  judge?(earlier: Part, later: Part): Promise<number | undefined>;
}

interface Candidate {
  earlier: Part;
  later: Part;
  evidence: Join["evidence"];
  score: number;
}

/** Only this many of a page's parts, the most alike, are put to the model as the start of one on the next page. */
const MOST_JUDGED = 3;

/** Less text is a label or a note, with too few words to compare. In characters. */
const SHORTEST_PART = { en: 150, zh: 50 };

/**
 * A page with no headline at all nearly always carries on from the last, which multiplies the lexical odds by this.
 * A newspaper's other pages seldom do without a jump line, which divides them.
 */
const HEADLESS_ODDS = 4;

/** What parts need where only one of them has a jump line: less if it leads to text that has no headline. */
const LEAST_LIKENESS = { headless: 0.3, other: 0.8 };

class Issue {
  readonly #leaves: readonly Leaf[];
  readonly #parts: Part[][];
  readonly #vocabulary: Vocabulary;

  constructor(leaves: readonly Leaf[]) {
    this.#leaves = leaves;
    this.#parts = leaves.map(({ parts }, leaf) => parts.map((part) => ({ ...part, leaf })));
    this.#vocabulary = new Vocabulary(this.#parts.flat().flatMap(({ text }) => text.split("\n")));
  }

  /** Parts of one article of the HTML edition, in its order. */
  byEdition(): Candidate[] {
    const placed = this.#parts.flat().flatMap((part) => (part.inEdition ? [{ part, ...part.inEdition }] : []));
    const articles = Map.groupBy(placed, ({ part, article }) => `${this.#leaves[part.leaf].edition} ${article}`);
    return [...articles.values()]
      .flatMap((parts) => linksOf(parts.sort((a, b) => a.offset - b.offset).map(({ part }) => part)))
      .map(([earlier, later]) => ({ earlier, later, evidence: "edition", score: 1 }));
  }

  byJumpLines(): Candidate[] {
    const parts = this.#parts.flat();
    const arrivals = parts.filter(({ from }) => from);
    const candidates = parts.flatMap((earlier) =>
      (earlier.to ? parts : arrivals).map((later): Candidate => {
        return {
          earlier,
          later,
          evidence: "jump",
          score: earlier.leaf === later.leaf ? 0 : this.#jumpScore(earlier, later),
        };
      }),
    );
    return candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  }

  /** From each part that is still open to each on the next page that has no headline of its own. */
  async bySimilarity(isOpen: (earlier: Part, later: Part) => boolean, settings: JoinSettings): Promise<Candidate[]> {
    const isText = ({ text }: Part): boolean => text.length >= SHORTEST_PART[languageOf(text)];
    const pairs = this.#parts.flatMap((parts, leaf) => {
      const { number, publication } = this.#leaves[leaf];
      if (this.#leaves[leaf - 1]?.number !== number - 1) return [];
      const isHeadless = !parts.some(({ hasHeadline }) => hasHeadline);
      const prior = isHeadless ? HEADLESS_ODDS : publication === "newspaper" ? 1 / HEADLESS_ODDS : 1;
      const ends = this.#parts[leaf - 1].filter((part) => !part.to && isText(part));
      return parts
        .filter((part) => !part.hasHeadline && !part.from && isText(part))
        .flatMap((later) =>
          ends
            .filter((earlier) => isOpen(earlier, later))
            .map((earlier) => ({ earlier, later, score: this.#vocabulary.likeness(earlier.text, later.text, prior) }))
            .sort((a, b) => b.score - a.score)
            .slice(0, MOST_JUDGED),
        );
    });
    const judged = await Promise.all(
      pairs.map(async (pair): Promise<Candidate> => {
        const score = await settings.judge?.(pair.earlier, pair.later);
        return score === undefined ? { ...pair, evidence: "lexical" } : { ...pair, score, evidence: "model" };
      }),
    );
    return judged.filter(({ score }) => score > settings.similarity).sort((a, b) => b.score - a.score);
  }

  /** Whether a jump line on one leaf names another: undefined when that cannot be told. */
  #names({ page, direction }: Jump, own: number, other: number): boolean | undefined {
    const [{ folio, number }, step] = [this.#leaves[other], direction === "to" ? 1 : -1];
    if (!page) return other === own + step || undefined;
    const name = plainFolio(page);
    if (this.#leaves.some((leaf) => leaf.folio === name)) return folio === name;
    if (folio) return false;
    return name.replace(/^A/, "") === String(number) || undefined;
  }

  /** 0 if the jump lines rule the pair out or are too little to join it; otherwise more for a better pair. */
  #jumpScore(earlier: Part, later: Part): number {
    const onward = earlier.to && this.#names(earlier.to, earlier.leaf, later.leaf);
    const back = later.from && this.#names(later.from, later.leaf, earlier.leaf);
    const [keyword, echo] = [earlier.to?.keyword, later.from?.keyword];
    if (onward === false || back === false || (keyword && echo && keyword !== echo)) return 0;
    const isKeyed = keyword !== undefined && later.heading.toUpperCase().includes(keyword);
    const signs = [onward, back, isKeyed].filter(Boolean).length;
    if (signs === 0) return 0;
    const likeness = this.#vocabulary.likeness(earlier.text, later.text);
    const sharedHeading = this.#vocabulary.cosine(earlier.heading, later.heading);
    const isCertain = signs > 1 || (onward && later.from !== undefined);
    const least = onward && !later.hasHeadline ? LEAST_LIKENESS.headless : LEAST_LIKENESS.other;
    if (!isCertain && likeness <= least) return 0;
    // Where a group of files holds several issues, the nearest page of a name is the one that is meant.
    return signs + likeness + sharedHeading - Math.abs(later.leaf - earlier.leaf) / this.#leaves.length;
  }
}

/** Articles as chains of parts, in which no part has two successors or predecessors and no page comes twice. */
class Chains {
  readonly joined: Candidate[] = [];
  readonly #chainOf = new Map<Part, Part[]>();

  isOpen(earlier: Part, later: Part): boolean {
    return (
      (this.#chainOf.get(earlier)?.at(-1) ?? earlier) === earlier && (this.#chainOf.get(later)?.[0] ?? later) === later
    );
  }

  add(candidates: readonly Candidate[]): void {
    for (const candidate of candidates) {
      const { earlier, later } = candidate;
      const chain = [earlier, later].flatMap((part) => this.#chainOf.get(part) ?? [part]);
      if (!this.isOpen(earlier, later) || new Set(chain.map(({ leaf }) => leaf)).size < chain.length) continue;
      for (const part of chain) this.#chainOf.set(part, chain);
      this.joined.push(candidate);
    }
  }

  /** A longer article is cut after every `maxPages` pages. */
  within(maxPages: number): Candidate[] {
    return this.joined.filter(({ later }) => (this.#chainOf.get(later) as Part[]).indexOf(later) % maxPages !== 0);
  }
}

/** Which articles of an issue go on to which others: by the HTML edition, then by jump lines, then by similarity. */
export async function joinsOf(leaves: readonly Leaf[], settings: JoinSettings): Promise<Join[]> {
  if (leaves.length < 2 || settings.maxPages < 2) return [];
  const [issue, chains] = [new Issue(leaves), new Chains()];
  chains.add(issue.byEdition());
  // Two parts that are both in one edition are one article only if it says so.
  const mayJoin = (earlier: Part, later: Part): boolean =>
    chains.isOpen(earlier, later) &&
    !(earlier.inEdition && later.inEdition && leaves[earlier.leaf].edition === leaves[later.leaf].edition);
  chains.add(issue.byJumpLines().filter(({ earlier, later }) => mayJoin(earlier, later)));
  chains.add(await issue.bySimilarity(mayJoin, settings));
  return chains.within(settings.maxPages).map(({ earlier, later, evidence }) => ({
    page: leaves[earlier.leaf].id,
    element: earlier.last,
    nextPage: leaves[later.leaf].id,
    nextElement: later.first,
    evidence,
  }));
}

import type { Join } from "../../src/corpus/woven.ts";
import type { WovenPage } from "../../src/corpus/woven-page.ts";
import type { Decomposition } from "../../src/curate/weave/decompose.ts";
import { readEdition } from "../../src/curate/weave/edition.ts";
import { LINK_LENGTH } from "../../src/curate/weave/filter.ts";
import { joinsOf } from "../../src/curate/weave/joins.ts";
import { weavePage } from "../../src/curate/weave/page.ts";
import { leafOf } from "../../src/curate/weave/parts.ts";
import { publisherSchema } from "../../src/curate/weave/publishers.ts";
import { articlesOf } from "../../src/document/articles.ts";
import { maxBy } from "../../src/document/collections.ts";
import { sharedArea } from "../../src/document/geometry.ts";
import { sum } from "../../src/document/numbers.ts";
import { Random } from "../../src/document/random.ts";
import { editionOf, GAZETTE, storiesOf } from "../../test/support/editions.ts";
import { f1Of, type Tally, talliesOf } from "../articles/measures.ts";
import { asPage, type Publication } from "./pages.ts";

interface Trial {
  /** The share of words that the HTML edition changes; undefined where there is none. */
  edited?: number;
  /** Takes from a page what the trial does without. */
  spoil?(page: Decomposition, random: Random): Decomposition;
}

const TRIALS: Record<string, Trial> = {
  "layout alone": { spoil: ({ page }) => ({ page, places: {} }) },
  "no HTML": {},
  HTML: { edited: 0 },
  "HTML, 3% edited": { edited: 0.03 },
  "HTML, layout shuffled": {
    edited: 0.03,
    spoil: ({ page }, random) => ({
      page: { ...page, blocks: random.shuffled(page.blocks), relations: [] },
      places: {},
    }),
  },
};

export function wovenPages({ name, truth, pages }: Publication, { edited, spoil }: Trial = {}): WovenPage[] {
  const random = new Random(name);
  const html = edited === undefined ? "" : editionOf(truth, random, edited);
  const edition = readEdition(html, publisherSchema.parse(GAZETTE));
  const publication = name.startsWith("newspaper") ? "newspaper" : "magazine";
  return pages.map((page) =>
    weavePage({ ...(spoil?.(page, random) ?? page), publication, edition, linkLength: LINK_LENGTH }),
  );
}

/** A join is right when the text at both its ends is of one true article. */
async function joinTally({ truth }: Publication, woven: readonly WovenPage[]): Promise<Tally> {
  const stories = storiesOf(truth);
  const leaves = woven.map((page, at) => leafOf(page, at, at + 1));
  const joins = await joinsOf(leaves, { maxPages: 4, similarity: 0.8 });
  function storyAt(page: number, id: string): string | undefined {
    const region = woven[page].elements.find((element) => element.id === id)?.region;
    const block = maxBy(truth.pages[page].blocks, (own) => (own.region && region ? sharedArea(own.region, region) : 0));
    return block && stories.get(block.id);
  }
  const isRight = (join: Join): boolean =>
    storyAt(join.page, join.element) === storyAt(join.nextPage, join.nextElement);
  const wanted = truth.pages.flatMap(articlesOf).filter(({ id }) => stories.get(id) !== id).length;
  return { right: Math.min(wanted, joins.filter(isRight).length), found: joins.length, wanted };
}

/** Order, articles and joins against the labels, without and with an HTML edition. */
export async function orderTable(publications: readonly Publication[]): Promise<object[]> {
  const rows: object[] = [];
  for (const [given, trial] of Object.entries(TRIALS)) {
    const results = [];
    for (const publication of publications) {
      const before = process.cpuUsage();
      const woven = wovenPages(publication, trial);
      const milliseconds = sum(Object.values(process.cpuUsage(before))) / 1000;
      const tallies = woven.map((page, at) => talliesOf(publication.truth.pages[at], asPage(page)));
      const kind = `${woven[0].publication} ${woven[0].language}`;
      results.push({ kind, milliseconds, tallies, joins: await joinTally(publication, woven) });
    }
    for (const [kind, own] of [...Map.groupBy(results, (result) => result.kind)].sort().concat([["all", results]])) {
      const tallies = own.flatMap((result) => result.tallies);
      const f1 = (measure: "lines" | "paragraphs" | "articles"): string =>
        f1Of(tallies.map((each) => each[measure])).toFixed(3);
      const total = (key: keyof Tally): number => sum(own.map(({ joins }) => joins[key]));
      rows.push({
        given,
        kind,
        pages: tallies.length,
        lines: f1("lines"),
        paragraphs: f1("paragraphs"),
        articles: f1("articles"),
        joins: `${total("right")} of ${total("wanted")}, ${total("found") - total("right")} wrong`,
        "ms a page": Math.round(sum(own.map(({ milliseconds }) => milliseconds)) / tallies.length),
      });
    }
  }
  return rows;
}

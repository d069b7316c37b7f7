import { linksOf, runningLinesOf, threadsOf, type WovenElement } from "../../src/corpus/woven-page.ts";
import { visualOrder } from "../../src/curate/weave/elements.ts";
import { invalidLinks, isLongAndLevel, MOST_INVALID } from "../../src/curate/weave/filter.ts";
import { maxBy } from "../../src/document/collections.ts";
import { type Box, type Size, scaled } from "../../src/document/geometry.ts";
import type { Line } from "../../src/document/model.ts";
import { percent } from "../../src/document/numbers.ts";
import { Random } from "../../src/document/random.ts";
import { partners } from "../articles/measures.ts";
import { wovenPages } from "./order.ts";
import type { Publication } from "./pages.ts";

type Threads = WovenElement[][];

/** An order of a page, and the right one. */
interface Trial {
  page: Size;
  truth: Threads;
  threads: Threads;
}

const lineLinks = (threads: Threads): [Line, Line][] =>
  threads.flatMap((thread) => linksOf(thread.flatMap(runningLinesOf)));

/** Each rule gives the regions from which its invalid links start. */
const RULES: Record<string, (threads: Threads, page: Size) => Box[]> = {
  ...Object.fromEntries(
    [1, 0.5, 0.25].map((length) => [
      `length ${length}`,
      (threads: Threads, page: Size) => {
        const boxOf = ({ region }: Line): Box => scaled(region, page.width, page.height);
        const long = lineLinks(threads).filter(([from, to]) =>
          isLongAndLevel(boxOf(from), boxOf(to), length * page.width),
        );
        return long.map(([from]) => from.region);
      },
    ]),
  ),
  default: (threads, page) => invalidLinks(threads, page).map(({ from }) => from),
};

const isText = ({ kind }: WovenElement): boolean => kind === "body";
const byPlace = (a: { region: Box }, b: { region: Box }): number =>
  a.region.top - b.region.top || a.region.left - b.region.left;

/** Mistakes that parsers make, each planted once on a page. */
const PLANTED: Record<string, (threads: Threads, random: Random) => Threads> = {
  "a paragraph moved"(threads, random) {
    const own = maxBy(threads, ({ length }) => length) as WovenElement[];
    const [a, b] = random.shuffled(own.filter(isText)).map((element) => own.indexOf(element));
    return threads.with(threads.indexOf(own), own.toSpliced(a, 1).toSpliced(b, 0, own[a]));
  },
  "two articles crossed"(threads, random) {
    const [a, b] = random.shuffled(threads.filter((thread) => thread.filter(isText).length > 2));
    if (!b) return threads;
    const [i, j] = [a, b].map((thread) => thread.indexOf(random.pick(thread.filter(isText).slice(1))));
    const others = threads.filter((thread) => thread !== a && thread !== b);
    return [...others, [...a.slice(0, i), ...b.slice(j)], [...b.slice(0, j), ...a.slice(i)]];
  },
  "paragraphs sorted from the top": (threads) => [threads.flat().sort(byPlace)],
  "lines read across the columns": (threads) => [
    threads
      .flat()
      .flatMap((element) => element.lines.map((line) => ({ ...element, region: line.region, lines: [line] })))
      .sort(byPlace),
  ],
};

/** For each rule, the share of the wrong links that it refuses (of the right ones, if none is wrong), and of the pages that it drops. */
function rowOf(order: string, trials: readonly Trial[]): object {
  const judged = trials.map(({ truth, threads, page }) => {
    const [lines, found] = [truth, threads].map((each) => each.flat().flatMap(runningLinesOf));
    const [partner, next] = [partners<Line>(lines, found, 0.25), new Map(lineLinks(truth))];
    const known = lineLinks(threads).filter((link) => link.every((line) => partner.has(line)));
    const wrong = known.filter(([from, to]) => next.get(partner.get(from) as Line) !== partner.get(to));
    return { threads, page, known, wrong };
  });
  const key = judged.some(({ wrong }) => wrong.length > 0) ? "wrong" : "known";
  const links = judged.flatMap((trial) => trial[key]);
  const cells = Object.entries(RULES).map(([name, rule]) => {
    const refused = judged.map(({ threads, page }) => rule(threads, page));
    const starts = new Set(refused.flat());
    const dropped = refused.filter(({ length }) => length > MOST_INVALID).length / trials.length;
    return [
      name,
      `${percent(links.filter(([from]) => starts.has(from.region)).length / links.length)} / ${percent(dropped)}`,
    ];
  });
  return { order, links: links.length, ...Object.fromEntries(cells) };
}

/** The paper's rule at three lengths and the default filter, on right orders, planted mistakes and those really made. */
export function filterTable(publications: readonly Publication[]): object[] {
  const pages = publications.flatMap((publication) =>
    wovenPages(publication).map((woven, at) => {
      const { page, places } = publication.pages[at];
      const found = threadsOf(woven);
      const drawn = found
        .flat()
        .filter(({ id }) => id in places)
        .sort((a, b) => places[a.id] - places[b.id]);
      return { page, truth: visualOrder(publication.truth.pages[at]).threads, found, drawn };
    }),
  );
  const row = (order: string, threadsFor: (page: (typeof pages)[number], n: number) => Threads): object =>
    rowOf(
      order,
      pages.map((page, n) => ({ ...page, threads: threadsFor(page, n) })),
    );
  return [
    row("right", ({ truth }) => truth),
    ...Object.entries(PLANTED).map(([name, plant]) => row(name, ({ truth }, n) => plant(truth, new Random(name, n)))),
    row("the PDF's order of drawing", ({ drawn }) => [drawn]),
    row("weave's own mistakes", ({ found }) => found),
  ];
}

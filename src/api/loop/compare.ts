import { z } from "zod";
import { contentsOf, labelOf } from "../../corpus/labels.ts";
import type { Standing, StoredPage } from "../../corpus/pages.ts";
import { isAccepted } from "../../corpus/resolve.ts";
import { type LabelledPage, usablePages } from "../../corpus/selection.ts";
import type { Counts, Lineup } from "../../corpus/status.ts";
import { clusteringOf, clustersByPage } from "../../curate/cluster/clustering.ts";
import type { Expert } from "../../curate/crosscheck/hear.ts";
import { type ComparedPage, type Slice, sliceOf } from "../../curate/diagnose/comparison.ts";
import { goldSet } from "../../curate/review/gold.ts";
import { scriptOf } from "../../curate/sample/scripts.ts";
import { textOfAll } from "../../document/blocks.ts";
import { PageloomError } from "../../document/errors.ts";
import { fullName } from "../corpus/court.ts";
import { inSession, runningOptions, type Session } from "../corpus/session.ts";
import { checked, type OptionsOf, seedOption } from "../options.ts";
import { parserOptions } from "../parsers.ts";
import { clusterPages } from "./cluster.ts";
import { eachPage } from "./pages.ts";
import { errorsBetween, examinee, inOwnRun, keepingBusy } from "./readers.ts";

export const compareOptions = z.object({
  against: z
    .enum(["best", "trusted", "all"])
    .default("best")
    .describe("which labels, where best is the imported and reviewed ones if there are enough"),
  seed: seedOption,
  ...parserOptions.shape,
  ...runningOptions.shape,
});

type Against = z.output<typeof compareOptions>["against"];

export interface Comparison {
  parsers: string[];
  /** Where the labels of the scored pages came from. */
  labels: Counts<Standing>;
  /** Test pages without a label, with a weaker one than was wanted, and that some parser has not answered. */
  leftOut: { unlabelled: number; lessTrusted: number; unanswered: number };
  /** Those of the parsers that helped to make the labels, and are flattered most. */
  voters: string[];
  overall: Slice;
  by: Record<"tier" | "cluster" | "script", Record<string, Slice>>;
}

/** Trusted labels serve alone when they cover this many documents, or half of the labelled ones. */
const ENOUGH_TRUSTED = 10;

const isTrusted = ({ standing }: StoredPage): boolean => standing === "imported" || standing === "person";
const documentsIn = (pages: readonly StoredPage[]): number => new Set(pages.map(({ group }) => group)).size;

function preferred(labelled: StoredPage[], against: Against): StoredPage[] {
  const trusted = labelled.filter(isTrusted);
  const suffice = documentsIn(trusted) >= Math.min(ENOUGH_TRUSTED, documentsIn(labelled) / 2);
  return against === "trusted" || (against === "best" && suffice) ? trusted : labelled;
}

type TestPage = LabelledPage & { weight: number };

/** The gold set's finished pages if there are any, with their frozen labels; or else the preferred ones. */
function testPages({ store, onNotice }: Session, labelled: StoredPage[], against: Against): TestPage[] {
  const gold = against === "best" ? goldSet(store) : undefined;
  if (!gold?.pages.length)
    return preferred(labelled, against).map((page) => ({ page, label: labelOf(store, page), weight: 1 }));
  onNotice?.(
    `Scoring on the gold set, of which ${gold.pages.length} pages are finished and ${gold.waiting} wait for review.`,
  );
  return gold.pages;
}

type Scored = ComparedPage & Record<keyof Comparison["by"], string>;

async function scored(session: Session, tests: TestPage[], parsers: readonly Expert[]): Promise<Scored[]> {
  const clusters = clustersByPage(session.store);
  const [pages, byId] = [tests.map(({ page }) => page), new Map(tests.map((test) => [test.page.id, test]))];
  async function score(page: StoredPage): Promise<Scored | undefined> {
    const readings = (await Promise.all(parsers.map((parser) => parser.read(page)))).flatMap(
      (reading) => reading ?? [],
    );
    if (readings.length < parsers.length) return undefined;
    const { label, weight } = byId.get(page.id) as TestPage;
    const truth = contentsOf(label);
    return {
      group: page.group,
      weight,
      errors: await Promise.all(readings.map(({ blocks }) => errorsBetween(session, truth, blocks))),
      tier: label.standing,
      cluster: String(clusters.get(page.id) ?? "none"),
      script: scriptOf(textOfAll(truth)) ?? "other",
    };
  }
  const results: Scored[] = [];
  for await (const [, result] of eachPage(keepingBusy(session, parsers), "Comparing", pages, score))
    results.push(result);
  return results;
}

/**
 * Scores parsers on the test split, each later one against the first.
 *
 * @example (await compare("./corpus", ["folder:./stock", "folder:./tuned"])).overall.parsers[1].change
 */
export async function compare(
  corpus: string,
  parsers: readonly string[],
  given: OptionsOf<typeof compareOptions> = {},
): Promise<Comparison> {
  const options = checked(compareOptions, given);
  if (parsers.length < 2) throw new PageloomError("usage", "Name two parsers or more to compare.");
  const names = await Promise.all(parsers.map((name) => fullName(name, options)));
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => {
    const { store } = session;
    const all = [...usablePages(store, "test")];
    const labelled = all.filter(isAccepted);
    const pages = testPages(session, labelled, options.against);
    if (pages.length === 0) {
      throw new PageloomError("usage", `None of the test split's ${all.length} pages has a label to score against.`, {
        hint: "Add documents, import labels with --labels, or review some pages.",
      });
    }
    if (clusteringOf(store)) await clusterPages(session);
    const results = await inOwnRun(session, async () =>
      scored(session, pages, await Promise.all(names.map((name) => examinee(session, name, options)))),
    );
    if (results.length === 0) {
      throw new PageloomError("not-found", "No labelled test page has an answer from every parser.", {
        hint: "A parser's folder needs <stem>.md, or <stem>_p<N>.md, for the test pages, and a served one must be running.",
      });
    }
    const by = (key: keyof Comparison["by"]): Record<string, Slice> =>
      Object.fromEntries(
        Array.from(
          Map.groupBy(results, (page) => page[key]),
          ([value, own]) => [value, sliceOf(own, options.seed)],
        ),
      );
    const tier = by("tier");
    const experts = tier.easy || tier.medium ? (store.setting<Lineup>("lineup")?.experts ?? []) : [];
    return {
      parsers: [...parsers],
      labels: Object.fromEntries(Object.entries(tier).map(([standing, slice]) => [standing, slice.pages])),
      leftOut: {
        unlabelled: all.length - labelled.length,
        lessTrusted: Math.max(0, labelled.length - pages.length),
        unanswered: pages.length - results.length,
      },
      voters: parsers.filter((_, at) => experts.includes(names[at])),
      overall: sliceOf(results, options.seed),
      by: { tier, cluster: by("cluster"), script: by("script") },
    };
  });
}

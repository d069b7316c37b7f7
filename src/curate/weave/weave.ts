import { nameOf, type StoredPage } from "../../corpus/pages.ts";
import type { Store } from "../../corpus/store.ts";
import { recordJoins, recordWoven, type Woven, wovenOf } from "../../corpus/woven.ts";
import type { Publication, WovenPage } from "../../corpus/woven-page.ts";
import { endsTheRun, toProblem } from "../../document/errors.ts";
import type { Problem } from "../../document/model.ts";
import { Random } from "../../document/random.ts";
import { sha256 } from "../../io/files.ts";
import type { Listeners } from "../../run/progress.ts";
import { forEachAtOnce } from "../../run/streams.ts";
import type { Decomposition } from "./decompose.ts";
import type { Edition } from "./edition.ts";
import { MOST_INVALID } from "./filter.ts";
import type { Issue } from "./issues.ts";
import { type JoinSettings, joinsOf } from "./joins.ts";
import type { PageToWeave } from "./page.ts";
import { leafOf } from "./parts.ts";
import { publicationSuggestedBy } from "./traits.ts";

/** Raise it when the same reading of a page would be woven or joined differently. */
const VERSION = 3;

/** No picture is larger, in pixels: a broadsheet at 300 dpi. */
const LONGEST_SIDE = 7000;

/** The random resolution, as a share of the high one. Small print is still legible at the least. */
const RANDOM_SHARE = [0.5, 0.9] as const;

/** What weaving needs of the outside. */
export interface WeaveTools {
  /** How many pages to have under way at once. */
  width: number;
  /** Changes whenever a page would be read differently. */
  fingerprint: string;
  read(page: StoredPage): Promise<Decomposition>;
  editionOf(document: string): Promise<Edition>;
  weave(input: PageToWeave): Promise<WovenPage>;
  /** The model that compares parts, with what its answers depend on. */
  judge?: { source: string; forIssue(issue: Issue): JoinSettings["judge"] };
  /** Brings a page's files up to date. */
  publish(woven: Woven): Promise<void>;
}

export interface WeaveSettings extends Listeners, Omit<JoinSettings, "judge"> {
  publication?: Publication;
  linkLength: number;
  dpi: number;
  seed: number;
}

export interface Weaving {
  /** Pages that were woven in this run. */
  woven: number;
  /** Those of them whose order an HTML edition gave. */
  aligned: number;
  /** Pages that had been woven from the same inputs, or that a reviewer has frozen. */
  known: number;
  failed: { page: string; problem: Problem }[];
}

function scalesOf(page: StoredPage, { dpi, seed }: WeaveSettings): Woven["scales"] {
  const high = Math.min(page.format === "pdf" ? dpi / 72 : 1, LONGEST_SIDE / Math.max(page.width, page.height));
  return { high, random: high * new Random(seed, "resolution", page.document, page.number).between(...RANDOM_SHARE) };
}

class Loom {
  readonly result: Weaving = { woven: 0, aligned: 0, known: 0, failed: [] };
  readonly #store: Store;
  readonly #tools: WeaveTools;
  readonly #settings: WeaveSettings;

  constructor(store: Store, tools: WeaveTools, settings: WeaveSettings) {
    this.#store = store;
    this.#tools = tools;
    this.#settings = settings;
  }

  async weaveIssue(issue: Issue, onPage: () => void): Promise<void> {
    const { fingerprint, editionOf, width } = this.#tools;
    const { publication, linkLength, dpi, seed } = this.#settings;
    const editions = new Map<string, { edition: Edition; inputs: string }>();
    const ids = issue.pages.map(({ page }) => page.id);
    for (const document of issue.named) {
      const [{ page }] = issue.pages.filter((each) => each.page.document === document);
      await this.#attempt(page, async () => {
        const edition = await editionOf(document);
        const inputs = [VERSION, fingerprint, publication ?? ids, edition, linkLength, dpi, seed];
        editions.set(document, { edition, inputs: sha256(JSON.stringify(inputs)) });
      });
    }
    const wanted = issue.pages.flatMap(({ page }) => {
      const made = editions.get(page.document);
      return made ? [{ page, ...made }] : [];
    });
    const stale = wanted.filter(({ page, inputs }) => !this.#isCurrent(page, inputs));
    this.result.known += wanted.length - stale.length;
    for (let done = stale.length; done < wanted.length; done++) onPage();
    const { readable, suggested } = await this.#read(issue, new Set(stale.map(({ page }) => page)), onPage);
    const todo = stale.filter(({ page }) => readable.has(page));
    await forEachAtOnce(todo, width, ({ page, edition, inputs }) =>
      this.#attempt(page, () => this.#weavePage(page, publication ?? suggested, edition, inputs)),
    );
    if (todo.length > 0) this.#noteUnusedEdition(wanted);
    await this.#join(issue);
    await forEachAtOnce(wanted, width, async ({ page }) => {
      const woven = wovenOf(this.#store, page, { dropped: true });
      if (woven) await this.#attempt(page, () => this.#tools.publish(woven));
    });
  }

  #noteUnusedEdition(pages: readonly { page: StoredPage; edition: Edition }[]): void {
    const given = pages.filter(({ edition }) => edition.length > 0).map(({ page }) => page);
    if (given.length === 0 || given.some((page) => wovenOf(this.#store, page, { dropped: true })?.edition)) return;
    this.#settings.onNotice?.(
      `The HTML beside ${given[0].stem} has none of its text. Check that it is of this issue, and the publisher's selectors.`,
    );
  }

  #isCurrent({ id }: StoredPage, inputs: string): boolean {
    const sql = "SELECT 1 FROM woven WHERE page = ? AND (inputs = ? OR reviewer NOT NULL)";
    return this.#store.database.get(sql, id, inputs) !== undefined;
  }

  /** Reads the stale pages. The issue is a newspaper if at least half of the pages that suggest anything suggest it. */
  async #read(
    issue: Issue,
    stale: Set<StoredPage>,
    onPage: () => void,
  ): Promise<{ readable: Set<StoredPage>; suggested: Publication }> {
    const readable = new Set<StoredPage>();
    const votes: (Publication | undefined)[] = [];
    await forEachAtOnce(stale.size > 0 ? issue.pages : [], this.#tools.width, async ({ page }) => {
      if (!stale.has(page) && !this.#store.database.get("SELECT 1 FROM woven WHERE page = ?", page.id)) return;
      await this.#attempt(page, async () => {
        const read = (await this.#tools.read(page)).page;
        votes.push(publicationSuggestedBy(read));
        readable.add(page);
        for (const { message } of read.problems.slice(0, 1)) this.#settings.onNotice?.(`${nameOf(page)}: ${message}`);
      });
      if (stale.has(page)) onPage();
    });
    const count = (kind: Publication): number => votes.filter((vote) => vote === kind).length;
    return { readable, suggested: count("newspaper") >= Math.max(1, count("magazine")) ? "newspaper" : "magazine" };
  }

  async #weavePage(page: StoredPage, publication: Publication, edition: Edition, inputs: string): Promise<void> {
    const { linkLength } = this.#settings;
    const read = await this.#tools.read(page);
    const woven = await this.#tools.weave({ ...read, publication, edition, linkLength });
    const scales = scalesOf(page, this.#settings);
    const isAligned = woven.elements.some(({ inEdition }) => inEdition);
    if (isAligned) woven.edition = sha256(JSON.stringify(edition));
    recordWoven(this.#store, page.id, woven, { inputs, scales, kept: woven.invalid.length <= MOST_INVALID });
    this.result.woven++;
    if (isAligned) this.result.aligned++;
  }

  async #join(issue: Issue): Promise<void> {
    const { maxPages, similarity } = this.#settings;
    const { judge } = this.#tools;
    const keyOf = ({ page }: Issue["pages"][number]): unknown =>
      this.#store.database.get("SELECT page, key FROM woven WHERE page = ? AND kept", page.id);
    const inputs = [VERSION, issue.pages.map(keyOf), maxPages, similarity, judge?.source];
    const joins = await this.#store.result(issue.pages[0].page.document, "weave joins", inputs, () => {
      const leaves = issue.pages.flatMap(({ page, number }) => {
        const woven = wovenOf(this.#store, page);
        return woven ? [leafOf(woven, page.id, number)] : [];
      });
      return joinsOf(leaves, { maxPages, similarity, judge: judge?.forIssue(issue) });
    });
    recordJoins(
      this.#store,
      issue.pages.map(({ page }) => page.id),
      joins,
    );
  }

  async #attempt(page: StoredPage, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (endsTheRun(error)) throw error;
      this.result.failed.push({ page: nameOf(page), problem: toProblem(error) });
    }
  }
}

/** Weaves every page of the issues' named documents that needs it, and joins each issue's articles across its pages. */
export async function weaveIssues(
  store: Store,
  { issues, total }: { issues: Iterable<Issue>; total: number },
  tools: WeaveTools,
  settings: WeaveSettings,
): Promise<Weaving> {
  const loom = new Loom(store, tools, settings);
  let done = 0;
  const onPage = (): void => settings.onProgress?.({ task: "Weaving", done: ++done, total, unit: "pages" });
  await forEachAtOnce(issues, tools.width, (issue) => loom.weaveIssue(issue, onPage));
  loom.result.failed.sort((a, b) => a.page.localeCompare(b.page));
  return loom.result;
}

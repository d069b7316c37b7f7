import { decide, verdictOf } from "../../corpus/labels.ts";
import { idsWhere, nameOf, pageById, pagesWithIds, type StoredPage } from "../../corpus/pages.ts";
import {
  type LocatedError,
  type Refinement,
  type Round,
  recordRefinement,
  refinementAt,
} from "../../corpus/refinements.ts";
import type { Store } from "../../corpus/store.ts";
import { endsTheRun, toProblem } from "../../document/errors.ts";
import type { Box } from "../../document/geometry.ts";
import type { Content, Problem } from "../../document/model.ts";
import { sha256 } from "../../io/files.ts";
import type { Listeners } from "../../run/progress.ts";
import { forEachAtOnce } from "../../run/streams.ts";
import { type Dispute, disputesOn, isOpen, isStructured } from "./disputes.ts";
import { doubt } from "./findings.ts";
import { type Bench, modelRounds } from "./model-loop.ts";
import type { Screening } from "./screen.ts";
import { inkRounds, signatureOf } from "./settle.ts";

/** Raise it when the same readings could be judged otherwise. */
const VERSION = 1;

/** A reviewer reads no more errors of one candidate than these. */
const MOST_ERRORS = 12;

interface NamedModel {
  name: string;
  /** Changes whenever it could answer otherwise. */
  fingerprint: string;
}

/** What disputes are judged with. */
export interface Judges {
  screen(page: StoredPage, screenings: Screening[]): Promise<LocatedError[][][]>;
  unexplainedInk(page: StoredPage, blocks: Content[]): Promise<Box[]>;
  judge?: NamedModel & { mostRounds: number; at(page: StoredPage, region: Box): Bench["ask"] };
  prelabeller?: NamedModel & { read(page: StoredPage, region: Box): Promise<Content[]> };
}

export interface Refined {
  /** Hard regions that were judged in this run, and how many of them now have a label. */
  judged: number;
  accepted: number;
  prelabelled: number;
  failed: { page: string; problem: Problem }[];
}

const acceptedOf = (rounds: readonly Round[]): Round | undefined =>
  rounds.find(({ outcome }) => outcome === "accepted");

/** What any judge found in the element's own reading. */
function unmended(rounds: readonly Round[]): LocatedError[] {
  const own = signatureOf(rounds[0].contents);
  const errors = rounds.filter(({ contents }) => signatureOf(contents) === own).flatMap((round) => round.errors);
  const distinct = [...new Map(errors.map((error) => [JSON.stringify(error), error])).values()];
  return distinct.sort((a, b) => b.confidence - a.confidence).slice(0, MOST_ERRORS);
}

/** One page's disputes, each judged as far as the judges at hand allow. */
class Sitting {
  readonly #store: Store;
  readonly #page: StoredPage;
  readonly #judges: Judges;
  readonly #result: Refined;
  #strayInk: Promise<Box[]> | undefined;

  constructor(store: Store, page: StoredPage, judges: Judges, result: Refined) {
    this.#store = store;
    this.#page = page;
    this.#judges = judges;
    this.#result = result;
  }

  async hear(dispute: Dispute): Promise<void> {
    const { judge, prelabeller } = this.#judges;
    const { region, candidates } = dispute;
    if (!(judge || prelabeller || candidates.some(isStructured)) || !isOpen(this.#store, this.#page, region)) return;
    const key = sha256(JSON.stringify([VERSION, dispute]));
    const earlier = refinementAt(this.#store, this.#page, region);
    let refinement = earlier?.done?.[0] === key ? earlier : undefined;
    const isNew = (model: NamedModel | undefined): boolean => !!model && !refinement?.done?.includes(model.fingerprint);
    if (!refinement || isNew(judge)) this.#result.judged++;
    refinement ??= await this.#record(
      { region, rounds: [], mended: false, errors: [] },
      key,
      inkRounds(
        candidates,
        await this.#screen(
          dispute,
          candidates.map(({ contents }) => contents),
        ),
      ),
    );
    if (judge && !refinement.mended && isNew(judge)) {
      const rounds = await modelRounds(refinement.rounds.slice(0, candidates.length), {
        ...judge,
        ask: judge.at(this.#page, region),
        screen: async (contents) => (await this.#screen(dispute, [contents]))[0],
      });
      refinement = await this.#record(refinement, judge.fingerprint, rounds);
    }
    if (prelabeller && !refinement.mended && isNew(prelabeller)) {
      const contents = await prelabeller.read(this.#page, region);
      const prelabel = contents.length > 0 ? { from: prelabeller.name, contents } : undefined;
      await this.#record({ ...refinement, prelabel }, prelabeller.fingerprint, []);
      if (prelabel) this.#result.prelabelled++;
    }
  }

  async #screen({ region, witnessed }: Dispute, candidates: Content[][]): Promise<LocatedError[][]> {
    return (await this.#judges.screen(this.#page, [{ region, candidates, witnessed }]))[0];
  }

  /** Cross-checking looks for ink outside a label only once it is agreed, so a label that is mended here is checked here. */
  async #checked(round: Round): Promise<Round> {
    if (round.outcome !== "accepted") return { ...round, errors: round.errors.slice(0, MOST_ERRORS) };
    const blocks = verdictOf(this.#store, this.#page)?.elements.map(({ block }) => block) ?? [];
    this.#strayInk ??= this.#judges.unexplainedInk(this.#page, blocks);
    const [stray] = await this.#strayInk;
    if (!stray) return round;
    return {
      ...round,
      outcome: "screened-out",
      errors: [doubt("completeness", "The page has print that no block holds.", stray)],
    };
  }

  /** The rounds and the label that they give are written together, so an interruption cannot part them. */
  async #record(earlier: Refinement, key: string, added: readonly Round[]): Promise<Refinement> {
    const store = this.#store;
    const { region, done = [] } = earlier;
    const rounds = [...earlier.rounds, ...(await Promise.all(added.map((round) => this.#checked(round))))];
    const accepted = acceptedOf(rounds);
    const refinement = {
      ...earlier,
      rounds,
      done: [...done, key],
      mended: !!accepted,
      errors: accepted ? [] : unmended(rounds),
    };
    store.database.transaction(() => {
      const page = pageById(store, this.#page.id);
      if (!page) return;
      recordRefinement(store, page, refinement);
      // A reviewer may have been quicker.
      if (!accepted || !isOpen(store, page, region)) return;
      const contents = accepted.contents.map((content) => ({
        ...content,
        region: accepted.contents.length === 1 ? region : undefined,
      }));
      decide(store, page, { source: "refined", region, contents, author: accepted.judge });
      this.#result.accepted++;
    });
    return refinement;
  }
}

/** Hard pages with a verdict or a decision later than those given. */
const HARD_SINCE = `state = 'usable' AND standing = 'hard'
  AND pages.id IN (SELECT page FROM verdicts WHERE id > ? UNION SELECT page FROM decisions WHERE id > ?)`;

/** The latest verdict and decision at the start of some judges' last run in which nothing failed. */
interface Mark {
  judges: string;
  latest: [verdict: number, decision: number];
}

function markFor(store: Store, { judge, prelabeller }: Judges): Mark {
  const last = (table: string): number =>
    store.database.get<{ id: number | null }>(`SELECT max(id) AS id FROM ${table}`)?.id ?? 0;
  return {
    judges: sha256(JSON.stringify([VERSION, judge?.fingerprint, prelabeller?.fingerprint, store.setting("lineup")])),
    latest: [last("verdicts"), last("decisions")],
  };
}

/** Judges the Hard regions that are new to these judges. A failure leaves its page for the next run. */
export async function refinePages(
  store: Store,
  judges: Judges,
  settings: Listeners & { width: number },
): Promise<Refined> {
  const result: Refined = { judged: 0, accepted: 0, prelabelled: 0, failed: [] };
  const [name, mark] = [
    `refined ${judges.judge || judges.prelabeller ? "by models" : "by ink"}`,
    markFor(store, judges),
  ];
  const earlier = store.setting<Mark>(name);
  const pages = pagesWithIds(
    store,
    idsWhere(store, HARD_SINCE, ...(earlier?.judges === mark.judges ? earlier.latest : [0, 0])),
  );
  let done = 0;
  await forEachAtOnce(pages, settings.width, async (page) => {
    try {
      const sitting = new Sitting(store, page, judges, result);
      for (const dispute of disputesOn(store, page)) await sitting.hear(dispute);
    } catch (error) {
      if (endsTheRun(error)) throw error;
      result.failed.push({ page: nameOf(page), problem: toProblem(error) });
    }
    settings.onProgress?.({ task: "Refining", done: ++done, total: pages.length, unit: "pages" });
  });
  if (result.failed.length === 0) store.remember(name, mark);
  return result;
}

import { z } from "zod";
import { contentsOf, labelOf } from "../../corpus/labels.ts";
import {
  acceptedSql,
  nameOf,
  type PageList,
  pageById,
  pagesWithIds,
  refOf,
  revisionOf,
  type StoredPage,
} from "../../corpus/pages.ts";
import { usableIds, usablePages } from "../../corpus/selection.ts";
import type { Lineup } from "../../corpus/status.ts";
import { type Clustering, clusteringOf, clustersOf } from "../../curate/cluster/clustering.ts";
import type { Expert } from "../../curate/crosscheck/hear.ts";
import { attribute } from "../../curate/diagnose/attribute.ts";
import {
  type Diagnosed,
  type Diagnosis,
  type DiagnosisSettings,
  diagnosisOf,
} from "../../curate/diagnose/diagnosis.ts";
import { type Finding, findingsOf } from "../../curate/diagnose/findings.ts";
import { lotOf } from "../../curate/sample/sample.ts";
import { PageloomError } from "../../document/errors.ts";
import { CHANNELS, type Page } from "../../document/model.ts";
import { sha256 } from "../../io/files.ts";
import { courtOf, fullName, namedExpert } from "../corpus/court.ts";
import { type Reported, reportStage } from "../corpus/report.ts";
import { inSession, runningOptions, type Session } from "../corpus/session.ts";
import { checked, type OptionsOf, seedOption } from "../options.ts";
import { type ParserOptions, parserOptions } from "../parsers.ts";
import { clusterStage } from "./cluster.ts";
import { eachPage } from "./pages.ts";
import { errorsBetween, examinee, inOwnRun, keepingBusy } from "./readers.ts";
import { supplyStage, synthesiseOption } from "./supply.ts";

export const diagnosisSettings = z.object({
  shrinkage: z.number().min(0).default(5).describe("documents at which a cluster's own error counts half"),
  highError: z.number().min(0).max(1).default(0.05).describe("a train page with more on any channel is audited"),
  mine: z.int().min(0).default(2000).describe("the most train pages to score"),
  enoughSupport: z.int().min(1).default(50).describe("labelled pages below which a weak cluster needs more"),
  seed: seedOption,
});

export const diagnoseOptions = z.object({
  target: z
    .string()
    .optional()
    .describe("the parser to diagnose, such as a new checkpoint (default: the corpus's target)"),
  ...diagnosisSettings.shape,
  synthesise: synthesiseOption,
  ...parserOptions.shape,
  ...runningOptions.shape,
});

/** Raise it when the same reading and label could give another finding. */
const VERSION = 1;

/** The labelled probe pages, and the train pages to mine: those known to be misread first, and then by lot. */
function pagesToScore({ store }: Session, { mine, seed }: DiagnosisSettings): PageList {
  const labelled = acceptedSql("standing");
  const train = Array.from(usablePages(store, "train", labelled), (page) => ({
    id: page.id,
    place: Number(page.standing !== "medium") + lotOf(page, seed),
  })).sort((a, b) => a.place - b.place);
  return pagesWithIds(store, [...usableIds(store, "probe", labelled), ...train.slice(0, mine).map(({ id }) => id)]);
}

interface Examination {
  target: Expert;
  /** Their readings of a page whose label they did not make. */
  witnesses(page: StoredPage): Promise<Page[]>;
  highError: number;
}

async function findingOn(
  session: Session,
  page: StoredPage,
  { target, witnesses, highError }: Examination,
): Promise<Finding | undefined> {
  const { store, light, job } = session;
  const reading = await target.read(page);
  if (!reading) return undefined;
  const truth = contentsOf(labelOf(store, page));
  const errors = await errorsBetween(session, truth, reading.blocks);
  if (page.split !== "train" || CHANNELS.every((channel) => (errors[channel] ?? 0) <= highError)) return { errors };
  const cause = await attribute({
    truth,
    reading,
    errors,
    isLegible: () => light.run("checkLegibility", refOf(store, page), job),
    // The experts made a consensus label, and a made page's or a person's is not theirs to doubt.
    witnesses: async () => (page.standing === "imported" || page.standing === "refined" ? witnesses(page) : []),
    errorsOf: (ours, theirs) => errorsBetween(session, ours, theirs),
  });
  return { errors, cause };
}

async function examinationFor(
  session: Session,
  options: ParserOptions & { target?: string },
  highError: number,
): Promise<Examination> {
  const { store } = session;
  if (!store.setting("lineup")) await courtOf(session, { ...options, analyseFigures: false });
  const lineup = store.setting<Lineup>("lineup") as Lineup;
  const name = await fullName(options.target ?? lineup.target, options);
  const voted = store.database.get("SELECT 1 FROM pages WHERE standing IN ('easy', 'medium') LIMIT 1");
  if (voted && lineup.experts.includes(name)) {
    throw new PageloomError("usage", `${name} is one of the experts, so the probe's labels would hide its errors.`, {
      hint: "Make it the target first, with pageloom crosscheck --target.",
    });
  }
  let experts: Promise<Expert[]> | undefined;
  async function witnesses(page: StoredPage): Promise<Page[]> {
    const names = [...new Set(["text", ...lineup.experts])].filter((each) => each !== name);
    experts ??= Promise.all(names.map((each) => namedExpert(session, each, options, false)));
    return (await Promise.all((await experts).map((expert) => expert.read(page)))).flatMap((reading) => reading ?? []);
  }
  return { target: await examinee(session, name, options), witnesses, highError };
}

/** Scores the target on the pages whose reading or label is new, and sums up. The pages must have their clusters. */
export async function diagnoseStage(
  session: Session,
  options: ParserOptions & { target?: string },
  settings: DiagnosisSettings,
): Promise<Diagnosis> {
  const { store } = session;
  const { database } = store;
  const examination = await examinationFor(session, options, settings.highError);
  const { target } = examination;
  const runKey = [VERSION, target.name, target.fingerprint, settings.highError, store.setting("lineup")];
  const inputs = sha256(JSON.stringify([runKey, revisionOf(store), settings]));
  // A folder's answers can change while the corpus does not.
  if (!target.stampOf && store.setting("fully diagnosed") === inputs) return diagnosisOf(store) as Diagnosis;
  store.remember("fully diagnosed", false);
  const stored = database.all<{ page: number; key: string }>("SELECT page, key FROM findings");
  const stale = new Map(stored.map(({ page, key }) => [page, key]));
  async function keyAfterScoring(page: StoredPage): Promise<string | undefined> {
    const key = sha256(JSON.stringify([runKey, page.revision, await target.stampOf?.(page)]));
    if (stale.get(page.id) === key) return key;
    const finding = await findingOn(session, page, examination);
    if (finding)
      database.run(
        "INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)",
        page.id,
        page.revision,
        key,
        JSON.stringify(finding),
      );
    return finding && key;
  }
  const pages = pagesToScore(session, settings);
  let [digest, scored] = ["", 0];
  for await (const [{ id }, key] of eachPage(keepingBusy(session, [target]), "Diagnosing", pages, keyAfterScoring)) {
    digest = sha256(`${digest} ${id} ${key}`);
    stale.delete(id);
    scored++;
  }
  database.transaction(() => {
    for (const page of stale.keys()) database.run("DELETE FROM findings WHERE page = ?", page);
    store.remember("diagnosed", { target: target.name, settings, digest } satisfies Diagnosed);
    store.remember("fully diagnosed", scored === pages.length && inputs);
  });
  return diagnosisOf(store) as Diagnosis;
}

export interface DiagnoseResult extends Reported {
  diagnosis: Diagnosis;
  /** Of each cluster, by its number. */
  descriptions: string[];
  /** The audited train pages. */
  audits: ({ page: string } & Finding)[];
  /** The names of the pages that the needs give by id. */
  names: Record<number, string>;
}

/** Finds where the target is weak on the probe split, why it errs on train pages, and what data would help. */
export async function diagnose(corpus: string, given: OptionsOf<typeof diagnoseOptions> = {}): Promise<DiagnoseResult> {
  const options = checked(diagnoseOptions, given);
  if (options.target) await fullName(options.target, options);
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => {
    const { store } = session;
    await clusterStage(session);
    const found = await inOwnRun(session, () => diagnoseStage(session, options, diagnosisSettings.parse(options)));
    const diagnosis = options.synthesise ? await supplyStage(session, found) : found;
    const named = (id: number): string => nameOf(pageById(store, id) as StoredPage);
    return {
      diagnosis,
      descriptions: clustersOf(store, clusteringOf(store) as Clustering).page.map(({ description }) => description),
      audits: [...findingsOf(store)].flatMap(([id, finding]) => (finding.cause ? { page: named(id), ...finding } : [])),
      names: Object.fromEntries(diagnosis.needs.flatMap(({ similar }) => similar.map((id) => [id, named(id)]))),
      ...(await reportStage(session)),
    };
  });
}

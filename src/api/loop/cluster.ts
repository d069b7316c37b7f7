import { resolve } from "node:path";
import { z } from "zod";
import { labelOf } from "../../corpus/labels.ts";
import { acceptedSql, pagesWithIds, revisionOf, type StoredPage } from "../../corpus/pages.ts";
import { usableIds } from "../../corpus/selection.ts";
import {
  type Clustering,
  type ClusterSettings,
  type Clusters,
  type CropClustering,
  clusteringOf,
  clustersOf,
  EXAMPLES,
  type Example,
  stillFits,
} from "../../curate/cluster/clustering.ts";
import { CROP_TASKS, type CropTask } from "../../curate/cluster/crop-traits.ts";
import type { Encoder } from "../../curate/cluster/encoder.ts";
import { type Features, fitSpace, placer, rowsToFit } from "../../curate/cluster/space.ts";
import { recordsOf } from "../../curate/export/records.ts";
import { PageloomError } from "../../document/errors.ts";
import { sha256 } from "../../io/files.ts";
import { type Reported, reportStage } from "../corpus/report.ts";
import { inSession, runningOptions, type Session } from "../corpus/session.ts";
import { checked, type OptionsOf } from "../options.ts";
import { cropFeatures, DEFAULT_ENCODER, encoderFor, pageFeatures } from "./features.ts";
import { eachPage } from "./pages.ts";

const DEFAULTS: ClusterSettings = {
  encoder: DEFAULT_ENCODER,
  encoderSide: 224,
  encoderScaling: "imagenet",
  embedCrops: false,
  structureWeight: 1,
  seed: 0,
};

/** What is not given stays as the corpus last had it. */
export const fitOptions = z.object({
  clusters: z
    .int()
    .min(1)
    .max(1024)
    .optional()
    .describe("how many clusters of pages (default: 2 to 64, by the corpus's size)"),
  encoder: z.string().min(1).optional().describe(`${DEFAULT_ENCODER} (the default), none, or an ONNX file`),
  encoderSide: z.int().min(16).max(1024).optional().describe("pixels along that file's square input (default: 224)"),
  encoderScaling: z.enum(["imagenet", "half"]).optional().describe("how it wants pixels scaled (default: imagenet)"),
  embedCrops: z.boolean().optional().describe("embed every crop too, at the cost of a page each"),
  structureWeight: z.number().min(0.01).max(100).optional().describe("structure against the embedding (default: 1)"),
  seed: z.int().min(0).optional().describe("the same seed gives the same clusters (default: 0)"),
  refit: z.boolean().optional().describe("fit the centres again"),
});

export const clusterOptions = z.object({ ...fitOptions.shape, ...runningOptions.shape });

type FitOptions = z.output<typeof fitOptions>;

/** Crops are fitted from this many pages at most, which have many times as many. */
const MOST_PAGES_OF_CROPS = 2000;

const HAS_CROPS = `pages.id IN (SELECT page FROM elements WHERE task = ? AND ${acceptedSql("elements.standing")})`;

function settingsFrom(options: FitOptions, earlier: ClusterSettings = DEFAULTS): ClusterSettings {
  const { refit: _, ...given } = fitOptions.parse(options);
  if (given.encoder && ![DEFAULT_ENCODER, "none"].includes(given.encoder)) given.encoder = resolve(given.encoder);
  return { ...earlier, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

/** The train pages that shape the clusters. Made and worn ones only join them, unless there are no others. */
function shapingPages({ store }: Session): number[] {
  const real = usableIds(store, "train", "NOT worn AND standing != 'synthetic'");
  return real.length > 1 ? real : usableIds(store, "train");
}

async function fitPages(
  session: Session,
  ids: number[],
  settings: ClusterSettings,
  encoder?: Encoder,
): Promise<Clustering> {
  const { store } = session;
  const rows: Features[] = [];
  const features = (page: StoredPage): Promise<Features> => pageFeatures(session, page, encoder);
  for await (const [, row] of eachPage(
    session,
    "Measuring",
    pagesWithIds(store, rowsToFit(ids, settings.seed)),
    features,
  ))
    rows.push(row);
  if (rows.length === 0)
    throw new PageloomError("usage", "The train split has no pages to cluster.", {
      hint: "Add documents with pageloom build.",
    });
  const space = fitSpace(rows, ids.length, settings);
  const clustering = { id: sha256(JSON.stringify(space)), settings, encoder, space, fittedOn: ids.length, crops: {} };
  store.database.transaction(() => {
    store.database.run("DELETE FROM placements");
    store.remember("clustering", clustering);
  });
  return clustering;
}

/** Fits the pages' clusters if they have none that still serve, and assigns every page that has no cluster. */
export async function clusterPages(session: Session, options: FitOptions = {}): Promise<Clustering> {
  const { store } = session;
  const earlier = clusteringOf(store);
  const [settings, shaping] = [settingsFrom(options, earlier?.settings), shapingPages(session)];
  const unplaced = (): number[] => usableIds(store, "all", "pages.id NOT IN (SELECT page FROM placements)");
  const isKept =
    !options.refit &&
    stillFits(earlier, shaping.length) &&
    JSON.stringify(settings) === JSON.stringify(earlier?.settings);
  const kept = isKept ? earlier : undefined;
  if (kept && unplaced().length === 0) return kept;
  const encoder = kept && !kept.encoder ? undefined : await encoderFor(session, settings);
  const clustering =
    kept && kept.encoder?.fingerprint === encoder?.fingerprint
      ? kept
      : await fitPages(session, shaping, settings, encoder);
  const place = placer(clustering.space);
  const features = (page: StoredPage): Promise<Features> => pageFeatures(session, page, encoder);
  for await (const [{ id }, row] of eachPage(session, "Clustering", pagesWithIds(store, unplaced()), features)) {
    const { cluster, distance, x, y } = place(row);
    store.database.run("INSERT INTO placements VALUES (?, ?, ?, ?, ?)", id, cluster, distance, x, y);
  }
  return clustering;
}

async function fitCrops(
  session: Session,
  clustering: Clustering,
  task: CropTask,
  ids: number[],
): Promise<CropClustering | undefined> {
  const { store } = session;
  const { seed, structureWeight } = clustering.settings;
  const pages = pagesWithIds(store, rowsToFit(ids, seed).slice(0, MOST_PAGES_OF_CROPS));
  const crops: (Features & { example: Example })[] = [];
  const cropsOn = (page: StoredPage): Promise<typeof crops> =>
    Promise.all(
      recordsOf({ page, label: labelOf(store, page) })
        .filter((record) => record.task === task)
        .map(async (record) => ({
          ...(await cropFeatures(session, record, clustering)),
          example: { page: page.id, region: record.region },
        })),
    );
  for await (const [, own] of eachPage(session, "Clustering crops", pages, cropsOn)) crops.push(...own);
  if (crops.length === 0) return undefined;
  // Their number of clusters follows from their pages', as the crops of one page are much alike.
  const space = fitSpace(rowsToFit(crops, seed), ids.length, { seed, structureWeight });
  const place = placer(space);
  const placed = crops
    .map((crop) => ({ ...place(crop), example: crop.example }))
    .sort((a, b) => a.distance - b.distance);
  const members = space.centres.map((_, at) => {
    const own = placed.filter(({ cluster }) => cluster === at);
    return { size: own.length, examples: own.slice(0, EXAMPLES).map(({ example }) => example) };
  });
  return { space, fittedOn: ids.length, members };
}

/** Clusters the pages and then, each kind apart, the accepted crops. */
export async function clusterStage(session: Session, options: FitOptions = {}): Promise<Clustering> {
  const { store } = session;
  const clustering = await clusterPages(session, options);
  const state = (): string => sha256(JSON.stringify([revisionOf(store), clustering]));
  if (store.setting("crops clustered") === state()) return clustering;
  for (const task of CROP_TASKS) {
    const ids = usableIds(store, "train", HAS_CROPS, task === "region" ? "text" : task);
    const tried = `${clustering.id} ${ids.length}`;
    if (stillFits(clustering.crops[task], ids.length) || store.setting(`no ${task} crops`) === tried) continue;
    clustering.crops[task] = await fitCrops(session, clustering, task, ids);
    // Labels without boxes yield no crops, and need not be searched for them again.
    if (clustering.crops[task]) store.remember("clustering", clustering);
    else store.remember(`no ${task} crops`, tried);
  }
  store.remember("crops clustered", state());
  return clustering;
}

/** Groups a corpus's pages, and its text, table and formula crops, by how they look. The centres are then frozen. */
export async function cluster(
  corpus: string,
  given: OptionsOf<typeof clusterOptions> = {},
): Promise<Reported & { clusters: Clusters; encoder: string | null }> {
  const options = checked(clusterOptions, given);
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => {
    const clustering = await clusterStage(session, options);
    const encoder = clustering.encoder ? clustering.settings.encoder : null;
    return { clusters: clustersOf(session.store, clustering), encoder, ...(await reportStage(session)) };
  });
}

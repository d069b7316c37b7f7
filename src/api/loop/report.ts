import { nameOf, pageById, refOf } from "../../corpus/pages.ts";
import type { Store } from "../../corpus/store.ts";
import { type Cluster, clusteringOf, clustersOf, type Example } from "../../curate/cluster/clustering.ts";
import type { Placement } from "../../curate/cluster/space.ts";
import { diagnosisOf } from "../../curate/diagnose/diagnosis.ts";
import { lastMix } from "../../curate/mix/manifest.ts";
import type { ShownCluster } from "../../report/corpus/clusters.ts";
import type { LoopReport } from "../../report/corpus/loop.ts";
import type { Session } from "../corpus/session.ts";

const POINTS_ON_MAP = 3000;
const NAMES_IN_NEED = 5;

/** Changes whenever these parts of the report would, beside the pages themselves. */
export function loopRevision(store: Store): unknown {
  const placed = store.database.get("SELECT count(*) AS count FROM placements");
  return [clusteringOf(store), placed, store.setting("diagnosed"), lastMix(store)?.key];
}

async function thumbnailOf(
  { store, light, job }: Session,
  { page: id, region }: Example,
): Promise<ShownCluster["thumbnails"]> {
  const page = pageById(store, id);
  if (!page) return [];
  const request = { regions: [region], dpi: 100, longestSide: region ? 800 : 260, encoding: "jpg" as const };
  const picture = await store.result(page.document, "thumbnail", [page.number, request], async () =>
    Buffer.from((await light.run("draw", { ...refOf(store, page), ...request }, job))[0]).toString("base64"),
  );
  return [{ name: nameOf(page), picture: Buffer.from(picture, "base64") }];
}

export async function loopReportOf(session: Session): Promise<LoopReport | undefined> {
  const { store } = session;
  const clustering = clusteringOf(store);
  if (!clustering) return undefined;
  const shown = async (cluster: Cluster): Promise<ShownCluster> => ({
    ...cluster,
    thumbnails: (await Promise.all(cluster.examples.map((example) => thumbnailOf(session, example)))).flat(),
  });
  const clusters: LoopReport["clusters"] = { page: [] };
  for (const [task, own] of Object.entries(clustersOf(store, clustering)))
    clusters[task as keyof typeof clusters] = await Promise.all(own.map(shown));
  const diagnosis = diagnosisOf(store);
  const mix = lastMix(store);
  const namesOf = (ids: number[]): string[] =>
    ids
      .slice(0, NAMES_IN_NEED)
      .flatMap((id) => pageById(store, id) ?? [])
      .map(nameOf);
  return {
    clusters,
    encoder: clustering.encoder && clustering.settings.encoder,
    points: store.database.all<Placement>(
      `SELECT * FROM placements WHERE page % (SELECT count(*) / ${POINTS_ON_MAP} + 1 FROM placements) = 0`,
    ),
    diagnosis,
    similar: diagnosis?.needs.map(({ similar }) => namesOf(similar)) ?? [],
    manifest: mix?.clustering === clustering.id ? mix.manifest : undefined,
  };
}

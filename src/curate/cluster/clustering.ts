import type { Store } from "../../corpus/store.ts";
import type { Box } from "../../document/geometry.ts";
import { CROP_TASKS, CROP_TRAITS, type CropTask } from "./crop-traits.ts";
import type { Encoder } from "./encoder.ts";
import { PAGE_TRAITS } from "./page-traits.ts";
import type { Space, SpaceSettings } from "./space.ts";
import { describe } from "./traits.ts";

/** A page, by its id, or a part of one. */
export interface Example {
  page: number;
  region?: Box;
}

export interface ClusterSettings extends SpaceSettings {
  /** `dinov2-small`, `none`, or the path of an ONNX file. */
  encoder: string;
  encoderSide: number;
  encoderScaling: Encoder["scaling"];
  embedCrops: boolean;
}

interface Fitted {
  space: Space;
  /** The size of the pool when it was fitted. */
  fittedOn: number;
}

export interface CropClustering extends Fitted {
  /** For each cluster, among the crops that were fitted. */
  members: { size: number; examples: Example[] }[];
}

/** A corpus's frozen clusters. */
export interface Clustering extends Fitted {
  /** Changes whenever the pages' clusters do. */
  id: string;
  settings: ClusterSettings;
  /** Absent where structure alone was used. */
  encoder?: Encoder;
  crops: Partial<Record<CropTask, CropClustering>>;
}

export interface Cluster {
  cluster: number;
  description: string;
  /** In the train split. */
  size: number;
  /** Those nearest to its centre. */
  examples: Example[];
}

export type Clusters = { page: Cluster[] } & Partial<Record<CropTask, Cluster[]>>;

export const EXAMPLES = 3;

/** A fit is frozen until its pool has grown this many times over, when it no longer stands for it. */
const OUTGROWN = 4;

export function stillFits(fitted: Fitted | undefined, size: number): boolean {
  return fitted !== undefined && size < OUTGROWN * fitted.fittedOn;
}

export function clusteringOf(store: Store): Clustering | undefined {
  return store.setting<Clustering>("clustering");
}

/** The cluster of every page that has one, by the page's id. */
export function clustersByPage({ database }: Store): Map<number, number> {
  const rows = database.all<{ page: number; cluster: number }>("SELECT page, cluster FROM placements");
  return new Map(rows.map(({ page, cluster }) => [page, cluster]));
}

const IN_TRAIN = `FROM placements JOIN pages ON pages.id = page JOIN documents ON documents.id = document
  WHERE split = 'train' AND cluster = ?`;

export function clustersOf({ database }: Store, { space, crops }: Clustering): Clusters {
  const clusters: Clusters = {
    page: space.centres.map((centre, cluster) => ({
      cluster,
      description: describe(PAGE_TRAITS, centre),
      size: database.all<{ size: number }>(`SELECT count(*) AS size ${IN_TRAIN}`, cluster)[0].size,
      examples: database.all<Example>(`SELECT page ${IN_TRAIN} ORDER BY distance, page LIMIT ${EXAMPLES}`, cluster),
    })),
  };
  for (const task of CROP_TASKS) {
    const own = crops[task];
    if (!own) continue;
    clusters[task] = own.space.centres.map((centre, cluster) => ({
      cluster,
      description: describe(CROP_TRAITS, centre),
      ...own.members[cluster],
    }));
  }
  return clusters;
}

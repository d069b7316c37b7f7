import { readFile } from "node:fs/promises";
import { refOf, type StoredPage } from "../../corpus/pages.ts";
import type { Clustering, ClusterSettings } from "../../curate/cluster/clustering.ts";
import { CROP_TRAITS, measureCrop } from "../../curate/cluster/crop-traits.ts";
import type { Encoder } from "../../curate/cluster/encoder.ts";
import { PAGE_TRAITS } from "../../curate/cluster/page-traits.ts";
import type { Features } from "../../curate/cluster/space.ts";
import { structureOf } from "../../curate/cluster/traits.ts";
import type { TrainingRecord } from "../../curate/export/records.ts";
import { PageloomError, toProblem } from "../../document/errors.ts";
import type { Box } from "../../document/geometry.ts";
import { sha256 } from "../../io/files.ts";
import { fetchModels } from "../../io/models/fetch.ts";
import { revisionsOf } from "../../io/models/registry.ts";
import { runtimeProblem } from "../../io/onnx.ts";
import type { Listeners } from "../../run/progress.ts";
import type { Session } from "../corpus/session.ts";

export const DEFAULT_ENCODER = "dinov2-small";

/** Raise it when the same page could be measured otherwise. */
const VERSION = 1;

/** The weights that a setting names; undefined for none, and for the default ones if they cannot be had. */
export async function encoderWeights(
  name: string,
  listeners: Listeners,
): Promise<Pick<Encoder, "path" | "fingerprint"> | undefined> {
  if (name === "none") return undefined;
  if (name !== DEFAULT_ENCODER) return { path: name, fingerprint: sha256(await readFile(name)) };
  const isReady = !runtimeProblem() && (await fetchModels([name], listeners)).missing.length === 0;
  return isReady ? { fingerprint: revisionsOf([name]) } : undefined;
}

/** The encoder that the settings ask for. Only the default one may be done without. */
export async function encoderFor(session: Session, settings: ClusterSettings): Promise<Encoder | undefined> {
  const { encoder: path, encoderSide: side, encoderScaling: scaling } = settings;
  if (path === "none") return undefined;
  const weights = await encoderWeights(path, session);
  if (weights) return weights.path ? { ...weights, side, scaling } : { ...weights, side: 224, scaling: "imagenet" };
  session.onNotice?.(
    `Pages are clustered by their structure alone, as ${path} cannot be had. To use it: pageloom models pull ${path}, then pageloom cluster --refit.`,
  );
  return undefined;
}

function embeddingOf(
  { store, heavy, job }: Session,
  page: StoredPage,
  encoder: Encoder,
  region?: Box,
): Promise<number[]> {
  const { path, ...identity } = encoder;
  return store.result(page.document, "embed", [page.number, identity, region], () =>
    heavy.run("embedPage", { ...refOf(store, page), encoder, region }, job).catch((cause) => {
      const { code, message } = toProblem(cause);
      if (!path || (code !== "invalid-data" && code !== "internal")) throw cause;
      throw new PageloomError("usage", `${path} does not work as an image encoder: ${message}`, {
        hint: "It must take one RGB picture of --encoder-side pixels square.",
        cause,
      });
    }),
  );
}

export async function pageFeatures(
  session: Session,
  page: StoredPage,
  encoder: Encoder | undefined,
): Promise<Features> {
  const { store, light, job } = session;
  const measured = await store.result(page.document, "measure", [page.number, VERSION], () =>
    light.run("measure", refOf(store, page), job),
  );
  return {
    structure: structureOf(PAGE_TRAITS, measured),
    embedding: encoder && (await embeddingOf(session, page, encoder)),
  };
}

export async function cropFeatures(
  session: Session,
  record: TrainingRecord,
  { encoder, settings }: Clustering,
): Promise<Features> {
  const embedding =
    encoder && settings.embedCrops ? await embeddingOf(session, record.page, encoder, record.region) : undefined;
  return { structure: structureOf(CROP_TRAITS, measureCrop(record)), embedding };
}

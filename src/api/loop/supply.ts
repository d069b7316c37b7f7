import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { clusteringOf } from "../../curate/cluster/clustering.ts";
import { type Diagnosis, diagnosisOf } from "../../curate/diagnose/diagnosis.ts";
import { madePagesIn } from "../../curate/diagnose/needs.ts";
import { Random } from "../../document/random.ts";
import { listInputs } from "../../io/inputs.ts";
import { ingestStage, intakeOptions } from "../corpus/ingest.ts";
import type { Session } from "../corpus/session.ts";
import { clusterStage } from "./cluster.ts";

export const synthesiseOption = z
  .boolean()
  .default(false)
  .describe("make the pages that weak clusters lack, as synth does, and add them to the train split");

/**
 * Makes the pages that a diagnosis asks for and adds them to the train split, and gives the diagnosis as it then is.
 * A cluster's pages always have the same seed, so asking again adds only those that are new.
 */
export async function supplyStage(session: Session, diagnosis: Diagnosis): Promise<Diagnosis> {
  const { store, onProgress, onNotice, signal } = session;
  for (const { cluster, synthesis } of diagnosis.needs) {
    if (!synthesis) continue;
    const seed = new Random(clusteringOf(store)?.id ?? "", `supply ${cluster}`).integer(1e6, 1e9);
    const made = join(store.path, "cache", `made-${seed}`);
    await rm(made, { recursive: true, force: true });
    const { synthesise } = await import("../synth.ts");
    await synthesise({ ...synthesis, output: made, seed, jobs: session.light.size, onProgress, onNotice, signal });
    const options = intakeOptions.parse({ output: store.path, labels: join(made, "labels") });
    const { added } = await ingestStage(session, await listInputs([madePagesIn(made, synthesis)]), options, "train");
    await rm(made, { recursive: true, force: true });
    onNotice?.(`Made for cluster ${cluster} and added to the train split: ${added} documents.`);
  }
  await clusterStage(session);
  return diagnosisOf(store) as Diagnosis;
}

import { usableIds } from "../../corpus/selection.ts";
import type { Diagnosed, Diagnosis } from "../../curate/diagnose/diagnosis.ts";
import { lastMix, type Manifest } from "../../curate/mix/manifest.ts";
import type { Session } from "../corpus/session.ts";
import type { ParserOptions } from "../parsers.ts";
import { clusterStage } from "./cluster.ts";
import { diagnoseStage, diagnosisSettings } from "./diagnose.ts";
import { mixSettingsFrom, mixStage } from "./mix.ts";

/** With fewer pages to train on, clusters and mixes say nothing that a look at the pages would not. */
export const FEWEST_TRAIN_PAGES = 40;

export interface Looped {
  diagnosis: Diagnosis;
  manifest: Manifest;
}

/** Clusters, diagnoses and mixes with the settings that the corpus last had. Undefined if it is too small for that. */
export async function loopStages(session: Session, options: ParserOptions): Promise<Looped | undefined> {
  const { store } = session;
  const last = lastMix(store);
  if (!last && usableIds(store, "train").length < FEWEST_TRAIN_PAGES) return undefined;
  await clusterStage(session);
  const settings = store.setting<Diagnosed>("diagnosed")?.settings ?? diagnosisSettings.parse({});
  const diagnosis = await diagnoseStage(session, { ...options, target: undefined }, settings);
  return { diagnosis, manifest: await mixStage(session, last?.manifest.settings ?? mixSettingsFrom({})) };
}

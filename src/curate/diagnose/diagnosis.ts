import { revisionOf } from "../../corpus/pages.ts";
import { isAccepted } from "../../corpus/resolve.ts";
import { usablePages } from "../../corpus/selection.ts";
import type { Counts } from "../../corpus/status.ts";
import type { Store } from "../../corpus/store.ts";
import { sha256 } from "../../io/files.ts";
import { type Clustering, clusteringOf, clustersByPage } from "../cluster/clustering.ts";
import type { Cause } from "./attribute.ts";
import { findingsOf } from "./findings.ts";
import { type Need, needsOf } from "./needs.ts";
import {
  FEWEST_GROUPS,
  FEWEST_GROUPS_TO_RANK,
  type Probe,
  type ResidualSettings,
  type Residuals,
  residualsOf,
} from "./residuals.ts";

export interface DiagnosisSettings extends ResidualSettings {
  /** A train page with a greater error on any channel is audited. */
  highError: number;
  /** The most train pages to score. */
  mine: number;
  /** The labelled pages from which a cluster counts as supported. */
  enoughSupport: number;
}

/** What the corpus remembers of its last diagnosis. */
export interface Diagnosed {
  target: string;
  settings: DiagnosisSettings;
  /** Changes whenever a finding does. */
  digest: string;
}

export interface Diagnosis extends Residuals {
  target: string;
  /** By cluster, the probe pages that nobody could label. The target may well be worst there. */
  blindSpots: Record<number, number>;
  /** Probe pages that are not yet cross-checked, or that the target has not answered. */
  unscored: number;
  /** Train pages that were scored. */
  mined: number;
  /** Of those with a high error. */
  causes: Counts<Cause>;
  needs: Need[];
}

function diagnosisFrom(store: Store, clustering: Clustering, { target, settings }: Diagnosed): Diagnosis {
  const [findings, clusters] = [findingsOf(store), clustersByPage(store)];
  const probes: Probe[] = [];
  const blindSpots: Diagnosis["blindSpots"] = {};
  let unscored = 0;
  for (const page of usablePages(store, "probe")) {
    const [errors, cluster] = [findings.get(page.id)?.errors, clusters.get(page.id)];
    if (cluster === undefined) unscored++;
    else if (errors) probes.push({ cluster, group: page.group, errors });
    else if (isAccepted(page) || page.standing === "pending") unscored++;
    else blindSpots[cluster] = (blindSpots[cluster] ?? 0) + 1;
  }
  const causes: Counts<Cause> = {};
  for (const { cause } of findings.values()) if (cause) causes[cause] = (causes[cause] ?? 0) + 1;
  const residuals = residualsOf(probes, settings);
  const weak = residuals.clusters.filter((cluster) => cluster.weak);
  const needs = needsOf(store, clustering, weak, settings.enoughSupport);
  return { target, ...residuals, blindSpots, unscored, mined: findings.size - probes.length, causes, needs };
}

/** The last diagnosis, for the pages and clusters as they now are. It reads no page. */
export function diagnosisOf(store: Store): Diagnosis | undefined {
  const [diagnosed, clustering] = [store.setting<Diagnosed>("diagnosed"), clusteringOf(store)];
  if (!diagnosed || !clustering) return undefined;
  const key = sha256(JSON.stringify([revisionOf(store), clustering.id, diagnosed]));
  const last = store.setting<{ key: string; diagnosis: Diagnosis }>("diagnosis");
  if (last?.key === key) return last.diagnosis;
  const diagnosis = diagnosisFrom(store, clustering, diagnosed);
  store.remember("diagnosis", { key, diagnosis });
  return diagnosis;
}

/** The finding in one sentence. */
export function verdictOn({ ranked, groups, needs }: Diagnosis): string {
  if (!ranked)
    return `The probe is too small to rank clusters: it has labels for ${groups} independent documents, and needs ${FEWEST_GROUPS_TO_RANK}, with ${FEWEST_GROUPS} in each of two clusters.`;
  if (needs.length === 0) return "No cluster is worse than chance would explain.";
  return `Weak: ${needs.map(({ cluster, channel }) => `cluster ${cluster} (${channel})`).join(", ")}.`;
}

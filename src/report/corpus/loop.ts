import type { Placement } from "../../curate/cluster/space.ts";
import type { Diagnosis } from "../../curate/diagnose/diagnosis.ts";
import type { Manifest } from "../../curate/mix/manifest.ts";
import { type Fragment, type Html, html } from "../../document/html/template.ts";
import { percent } from "../../document/numbers.ts";
import { figuresTable } from "../html.ts";
import { CLUSTER_STYLE, clusterName, clusterSection, type ShownClusters } from "./clusters.ts";
import { DIAGNOSIS_STYLE, diagnosisSections } from "./diagnosis.ts";

export interface LoopReport {
  clusters: ShownClusters;
  encoder?: string;
  points: Placement[];
  diagnosis?: Diagnosis;
  /** For each need, the names of some pages that would meet it. */
  similar: string[][];
  manifest?: Manifest;
}

export const LOOP_STYLE = `${CLUSTER_STYLE}${DIAGNOSIS_STYLE}
.share { display: inline-block; width: 110px; height: 10px; margin-left: 8px; border-radius: 2px; }
`;

function shareCell(share: number | undefined): Html {
  return html`${percent(share)}<span class="share" style="background:linear-gradient(90deg, var(--fair) ${percent(share ?? 0)}, var(--line) 0)"></span>`;
}

function mixSection({ stage1, stage2, settings }: Manifest, { page }: ShownClusters): Html {
  const stages = stage2 ? [stage1, stage2] : [stage1];
  const table = (by: "byTask" | "byCluster", head: string, nameOf: (key: string) => Fragment): Html =>
    figuresTable(
      [head, "Natural", "Stage I", "Stage II"].slice(0, 2 + stages.length),
      Object.entries(stage1[by]).map(([key, { natural }]) => [
        nameOf(key),
        shareCell(natural),
        ...stages.map((stage) => shareCell(stage[by][key]?.realised)),
      ]),
    );
  const sizes = stages.map(
    ({ tokens, records }, at) =>
      `Stage ${"I".repeat(at + 1)} has ${tokens.toLocaleString("en")} in ${records.toLocaleString("en")} records. `,
  );
  return html`<h2>The mix</h2>
<p class="soft">Shares of target tokens, ${settings.tokenizer ? `counted by ${settings.tokenizer.name}` : "estimated"}. ${sizes}${stage2 && `Its hard stream is ${percent(stage2.hardShare)} of it.`}</p>
<div class="card">${table("byCluster", "Cluster", (key) => clusterName(page[Number(key)]))}</div>
<div class="card">${table("byTask", "Task", (key) => key)}</div>`;
}

export function loopSections({ clusters, points, encoder, diagnosis, similar, manifest }: LoopReport): Html {
  return html`${diagnosis && diagnosisSections(diagnosis, clusters.page, similar)}
${clusterSection(clusters, points, encoder)}
${manifest && mixSection(manifest, clusters)}`;
}

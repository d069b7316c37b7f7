import type { Cluster } from "../../curate/cluster/clustering.ts";
import { CROP_TASKS, type CropTask } from "../../curate/cluster/crop-traits.ts";
import type { Placement } from "../../curate/cluster/space.ts";
import { type Html, html } from "../../document/html/template.ts";
import { median } from "../../document/numbers.ts";
import { inlineImage } from "../html.ts";

export interface ShownCluster extends Cluster {
  thumbnails: { name: string; picture: Uint8Array }[];
}

export type ShownClusters = { page: ShownCluster[] } & Partial<Record<CropTask, ShownCluster[]>>;

export const CLUSTER_STYLE = `
.map { width: 100%; display: block; } .map text { font: 700 17px system-ui; fill: var(--ink); stroke: var(--card); stroke-width: 4px; paint-order: stroke; text-anchor: middle; }
.clusters { display: grid; grid-template-columns: repeat(auto-fill, minmax(330px, 1fr)); gap: 0 12px; }
.clusters .card { margin: 6px 0; } .clusters p { margin: 0 0 8px; }
.thumbnails { display: flex; gap: 6px; align-items: start; } .thumbnails img { max-width: 32%; border: 1px solid var(--line); }
.crops .thumbnails { flex-direction: column; } .crops .thumbnails img { max-width: 100%; max-height: 110px; }
summary { cursor: pointer; margin: 6px 0; }
`;

const MAP = { width: 1100, height: 340, margin: 24 };
const CROP_NAMES: Record<CropTask, string> = { region: "Text", table: "Table", formula: "Formula" };

/** Hues a golden angle apart, so that clusters with near numbers differ most. */
const colourOf = (cluster: number): string => `hsl(${(215 + cluster * 137.5) % 360} 62% 52%)`;

export function clusterName({ cluster, description }: Cluster): Html {
  return html`<span class="key" style="background:${colourOf(cluster)}"></span><b>${cluster}</b> ${description}`;
}

function scale(values: readonly number[], length: number): (value: number) => number {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (value) => Math.round(MAP.margin + ((value - low) / (high - low || 1)) * (length - 2 * MAP.margin));
}

function map(points: readonly Placement[]): Html {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [across, down] = [scale(xs, MAP.width), scale(ys, MAP.height)];
  const clusters = [...Map.groupBy(points, ({ cluster }) => cluster)];
  const dots = clusters.map(
    ([cluster, own]) =>
      html`<g fill="${colourOf(cluster)}" fill-opacity=".65">${own.map(({ x, y }) => html`<circle cx="${across(x)}" cy="${down(y)}" r="5"/>`)}</g>`,
  );
  const labels = clusters.map(
    ([cluster, own]) =>
      html`<text x="${across(median(own.map(({ x }) => x)))}" y="${down(median(own.map(({ y }) => y))) + 6}">${cluster}</text>`,
  );
  return html`<svg class="map" viewBox="0 0 ${MAP.width} ${MAP.height}" role="img" aria-label="A map of the pages, coloured by cluster">${dots}${labels}</svg>`;
}

function cards(clusters: readonly ShownCluster[], unit: string): Html {
  const card = (cluster: ShownCluster): Html =>
    html`<div class="card"><p>${clusterName(cluster)} <span class="soft">(${cluster.size.toLocaleString("en")} ${unit})</span></p>
<div class="thumbnails">${cluster.thumbnails.map(({ picture, name }) => inlineImage(picture, name))}</div></div>`;
  return html`<div class="clusters">${clusters.map(card)}</div>`;
}

export function clusterSection(
  clusters: ShownClusters,
  points: readonly Placement[],
  encoder: string | undefined,
): Html {
  const crops = CROP_TASKS.map((task) => {
    const own = clusters[task];
    return (
      own &&
      html`<details class="crops"><summary>${CROP_NAMES[task]} crops: ${own.length} clusters</summary>${cards(own, "crops")}</details>`
    );
  });
  return html`<h2>Clusters</h2>
<p class="soft">Pages by their structure${encoder ? ` and their ${encoder} embedding` : " alone"}, on the two axes along which they differ most. Each cluster shows its most typical train pages.</p>
<div class="card">${map(points)}</div>${cards(clusters.page, "in train")}${crops}`;
}

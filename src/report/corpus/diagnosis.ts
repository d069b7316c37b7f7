import type { Cluster } from "../../curate/cluster/clustering.ts";
import { CAUSES, type Cause } from "../../curate/diagnose/attribute.ts";
import { type Diagnosis, verdictOn } from "../../curate/diagnose/diagnosis.ts";
import { type Need, synthCommand } from "../../curate/diagnose/needs.ts";
import { MEASURES, type Residual } from "../../curate/diagnose/residuals.ts";
import { type Html, html } from "../../document/html/template.ts";
import { percent, sum } from "../../document/numbers.ts";
import { figuresTable } from "../html.ts";
import { clusterName } from "./clusters.ts";

export const DIAGNOSIS_STYLE = `
.range { width: 220px; height: 16px; vertical-align: middle; } .weak { color: var(--bad); font-weight: 700; }
.worded :is(td, th):last-child { text-align: left; padding-left: 28px; }
`;

const FATES: Record<Cause, string> = {
  gap: "The label holds and the page can be read. These make Stage II's hard stream.",
  label: "Independent parsers side with the target. Kept out of the mixes until the label is replaced.",
  degeneration: "The target repeated itself or was cut off. Kept out of the hard stream.",
  observability: "The page is too faint or blurred to read. Kept out of the hard stream.",
};

/** The interval as a line, the shrunk residual as a dot, and the whole probe's error as a tick. */
function range({ interval, residual, weak }: Residual, overall: number, most: number): Html {
  const at = (error: number): string => (6 + (208 * error) / most).toFixed(1);
  const colour = weak ? "var(--bad)" : "var(--fair)";
  const line =
    interval &&
    html`<path d="M${at(interval[0])} 8H${at(interval[1])}" stroke="${colour}" stroke-width="3" opacity=".55"/>`;
  return html`<svg class="range"><path d="M${at(overall)} 0V16" stroke="var(--soft)"/>${line}<circle cx="${at(residual)}" cy="8" r="4" fill="${colour}"/></svg>`;
}

function residualsTable(
  { clusters: ranked, errors, blindSpots, pages }: Diagnosis,
  clusters: readonly Cluster[],
): Html {
  const most = Math.max(
    0.01,
    ...ranked.map(({ residuals: { page } }) => Math.max(page?.interval?.[1] ?? 0, page?.residual ?? 0)),
  );
  const cell = (own: Residual | undefined): Html =>
    html`<span class="${own?.weak ? "weak" : ""}">${percent(own?.residual)}</span>`;
  const unprobed = clusters.filter(({ cluster }) => !ranked.some((each) => each.cluster === cluster));
  const rows = [...ranked, ...unprobed.map(({ cluster }) => ({ cluster, residuals: { page: undefined } }))].map(
    ({ cluster, residuals }) => {
      const own: Partial<Record<string, Residual>> = residuals;
      return [
        clusterName(clusters[cluster]),
        own.page?.pages ?? 0,
        blindSpots[cluster] ?? 0,
        ...MEASURES.map((measure) => cell(own[measure])),
        own.page?.interval?.map(percent).join(" to ") ?? "–",
        own.page && range(own.page, errors.page ?? 0, most),
      ];
    },
  );
  return figuresTable(
    ["Cluster", "Scored", "Blind", "Page", "Text", "Tables", "Formulas", "Order", "Page, unshrunk", ""],
    [
      ...rows,
      [
        "The whole probe",
        pages,
        sum(Object.values(blindSpots)),
        ...MEASURES.map((measure) => percent(errors[measure])),
        "",
        "",
      ],
    ],
  );
}

function remedy({ cluster, lacks, similar, synthesis }: Need, names: readonly string[]): Html {
  if (lacks === "exposure") return html`It has pages enough. Stage II gives them more weight.`;
  const label = similar.length > 0 && html`Label ${similar.length} similar pages, such as ${names.join(", ")}. `;
  return html`${label}${synthesis && html`<code>diagnose --synthesise</code> adds the pages of <code>${synthCommand(cluster, synthesis)}</code>`}`;
}

/** `similar` has, for each need, the names of some pages that would meet it. */
export function diagnosisSections(
  diagnosis: Diagnosis,
  clusters: readonly Cluster[],
  similar: readonly string[][],
): Html {
  const { target, causes, mined, needs, unscored } = diagnosis;
  const causeRows = (Object.keys(FATES) as Cause[]).map((cause) => [CAUSES[cause], causes[cause] ?? 0, FATES[cause]]);
  const needRows = needs.map((need, at) => [
    clusterName(clusters[need.cluster]),
    need.channel,
    need.support,
    need.lacks,
    remedy(need, similar[at]),
  ]);
  return html`<h2>Where the target is weak</h2>
<p><b>${verdictOn(diagnosis)}</b></p>
<p class="soft">Errors of ${target} on the probe split, shrunk towards the whole probe's (the tick), with 95% intervals over documents. Blind pages are those that nobody could label: they are not in these figures, and the target may be worst there.${unscored > 0 && ` Probe pages that wait for a label or an answer: ${unscored}.`}</p>
<div class="card">${residualsTable(diagnosis, clusters)}</div>
<h2>Why it errs</h2>
<p class="soft">The pages with a high error, among ${mined} train pages that were scored.</p>
<div class="card worded">${figuresTable(["Cause", "Pages", ""], causeRows)}</div>
${needs.length > 0 && html`<h2>Data needs</h2><div class="card worded">${figuresTable(["Cluster", "Channel", "Labelled", "Lacks", "Remedy"], needRows)}</div>`}`;
}

import { diagnose, diagnoseOptions } from "../../api/loop/diagnose.ts";
import { type Need, synthCommand } from "../../curate/diagnose/needs.ts";
import { MEASURES } from "../../curate/diagnose/residuals.ts";
import { percent } from "../../document/numbers.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field, quoted } from "../corpus-text.ts";
import { aligned, diagnosisLines, ranged } from "../loop-text.ts";
import { counted } from "../problems.ts";

function needLines({ cluster, lacks, support, similar, synthesis }: Need): string[] {
  const remedy = lacks === "exposure" ? ", which is enough: Stage II gives them more weight" : ", which is too few";
  return [
    ...field("Need", `Cluster ${cluster} has ${counted(support, "labelled page")}${remedy}`),
    ...field(
      "",
      similar.length > 0
        ? `label its ${counted(similar.length, "other page")}, with pageloom sample, refine or review`
        : "",
    ),
    ...field("", synthesis && `--synthesise adds the pages of: ${synthCommand(cluster, synthesis)}`),
  ];
}

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: diagnoseOptions,
  examples: ["pageloom diagnose ./corpus", "pageloom diagnose ./corpus --target folder:./checkpoint"],
  async run([corpus], options, console) {
    const result = await diagnose(corpus, { ...options, onProgress: console.progress, onNotice: console.notice });
    const { diagnosis, descriptions } = result;
    const rows = diagnosis.clusters.map(({ cluster, residuals }) => [
      cluster,
      residuals.page?.pages ?? 0,
      ranged(residuals.page?.error, residuals.page?.interval),
      ...MEASURES.map((measure) => percent(residuals[measure]?.residual) + (residuals[measure]?.weak ? " weak" : "")),
      descriptions[cluster],
    ]);
    const head = ["Cluster", "Pages", "Error (95%)", "Shrunk", "Text", "Tables", "Formulas", "Order", ""];
    const lines = [
      ...(rows.length > 0 ? [...aligned([head, ...rows]), ""] : []),
      ...field("Target", diagnosis.target),
      ...diagnosisLines(diagnosis),
      ...diagnosis.needs.flatMap(needLines),
      ...field("Labels", diagnosis.causes.label ? `pageloom refine ${quoted(corpus)} replaces those in error` : ""),
      ...field("Report", result.report),
    ];
    return { json: result, text: lines.join("\n") };
  },
});

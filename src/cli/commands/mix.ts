import { mix, mixOptions } from "../../api/loop/mix.ts";
import { percent } from "../../document/numbers.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field } from "../corpus-text.ts";
import { aligned, mixLines } from "../loop-text.ts";

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: mixOptions,
  examples: [
    "pageloom mix ./corpus",
    "pageloom mix ./corpus --tokens 50000000 --tokenizer ./model --shares 40,25,25,10",
  ],
  async run([corpus], options, console) {
    const result = await mix(corpus, { ...options, onProgress: console.progress, onNotice: console.notice });
    const { stage1, stage2 } = result.manifest;
    const rows = (["byTask", "byCluster"] as const).flatMap((by) =>
      Object.entries(stage1[by]).map(([key, { natural, realised }]) => [
        by === "byTask" ? key : `cluster ${key}`,
        ...[natural, realised, stage2?.[by][key]?.realised].map(percent),
      ]),
    );
    const lines = [
      ...aligned([["Tokens", "Natural", "Stage I", "Stage II"], ...rows]),
      "",
      ...mixLines(result.manifest, corpus),
      ...field("Stage II", stage2 ? "" : "needs pageloom diagnose first"),
      ...field("Report", result.report),
    ];
    return { json: result, text: lines.join("\n") };
  },
});

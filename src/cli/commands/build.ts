import { z } from "zod";
import { build, buildOptions } from "../../api/build.ts";
import { FEWEST_TRAIN_PAGES } from "../../api/loop/loop.ts";
import { defineCommand } from "../command.ts";
import { exportLine, field, quoted, reportFailedPages, statusLines } from "../corpus-text.ts";
import { estimateOutcome } from "../estimate-text.ts";
import { diagnosisLines, mixLines, sampledLines } from "../loop-text.ts";
import { reportFailedInputs } from "../problems.ts";

export const command = defineCommand({
  arguments: { "<inputs...>": "PDFs, images or folders of them; - reads standard input" },
  options: buildOptions.extend({
    dryRun: z.boolean().default(false).describe("try the parsers on a few pages, and estimate time, disk and tokens"),
  }),
  examples: [
    "pageloom build ./documents -o ./corpus",
    "pageloom build ./documents -o ./corpus --target folder:./mine --experts folder:./docling,text",
  ],
  async run(inputs, options, console) {
    if (options.dryRun) {
      const { estimateBuild } = await import("../../api/estimate.ts");
      return estimateOutcome(await estimateBuild(inputs, { ...options, onNotice: console.notice }), console);
    }
    const built = await build(inputs, { ...options, onProgress: console.progress, onNotice: console.notice });
    const { ingested, status, exports, report, sampled, diagnosis, manifest } = built;
    reportFailedInputs(ingested.failed, ingested.added + ingested.known + ingested.withdrawn, console);
    const lines = [
      ...statusLines(status),
      ...(sampled ? sampledLines(sampled) : []),
      ...(diagnosis
        ? diagnosisLines(diagnosis)
        : field("Diagnosis", `skipped: too few pages (it needs ${FEWEST_TRAIN_PAGES} in the train split)`)),
      ...field("Training", exportLine(exports["jsonl train"])),
      ...(manifest ? mixLines(manifest, options.output) : []),
      ...field("Report", report),
      ...field("Next", `npx pageloom export ${quoted(options.output)} --format markdown --split all -o labels`),
    ];
    return {
      json: built,
      text: lines.join("\n"),
      partial: reportFailedPages(status, console) || ingested.failed.length > 0,
    };
  },
});

import { weave, weaveOptions } from "../../api/weave/weave.ts";
import { defineCommand } from "../command.ts";
import { field, quoted, reportFailedPages, wovenLines } from "../corpus-text.ts";
import { counted, reportFailedInputs } from "../problems.ts";

export const command = defineCommand({
  arguments: { "<inputs...>": "PDFs, images or folders of them, with any HTML editions beside them" },
  options: weaveOptions,
  examples: [
    "pageloom weave ./issues -o ./corpus --overlay",
    "pageloom weave ./epaper -o ./corpus --group-by folder --config publishers.yaml",
  ],
  async run(inputs, options, console) {
    const result = await weave(inputs, { ...options, onProgress: console.progress, onNotice: console.notice });
    const { ingested, weaving, status, folder } = result;
    const { woven, aligned, known } = weaving;
    reportFailedInputs(ingested.failed, ingested.added + ingested.known + ingested.withdrawn, console);
    const failures = [...status.failures, ...weaving.failed];
    const lines = [
      ...field("This run", `${counted(woven, "page")} woven, ${aligned} with an HTML edition; ${known} already done`),
      ...wovenLines(status),
      ...field("Pages", status.woven && folder),
      ...field("Next", status.woven && `npx pageloom qa ${quoted(options.output)}`),
    ];
    return {
      json: result,
      text: lines.join("\n"),
      partial: reportFailedPages({ ...status, failures }, console) || ingested.failed.length > 0,
    };
  },
});

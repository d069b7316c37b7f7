import { degrade, degradeOptions } from "../../api/degrade.ts";
import { defineCommand } from "../command.ts";
import { datasetText } from "../dataset-text.ts";
import { reportFailedInputs } from "../problems.ts";

export const command = defineCommand({
  arguments: { "<inputs...>": "PDFs, images, folders of them, or a folder that synth wrote" },
  options: degradeOptions,
  examples: [
    "pageloom degrade pages -o worn",
    "pageloom degrade scans --labels truth -o photos --captures photo,screen --copies 2",
  ],
  async run(inputs, options, console) {
    const summary = await degrade(inputs, { ...options, onProgress: console.progress, onNotice: console.notice });
    reportFailedInputs(summary.failed, summary.images, console);
    const partial = summary.failed.length > 0 || Object.keys(summary.rejected).length > 0;
    return { json: summary, text: datasetText(summary), partial };
  },
});

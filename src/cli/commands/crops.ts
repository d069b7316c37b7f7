import { cropsOptions, cutCrops } from "../../api/crops.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  arguments: { "<annotations>": "an OmniDocBench annotation file" },
  options: cropsOptions,
  examples: ["pageloom crops OmniDocBench.json -o crops"],
  async run([annotations], options, console) {
    const summary = await cutCrops(annotations, { ...options, onProgress: console.progress });
    for (const { page, message } of summary.failed) console.notice(`${page}: ${message}`);
    return {
      json: summary,
      text: `Wrote ${summary.crops} crops to ${options.output}.`,
      partial: summary.failed.length > 0,
    };
  },
});

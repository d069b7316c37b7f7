import { synthesise, synthOptions } from "../../api/synth.ts";
import { defineCommand } from "../command.ts";
import { datasetText } from "../dataset-text.ts";

export const command = defineCommand({
  arguments: {},
  options: synthOptions,
  examples: [
    "pageloom synth -o pages --count 1000 --seed 7",
    "pageloom synth -o maths --languages zh-Hans --features maths",
  ],
  async run(_, options, console) {
    const summary = await synthesise({ ...options, onProgress: console.progress, onNotice: console.notice });
    return { json: summary, text: datasetText(summary) };
  },
});

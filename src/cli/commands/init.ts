import { init, initOptions } from "../../api/init.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  arguments: { "[file]": "the file to write (default: pageloom.yaml)" },
  options: initOptions,
  examples: ["pageloom init", "pageloom init --server llama.cpp --dialect doctags"],
  async run([file = "pageloom.yaml"], options) {
    const json = await init(file, options);
    return { json, text: `Wrote ${file}. Its first lines say how to serve the model and try it.` };
  },
});

import { exportCorpus, exportOptions } from "../../api/corpus/export.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, exportLine } from "../corpus-text.ts";

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: exportOptions,
  examples: [
    "pageloom export ./corpus --format parquet --tasks table,formula -o ./data",
    "pageloom export ./corpus --format markdown --split all -o ./labels",
    "pageloom export ./corpus --format benchmark -o ./bench",
  ],
  async run([corpus], options, console) {
    const exported = await exportCorpus(corpus, { ...options, onProgress: console.progress, onNotice: console.notice });
    return { json: exported, text: `Exported ${exportLine(exported)}` };
  },
});

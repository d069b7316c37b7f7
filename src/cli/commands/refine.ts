import { refine, refineOptions } from "../../api/corpus/refine.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field, statusLines } from "../corpus-text.ts";

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: refineOptions,
  examples: [
    "pageloom refine ./corpus",
    "pageloom refine ./corpus --config pageloom.yaml --judge qwen --prelabel gemini",
  ],
  async run([corpus], options, console) {
    const result = await refine(corpus, { ...options, onProgress: console.progress, onNotice: console.notice });
    const { judged, accepted, prelabelled, failed } = result.refined;
    for (const { page, problem } of failed) console.notice(`${page}: ${problem.message} ${problem.hint ?? ""}`.trim());
    const counts = `${accepted} of ${judged} Hard regions accepted${options.prelabel ? `, ${prelabelled} pre-labelled` : ""}`;
    const lines = [...statusLines(result.status), ...field("Refined", counts), ...field("Report", result.report)];
    return { json: result, text: lines.join("\n"), partial: failed.length > 0 };
  },
});

import { sample, sampleOptions } from "../../api/loop/sample.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field, reportFailedPages, statusLines } from "../corpus-text.ts";
import { aligned, sampledLines } from "../loop-text.ts";

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: sampleOptions,
  examples: ["pageloom sample ./corpus --budget 5000 --scripts latin,han"],
  async run([corpus], options, console) {
    const result = await sample(corpus, { ...options, onProgress: console.progress, onNotice: console.notice });
    const rows = result.sampled.clusters.map(({ cluster, outcomes: { easy, medium, hard, invalid }, left, weight }) => [
      ...[cluster, easy, medium, hard, invalid, left],
      weight > 0 ? weight.toFixed(2) : "dropped",
    ]);
    const lines = [
      ...aligned([["Cluster", "Easy", "Medium", "Hard", "Invalid", "Left", "Weight"], ...rows]),
      "",
      ...statusLines(result.status),
      ...sampledLines(result.sampled),
      ...field("Report", result.report),
    ];
    return { json: result, text: lines.join("\n"), partial: reportFailedPages(result.status, console) };
  },
});

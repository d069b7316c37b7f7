import { cluster, clusterOptions } from "../../api/loop/cluster.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field } from "../corpus-text.ts";
import { aligned } from "../loop-text.ts";

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: clusterOptions,
  examples: [
    "pageloom cluster ./corpus",
    "pageloom cluster ./corpus --clusters 20 --encoder siglip2.onnx --encoder-scaling half",
  ],
  async run([corpus], options, console) {
    const result = await cluster(corpus, { ...options, onProgress: console.progress, onNotice: console.notice });
    const rows = Object.entries(result.clusters).flatMap(([task, own]) =>
      own.map((each) => [`${task} ${each.cluster}`, each.size, each.description]),
    );
    const lines = [...aligned([["Cluster", "In train", ""], ...rows]), "", ...field("Report", result.report)];
    return { json: result, text: lines.join("\n") };
  },
});

import { trainOptions } from "../../api/train/options.ts";
import { train } from "../../api/train/train.ts";
import type { TrainedStage } from "../../train/run-folder.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field, quoted } from "../corpus-text.ts";
import { aligned } from "../loop-text.ts";

function row({ number, data, records, steps, probe, picked }: TrainedStage): (string | number)[] {
  const rewards = picked in probe ? `${probe[0].toFixed(3)} to ${probe[picked].toFixed(3)}` : "not probed";
  return [`${number} ${data}`, records, steps, picked, rewards];
}

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: trainOptions,
  examples: [
    "pageloom train ./corpus",
    "pageloom train ./corpus --recipe mineru2.5-pro --base ./MinerU2.5 --for mineru --tuning full --hard refined",
  ],
  async run([corpus], options, console) {
    const result = await train(corpus, { ...options, onProgress: console.progress, onNotice: console.notice });
    const { stages, weights, base, parser } = result;
    const lines = [
      ...aligned([["Stage", "Records", "Steps", "Kept step", "Probe reward"], ...stages.map(row)]),
      "",
      ...stages.flatMap(({ verdict }) => field("Diagnosis", verdict)),
      ...field("Weights", weights),
      ...field("Compare", `pageloom compare ${[corpus, `model:${base}`, `model:${weights}`].map(quoted).join(" ")}`),
      ...field("Serve", `vllm serve ${quoted(weights)} --host 127.0.0.1`),
      ...field("Settings", `parsers: ${JSON.stringify({ tuned: { url: "http://127.0.0.1:8000/v1", ...parser } })}`),
    ];
    return { json: result, text: lines.join("\n") };
  },
});

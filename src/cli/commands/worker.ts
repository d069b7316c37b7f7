import { work, workerOptions } from "../../api/queue/worker.ts";
import { defineCommand } from "../command.ts";
import { untilStopped } from "../stopping.ts";

export const command = defineCommand({
  arguments: {},
  options: workerOptions,
  examples: [
    "pageloom worker --queue redis://head:6379",
    "pageloom worker --queue redis://head:6379 --blobs s3://pages/blobs --roles models --device cuda",
  ],
  async run(_, options, console) {
    const listeners = { onProgress: console.progress, onNotice: console.notice, signal: untilStopped() };
    const result = await work({ ...options, ...listeners });
    return { json: result, text: `Ran ${result.steps} steps.` };
  },
});

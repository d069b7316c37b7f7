import { parentPort } from "node:worker_threads";
import { toProblem } from "../document/errors.ts";
import type { FromWorker, StepContext, Steps, ToWorker } from "./messages.ts";

/** Makes this thread or child process a worker of a `Pool`. */
export function serveSteps(steps: Steps): void {
  const send = (message: FromWorker): void => {
    if (parentPort) parentPort.postMessage(message);
    else process.send?.(message);
  };
  let deliver: (bytes: Uint8Array) => void;
  const context: StepContext = {
    attachment: () =>
      new Promise((resolve) => {
        deliver = resolve;
        send({ type: "attachment" });
      }),
  };

  (parentPort ?? process).on("message", async (message: ToWorker) => {
    if (message.type === "attachment") return deliver(message.bytes);
    try {
      const step = await steps[message.step]();
      send({ type: "done", output: await step(message.input as never, context) });
    } catch (error) {
      send({ type: "failed", problem: toProblem(error), stack: (error as Error)?.stack });
    }
  });
  // A child must not outlive a parent that was killed.
  if (!parentPort) process.on("disconnect", () => process.exit());
}

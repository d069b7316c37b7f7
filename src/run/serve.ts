import { parentPort, workerData } from "node:worker_threads";
import { toProblem } from "../document/errors.ts";
import type { FromWorker, Step, StepContext, Steps, ToWorker } from "./messages.ts";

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

  const loaded = new Map<string, Step>();
  const run = async (name: string, input: unknown): Promise<unknown> => {
    const step = loaded.get(name) ?? (await steps[name]());
    loaded.set(name, step);
    return step(input as never, context);
  };
  // Whatever makes it fail will be met again by a job, which has someone to tell.
  if (workerData?.firstStep) run(workerData.firstStep, undefined).catch(() => {});

  (parentPort ?? process).on("message", async (message: ToWorker) => {
    if (message.type === "attachment") return deliver(message.bytes);
    try {
      send({ type: "done", output: await run(message.step, message.input) });
    } catch (error) {
      send({ type: "failed", problem: toProblem(error), stack: (error as Error)?.stack });
    }
  });
  // A child must not outlive a parent that was killed.
  if (!parentPort) process.on("disconnect", () => process.exit());
}

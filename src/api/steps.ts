import type { Steps } from "../run/messages.ts";

/** Everything that a worker can run, such as `parsePage: async () => (await import("./page-steps.ts")).parsePage`. */
export const steps = {
  finishBatch: async () => (await import("../synth/finish.ts")).finishBatch,
} satisfies Steps;

import type { Steps } from "../run/messages.ts";

/** Everything that a worker can run. */
export const steps = {
  countPages: async () => (await import("./page-steps.ts")).countPages,
  parsePage: async () => (await import("./page-steps.ts")).parsePage,
  parsePageWithoutModels: async () => (await import("./page-steps.ts")).parsePageWithoutModels,

  degradePage: async () => (await import("../synth/degrade-page.ts")).degradePage,
  finishBatch: async () => (await import("../synth/finish.ts")).finishBatch,

  scorePrediction: async () => (await import("./evaluate/score-step.ts")).scorePrediction,
} satisfies Steps;

import type { Steps } from "../run/messages.ts";

/** Everything that a worker can run. */
export const steps = {
  prepareForPdfs: async () => (await import("./prepare-step.ts")).prepareForPdfs,
  countPages: async () => (await import("./page-steps.ts")).countPages,
  parsePage: async () => (await import("./page-steps.ts")).parsePage,
  readPage: async () => (await import("./page-steps.ts")).readPage,
  parsePageWithoutModels: async () => (await import("./page-steps.ts")).parsePageWithoutModels,
  addImages: async () => (await import("./page-steps.ts")).addImages,

  pageFacts: async () => (await import("./served/steps.ts")).pageFacts,
  shoot: async () => (await import("./served/steps.ts")).shoot,
  pdfOfPage: async () => (await import("./served/steps.ts")).pdfOfPage,
  typeFigures: async () => (await import("./served/steps.ts")).typeFigures,

  degradePage: async () => (await import("../synth/degrade-page.ts")).degradePage,
  finishBatch: async () => (await import("../synth/finish.ts")).finishBatch,

  scorePrediction: async () => (await import("./evaluate/score-step.ts")).scorePrediction,
  inspect: async () => (await import("./corpus/steps.ts")).inspect,
  survey: async () => (await import("./corpus/steps.ts")).survey,
  sourceOrder: async () => (await import("./corpus/steps.ts")).sourceOrder,
  confirmGrid: async () => (await import("./corpus/steps.ts")).confirmGrid,
  reread: async () => (await import("./corpus/steps.ts")).reread,
  checkInk: async () => (await import("./corpus/steps.ts")).checkInk,
  screenReadings: async () => (await import("./corpus/steps.ts")).screenReadings,
  draw: async () => (await import("./corpus/steps.ts")).draw,
  comparePage: async () => (await import("../curate/crosscheck/compare.ts")).comparePage,
  rewardsOf: async () => (await import("../train/rewards.ts")).rewardsOf,
  scoreMarkdown: async () => (await import("../train/rewards.ts")).scoreMarkdown,

  decomposePage: async () => (await import("./weave/steps.ts")).decomposePage,
  weavePage: async () => (await import("../curate/weave/page.ts")).weavePage,
  drawArticles: async () => (await import("./weave/steps.ts")).drawArticles,

  measure: async () => (await import("./loop/steps.ts")).measure,
  embedPage: async () => (await import("./loop/steps.ts")).embedPage,
  checkLegibility: async () => (await import("./loop/steps.ts")).checkLegibility,
  errorsOf: async () => (await import("../curate/diagnose/errors.ts")).errorsOf,
} satisfies Steps;

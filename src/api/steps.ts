import type { Steps } from "../run/messages.ts";

/** Everything that a worker can run, such as `parsePage: async () => (await import("./page-steps.ts")).parsePage`. */
export const steps = {} satisfies Steps;

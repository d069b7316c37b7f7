export { type ErrorCode, PageloomError } from "../document/errors.ts";
export type { Box } from "../document/geometry.ts";
export { readMarkdown } from "../document/markdown/read.ts";
export { type MarkdownOptions, toMarkdown } from "../document/markdown/write.ts";
export type * from "../document/model.ts";
export type { Listeners, Progress } from "../run/progress.ts";
export { listModels, pullModels } from "./models.ts";
export { type SynthOptions, synthesise } from "./synth.ts";
export { Workers } from "./workers.ts";

import type { Command } from "./command.ts";

interface Entry {
  summary: string;
  load(): Promise<{ command: Command }>;
}

/** Every command, in the order that help lists them. Only the one that runs is loaded. */
export const commands: Record<string, Entry> = {
  build: {
    summary: "Turn documents into verified training data, with a report",
    load: () => import("./commands/build.ts"),
  },
  parse: { summary: "Turn PDFs, scans and photos into Markdown or JSON", load: () => import("./commands/parse.ts") },
  eval: {
    summary: "Score any parser's output on a benchmark or your own labels",
    load: () => import("./commands/eval.ts"),
  },
  synth: { summary: "Make pages with exact labels", load: () => import("./commands/synth.ts") },
  degrade: { summary: "Make worn copies of pages that keep their labels", load: () => import("./commands/degrade.ts") },
  serve: { summary: "Serve the HTTP API and, for a corpus, the review app", load: () => import("./commands/serve.ts") },
  ingest: { summary: "Add documents to a corpus", load: () => import("./commands/ingest.ts") },
  crosscheck: { summary: "Compare the parsers on a corpus's pages", load: () => import("./commands/crosscheck.ts") },
  refine: { summary: "Judge the Hard regions against their pages", load: () => import("./commands/refine.ts") },
  review: {
    summary: "Queue an audit or a gold set, see how review stands, and exchange with Label Studio",
    load: () => import("./commands/review.ts"),
  },
  cluster: {
    summary: "Group a corpus's pages and crops by how they look",
    load: () => import("./commands/cluster.ts"),
  },
  sample: {
    summary: "Cross-check the pages most worth it, within a budget",
    load: () => import("./commands/sample.ts"),
  },
  diagnose: { summary: "Find where the target is weak, and why", load: () => import("./commands/diagnose.ts") },
  mix: { summary: "Draw training sets within token budgets", load: () => import("./commands/mix.ts") },
  qa: { summary: "Write grounded questions about a woven corpus", load: () => import("./commands/qa.ts") },
  export: {
    summary: "Write a corpus's accepted labels as training data, Markdown or a benchmark",
    load: () => import("./commands/export.ts"),
  },
  benchmark: {
    summary: "Put served models through an exported benchmark",
    load: () => import("./commands/benchmark.ts"),
  },
  train: { summary: "Fine-tune a model on a corpus, by a recipe", load: () => import("./commands/train.ts") },
  compare: {
    summary: "Score parsers against each other on the test split",
    load: () => import("./commands/compare.ts"),
  },
  weave: {
    summary: "Take newspapers and magazines apart into articles with their reading order",
    load: () => import("./commands/weave.ts"),
  },
  status: { summary: "Show where a corpus stands", load: () => import("./commands/status.ts") },
  check: {
    summary: "Verify a corpus's database and its copies of the documents",
    load: () => import("./commands/check.ts"),
  },
  remove: {
    summary: "Withdraw documents from a corpus, with all that came from them",
    load: () => import("./commands/remove.ts"),
  },
  worker: { summary: "Run the steps of commands that were given a queue", load: () => import("./commands/worker.ts") },
  crops: { summary: "Cut a benchmark's true boxes out of its pages", load: () => import("./commands/crops.ts") },
  init: { summary: "Write a settings file for a served model", load: () => import("./commands/init.ts") },
  models: { summary: "List the OCR models, or download them", load: () => import("./commands/models.ts") },
  mcp: { summary: "Let an assistant read documents, over MCP on stdio", load: () => import("./commands/mcp.ts") },
};

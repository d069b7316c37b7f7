import type { Command } from "./command.ts";

interface Entry {
  summary: string;
  load(): Promise<{ command: Command }>;
}

/** Every command, in the order that help lists them. Only the one that runs is loaded. */
export const commands: Record<string, Entry> = {
  parse: { summary: "Turn PDFs, scans and photos into Markdown or JSON", load: () => import("./commands/parse.ts") },
  degrade: { summary: "Make worn copies of pages that keep their labels", load: () => import("./commands/degrade.ts") },
  eval: {
    summary: "Score any parser's output on a benchmark or your own labels",
    load: () => import("./commands/eval.ts"),
  },
  crops: { summary: "Cut a benchmark's true boxes out of its pages", load: () => import("./commands/crops.ts") },
  synth: { summary: "Make pages with exact labels", load: () => import("./commands/synth.ts") },
  models: { summary: "List the OCR models, or download them", load: () => import("./commands/models.ts") },
};

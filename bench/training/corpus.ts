import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MANIFEST } from "../../src/synth/dataset.ts";
import { pageloom } from "./cli.ts";

/** Cards to print and add to a corpus. `kinds` is the list that they are drawn from. */
export interface Deck {
  count: number;
  kinds: ("sentence" | "formula" | "table")[];
  splits: string;
  seed: number;
}

export const REAL_RUN = ".cache/training/real-run";

/**
 * Has `build` make a corpus of cards that `synth` prints, each with one sentence, formula or table of four cells, since
 * a CPU takes seconds for each crop. The labels are synth's exact ones.
 */
export async function cardCorpus(folder: string, ...decks: Deck[]): Promise<string> {
  const corpus = join(folder, "corpus");
  for (const { count, kinds, splits, seed } of decks) {
    const made = join(folder, `made-${seed}`);
    const templates = kinds.map((kind) => fileURLToPath(new URL(`cards/${kind}.html`, import.meta.url))).join(",");
    if (!existsSync(join(made, MANIFEST)))
      await pageloom("synth", { output: made, count, languages: "en", templates, seed });
    const options = { output: corpus, labels: join(made, "labels"), target: "text", splits };
    await pageloom("build", options, join(made, "pdfs"));
  }
  return corpus;
}

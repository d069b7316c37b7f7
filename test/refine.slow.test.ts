import { expect, onTestFinished, test } from "vitest";
import { refine } from "../src/api/corpus/refine.ts";
import { LATEX } from "../src/curate/refine/sample.fixture.ts";
import { disputedCorpus, outcomeIn } from "./support/disputes.ts";
import { llamaServer } from "./support/llama.ts";

test("a real llama-server takes the judge's request, and its answer lets no slip in", {
  timeout: 3_600_000,
}, async () => {
  const corpus = await disputedCorpus({ formula: [`$$${LATEX.replace("37", "87")}$$`] });
  const { url, stop } = await llamaServer("granite-docling");
  onTestFinished(stop);
  const parsers = { granite: { url, maxTokens: 32, timeout: 3000, retries: 0 } };
  const { refined } = await refine(corpus, { judge: "granite", rounds: 1, parsers, jobs: 1 });
  expect(refined).toMatchObject({ judged: 1, failed: [] });
  const { standing, markdown, rounds } = await outcomeIn(corpus);
  expect(rounds[1]).toMatch(/^granite /);
  expect(standing === "hard" || markdown.includes("=37")).toBe(true);
});

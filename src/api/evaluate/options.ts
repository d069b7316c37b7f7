import { z } from "zod";
import { SPLITS } from "../../corpus/splits.ts";
import { DEFAULT_ANLS_THRESHOLD } from "../../score/metrics/anls.ts";
import { PROTOCOL_NAMES } from "../../score/protocols.ts";
import { jobsOption, type OptionsOf, seedOption } from "../options.ts";

export const evaluateOptions = z.object({
  truth: z.string().min(1).describe("the benchmark's file or folder, a folder of Markdown, or a corpus"),
  protocol: z.enum(PROTOCOL_NAMES).default("strict").describe("how to score"),
  output: z.string().min(1).optional().describe("write report.html, pages.csv and scores.json here"),
  split: z
    .enum([...SPLITS, "all"])
    .default("all")
    .describe("which pages of a corpus are scored"),
  runs: z.boolean().default(false).describe("the folders are repeated runs of one parser: average them"),
  worst: z.int().min(0).max(2000).default(20).describe("how many of the worst pages the report shows"),
  anlsThreshold: z
    .number()
    .min(0)
    .max(1)
    .default(DEFAULT_ANLS_THRESHOLD)
    .describe("mosaicdoc: less similar answers score 0"),
  seed: seedOption,
  jobs: jobsOption,
});

export type EvaluateOptions = OptionsOf<typeof evaluateOptions>;
export type Settings = z.output<typeof evaluateOptions>;

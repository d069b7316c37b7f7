import { z } from "zod";
import { RATES, RECIPES, type RecipeName } from "../../train/recipes.ts";
import { runningOptions } from "../corpus/session.ts";
import { diagnosisSettings } from "../loop/diagnose.ts";
import { mixOptions } from "../loop/mix.ts";
import { synthesiseOption } from "../loop/supply.ts";
import { seedOption } from "../options.ts";
import { parserOptions } from "../parsers.ts";

/** Without a GPU, the smallest model that can learn to read, on crops that fit one of its tiles. */
export const DEFAULTS = {
  gpu: { base: "Qwen/Qwen3-VL-2B-Instruct", reads: "page", imageSide: 1600, batch: 16, probe: 200 },
  cpu: { base: "HuggingFaceTB/SmolVLM-256M-Instruct", reads: "crops", imageSide: 512, batch: 2, probe: 16 },
} as const;

const byDevice = (key: keyof typeof DEFAULTS.gpu): string =>
  `(default: ${DEFAULTS.gpu[key]} on a GPU, else ${DEFAULTS.cpu[key]})`;

/** Tiled models turn each square of this many pixels into one token. */
const TOKEN_SIDE = 64;

/** What makes one run differ from another. */
export const runSettings = z.object({
  recipe: z
    .enum(Object.keys(RECIPES) as [RecipeName])
    .default("wevisdoc")
    .describe("whose stages to run"),
  stages: z.array(z.int().min(1)).min(1).optional().describe("only these of them, by number"),
  base: z
    .string()
    .min(1)
    .optional()
    .describe(`a Hugging Face model or a folder of weights ${byDevice("base")}`),
  tuning: z.enum(["lora", "full"]).default("lora").describe("what is trained"),
  loraRank: z.int().min(1).max(1024).default(16).describe("the rank of the adapters"),
  rate: z
    .number()
    .positive()
    .max(0.01)
    .optional()
    .describe(`the first stage's learning rate (default: ${RATES.lora} for lora, ${RATES.full} for full)`),
  batch: z
    .int()
    .min(1)
    .max(65_536)
    .optional()
    .describe(`records in a step ${byDevice("batch")}`),
  steps: z.int().min(1).optional().describe("the most steps in a stage (default: one pass over its records)"),
  tokens: mixOptions.shape.tokens.describe("Stage I's budget in target tokens (default: the last mix's)"),
  stage2Tokens: mixOptions.shape.stage2Tokens.describe("Stage II's (default: the last mix's)"),
  for: mixOptions.shape.for,
  reads: z
    .enum(["page", "crops"])
    .optional()
    .describe(`what the model is shown when it parses ${byDevice("reads")}`),
  imageSide: z
    .int()
    .min(0)
    .max(8192)
    .multipleOf(TOKEN_SIDE)
    .optional()
    .describe(`pictures are scaled to fit it, and 0 leaves that to the model ${byDevice("imageSide")}`),
  maxTokens: z.int().min(1).optional().describe("the longest answer (default: twice the longest label, or 1024)"),
  checkpoints: z.int().min(1).max(100).default(3).describe("in each stage, of which the best on the probe is kept"),
  probe: z
    .int()
    .min(0)
    .optional()
    .describe(`probe records to pick by, and 0 keeps the last ${byDevice("probe")}`),
  mine: diagnosisSettings.shape.mine
    .unwrap()
    .optional()
    .describe("the most train pages to diagnose (default: the last)"),
  synthesise: synthesiseOption,
  hard: z
    .enum(["person", "refined"])
    .default("person")
    .describe("whose labels make a Hard sample, where refined adds the judge's"),
  rollouts: z.int().min(2).max(256).default(16).describe("answers to each sample in GRPO"),
  rewardRange: z
    .array(z.number().min(0).max(1))
    .length(2)
    .refine(([least, most]) => least < most, "write the lower one first")
    .default([0.1, 0.9])
    .describe("the mean rewards of the samples that GRPO keeps"),
  seed: seedOption,
});

export const trainOptions = z.object({
  output: z.string().min(1).optional().describe("the run's folder (default: runs/<number> in the corpus)"),
  ...runSettings.shape,
  ...parserOptions.shape,
  ...runningOptions.shape,
});

export type Options = z.output<typeof trainOptions>;

/** With the defaults that depend on the device filled in. */
export type Settings = Options & Required<Pick<Options, keyof typeof DEFAULTS.gpu>>;

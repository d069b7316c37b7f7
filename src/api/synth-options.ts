import { z } from "zod";

/** What `synth` and `degrade` share. */
export const wearOptions = z.object({
  severity: z
    .number()
    .min(0)
    .max(1)
    .default(0.8)
    .describe("the hardest wear, from 0 to 1; small or dense type gets less"),
  tracks: z.boolean().default(false).describe("make a robustness benchmark: each page clean, worn and photographed"),
  dpi: z.int().min(72).max(400).default(150).describe("resolution at which PDF pages become images"),
});

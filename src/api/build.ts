import { z } from "zod";
import type { Crosschecked } from "../curate/crosscheck/crosscheck.ts";
import type { Exported } from "../curate/export/export.ts";
import type { Ingested } from "../curate/ingest/ingest.ts";
import type { Refined } from "../curate/refine/refine.ts";
import type { Sampled } from "../curate/sample/sample.ts";
import { listInputs } from "../io/inputs.ts";
import { lineupOptions } from "./corpus/court.ts";
import { crosscheckStage } from "./corpus/crosscheck.ts";
import { refreshExports } from "./corpus/export.ts";
import { ingestStage, intakeOptions } from "./corpus/ingest.ts";
import { refineStage } from "./corpus/refine.ts";
import { type Reported, reportStage } from "./corpus/report.ts";
import { inSession, runningOptions } from "./corpus/session.ts";
import { type Looped, loopStages } from "./loop/loop.ts";
import { budgetOptions, sampleStage, samplingOf } from "./loop/sample.ts";
import { checked, type OptionsOf } from "./options.ts";
import { specOf } from "./parsers.ts";

export const buildOptions = z.object({
  ...intakeOptions.shape,
  ...lineupOptions.shape,
  ...budgetOptions.shape,
  ...runningOptions.shape,
});

export type BuildOptions = OptionsOf<typeof buildOptions>;

/** `diagnosis` and `manifest` are absent where the corpus is too small for them. */
export interface Built extends Reported, Partial<Looped> {
  ingested: Ingested;
  crosschecked: Crosschecked;
  /** Only under a budget. */
  sampled?: Sampled;
  refined: Refined;
  /** By format and split, such as `jsonl train`. */
  exports: Record<string, Exported>;
}

/**
 * The main job: documents in, verified training data and a report out. It does only what is new, so it can be run
 * again after an interruption or when files have been added.
 *
 * @example
 * const { status, report } = await build(["./documents"], { output: "./corpus" });
 */
export async function build(inputs: readonly string[], given: BuildOptions): Promise<Built> {
  const options = checked(buildOptions, given);
  // A misspelt parser is refused now, and not after hours of ingest.
  for (const name of [options.target ?? [], options.experts ?? []].flat()) await specOf(name, options);
  const listed = await listInputs(inputs, options.output);
  return inSession(options.output, { create: true, lease: true }, { ...given, ...options }, async (session) => ({
    ingested: await ingestStage(session, listed, options),
    ...((options.budget ?? samplingOf(session))
      ? await sampleStage(session, options)
      : { crosschecked: await crosscheckStage(session, options) }),
    refined: await refineStage(session),
    exports: await refreshExports(session, ["jsonl", "parquet"]),
    ...(await loopStages(session, options)),
    ...(await reportStage(session)),
  }));
}

import { z } from "zod";
import { allPairs } from "../../corpus/pairs.ts";
import { beginRun, endRun } from "../../corpus/runs.ts";
import { type Generated, generatePairs } from "../../curate/qa/generate.ts";
import { type PairTally, tallyOf } from "../../curate/qa/tally.ts";
import { checked, type OptionsOf, seedOption } from "../options.ts";
import { parserOptions } from "../parsers.ts";
import { refreshExports } from "./export.ts";
import { requireWoven } from "./qa-export.ts";
import { openPanel, QA_RUNS, type Roles, rolesOf } from "./qa-panel.ts";
import { inSession, runningOptions } from "./session.ts";

const modelOption = (description: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(description);

export const qaOptions = z.object({
  generator: modelOption("the served model that writes questions (default: the first chat model in the settings)"),
  guard: modelOption("the served model that scores them (default: the next one that is another model)"),
  discriminator: modelOption("the served model that picks passages for multi-span questions (default: the guard)"),
  vision: modelOption("a served vision model that writes the chart questions, and is shown the charts"),
  rulesOnly: z.boolean().default(false).describe("ask no model, and make only table questions"),
  questions: z.int().min(1).max(20).default(4).describe("the most that one request asks for"),
  seed: seedOption,
  parsers: parserOptions.shape.parsers,
  ...runningOptions.shape,
});

export interface QaResult extends Generated {
  /** Absent when no model was asked. */
  roles?: Roles;
  /** Of the whole corpus, as it now stands. */
  pairs: PairTally;
  /** Requests to which no attempt gave a reply that could be read, by model. */
  unreadable: Record<string, number>;
}

/**
 * Writes questions about a woven corpus's articles, tables and charts, and keeps those whose answers are found on the
 * page or recomputed from it, and that the guard passes. An interrupted run resumes with the replies that it has.
 *
 * @example
 * const { pairs } = await qa("./corpus", { parsers: { qwen: { url: "http://localhost:8000/v1", revision: "2507" } } });
 */
export async function qa(corpus: string, given: OptionsOf<typeof qaOptions> = {}): Promise<QaResult> {
  const options = checked(qaOptions, given);
  const roles = rolesOf(options);
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => {
    const { store, onNotice } = session;
    requireWoven(store, "all");
    if (!roles && !options.rulesOnly)
      onNotice?.(
        "No chat model is configured, so only tables get questions. `pageloom init` writes the settings for one.",
      );
    if (roles && roles.guard === roles.generator)
      onNotice?.(`${roles.guard} scores its own questions. A second model in the settings would be a better guard.`);
    if (roles) beginRun(store, QA_RUNS);
    const panel = roles && openPanel(session, roles, options);
    const generated = await generatePairs(store, { ...options, panel }, { ...session, width: panel?.width ?? 1 });
    if (roles && generated.failed.length === 0) endRun(store, QA_RUNS);
    await refreshExports(session);
    return { roles, ...generated, pairs: tallyOf(allPairs(store, "all")), unreadable: panel?.unreadable ?? {} };
  });
}

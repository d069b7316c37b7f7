import { z } from "zod";
import { usablePages } from "../../corpus/selection.ts";
import { type Crosschecked, crosscheckPages } from "../../curate/crosscheck/crosscheck.ts";
import { diagnosisOf } from "../../curate/diagnose/diagnosis.ts";
import { type Sampled, type SampleSettings, samplePages } from "../../curate/sample/sample.ts";
import { SCRIPTS } from "../../curate/sample/scripts.ts";
import { lineupOptions } from "../corpus/court.ts";
import { crosscheckStage } from "../corpus/crosscheck.ts";
import { type Reported, reportStage } from "../corpus/report.ts";
import { inSession, runningOptions, type Session } from "../corpus/session.ts";
import { checked, type OptionsOf } from "../options.ts";
import { clusterPages } from "./cluster.ts";

export const budgetOptions = z.object({
  budget: z.int().min(1).optional().describe("the most pages that are ever cross-checked; the corpus remembers it"),
  scripts: z
    .array(z.enum(SCRIPTS))
    .min(1)
    .optional()
    .describe(`under a budget, drop clusters that are mostly in none of these: ${SCRIPTS.join(", ")}`),
});

export const sampleOptions = z.object({
  ...budgetOptions.shape,
  seed: z.int().min(0).optional().describe("the same seed draws the same pages (default: 0)"),
  ...lineupOptions.shape,
  ...runningOptions.shape,
});

type Options = Omit<z.output<typeof sampleOptions>, keyof typeof runningOptions.shape>;

/** The budget of `sample` where none was ever given. */
const DEFAULT_BUDGET = 1000;

export function samplingOf({ store }: Session): SampleSettings | undefined {
  return store.setting<SampleSettings>("sampling");
}

/** Cross-checks the pages that are most worth it, within the corpus's budget. */
export async function sampleStage(
  session: Session,
  options: Options,
): Promise<{ sampled: Sampled; crosschecked: Crosschecked }> {
  const { store } = session;
  const earlier = samplingOf(session);
  const { budget = earlier?.budget ?? DEFAULT_BUDGET, scripts = earlier?.scripts, seed = earlier?.seed ?? 0 } = options;
  let sampled: Sampled | undefined;
  const crosschecked = await crosscheckStage(session, options, async (court) => {
    store.remember("sampling", { budget, scripts, seed } satisfies SampleSettings);
    if (!usablePages(store, "train").next().done) await clusterPages(session);
    const wanted = new Set(diagnosisOf(store)?.needs.flatMap(({ similar }) => similar));
    const total: Crosschecked = { checked: 0, waitingFor: {}, failed: [] };
    sampled = await samplePages(store, { budget, scripts, seed }, wanted, async (pages) => {
      const round = await crosscheckPages(store, court, { ...session, pages });
      total.checked += round.checked;
      total.failed.push(...round.failed);
      for (const [parser, count] of Object.entries(round.waitingFor))
        total.waitingFor[parser] = (total.waitingFor[parser] ?? 0) + count;
    });
    return total;
  });
  return { sampled: sampled as Sampled, crosschecked };
}

/** Spends a budget of cross-checks: a pilot in every cluster, then more where the target and the experts disagree. */
export async function sample(
  corpus: string,
  given: OptionsOf<typeof sampleOptions> = {},
): Promise<Reported & { sampled: Sampled; crosschecked: Crosschecked }> {
  const options = checked(sampleOptions, given);
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => ({
    ...(await sampleStage(session, options)),
    ...(await reportStage(session)),
  }));
}

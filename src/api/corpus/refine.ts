import { z } from "zod";
import { nameOf, refOf } from "../../corpus/pages.ts";
import { crosscheckPages } from "../../curate/crosscheck/crosscheck.ts";
import { withdrawWrongLabels } from "../../curate/diagnose/withdraw.ts";
import { type Judges, type Refined, refinePages } from "../../curate/refine/refine.ts";
import { checked, type OptionsOf } from "../options.ts";
import { type ParserOptions, parserOptions } from "../parsers.ts";
import { crosscheckStage } from "./crosscheck.ts";
import { type Reported, reportStage } from "./report.ts";
import { inSession, runningOptions, type Session } from "./session.ts";

export const refineOptions = z.object({
  judge: z
    .string()
    .optional()
    .describe("a served vision model, not one of the corpus's parsers, that judges and corrects"),
  rounds: z.int().min(1).max(10).default(3).describe("how often the judge may correct one region"),
  prelabel: z
    .string()
    .optional()
    .describe("a served vision model that reads what stays Hard, for reviewers to start from"),
  chromium: z
    .string()
    .optional()
    .describe("the browser that renders candidates for the judge (default: the one on PATH)"),
  ...parserOptions.shape,
  ...runningOptions.shape,
});

/** With no models, it settles what the page itself decides. */
export function refineStage(
  session: Session,
  models: Pick<Judges, "judge" | "prelabeller"> & { width?: number } = {},
): Promise<Refined> {
  const { store, light, job, width } = session;
  const judges: Judges = {
    ...models,
    screen: (page, screenings) => light.run("screenReadings", { ...refOf(store, page), screenings }, job),
    unexplainedInk: (page, blocks) => light.run("checkInk", { ...refOf(store, page), blocks }, job),
  };
  return refinePages(store, judges, { ...session, width: width + (models.width ?? 0) });
}

/** Pages whose labels the last diagnosis found wrong lose them and are cross-checked, so that what is Hard is judged. */
async function reopenWrongLabels(session: Session, options: ParserOptions): Promise<void> {
  const pages = withdrawWrongLabels(session.store);
  if (pages.length === 0) return;
  session.onNotice?.(
    `Labels set aside because diagnose found them wrong, such as ${nameOf(pages[0])}'s: ${pages.length}.`,
  );
  await crosscheckStage(session, { ...options, analyseFigures: false }, (court) =>
    crosscheckPages(session.store, court, { ...session, pages }),
  );
}

/**
 * Judges a corpus's Hard regions against their pages, labels the clear cases, and locates errors in the rest for review.
 *
 * @example
 * const { refined } = await refine("./corpus", { judge: "qwen", parsers: { qwen: { url: "http://localhost:8000/v1" } } });
 */
export async function refine(
  corpus: string,
  given: OptionsOf<typeof refineOptions> = {},
): Promise<Reported & { refined: Refined }> {
  const options = checked(refineOptions, given);
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => {
    await reopenWrongLabels(session, options);
    const usesModels = options.judge !== undefined || options.prelabel !== undefined;
    const models = usesModels ? await (await import("./refine-models.ts")).openModels(session, options) : undefined;
    const refined = await refineStage(session, models).finally(models?.close);
    return { refined, ...(await reportStage(session)) };
  });
}

import { z } from "zod";
import { nameOf, pagesWhere } from "../../corpus/pages.ts";
import { beginRun, endRun } from "../../corpus/runs.ts";
import { type Crosschecked, crosscheckPages } from "../../curate/crosscheck/crosscheck.ts";
import type { Court } from "../../curate/crosscheck/hear.ts";
import { checked, type OptionsOf } from "../options.ts";
import { figuresStage } from "../served/figures.ts";
import { courtOf, lineupOptions } from "./court.ts";
import { type Reported, reportStage } from "./report.ts";
import { inSession, runningOptions, type Session } from "./session.ts";

export const crosscheckOptions = z.object({ ...lineupOptions.shape, ...runningOptions.shape });

const WAITING_FOR = `? IN (SELECT value FROM json_each(
  (SELECT verdict FROM verdicts WHERE page = pages.id ORDER BY verdicts.id DESC LIMIT 1), '$.waitingFor'))`;

/** One run of cross-checking: of every page that needs it, unless `check` chooses among them. */
export async function crosscheckStage(
  session: Session,
  options: z.output<typeof lineupOptions>,
  check = (court: Court): Promise<Crosschecked> => crosscheckPages(session.store, court, session),
): Promise<Crosschecked> {
  beginRun(session.store);
  const court = await courtOf(session, options);
  const result = await check(court);
  if (options.analyseFigures) await figuresStage(session, court, options, result);
  if (Object.keys(result.waitingFor).length === 0) endRun(session.store);
  for (const [parser, pages] of Object.entries(result.waitingFor)) {
    const [example] = pagesWhere(session.store, WAITING_FOR, parser);
    const such = example ? `, such as ${nameOf(example)}${parser.startsWith("folder:") ? ".md" : ""}` : "";
    session.onNotice?.(
      `Pages waiting for an answer from ${parser}: ${pages}${such}. Run the same command again when it has them.`,
    );
  }
  return result;
}

/** Compares the parsers on every page that needs it, and brings the report up to date. */
export async function crosscheck(
  corpus: string,
  given: OptionsOf<typeof crosscheckOptions> = {},
): Promise<Reported & { crosschecked: Crosschecked }> {
  const options = checked(crosscheckOptions, given);
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => ({
    crosschecked: await crosscheckStage(session, options),
    ...(await reportStage(session)),
  }));
}

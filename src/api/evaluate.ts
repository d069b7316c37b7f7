import { basename, resolve } from "node:path";
import { PageloomError, toPageloomError } from "../document/errors.ts";
import { type Evaluation, evaluationOf } from "../score/evaluation.ts";
import { loadProtocol } from "../score/protocols.ts";
import { type EvaluateOptions, evaluateOptions } from "./evaluate/options.ts";
import { findPredictions } from "./evaluate/predictions.ts";
import { scoreAll } from "./evaluate/score-all.ts";
import type { ScoreJob } from "./evaluate/score-step.ts";
import { loadLabels, loadTracks } from "./evaluate/truth.ts";
import { checked } from "./options.ts";

export interface EvaluateResult extends Evaluation {
  /** Where the HTML report is, when `output` was given. */
  report?: string;
}

/** The folders' own names or, where two share one, their paths as given. */
function shortNames(folders: readonly string[]): readonly string[] {
  const names = folders.map((folder) => basename(resolve(folder)));
  return new Set(names).size === names.length ? names : folders;
}

async function evaluateFolders(folders: readonly string[], options: EvaluateOptions): Promise<EvaluateResult> {
  const settings = checked(evaluateOptions, options);
  const { protocol: protocolName, runs, seed, output, worst } = settings;
  if (folders.length === 0) throw new PageloomError("usage", "There is no folder of predictions to score.");
  const protocol = await loadProtocol(protocolName);
  const truth = await loadLabels(protocol, settings);
  const tracks = await loadTracks(settings.truth, truth);

  const extension = protocol.extension ?? ".md";
  const found = await Promise.all(folders.map((folder) => findPredictions(folder, truth, extension)));
  for (const [at, { byPage, unused }] of found.entries()) {
    const missing = truth.find((_, index) => byPage[index].length === 0);
    if (!missing || unused.length === 0) continue;
    options.onNotice?.(
      `${folders[at]} has no ${missing.id}${extension}, while ${unused[0]} matches no page. Check the names.`,
    );
  }

  const jobs = (runs ? [found] : found.map((one) => [one])).map((ownRuns) =>
    truth.map(
      (page, index): ScoreJob => ({
        protocol: protocolName,
        truth: page.truth,
        files: ownRuns.flatMap<string | undefined>(({ byPage }) =>
          byPage[index].length > 0 ? byPage[index] : [undefined],
        ),
      }),
    ),
  );
  const outcomes = await scoreAll(jobs.flat(), options);
  const names = shortNames(folders);
  const parsers = (runs ? [names.join(", ")] : names).map((name, at) => ({
    name,
    outcomes: outcomes.slice(at * truth.length, (at + 1) * truth.length),
  }));
  const evaluation = evaluationOf({ protocolName, protocol, truth, tracks, seed }, parsers);
  if (!output) return evaluation;
  const { writeOutputs } = await import("./evaluate/outputs.ts");
  return {
    ...evaluation,
    report: await writeOutputs(output, evaluation, { truth, jobs, worst, onNotice: options.onNotice }),
  };
}

/**
 * Scores a folder of `<stem>.md` predictions against a benchmark's truth. Further folders are compared with the first.
 *
 * @example
 * const { summary, pages } = await evaluate("out", { truth: "OmniDocBench.json", protocol: "omnidocbench" });
 */
export async function evaluate(
  predictions: string | readonly string[],
  options: EvaluateOptions,
): Promise<EvaluateResult> {
  try {
    return await evaluateFolders([predictions].flat(), options);
  } catch (error) {
    throw toPageloomError(error);
  }
}

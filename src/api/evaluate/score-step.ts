import { toProblem } from "../../document/errors.ts";
import { readPrediction } from "../../io/files.ts";
import type { PageOutcome } from "../../score/evaluation.ts";
import type { PageResult, Protocol } from "../../score/protocol.ts";
import { loadProtocol, type ProtocolName } from "../../score/protocols.ts";
import { summarise } from "../../score/summary.ts";

export interface ScoreJob {
  protocol: ProtocolName;
  truth: unknown;
  /** The prediction of each run; undefined where a run has none. There is at least one entry. */
  files: (string | undefined)[];
  /** Whether to return what was compared, which only a report needs. */
  withElements?: boolean;
}

async function scoreRun(protocol: Protocol, truth: unknown, path: string | undefined): Promise<PageOutcome> {
  const asEmpty = async (): Promise<PageResult> => protocol.scoreMissing?.(truth) ?? protocol.scorePage(truth, "");
  if (path === undefined) return { ...(await asEmpty()), status: "missing", runs: 1 };
  try {
    return { ...(await protocol.scorePage(truth, await readPrediction(path))), status: "ok", runs: 1 };
  } catch (error) {
    return { ...(await asEmpty()), status: "failed", problem: toProblem(error), runs: 1 };
  }
}

/** The mean of the runs, shown by the worst of them. */
function averaged(runs: PageOutcome[]): PageResult {
  const keys = new Set(runs.flatMap(({ weights = {} }) => Object.keys(weights)));
  const meanWeight = (key: string): number =>
    runs.reduce((total, { weights }) => total + (weights?.[key] ?? 0), 0) / runs.length;
  return {
    figures: summarise(runs),
    weights: Object.fromEntries(Array.from(keys, (key) => [key, meanWeight(key)])),
    elements: runs.toSorted((a, b) => (a.figures.overall ?? 0) - (b.figures.overall ?? 0))[0].elements,
    samples: runs.flatMap(({ samples = [] }) => samples),
  };
}

export async function scorePrediction({ protocol: name, truth, files, withElements }: ScoreJob): Promise<PageOutcome> {
  const protocol = await loadProtocol(name);
  const runs = await Promise.all(files.map((path) => scoreRun(protocol, truth, path)));
  const result = runs.length === 1 ? runs[0] : (protocol.mergeRuns?.(truth, runs) ?? averaged(runs));
  const { status, problem } = runs.find((run) => run.status !== "ok") ?? runs[0];
  return { ...result, elements: withElements ? result.elements : [], status, problem, runs: runs.length };
}

import type { Problem } from "../document/model.ts";
import { sum } from "../document/numbers.ts";
import type { FigureInfo, Figures, PageResult, Protocol, TruthPage } from "./protocol.ts";
import {
  type Breakdowns,
  breakDown,
  difference,
  type Interval,
  intervalsOf,
  resample,
  summarise,
  type Weighted,
} from "./summary.ts";

export interface PageOutcome extends PageResult {
  /** A page that is `missing`, or that `failed` to be read or scored, counts as an empty one. */
  status: "ok" | "missing" | "failed";
  problem?: Problem;
  /** How many predictions were averaged. */
  runs: number;
}

/** A page's id and status, beside its figures. */
export type PageScore = Figures & Pick<PageOutcome, "status" | "problem" | "runs"> & { id: string };

export interface ParserScores {
  /** Of the folder of predictions. */
  name: string;
  summary: Figures;
  /** By bootstrap over pages. */
  intervals: Record<string, Interval | null>;
  pages: PageScore[];
  missing: string[];
  failed: string[];
  breakdowns: Breakdowns;
  elementBreakdowns: Breakdowns;
}

/** A further parser, and how it differs from the first on the same pages. */
export interface Comparison extends ParserScores {
  difference: Figures;
  differenceIntervals: Record<string, Interval | null>;
  /** The pages whose `overall` fell, the greatest fall first. */
  worse: { id: string; change: number }[];
  better: number;
}

/** The scores of the first parser, with any others under `comparisons`. */
export interface Evaluation extends ParserScores {
  protocol: string;
  figures: FigureInfo[];
  /** Versions of the same pages. With tracks, `summary` is the mean over them, and `breakdowns.track` has each. */
  tracks: Track[];
  comparisons: Comparison[];
}

export interface Track {
  /** Also the sub-folder that holds it. */
  name: string;
  simulated?: boolean;
}

/** Sums in a different order differ by less than this. */
const NOISE = 1e-9;

type Scored = PageOutcome & Pick<TruthPage, "id" | "attributes"> & { track?: string };

/** Weights under which every track counts the same, however many pages it has. */
function balanced(pages: readonly Scored[]): Scored[] {
  const weightOf = ({ figures, weights }: Weighted, key: string): number =>
    typeof figures[key] === "number" ? (weights?.[key] ?? 1) : 0;
  return [...Map.groupBy(pages, ({ track }) => track).values()].flatMap((own) => {
    const keys = [...new Set(own.flatMap(({ figures }) => Object.keys(figures)))];
    const totals = keys.map((key) => sum(own.map((page) => weightOf(page, key))) || 1);
    return own.map((page) => ({
      ...page,
      weights: Object.fromEntries(keys.map((key, at) => [key, weightOf(page, key) / totals[at]])),
    }));
  });
}

function scoresOf(
  name: string,
  pages: Scored[],
  protocol: Protocol,
  seed: number,
): { scores: ParserScores; resamples: Figures[] } {
  const { combine } = protocol;
  const blank = Object.fromEntries(protocol.figures.map(({ key }) => [key, null]));
  const weighted = pages.some(({ track }) => track) ? balanced(pages) : pages;
  // The versions of one page rise and fall together, so they are drawn together.
  const versions = Map.groupBy(weighted, ({ id, track }) => (track ? id.slice(track.length + 1) : id));
  const resamples = resample([...versions.values()], combine, seed);
  const idsOf = (wanted: PageOutcome["status"]): string[] =>
    pages.filter(({ status }) => status === wanted).map(({ id }) => id);
  const scores: ParserScores = {
    name,
    summary: { ...blank, ...summarise(weighted, combine) },
    intervals: { ...blank, ...intervalsOf(resamples) },
    missing: idsOf("missing"),
    failed: idsOf("failed"),
    breakdowns: breakDown(pages, combine),
    elementBreakdowns: breakDown(pages.flatMap(({ samples = [] }) => samples)),
    pages: pages.map(
      ({ id, figures, status, problem, runs }) =>
        ({ id, ...blank, ...figures, status, runs, ...(problem && { problem }) }) as PageScore,
    ),
  };
  return { scores, resamples };
}

export interface Scoring {
  protocolName: string;
  protocol: Protocol;
  truth: readonly TruthPage[];
  tracks: Track[];
  seed: number;
}

/** Everything that is said about parsers' results. Each parser has one outcome for each page of the truth. */
export function evaluationOf(
  { protocolName, protocol, truth, tracks, seed }: Scoring,
  parsers: readonly { name: string; outcomes: PageOutcome[] }[],
): Evaluation {
  const [first, ...others] = parsers.map(({ name, outcomes }) => {
    const pages = truth.map(({ id, attributes }, index): Scored => {
      const track = tracks.find(({ name }) => id.startsWith(`${name}/`))?.name;
      return { ...outcomes[index], id, track, attributes: track ? { track: [track], ...attributes } : attributes };
    });
    return scoresOf(name, pages, protocol, seed);
  });
  const comparisons = others.map(({ scores, resamples }): Comparison => {
    const changes = scores.pages.map(({ id, overall }, index) => ({
      id,
      change: (overall ?? 0) - (first.scores.pages[index].overall ?? 0),
    }));
    return {
      ...scores,
      difference: difference(scores.summary, first.scores.summary),
      differenceIntervals: intervalsOf(resamples.map((figures, index) => difference(figures, first.resamples[index]))),
      worse: changes.filter(({ change }) => change < -NOISE).sort((a, b) => a.change - b.change),
      better: changes.filter(({ change }) => change > NOISE).length,
    };
  });
  return { protocol: protocolName, ...first.scores, figures: protocol.figures, tracks, comparisons };
}

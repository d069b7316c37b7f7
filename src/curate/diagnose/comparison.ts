import type { Figures } from "../../score/protocol.ts";
import { difference, type Interval, intervalsOf, resample, summarise } from "../../score/summary.ts";
import type { Errors } from "./errors.ts";
import { FEWEST_GROUPS, MEASURES } from "./residuals.ts";

/** A test page that every parser has read. */
export interface ComparedPage {
  group: string;
  /** How many test pages it stands for. */
  weight: number;
  /** For each parser in turn. */
  errors: Errors[];
}

/** Mean errors by measure, with 95% intervals where there are documents enough. */
export interface Estimates {
  errors: Figures;
  intervals?: Record<string, Interval | null>;
}

export interface Slice {
  pages: number;
  documents: number;
  /** `change` is against the first parser, paired over the same documents. Below 0 is better. */
  parsers: (Estimates & { change?: Estimates })[];
}

export function sliceOf(pages: readonly ComparedPage[], seed: number): Slice {
  const groups = [...Map.groupBy(pages, ({ group }) => group).values()];
  const runs = pages[0].errors.map((_, parser) => {
    const own = groups.map((members) =>
      members.map(({ errors, weight }) => ({
        figures: errors[parser],
        weights: Object.fromEntries(MEASURES.map((measure) => [measure, weight])),
      })),
    );
    return { errors: summarise(own.flat()), resamples: resample(own, undefined, seed) };
  });
  const estimates = (errors: Figures, resamples: Figures[]): Estimates =>
    groups.length < FEWEST_GROUPS ? { errors } : { errors, intervals: intervalsOf(resamples) };
  const parsers = runs.map(({ errors, resamples }, at) => {
    const changes = resamples.map((figures, draw) => difference(figures, runs[0].resamples[draw]));
    return {
      ...estimates(errors, resamples),
      ...(at > 0 && { change: estimates(difference(errors, runs[0].errors), changes) }),
    };
  });
  return { pages: pages.length, documents: groups.length, parsers };
}

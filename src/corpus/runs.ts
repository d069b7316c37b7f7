import type { Store } from "./store.ts";

/**
 * A run goes on, over any number of commands, until nothing waits for an answer. The answers of a model that states
 * no revision last that long. Reading pages has one series of runs, and other stages may name their own.
 */
interface Run {
  number: number;
  finished: boolean;
}

const READING = "run";

const runOf = (store: Store, series: string): Run => store.setting<Run>(series) ?? { number: 0, finished: false };

export function runNumber(store: Store, series: string = READING): number {
  return runOf(store, series).number;
}

/** Starts a new run, or resumes one that did not end. */
export function beginRun(store: Store, series: string = READING): void {
  const { number, finished } = runOf(store, series);
  if (finished) store.remember(series, { number: number + 1, finished: false });
}

export function endRun(store: Store, series: string = READING): void {
  store.remember(series, { ...runOf(store, series), finished: true });
}

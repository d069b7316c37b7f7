import { readFileSync } from "node:fs";
import { walk } from "../../src/document/blocks.ts";
import type { Content } from "../../src/document/model.ts";
import { mean } from "../../src/document/numbers.ts";
import { looseSymbols } from "../../src/latex/symbols.ts";
import { withoutDelimiters } from "../../src/latex/tokens.ts";
import { isValidLatex } from "../../src/latex/validity.ts";
import { assign } from "../../src/score/match/assignment.ts";
import { cdm } from "../../src/score/metrics/cdm.ts";
import { ned } from "../../src/score/metrics/ned.ts";

export const CORPUS = "../shared/corpus";

export interface Pair {
  id: string;
  truth: string;
  /** Empty if the formula was missed. */
  found: string;
}

export interface Formulas {
  display: string[];
  inline: string[];
}

export const rounded = (value: number): number => Number(value.toFixed(3));

export function jsonLines<T>(path: string): T[] {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function formulasOf(contents: readonly Content[]): Formulas {
  const all = [...walk(contents)];
  const spans = all.flatMap((content) => ("spans" in content ? content.spans : []));
  return {
    display: all.flatMap((content) => (content.kind === "formula" ? content.latex : [])),
    inline: spans.flatMap((span) => (span.maths ? span.text : [])),
  };
}

/** Pairs true and found formulas one to one, by the edit distance of their symbols. */
export function paired(id: string, truths: readonly string[], found: readonly string[]): Pair[] {
  const [expected, observed] = [truths, found].map((all) => all.map((latex) => looseSymbols(withoutDelimiters(latex))));
  const matches = new Map(found.length > 0 ? assign(expected.map((a) => observed.map((b) => ned(a, b)))) : []);
  return truths.map((truth, at) => ({ id, truth, found: found[matches.get(at) ?? -1] ?? "" }));
}

/** One line of the report. With `--misses`, the pairs that fall short are printed too. */
export function summary(pairs: readonly Pair[]): Record<string, number> {
  const scores = pairs.map(({ truth, found }) => cdm(truth, found));
  for (const [at, { id, truth, found }] of pairs.entries()) {
    if (scores[at] < 0.97 && process.argv.includes("--misses")) {
      console.log(`${id} ${scores[at]}\n  truth ${truth.replace(/\s+/g, " ")}\n  found ${found}`);
    }
  }

  return {
    formulas: pairs.length,
    cdm: rounded(mean(scores)),
    "strict cdm": rounded(mean(pairs.map(({ truth, found }) => cdm(truth, found, { strict: true })))),
    missed: pairs.filter(({ found }) => !found).length,
    "do not compile": pairs.filter(({ found }) => !isValidLatex(found)).length,
  };
}

/** What `work` returns, and the milliseconds of CPU time that it took. */
export function timed<T>(work: () => T): [T, number] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1000];
}

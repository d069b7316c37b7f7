import { pairedSimilarity } from "../match/assignment.ts";
import { ned } from "./ned.ts";

export const DEFAULT_ANLS_THRESHOLD = 0.5;

export interface AnlsOptions {
  /** A similarity below this counts as 0; one equal to it is kept. */
  threshold?: number;
}

function similarity(truth: string, answer: string, { threshold = DEFAULT_ANLS_THRESHOLD }: AnlsOptions): number {
  const [expected, given] = [truth, answer].map((text) => text.toLowerCase().trim().replace(/\s+/g, " "));
  const score = 1 - ned(expected, given);
  return score < threshold ? 0 : score;
}

/** One question's term of ANLS (Biten et al., 2019): the answer's best similarity to any accepted one. */
export function anls(accepted: string | readonly string[], answer: string, options: AnlsOptions = {}): number {
  return Math.max(0, ...[accepted].flat().map((truth) => similarity(truth, answer, options)));
}

/** ANLS for an answer that is a list, in any order (Tito et al., 2021). Missing and extra items count as 0. */
export function anlsl(truth: readonly string[], answer: readonly string[], options: AnlsOptions = {}): number {
  return pairedSimilarity(truth, answer, (a, b) => similarity(a, b, options));
}

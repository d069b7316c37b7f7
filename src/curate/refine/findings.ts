import type { LocatedError } from "../../corpus/refinements.ts";
import type { Box } from "../../document/geometry.ts";

/** From this confidence on, an error says that the page contradicts a candidate. Below it, the page does not show. */
const CONTRADICTED = 0.5;

type Kind = LocatedError["kind"];

/** The page contradicts the candidate. */
export function fault(kind: Kind, note: string, region?: Box): LocatedError {
  return { kind, note, confidence: 0.9, region };
}

/** The page neither bears the candidate out nor contradicts it. */
export function doubt(kind: Kind, note: string, region?: Box): LocatedError {
  return { kind, note, confidence: 0.3, region };
}

export const isFault = ({ confidence }: LocatedError): boolean => confidence >= CONTRADICTED;

/** How far a candidate is from acceptance, for ranking rivals. One fault outweighs any number of doubts. */
export function weightOf(errors: readonly LocatedError[]): number {
  const faults = errors.filter(isFault).length;
  return faults + (errors.length - faults) / (errors.length + 1);
}

import type { LocatedError, Round } from "../../corpus/refinements.ts";
import { textOfAll } from "../../document/blocks.ts";
import type { Content } from "../../document/model.ts";
import { formulaSymbols } from "../../latex/symbols.ts";
import type { Candidate } from "./disputes.ts";
import { isFault } from "./findings.ts";

/** The name of the judge that needs no model. */
export const INK = "ink";

/** The same for readings that print alike, however they are spelt. */
export function signatureOf(contents: readonly Content[]): string {
  const of = (content: Content): unknown => {
    if (content.kind === "formula") return [formulaSymbols(content.latex) ?? content.latex, content.number];
    if (content.kind !== "table") return [content.kind, textOfAll([content]).replace(/\s+/g, " ")];
    return content.cells.map(({ row, rowSpan, columnSpan, blocks }) => [
      row,
      rowSpan,
      columnSpan,
      textOfAll(blocks).replace(/\s/g, ""),
    ]);
  };
  return JSON.stringify(contents.map(of));
}

/** A round for each candidate. The first without errors is accepted, unless another without errors says otherwise. */
export function inkRounds(candidates: readonly Candidate[], errors: readonly LocatedError[][]): Round[] {
  const clean = candidates.filter((_, at) => errors[at].length === 0);
  const agreed = new Set(clean.map(({ contents }) => signatureOf(contents))).size === 1;
  return candidates.map((candidate, at) => ({
    judge: INK,
    ...candidate,
    errors: errors[at],
    outcome: agreed && candidate === clean[0] ? "accepted" : errors[at].some(isFault) ? "faulted" : "undecided",
  }));
}

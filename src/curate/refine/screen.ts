import type { LocatedError } from "../../corpus/refinements.ts";
import { paragraph } from "../../document/blocks.ts";
import { type Box, boxAround, toRegion } from "../../document/geometry.ts";
import type { Content } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { SourcePage } from "../../io/source.ts";
import { invalidity } from "../../verify/validity.ts";
import { faultsBetween } from "../crosscheck/faults.ts";
import { significantText } from "../crosscheck/significant.ts";
import { doubt, fault } from "./findings.ts";
import { formulaErrors } from "./formula.ts";
import { cropOfPrint, unconfirmedMarks } from "./ink.ts";
import { exactSheet, type Print, printIn } from "./print.ts";
import { tableErrors } from "./table.ts";

/** Readings of one region, to be compared with the page. */
export interface Screening {
  region: Box;
  candidates: Content[][];
  /** Whether a second witness has read the text layer's words there, so that the ink need not confirm them. */
  witnessed?: boolean;
}

function textErrors(contents: readonly Content[], { marks }: Print): LocatedError[] {
  const ours = significantText(contents);
  const printed = significantText([paragraph(marks.map(({ text }) => text).join(""))]);
  return [
    ...faultsBetween(ours, printed).map(({ start, end, theirs }) =>
      fault(
        "content",
        `The page has "${theirs}" for "${ours.slice(start, end)}" after "${ours.slice(Math.max(0, start - 12), start)}".`,
      ),
    ),
    doubt("structure", "Its markup and inline maths were not compared with the page."),
  ];
}

function errorsAgainst(contents: readonly Content[], print: Print | undefined): LocatedError[] {
  const invalid = contents.length === 0 ? "It is empty." : invalidity(contents);
  if (invalid) return [fault("invalid_output", invalid)];
  if (!print) return [doubt("content", "The page has no exact text there to compare it with.")];
  const [only] = contents;
  if (contents.length === 1 && only.kind === "formula") return formulaErrors(only, print);
  if (contents.length === 1 && only.kind === "table") return tableErrors(only, print);
  return textErrors(contents, print);
}

async function screenRegion(page: SourcePage, sheet: Sheet | undefined, job: Screening): Promise<LocatedError[][]> {
  const { region, candidates, witnessed } = job;
  const print = sheet && printIn(sheet, region);
  const ofPage: LocatedError[] = [];
  if (print?.drawings.length)
    ofPage.push(doubt("completeness", "Something is drawn there that is not text.", boxAround(print.drawings)));
  if (print && !witnessed) {
    const isFormula = candidates.some((contents) => contents[0]?.kind === "formula");
    ofPage.push(...unconfirmedMarks(print, await cropOfPrint(page, print), isFormula));
  }
  return candidates.map((contents) =>
    [...errorsAgainst(contents, print), ...ofPage]
      .sort((a, b) => b.confidence - a.confidence)
      .map((error) => ({ ...error, region: error.region && toRegion(error.region, page) })),
  );
}

/**
 * The judge that needs no model: for each region, the errors of each candidate, the surest first. A candidate with
 * none is what the page prints.
 */
export async function screen(page: SourcePage, jobs: readonly Screening[]): Promise<LocatedError[][][]> {
  const sheet = exactSheet(page);
  const results: LocatedError[][][] = [];
  for (const job of jobs) results.push(await screenRegion(page, sheet, job));
  return results;
}

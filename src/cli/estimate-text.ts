import type { Estimate, ParserEstimate } from "../api/estimate.ts";
import type { Console, Outcome } from "./command.ts";
import { field } from "./corpus-text.ts";
import { counted, reportFailedInputs } from "./problems.ts";

const roughly = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 2 });

function duration(hours: number): string {
  return hours >= 1 ? `${roughly(hours)} h` : `${Math.max(1, Math.round(hours * 60))} min`;
}

function parserLine({ name, problem, defects, hours, inputTokens, outputTokens }: ParserEstimate): string {
  if (problem) return `${name} does not answer. ${problem.message} ${problem.hint ?? ""}`.trim();
  const tokens = outputTokens > 0 ? `, ${roughly(inputTokens)} tokens in and ${roughly(outputTokens)} out` : "";
  return `${name} answers: about ${duration(hours)}${tokens}${defects.length > 0 ? ` (defects seen: ${defects.join(", ")})` : ""}`;
}

export function estimateOutcome(estimate: Estimate, console: Console): Outcome {
  const { documents, pages, sampled, hours, diskBytes, parsers, failed } = estimate;
  reportFailedInputs(failed, documents, console);
  const lines = [
    ...field("Inputs", `${counted(documents, "document")}, ${counted(pages, "page")}; ${sampled} tried`),
    ...parsers.flatMap((parser) => field("Parser", parserLine(parser))),
    ...field("Time", `about ${duration(hours)}`),
    ...field("Disk", `about ${diskBytes >= 1e9 ? `${roughly(diskBytes / 1e9)} GB` : `${roughly(diskBytes / 1e6)} MB`}`),
  ];
  return {
    json: estimate,
    text: lines.join("\n"),
    partial: failed.length > 0 || parsers.some(({ problem }) => problem),
  };
}

import { type ErrorCode, PageloomError } from "../document/errors.ts";
import type { Problem } from "../document/model.ts";
import type { FailedInput } from "../io/inputs.ts";
import type { Console } from "./command.ts";

const MOST_PAGES_NAMED = 8;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function described({ message, hint }: Problem): string {
  return hint ? `${message} ${hint}` : message;
}

/** Names each input that failed. If nothing else was given, the command itself has failed. */
export function reportFailedInputs(failed: readonly FailedInput[], succeeded: number, console: Console): void {
  if (failed.length === 1 && succeeded === 0) {
    const [{ path, problem }] = failed;
    const message = problem.message.includes(path) ? problem.message : `${path}: ${problem.message}`;
    throw new PageloomError(problem.code as ErrorCode, message, problem);
  }
  for (const { path, problem } of failed) console.notice(`${path}: ${described(problem)}`);
}

/** One line for each kind of trouble in a document, with the pages that have it. */
export function reportPageProblems(
  name: string,
  problems: readonly (Problem & { page: number })[],
  console: Console,
): void {
  for (const [text, group] of Map.groupBy(problems, described)) {
    const pages = [...new Set(group.map(({ page }) => page))];
    const more = pages.length > MOST_PAGES_NAMED ? ` and ${pages.length - MOST_PAGES_NAMED} more` : "";
    console.notice(
      `${name}, page${pages.length > 1 ? "s" : ""} ${pages.slice(0, MOST_PAGES_NAMED).join(", ")}${more}: ${text}`,
    );
  }
}

import type { Evaluation } from "../../score/evaluation.ts";
import { parsersOf } from "./tables.ts";

/** Spreadsheets run a cell that starts like a formula, even a quoted one, unless an apostrophe leads it. */
function field(value: string | number | null | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A row for each page of each parser. A figure that does not apply is empty. */
export function evaluationCsv(evaluation: Evaluation): string {
  const keys = Object.keys(evaluation.summary);
  const rows = parsersOf(evaluation).flatMap(({ name, pages }) =>
    pages.map((page) => [name, page.id, page.status, ...keys.map((key) => page[key]), page.problem?.message]),
  );
  return [["predictions", "id", "status", ...keys, "problem"], ...rows]
    .map((row) => `${row.map(field).join(",")}\n`)
    .join("");
}

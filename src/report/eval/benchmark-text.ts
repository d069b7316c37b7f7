import { protocol } from "../../score/benchmarks/mosaicdoc/protocol.ts";
import type { BenchmarkRow, Score } from "../../score/benchmarks/mosaicdoc/table.ts";
import { aligned } from "./text.ts";

const TASKS: Record<BenchmarkRow["task"], string> = {
  vqa: "VQA",
  ocr: "OCR",
  order: "Reading order",
  localisation: "Localisation",
};

function scoreText(score: Score | null): string {
  const ends = score?.interval?.map((end) => end.toFixed(3));
  return score ? `${score.value.toFixed(3)} ${ends ? `(${ends.join("–")})` : "(single page)"}` : "-";
}

function nameOf({ task, figure, slice }: BenchmarkRow): string {
  return slice ? `  ${slice.value}` : `${TASKS[task]}, ${protocol.figures.find(({ key }) => key === figure)?.label}`;
}

/** One table, with a column for each model. */
export function benchmarkText(rows: readonly BenchmarkRow[], models: readonly string[]): string {
  return aligned([
    ["With 95% intervals", "Count", ...models],
    ...rows.map((row) => [nameOf(row), String(row.count), ...models.map((name) => scoreText(row.scores[name]))]),
  ]);
}

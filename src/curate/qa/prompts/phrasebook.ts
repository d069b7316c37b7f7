import type { GuardScores } from "../../../corpus/pair.ts";
import type { Operation } from "../calculate.ts";
import type { Point } from "../chart.ts";
import type { SpanClaim } from "../spans.ts";

/** What a generator says of a table or a chart. */
interface DataClaim {
  question: string;
  operation: Operation;
  answer: string;
}

export type TableClaim = DataClaim & { cells: string[] };
export type ChartClaim = DataClaim & { points: Point[] };

/** All that models are told, in one language. The samples are invented. */
export interface Phrasebook {
  headings: Record<"task" | "format" | "examples" | "summary" | "input" | "evidence" | "pair", string>;
  /** Comes before the shape of the reply. */
  replyWith: string;
  summarise: string;
  discriminate: string;
  /** What every question must be like. */
  rules: string;
  /** What each operation does with the values that are cited. */
  operations: string;
  tasks: Record<"single" | "multi" | "table" | "chart", (count: number) => string>;
  guard: { task: string; rubric: Record<keyof GuardScores, string> };
  text: { sample: string; examples: SpanClaim[] };
  table: { sample: string[][]; examples: TableClaim[] };
  chart: { sample: [text: string, x: number, y: number][]; examples: ChartClaim[] };
}

export function spanExample(
  question: string,
  spans: [context: string, answer: string][],
  reasoning?: string,
): SpanClaim {
  return { question, reasoning, spans: spans.map(([context, answer]) => ({ context, answer })) };
}

export function tableExample(question: string, cells: string, operation: Operation, answer: string): TableClaim {
  return { question, cells: cells.split(" "), operation, answer };
}

export function chartExample(question: string, points: Point[], operation: Operation, answer: string): ChartClaim {
  return { question, points, operation, answer };
}

/** A bar chart's labels: its title, then each bar's value above it and name below it. */
export function barChart(title: string, bars: readonly Point[]): Phrasebook["chart"]["sample"] {
  const tallest = Math.max(...bars.map(({ value }) => Number(value)));
  return [
    [title, 50, 5],
    ...bars.flatMap(({ label, value }, at): Phrasebook["chart"]["sample"] => [
      [value, 20 + 20 * at, Math.round(90 - (70 * Number(value)) / tallest)],
      [label, 20 + 20 * at, 95],
    ]),
  ];
}

import { fileURLToPath } from "node:url";
import { z } from "zod";
import { Random } from "../../src/document/random.ts";
import { type OlmocrTest, testSchema } from "../../src/score/benchmarks/olmocr/tests.ts";
import { readJsonLines } from "../../src/score/truth-files.ts";

export interface Pair {
  truth: string;
  prediction: string;
}

const PARSERS = ["docling", "marker", "markitdown", "mineru", "opendataloader", "opendataloader-hybrid", "pymupdf4llm"];

function oracle<Shape extends z.ZodRawShape>(name: string, shape: Shape): Promise<z.output<z.ZodObject<Shape>>[]> {
  return readJsonLines(
    fileURLToPath(new URL(`../../../shared/oracles/${name}.jsonl`, import.meta.url)),
    z.object(shape),
  );
}

/** Without the pair whose span is no number, on which the bare reference class throws. */
export async function tablePairs(): Promise<Pair[]> {
  const pairs = await oracle("teds/pairs", { norm_gt: z.string(), norm_pred: z.string() });
  return pairs
    .map((pair) => ({ truth: pair.norm_gt, prediction: pair.norm_pred }))
    .filter(({ prediction }) => !/span="\D/.test(prediction));
}

export async function dpBenchPages(): Promise<Pair[]> {
  const labels = await oracle("dp-bench/ground-truth", { page: z.string(), markdown: z.string() });
  const truth = new Map(labels.map(({ page, markdown }) => [page, markdown]));
  const outputs = await Promise.all(
    PARSERS.map((parser) => oracle(`dp-bench/${parser}`, { page: z.string(), prediction: z.string() })),
  );
  return outputs.flat().map(({ page, prediction }) => ({ truth: truth.get(page) ?? "", prediction }));
}

/** Drops, doubles or replaces a share of the characters. */
export function damaged(text: string, share: number, random: Random): string {
  return Array.from(text, (kept) => (random.chance(share) ? random.pick(["", kept + kept, "e"]) : kept)).join("");
}

/** Most recorded olmOCR cases pass easily, so each page is also damaged by degrees, to bring its tests to their limits. */
export async function olmocrPages(): Promise<{ tests: OlmocrTest[]; prediction: string }[]> {
  const random = new Random("olmocr");
  const cases = await oracle("olmocr-bench/cases", { test: testSchema, output: z.string() });
  return [...Map.groupBy(cases, ({ output }) => output)].flatMap(([output, own]) =>
    Array.from({ length: 40 }, (_, step) => ({
      tests: own.map(({ test }) => ({ ...test, max_diffs: step === 0 ? (test.max_diffs ?? 0) : random.integer(0, 3) })),
      prediction: damaged(output, step / 600, random),
    })),
  );
}

export function numberTable(rows: number, columns: number, random: Random): string {
  const row = (): string =>
    `<tr>${Array.from({ length: columns }, () => `<td>${random.between(0, 9999).toFixed(2)}</td>`).join("")}</tr>`;
  return `<table>${Array.from({ length: rows }, row).join("")}</table>`;
}

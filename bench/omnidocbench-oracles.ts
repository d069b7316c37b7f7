/** The pages and formulas that the reference scorer has scored, for the benchmark and the tests alike. */
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { AnnotatedPage } from "../src/document/omnidocbench.ts";
import type { Figures } from "../src/score/protocol.ts";

export const ORACLES = fileURLToPath(new URL("../../shared/oracles/", import.meta.url));

export interface ReferencePage {
  page: string;
  ground_truth: AnnotatedPage;
  prediction: string;
  scores: Figures;
}

const read = (path: string): string => readFileSync(ORACLES + path, "utf8");

export function records<T>(path: string): T[] {
  return read(path)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function referencePages(): Record<string, ReferencePage[]> {
  const demo: AnnotatedPage[] = JSON.parse(read("omnidocbench-demo/ground-truth.json"));
  const truths = new Map([
    ...demo.map((page) => [page.page_info.image_path, page] as const),
    ...records<ReferencePage>("dp-bench/ground-truth.jsonl").map(
      ({ page, ground_truth }) => [page, ground_truth] as const,
    ),
  ]);
  const pages = (path: string): ReferencePage[] =>
    records<ReferencePage>(path).map((record) => ({
      ...record,
      ground_truth: record.ground_truth ?? truths.get(record.page),
      prediction: record.prediction ?? read(`omnidocbench-demo/predictions/${record.page.slice(0, -4)}.md`),
    }));
  const parsers = "docling marker markitdown mineru opendataloader opendataloader-hybrid pymupdf4llm".split(" ");
  return {
    demo: pages("omnidocbench-demo/expected.jsonl"),
    "demo variants": pages("omnidocbench-demo/variants.jsonl"),
    "edge cases": pages("matching/edge-cases.jsonl"),
    "formula pages": pages("matching/formula-pages.jsonl"),
    "DP-Bench": parsers.flatMap((parser) => pages(`dp-bench/${parser}.jsonl`)),
  };
}

const REFERENCE_NAMES = {
  textEdit: "text_edit",
  formulaEdit: "formula_edit",
  tableEdit: "table_edit",
  teds: "teds",
  tedsStructure: "teds_s",
  orderEdit: "order_edit",
};

/** The figures, other than CDM, that are more than 1e-6 from the reference's or present on one side only. */
export function differingFigures(ours: Figures, reference: Figures): string[] {
  return Object.entries(REFERENCE_NAMES)
    .filter(([key, name]) => Math.abs((ours[key] ?? -9) - (reference[name] ?? -9)) > 1e-6)
    .map(([key]) => key);
}

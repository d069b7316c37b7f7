import { readFileSync } from "node:fs";
import { sharedPath } from "../../../../test/support/shared.ts";
import { oracle } from "../../oracles.fixture.ts";

/** Every page that the reference scored, by set, with its `ground_truth` and `prediction`. */
export function referencePages() {
  const read = (...parts) => readFileSync(sharedPath("oracles", "omnidocbench-demo", ...parts), "utf8");
  const demo = new Map(JSON.parse(read("ground-truth.json")).map((page) => [page.page_info.image_path, page]));
  const dpBench = new Map(
    oracle("dp-bench", "ground-truth.jsonl").map(({ page, ground_truth }) => [page, ground_truth]),
  );
  const withTruth = (truth) => (record) => ({ ...record, ground_truth: truth.get(record.page) });
  const parsers = "docling marker markitdown mineru opendataloader opendataloader-hybrid pymupdf4llm".split(" ");
  return {
    demo: oracle("omnidocbench-demo", "expected.jsonl")
      .map((record) => ({
        ...record,
        prediction: read("predictions", `${record.page.slice(0, -4)}.md`).replace(/\r\n?/g, "\n"),
      }))
      .map(withTruth(demo)),
    variants: oracle("omnidocbench-demo", "variants.jsonl").map(withTruth(demo)),
    "edge cases": oracle("matching", "edge-cases.jsonl"),
    "formula pages": oracle("matching", "formula-pages.jsonl"),
    "DP-Bench": parsers.flatMap((parser) => oracle("dp-bench", `${parser}.jsonl`)).map(withTruth(dpBench)),
  };
}

/** Our names for the reference's figures, other than CDM. */
export const EXACT_FIGURES = {
  textEdit: "text_edit",
  formulaEdit: "formula_edit",
  tableEdit: "table_edit",
  teds: "teds",
  tedsStructure: "teds_s",
  orderEdit: "order_edit",
};

export function differingFigures(figures, scores) {
  return Object.entries(EXACT_FIGURES)
    .filter(
      ([ours, theirs]) =>
        (figures[ours] === null) !== (scores[theirs] === null) || Math.abs(figures[ours] - scores[theirs]) > 1e-6,
    )
    .map(([ours]) => ours);
}

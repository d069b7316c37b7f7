import { expect, test } from "vitest";
import { describeShared } from "../../../../test/support/shared.ts";
import { oracle } from "../../oracles.fixture.ts";
import { scoreDpBench } from "./protocol.ts";

describeShared("DP-Bench beside the reference", () => {
  const parsers = [
    "docling",
    "marker",
    "markitdown",
    "mineru",
    "opendataloader",
    "opendataloader-hybrid",
    "pymupdf4llm",
  ];
  test.each(parsers)("agrees within 1e-9 on every page of %s", (parser) => {
    const truth = new Map(oracle("dp-bench", "ground-truth.jsonl").map(({ page, markdown }) => [page, markdown]));
    const pages = oracle("dp-bench", `${parser}.jsonl`).filter((page) => page.dp_bench);
    const wrong = pages.flatMap(({ page, prediction, dp_bench: expected }) => {
      const { tedsStructure: teds_s, ...figures } = scoreDpBench(truth.get(page), prediction).figures;
      return Object.entries({ ...figures, teds_s })
        .filter(([key, value]) => !(Math.abs((value ?? -9) - (expected[key] ?? -9)) < 1e-9))
        .map(([key, value]) => `${page} ${key}: ${value} for ${expected[key]}`);
    });
    expect(pages.length).toBeGreaterThan(80);
    expect(wrong).toEqual([]);
  });
});

test("a figure applies only where the truth has something for it", () => {
  expect(scoreDpBench("text", "# text\n\n|a|\n|-|").figures).toMatchObject({ teds: null, mhs: null });
  expect(scoreDpBench("# text\n\n|a|\n|-|", "").figures).toMatchObject({ nid: 0, teds: 0, mhs: 0, overall: 0 });
});

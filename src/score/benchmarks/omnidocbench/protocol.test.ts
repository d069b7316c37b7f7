import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { differingFigures, referencePages } from "../../../../bench/omnidocbench-oracles.ts";
import { scratchFolder } from "../../../../test/support/scratch.ts";
import { describeShared, sharedPath } from "../../../../test/support/shared.ts";
import { evaluate } from "../../../api/evaluate.ts";
import { elementProtocol, protocol } from "./protocol.ts";
import { scorePage } from "./score.ts";
import { restInSetOrder } from "./set-order.ts";
import { truthBlocks } from "./truth.ts";

const TEXT = "The quick brown fox jumps over the lazy dog.";
const TABLE = "<table><tr><td>a</td><td>b</td></tr><tr><td>1</td><td>2</td></tr></table>";
const LABELS = [
  { category_type: "text_block", order: 1, anno_id: 0, text: TEXT },
  { category_type: "equation_isolated", order: 2, anno_id: 1, latex: "$$\\frac{a}{b}=c$$" },
  { category_type: "table", order: 3, anno_id: 2, html: TABLE },
  { category_type: "header", order: null, anno_id: 3, text: "Running head" },
];
const pageWith = (layout_dets, name = "one.jpg", page_attribute = {}) => ({
  layout_dets,
  page_info: { image_path: name, page_attribute },
});
const figuresFor = (prediction, labels = LABELS) => scorePage(truthBlocks(pageWith(labels)), prediction).figures;

function truthFile(pages) {
  const path = join(scratchFolder(), "truth.json");
  writeFileSync(path, `\ufeff${JSON.stringify(pages)}`);
  return path;
}

describeShared("against the reference scorer", () => {
  test.each(["demo", "demo variants", "edge cases", "formula pages", "DP-Bench"])(
    "every figure of every page is equal: %s",
    (set) => {
      const pages = referencePages()[set];
      const differing = pages.flatMap(({ page, ground_truth, prediction, scores }) =>
        differingFigures(scorePage(truthBlocks(ground_truth), prediction).figures, scores).map(
          (figure) => `${page} ${figure}`,
        ),
      );
      expect(pages.length).toBeGreaterThan(10);
      expect(differing).toEqual([]);
    },
    120_000,
  );

  test("the demo's Overall", async () => {
    const demo = (name) => sharedPath("oracles", "omnidocbench-demo", name);
    const { summary, breakdowns, elementBreakdowns } = await evaluate(demo("predictions"), {
      truth: demo("ground-truth.json"),
      protocol: "omnidocbench",
      jobs: 1,
    });
    expect(Math.abs(summary.overall - 78.8428)).toBeLessThan(0.2);
    expect(summary.textEdit).toBeCloseTo(0.3356214754, 8);
    expect(breakdowns.data_source.PPT2PDF.figures.textEdit).toBeCloseTo(0.0037878788, 8);
    expect(elementBreakdowns.text_language.text_english.figures.textEdit).toBeCloseTo(0.0676740066, 8);
    expect(summary.orderEdit).toBeCloseTo(0.2243003742, 8);
  }, 60_000);
});

describe("a page", () => {
  test("scores perfectly but for the order, in which the first table is always missing", () => {
    expect(figuresFor(`${TEXT}\n\n$$\\dfrac{a}{b}=c$$\n\n${TABLE}`)).toMatchObject({
      textEdit: 0,
      cdm: 1,
      teds: 1,
      overall: 100,
      orderEdit: 1 / 3,
    });
  });

  test("scores nothing when empty", () => {
    expect(figuresFor("")).toMatchObject({ textEdit: 1, cdm: 0, teds: 0, overall: 0, orderEdit: 1 });
  });

  test("may write its table in LaTeX", () => {
    const html =
      '<table><tr><td rowspan="2">a</td><td colspan="2">5%</td></tr><tr><td>$x_1$</td><td>2</td></tr></table>';
    const latex = String.raw`\begin{tabular}{|l|p{2cm}|l|}\hline \multirow{2}{*}{\textbf{a}} & \multicolumn{2}{c}{5\%} \\ \cline{2-3} & $x_1$ & 2 \\ \hline\end{tabular}`;
    expect(figuresFor(latex, [{ category_type: "table", order: 1, html }]).teds).toBe(1);
  });

  test.each(["the fox\n\n", "$$a\\\\b$$", "\\[", "![", "| a |\n", "<table><tr><td>", "<b>"])(
    "keeps its text's score before a loop of %j",
    (unit) => {
      const loop = unit.repeat(50_000 / unit.length);
      expect(figuresFor(`${TEXT}\n\n\n\n${unit === "<b>" ? `<table><tr>${loop}</table>` : loop}`).textEdit).toBe(0);
    },
    30_000,
  );

  test("has figures in range for any mixture of notation", async () => {
    const scraps = [
      TEXT,
      TABLE,
      "$",
      "$$",
      "\\[",
      "\\]",
      "\\\\",
      "&",
      "{",
      "}",
      "|",
      "\n",
      "\n\n",
      "x=1+2",
      "\\frac",
      "\\begin{cases}",
      "\\end{cases}",
      "```",
      "𝑥",
      "<td>",
    ];
    await fc.assert(
      fc.property(fc.array(fc.constantFrom(...scraps), { maxLength: 30 }), (parts) => {
        const { textEdit, cdm, orderEdit, teds } = figuresFor(parts.join(""));
        for (const figure of [textEdit, cdm, orderEdit]) expect(figure >= 0 && figure <= 1).toBe(true);
        expect(teds).toBeLessThanOrEqual(1);
      }),
    );
  });
});

test("leftovers are listed as CPython lists a set", () => {
  const taken = new Set(Array.from({ length: 20 }, (_, value) => value).filter((value) => ![3, 9, 16].includes(value)));
  expect(restInSetOrder(20, taken)).toEqual([16, 9, 3]);
});

test("the three hard subsets are also one", async () => {
  const pages = ["v1.5", "table_hard"].map((subset, index) => pageWith(LABELS, `${index}.png`, { subset }));
  const loaded = await protocol.loadTruth(truthFile(pages));
  expect(loaded.map(({ attributes }) => attributes.subset)).toEqual([["Base"], ["Hard", "table_hard"]]);
});

test("a set without formulas has no Overall", () => {
  expect(protocol.combine({ textEdit: 0.1, teds: 0.9, cdm: null })).toEqual({ overall: null });
  expect(protocol.combine({ textEdit: 0.1, teds: 0.9, cdm: 0.6 }).overall).toBeCloseTo(80);
});

test("each crop is scored by its own kind of figure, with no matching", async () => {
  const crops = await elementProtocol.loadTruth(truthFile([pageWith(LABELS)]));
  const score = (index, answer) => elementProtocol.scorePage(crops[index].truth, answer).figures;
  expect(crops.map(({ id }) => id)).toEqual(["one_0", "one_1", "one_2"]);
  expect(score(0, `${TEXT}\n\n${TEXT}`)).toMatchObject({ textEdit: 0.5, cdm: null, teds: null });
  expect(score(1, "```latex\n\\frac{a}{b} = c\n```")).toMatchObject({ textEdit: null, cdm: 1 });
  expect(score(2, "| a | b |\n|---|---|\n| 1 | 2 |").teds).toBe(1);
  expect(score(2, "").teds).toBe(0);
});

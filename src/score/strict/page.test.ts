import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeShared } from "../../../test/support/shared.ts";
import { paragraph } from "../../document/blocks.ts";
import { readMarkdown } from "../../document/markdown/read.ts";
import type { Content } from "../../document/model.ts";
import { oracle } from "../oracles.fixture.ts";
import { scorePage } from "./page.ts";

const figures = (truth: string, prediction: string) => scorePage(readMarkdown(truth), readMarkdown(prediction)).figures;
const page = (...blocks: string[]) => blocks.join("\n\n");

const FIRST = "The harbour was dredged in spring, and by June the larger ships could berth at the eastern quay.";
const SECOND = "Tolls rose by a fifth that year, which the merchants of the lower town bitterly resented.";
const THIRD = "No further work was done on the breakwater until the great storm of the following winter.";
const TABLE = "| Year | Tons |\n|---|---|\n| 1871 | -4.5 |\n| 1872 | 12 |";
const FORMULA = "$$\\frac{a}{b} + x^2 = \\sum_{i=1}^{n} y_i$$";
const WHOLE = page("# Harbour", FIRST, TABLE, "## Tolls", SECOND, FORMULA, THIRD);
const PERFECT = { overall: 100, textEdit: 0, teds: 1, tedsStructure: 1, cdm: 1, orderEdit: 0, headings: 1 };

test("a perfect page scores perfectly, and an empty one nothing", () => {
  expect(figures(WHOLE, WHOLE)).toEqual(PERFECT);
  expect(figures(WHOLE, "")).toEqual({
    overall: 0,
    textEdit: 1,
    teds: 0,
    tedsStructure: 0,
    cdm: 0,
    orderEdit: 1,
    headings: 0,
  });
  expect(figures("", "").overall).toBe(100);
  expect(figures("", "A passage that is not there.").overall).toBe(0);
});

describe("notation", () => {
  test.each([
    [
      TABLE,
      "<table><thead><tr><th><b>Year</b></th><th>Tons</th></tr></thead><tbody><tr><td>1871<td>$-4.5$<tr><td>1872<td>12</table>",
    ],
    [TABLE, page("| Year | Tons |\n|---|---|\n| 1871 | −4.5 |", "| 1872 | 12 |\n|---|---|")],
    [FORMULA, "\\[ {a \\over b}+x^{2}=\\sum\\limits^n_{i=1}y_{i} \\]"],
    [FORMULA, FORMULA.slice(1, -1)],
    ["$$\\begin{aligned} a &= b + c \\\\ d &= e^2 \\end{aligned}$$", page("$$a = b + c$$", "$$d = e^2$$")],
    [page("$$a = b + c$$", "$$d = e^2$$"), "$$\\begin{aligned} a &= b + c \\\\ d &= e^2 \\end{aligned}$$"],
    ["$$E = mc^2 \\tag{4}$$", "$$E = mc^2 \\qquad (4)$$"],
    ["$$E = mc^2 \\tag{4}$$", page("$$E = mc^2$$", "(4)")],
    ["An area of 3 m² holds H₂O at 20 °C", "An area of $3\\,\\mathrm{m}^2$ holds H<sub>2</sub>O at $20^{\\circ}$C"],
    [
      "It is pos-\nsible that a well-\nknown “ﬁt” holds",
      'It is **possible** that a [well-known](https://example.org) "fit" holds',
    ],
    ["It is possible that it holds", page("It is pos-", "sible that it holds")],
    ["• apples\n• pears\n\n1\\. first", "- apples\n- pears\n\n1. first"],
    ["港口在春天疏浚，到六月大船已可停靠。", page("港口在春天疏浚, 到六", "月大船已可停靠。")],
  ])("%j is the same as %j", (truth, prediction) => {
    expect(figures(truth, prediction)).toMatchObject({ overall: 100, orderEdit: 0 });
  });

  test.each([
    ["The change was -4.5 per cent.", "The change was 4.5 per cent."],
    ["The change was 4.5 per cent.", "The change was 45 per cent."],
    ["The change was 4.5 per cent.", "The change was 4 .5 per cent."],
    ["Let us eat, then go.", "Let us eat then go."],
    ["About 10³ ships came.", "About 103 ships came."],
    ["So $x^2$ grows.", "So $x_2$ grows."],
    ["$$x^2$$", "$$x_2$$"],
    ["$$x^{2}+1$$", "$$x^{2+1$$"],
    [TABLE, TABLE.replace("-4.5", "4.5")],
  ])("%j differs from %j", (truth, prediction) => {
    const { overall } = figures(truth, prediction);
    expect(overall).toBeLessThan(100);
    expect(overall).toBeGreaterThan(40);
  });
});

test.each([
  ["text", "Whales were seen off the point."],
  ["a repeated paragraph", FIRST],
  ["a repeated table", TABLE],
  ["a repeated formula", FORMULA],
])("adding %s costs, and is listed", (_, extra) => {
  const { figures, matches } = scorePage(readMarkdown(WHOLE), readMarkdown(page(WHOLE, "Afterword", extra)));
  expect(figures.overall).toBeLessThan(97);
  expect(matches.filter(({ trueBlock }) => !trueBlock)).toHaveLength(2);
});

test("an invented table or formula costs on a page that has none", () => {
  expect(figures(FIRST, page(FIRST, TABLE)).textEdit).toBeGreaterThan(0.1);
  expect(figures(FIRST, page(FIRST, FORMULA)).textEdit).toBeGreaterThan(0.1);
});

test("a table predicted over text is read as text; a table read as text is lost only as a table", () => {
  expect(figures(page(FIRST, SECOND), `| ${FIRST} | ${SECOND} |\n|---|---|`).overall).toBe(100);
  expect(figures(page(FIRST, SECOND, TABLE), page(`| ${FIRST} | ${SECOND} |\n|---|---|`, TABLE)).overall).toBe(100);
  expect(figures(page(FIRST, TABLE), page(FIRST, "Year Tons 1871 -4.5 1872 12"))).toMatchObject({
    textEdit: 0,
    teds: 0,
  });
});

test("swapped paragraphs cost in order only, even when they are fused", () => {
  expect(figures(page(FIRST, SECOND, THIRD), `${FIRST} ${THIRD} ${SECOND}`)).toMatchObject({
    textEdit: 0,
    orderEdit: 2 / 3,
  });
});

test("a paragraph is rejoined around what interrupts it", () => {
  for (const cut of [26, 48, FIRST.lastIndexOf(" ")]) {
    const at = FIRST.indexOf(" ", cut);
    expect(figures(page(FIRST, SECOND), page(FIRST.slice(0, at), SECOND, FIRST.slice(at)))).toMatchObject({
      textEdit: 0,
      orderEdit: 0,
    });
  }
});

test("furniture may be kept or dropped, but not repeated", () => {
  const header: Content = { kind: "header", spans: [{ text: "Annals of the Port" }] };
  const truth = [header, paragraph(FIRST), { kind: "pageNumber", spans: [{ text: "7" }] } as Content];
  const overall = (...blocks: string[]) => scorePage(truth, blocks.map(paragraph)).figures.overall;
  expect([overall(FIRST), overall("7", FIRST, "Annals of the Port")]).toEqual([100, 100]);
  expect(overall("Annals of the Port", FIRST, "Annals of the Port")).toBeLessThan(90);
});

test("heading levels count relative to each other", () => {
  const outline = (a: string, b: string) => page(`${a}Harbour`, FIRST, `${b}Tolls`, SECOND);
  const score = (a: string, b: string) => figures(outline("# ", "## "), outline(a, b)).headings;
  expect([score("## ", "### "), score("# ", "# "), score("# ", ""), score("", "")]).toEqual([1, 0.75, 2 / 3, 0]);
});

test("a slip is reported with its own block", () => {
  const [truth, prediction] = [
    page(FIRST, "5 degrees was the mean.", THIRD),
    page(FIRST, "−5 degrees was the mean.", THIRD),
  ].map(readMarkdown);
  const wrong = scorePage(truth, prediction).matches.filter(({ score }) => score < 1);
  expect(wrong).toMatchObject([
    { trueBlock: truth[1], predictedBlocks: [prediction[1]], prediction: "-5 degrees was the mean." },
  ]);
});

describe("properties", () => {
  const word = fc.constantFrom(..."the ship a of harbour 12 3.5 -7 (x) toll, rose. 港口 I to Quay".split(" "));
  const blocks = fc.array(fc.array(word, { minLength: 1, maxLength: 25 }), { maxLength: 8 });
  const contents = (lists: string[][]) => lists.map((words) => paragraph(words.join(" ")));
  const recut = (lists: string[][], cuts: boolean[]) =>
    lists
      .flat()
      .map((text, at) => text + (cuts[at % cuts.length] ? "\n" : " "))
      .join("")
      .split("\n")
      .map(paragraph);
  const cuts = fc.array(fc.boolean(), { minLength: 1 });

  test("any cutting of the truth's own text is perfect", async () => {
    await fc.assert(
      fc.property(blocks, cuts, (truth, where) => {
        const { overall, orderEdit } = scorePage(contents(truth), recut(truth, where)).figures;
        expect([overall, orderEdit ?? 0]).toEqual([100, 0]);
      }),
    );
  });

  test("cutting any prediction anew leaves its text score as it was", async () => {
    await fc.assert(
      fc.property(blocks, blocks, blocks, cuts, (shared, missed, invented, where) => {
        const [truth, prediction] = [contents([...missed, ...shared]), [...shared.toReversed(), ...invented]];
        expect(scorePage(truth, recut(prediction, where)).figures.textEdit).toBe(
          scorePage(truth, contents(prediction)).figures.textEdit,
        );
      }),
    );
  });

  test("figures stay in range, and any Markdown equals itself", async () => {
    const markdown = fc
      .array(
        fc.oneof(
          word,
          fc.constantFrom("\n\n", "\n\n# ", `\n\n${TABLE}\n\n`, FORMULA, "$", "$$", "\\frac{", "\n- ", "𝑥", "ab-"),
        ),
      )
      .map((parts) => parts.join(" "));
    await fc.assert(
      fc.property(markdown, markdown, (truth, prediction) => {
        const { overall, ...fractions } = figures(truth, prediction);
        for (const figure of [overall / 100, ...Object.values(fractions)])
          expect(Math.abs((figure ?? 0) - 0.5)).toBeLessThanOrEqual(0.5);
        expect(figures(truth, truth).overall).toBe(100);
      }),
    );
  });
});

describeShared("on real pages", () => {
  test("every parser's output equals itself in every figure", () => {
    for (const { page, prediction } of ["mineru", "marker"].flatMap((parser) =>
      oracle("dp-bench", `${parser}.jsonl`),
    )) {
      for (const [key, figure] of Object.entries(figures(prediction, prediction))) {
        expect(figure ?? PERFECT[key], `${page} ${key}`).toBe(PERFECT[key]);
      }
    }
  });
});

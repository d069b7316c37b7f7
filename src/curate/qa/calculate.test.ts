import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../../corpus/woven-page.ts";
import type { Table } from "../../document/model.ts";
import { Random } from "../../document/random.ts";
import { amountIn } from "./amounts.ts";
import { calculate, type Operation } from "./calculate.ts";
import { Chart } from "./chart.ts";
import { Grid } from "./grid.ts";
import { Passage } from "./passage.ts";
import { PHRASEBOOKS } from "./prompts/requests.ts";
import { groundSpans } from "./spans.ts";
import { questionsByRule } from "./table-questions.ts";
import { typeset, typesetChart, typesetTable } from "./typeset.fixture.ts";
import { faultOfQuestion } from "./wording.ts";

function gridOf(rows: string[][]) {
  const element = typesetTable(rows);
  return new Grid(element.table as Table, element, 1);
}

const chartOf = (labels: Parameters<typeof typesetChart>[0]) => new Chart(typesetChart(labels), 1, 1);

test.each([
  ["1,234.50", 1234.5],
  ["−$3.4bn", -3.4],
  ["(12)", -12],
  ["１２．５％", 12.5],
  ["300万元", 300],
  ["1.234,5", undefined],
  ["12,5", undefined],
  ["10-15", undefined],
  ["3月5日", undefined],
  ["007", undefined],
  ["24.4 ± 3.5", undefined],
  ["12345678901234567", undefined],
])("%s is the amount %s", (text, value) => {
  expect(amountIn(text)?.value).toBe(value);
});

describe("a calculation", () => {
  const grid = gridOf([
    ["Port", "Dues", "Share", "Cargo"],
    ["Leith", "£1,000.10", "10%", "2m"],
    ["Hull", "2,000.20", "10%", "900"],
    ["Tyne", "(500.00)", "80%", ""],
  ]);
  function answer(cells: string, operation: Operation, claimed: string) {
    const data = grid.cited(cells.split(" "));
    const grounds =
      typeof data === "string" ? data : calculate({ source: "table", language: "en", operation, data, claimed });
    return typeof grounds === "string" ? grounds : grounds.answer[0].text;
  }

  test.each([
    ["B2 B3", "sum", "3000.3", "£3,000.30"],
    ["B2 B3", "sum", "3000", "wrong-result"],
    ["B2 B3", "sum", "3000.31", "wrong-result"],
    ["b4 b2", "difference", "-1500.1", "-£1,500.10"],
    ["B4 B2", "difference", "1500.1", "wrong-result"],
    ["C2 C3 C4", "mean", "33.3", "33.33%"],
    ["C2 C3 C4", "mean", "33.4", "wrong-result"],
    ["C2 C4", "ratio", "0", "wrong-result"],
    ["C2 C4", "percent-change", "700%", "700%"],
    ["B4 B2", "percent-change", "300", "not-computable"],
    ["B2 B3 B4", "ratio", "0.5", "not-computable"],
    ["B2 B3 B4", "smallest", "tyne", "Tyne"],
    ["B2 B3 B4", "largest", "Leith", "wrong-result"],
    ["C2 C3", "largest", "Leith", "not-computable"],
    ["D2 D3", "sum", "902", "not-computable"],
    ["B2 B2", "sum", "2000.2", "not-computable"],
    ["A2 B2", "sum", "1000.1", "not-computable"],
    ["B2", "lookup", "1,000", "wrong-result"],
    ["D4", "lookup", "", "cell-not-found"],
    ["B9", "lookup", "1", "cell-not-found"],
  ] as const)("%s %s, said to be %s, gives %s", (cells, operation, claimed, expected) => {
    expect(answer(cells, operation, claimed)).toBe(expected);
  });
});

describe("a chart's value", () => {
  const charts = {
    upright: chartOf([
      ["100", 2, 20],
      ["50", 2, 55],
      ["0", 2, 90],
      ["42", 15, 60],
      ["77", 45, 35],
      ["Q1", 15, 97],
      ["Q2", 45, 97],
    ]),
    level: chartOf([
      ["Rail", 5, 20],
      ["12", 14, 20],
      ["Road", 5, 28],
      ["15", 16, 28],
    ]),
    legend: chartOf([
      ["现金22%", 90, 35],
      ["债券24%", 90, 43],
    ]),
    row: chartOf([
      ["Cash 22% Bonds 24%", 50, 90],
      ["2024", 50, 5],
    ]),
    pie: chartOf([
      ["Tea", 30, 30],
      ["60%", 30, 37],
      ["Coffee", 70, 60],
      ["40%", 70, 67],
    ]),
  };
  test.each([
    ["upright", "Q1", "42", ["77", "50"]],
    ["level", "Rail", "12", ["15"]],
    ["legend", "债券", "24%", ["22%"]],
    ["row", "Bonds", "24%", ["22%"]],
    ["pie", "Tea", "60%", ["40%"]],
  ] as const)("in the %s chart, %s has %s and not %s", (name, label, value, others) => {
    expect(charts[name].cited([{ label, value }])).toMatchObject([
      { value: { text: value }, names: [{ text: label }] },
    ]);
    for (const other of others) expect(charts[name].cited([{ label, value: other }])).toBe("value-not-found");
  });

  test("is never a mark of an axis", () => {
    const axes = chartOf([
      ["20", 2, 20],
      ["10", 2, 55],
      ["0", 2, 90],
      ["2019", 15, 97],
      ["2020", 45, 97],
      ["2021", 75, 97],
    ]);
    expect([axes.printsValues, charts.upright.printsValues]).toEqual([false, true]);
  });
});

describe("questions by rule", () => {
  const ask = (rows: string[][], seed = 0, ambiguous = new Set<string>()) =>
    questionsByRule(gridOf(rows), { language: "en", caption: "", ambiguous, random: new Random(seed) });
  const TONNES = { Leith: 120, Hull: 75, Tyne: 300, Dover: 9 };
  const rows = [
    ["Rank", "Port", "Coast", "Tonnes"],
    ...Object.entries(TONNES).map(([port, tonnes], at) => [`${at + 1}`, port, `Coast ${"ABCD"[at]}`, `${tonnes}`]),
    ["", "Total", "", "504"],
  ];

  test("have the answers that their own words ask for", () => {
    const made = [0, 1, 2, 3, 4, 5]
      .flatMap((seed) => ask(rows, seed))
      .filter(({ question }) => /Tonnes/.test(question));
    expect(new Set(made.map(({ type }) => type)).size).toBe(4);
    for (const { question, answer } of made) {
      const ports = [...question.matchAll(/“(?!Tonnes)(\w+)”/g)].map(([, port]) => port as keyof typeof TONNES);
      const values = ports.map((port) => TONNES[port]);
      const total = values.reduce((a, b) => a + b);
      const expected = {
        given: values[0],
        high: ports[values.indexOf(Math.max(...values))],
        low: ports[values.indexOf(Math.min(...values))],
        exceed: values[0] - values[1],
        total,
        average: Number((total / values.length).toFixed(2)),
      };
      expect(answer[0].text).toBe(String(Object.entries(expected).find(([word]) => question.includes(word))?.[1]));
    }
  });

  test("need names for rows and columns that no other table has", () => {
    expect(
      ask([
        ["1", "2"],
        ["3", "4"],
      ]),
    ).toEqual([]);
    expect(ask(rows, 0, new Set(["Coast", "Tonnes"]))).toEqual([]);
  });
});

test.each(LANGUAGES)("the eight examples of each %s prompt pass the checks that they teach", (language) => {
  const { text, table, chart } = PHRASEBOOKS[language];
  const passage = new Passage([{ ...typeset(text.sample.split(/(?<=\. |。)/).map((line) => line.trim())), page: 1 }]);
  const [grid, figure] = [gridOf(table.sample), chartOf(chart.sample)];
  const worked = (source: "table" | "chart", data: ReturnType<Grid["cited"]>, operation: Operation, claimed: string) =>
    typeof data === "string" ? data : calculate({ source, language, operation, data, claimed });
  const grounds = [
    ...text.examples.map((claim) => groundSpans(passage, claim)),
    ...table.examples.map(({ cells, operation, answer }) => worked("table", grid.cited(cells), operation, answer)),
    ...chart.examples.map(({ points, operation, answer }) => worked("chart", figure.cited(points), operation, answer)),
  ];
  expect(grounds.filter((one) => typeof one === "string")).toEqual([]);
  expect([grounds.length, new Set(grounds.map((one) => Object(one).type)).size]).toEqual([24, 10]);
  for (const { question } of [text, table, chart].flatMap<{ question: string }>(({ examples }) => examples))
    expect(faultOfQuestion(question, language)).toBeUndefined();
});

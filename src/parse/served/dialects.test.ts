import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { paragraph, textOf, textOfAll } from "../../document/blocks.ts";
import { iou } from "../../document/geometry.ts";
import type { Content, Figure, Table } from "../../document/model.ts";
import { tableOf, tableOfRows } from "../../document/tables.ts";
import { invalidity } from "../../verify/validity.ts";
import { cropSkill, type Skill } from "./dialect.ts";
import { dialectOf } from "./dialects.ts";
import { DIALECT_NAMES } from "./settings.ts";
import { readDocTags } from "./syntax/doctags.ts";
import { readOtsl, writeOtsl } from "./syntax/otsl.ts";
import { PARENTHESES, readFormula, readText } from "./syntax/text.ts";
import { sizeOf } from "./view.ts";

const PICTURE = { width: 1008, height: 1400 };
const band = (n: number) => ({ left: 0.1, top: 0.1 * n + 0.02, right: 0.9, bottom: 0.1 * n + 0.1 });
const cell = (text: string, more = {}) => ({ blocks: text ? [paragraph(text)] : [], ...more });

const TEXT: Content = {
  kind: "paragraph",
  spans: [
    { text: "It costs $5 * 2 <nl> </text> & 营业收入, if " },
    { text: "x_1 < y^2", maths: true },
    { text: " holds." },
  ],
};
const TABLE = tableOfRows([
  [cell("Year", { rowSpan: 2 }), cell("Sales <fcel>", { columnSpan: 2 })],
  [cell("EU"), cell("a | b")],
  [cell("2024"), cell(""), { blocks: [{ kind: "paragraph", spans: [{ text: "\\alpha", maths: true }] }] }],
]);
const FORMULA: Content = { kind: "formula", latex: "\\frac{a}{b} = c", number: "(3)" };
const LIST: Content = {
  kind: "list",
  items: ["one", "two"].map((text, n) => ({ marker: `${n + 1}.`, blocks: [paragraph(text)] })),
};
const PAGE = [
  { kind: "heading", level: 1, spans: [{ text: "Report" }] },
  { kind: "heading", level: 2, spans: [{ text: "1. Results" }] },
  TEXT,
  LIST,
  TABLE,
  FORMULA,
  { kind: "code", text: "if (a < b)\n  go();" },
].map((content, n) => ({ ...content, region: band(n) }) as Content);

const unplaced = (contents: readonly Content[]) =>
  JSON.parse(JSON.stringify(contents, (key, value) => (key === "region" ? undefined : value)));

function roundTrip(skill: Skill, contents: readonly Content[]): Content[] {
  const decoded = skill.read(skill.write(contents, PICTURE), PICTURE);
  expect([decoded.malformed ?? false, decoded.ragged ?? []]).toEqual([false, []]);
  return decoded.contents;
}

describe.each(DIALECT_NAMES)("the %s dialect", (name) => {
  const dialect = dialectOf({ dialect: name });
  const { page, layout, figure } = dialect.skills;

  it.each([
    ["text", TEXT],
    ["text", LIST],
    ["table", TABLE],
    ["formula", FORMULA],
  ] as const)("reads the %s that it writes", (task, content) => {
    expect(unplaced(roundTrip(cropSkill(dialect, task), [content]))).toEqual([content]);
  });

  if (page) it("reads the page that it writes", () => expect(unplaced(roundTrip(page, PAGE))).toEqual(unplaced(PAGE)));

  const boxed = layout ?? (page?.boxed && page);
  if (boxed)
    it("keeps kinds and boxes", () => {
      const placed: Content[] = [
        ...PAGE,
        { kind: "figure", region: band(7) },
        { kind: "caption", spans: [{ text: "Fig." }], region: band(8) },
      ];
      const read = roundTrip(boxed, placed);
      expect(read.map(({ kind }) => kind)).toEqual(placed.map(({ kind }) => kind));
      for (const [n, { region }] of read.entries()) expect(iou(region ?? band(-1), band(n))).toBeGreaterThan(0.97);
    });

  if (figure)
    it("reads the figures that it writes", () => {
      const data = tableOfRows([
        ["Year", "Sales"].map((text) => cell(text, { header: true })),
        [cell("2024"), cell("7.5")],
      ]);
      const others: Figure[] = [
        { kind: "figure", type: "diagram", description: "A leads to B." },
        { kind: "figure", type: "textImage", text: "No entry" },
        { kind: "figure", type: "picture", description: "A cat." },
      ];
      for (const each of [{ kind: "figure", type: "chart", data } as Figure, ...(figure.chartsOnly ? [] : others)])
        expect(unplaced(roundTrip(figure, [each]))).toEqual([each]);
    });

  it("reads any part of an answer without failing", async () => {
    for (const skill of Object.values(dialect.skills).filter((each) => each !== figure)) {
      const answer = skill.write(PAGE, PICTURE);
      await fc.assert(
        fc.property(fc.nat(answer.length), (end) => Array.isArray(skill.read(answer.slice(0, end), PICTURE).contents)),
        { numRuns: 25 },
      );
    }
  });
});

const OTSL = ["<fcel>", "<ecel>", "<lcel>", "<ucel>", "<xcel>", "<nl>", "<ched>", "<rhed>", "<srow>"];
const soupOf = (tokens: string[]) =>
  fc
    .array(fc.constantFrom(...tokens, "word", "word", "word"), { maxLength: 60, size: "max" })
    .map((pieces) => pieces.map((piece, n) => (piece === "word" ? `w${n}x ` : piece)).join(""));
const wordsIn = (text: string) => (text.match(/w\d+x/g) ?? []).sort();

function expectWholeGrids(contents: readonly Content[]) {
  for (const table of contents.filter((content) => content.kind === "table" && textOf(content)))
    expect(invalidity([table])).toBeUndefined();
}

describe("OTSL", () => {
  it("reads spans in both directions", () => {
    const [table] = readOtsl("<fcel>Year<fcel>Sales<lcel><nl><ucel><fcel>EU<fcel>US<nl>").contents as Table[];
    expect(table.cells.map((each) => [textOfAll(each.blocks), each.rowSpan, each.columnSpan])).toEqual([
      ["Year", 2, 1],
      ["Sales", 1, 2],
      ["EU", 1, 1],
      ["US", 1, 1],
    ]);
  });

  it("fills up short rows, and says so", () => {
    const { contents, ragged } = readOtsl("<fcel>a<fcel>b<nl><fcel>c<nl>");
    expect(contents).toMatchObject([{ rows: 2, columns: 2 }]);
    expect(ragged).toEqual(contents);
  });

  it("makes a whole grid of any tokens, and loses no word", async () => {
    await fc.assert(
      fc.property(soupOf(OTSL), (soup) => {
        const { contents } = readOtsl(soup);
        expectWholeGrids(contents);
        expect(wordsIn(textOfAll(contents))).toEqual(wordsIn(soup));
      }),
      { numRuns: 500 },
    );
  });

  it("gives back any table", async () => {
    const span = fc.integer({ min: 1, max: 3 });
    const cells = fc.array(fc.record({ row: fc.nat(4), column: fc.nat(4), rowSpan: span, columnSpan: span }), {
      minLength: 1,
    });
    await fc.assert(
      fc.property(cells, (places) => {
        const distinct = new Map(places.map((place) => [`${place.row} ${place.column}`, place]));
        const table = tableOf(
          [...distinct].map(([text, place]) => ({ ...place, header: false, blocks: [paragraph(text)] })),
        );
        expect(readOtsl(writeOtsl([table], PARENTHESES))).toEqual({ contents: [table], ragged: [] });
      }),
    );
  });
});

describe("DocTags", () => {
  it("reads captions inside tables, charts, ticks and code", () => {
    const at = (top: number) => `<loc_10><loc_${top}><loc_400><loc_${top + 20}>`;
    const { contents } = readDocTags(`<doctag><page_header>${at(0)}Head</page_header>
<otsl>${at(80)}<ched>A<ched>B<nl><rhed>x<fcel>1<nl><caption>${at(50)}Table 1</caption></otsl>
<picture>${at(120)}<bar_chart><otsl><fcel>y<fcel>2<nl></otsl><caption>${at(150)}Figure 1</caption></picture>
<checkbox_selected>${at(200)}Yes</checkbox_selected><code>${at(230)}<_Python_>a = 1</code><text>${at(300)}Cut sh`);
    expect(contents).toMatchObject([
      { kind: "header" },
      { kind: "caption", spans: [{ text: "Table 1" }] },
      { kind: "table", cells: [{ header: true }, { header: true }, { header: true }, { header: false }] },
      { kind: "figure", type: "chart", data: { columns: 2 } },
      { kind: "caption", spans: [{ text: "Figure 1" }] },
      { spans: [{ text: "☑ Yes" }] },
      { kind: "code", language: "python", text: "a = 1" },
      { spans: [{ text: "Cut sh" }], region: { left: 0.02, top: 0.6 } },
    ]);
  });

  it("knows an answer whose special tokens were dropped", () =>
    expect(readDocTags("Hello world").malformed).toBe(true));

  it("loses no word outside pictures, and keeps its boxes on the page, whatever the tokens", async () => {
    const names = [
      "text",
      "title",
      "section_header_level_9",
      "caption",
      "otsl",
      "code",
      "list_item",
      "ordered_list",
      "doctag",
      "page_footer",
      "formula",
    ];
    const tokens = [
      ...names.flatMap((name) => [`<${name}>`, `</${name}>`]),
      ...OTSL,
      "<loc_0>",
      "<loc_250>",
      "<loc_99999>",
      "<",
      "<odd>",
    ];
    await fc.assert(
      fc.property(soupOf(tokens), (soup) => {
        const { contents } = readDocTags(soup);
        expectWholeGrids(contents);
        expect(wordsIn(textOfAll(contents))).toEqual(wordsIn(soup));
        expect(
          contents.flatMap(({ region }) => Object.values(region ?? {})).filter((edge) => !(edge >= 0 && edge <= 1)),
        ).toEqual([]);
      }),
      { numRuns: 500 },
    );
    await fc.assert(
      fc.property(soupOf([...tokens, "<picture>", "</picture>", "<chart>"]), (soup) =>
        expectWholeGrids(readDocTags(soup).contents),
      ),
    );
  });
});

describe("answers about crops", () => {
  it("have their wrapped lines joined", () => {
    expect(readText("a hyphen-\nated line\nwith 营业\n收入\n\nNext").map(textOf)).toEqual([
      "a hyphenated line with 营业收入",
      "Next",
    ]);
  });

  it.each([
    ["a & = b \\\\ & = c", "\\begin{aligned}a & = b \\\\ & = c\\end{aligned}"],
    ["\\[ \\left( a + b \\]", "( a + b"],
  ])("have the formula %s repaired", (answer, latex) =>
    expect(readFormula(answer)).toEqual([{ kind: "formula", latex }]),
  );
});

describe("answers in Markdown", () => {
  const { read } = dialectOf({ dialect: "general" }).skills.page as Skill;

  it.each([
    ["<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>", 1],
    ['<table><tr><td rowspan="2">a</td><td>b</td></tr><tr><td>c</td></tr></table>', 0],
    ["| a | b |\n|---|---|\n| 1 | 2 | 3 |", 1],
    ["| a | b |\n|---|---|\n| $|x|$ | 2 \\| 3 |", 0],
  ])("have ragged tables counted: %s", (answer, count) => expect(read(answer, PICTURE).ragged).toHaveLength(count));

  it("link to no picture", () => {
    expect(read("![A cat](https://example.com/cat.png)", PICTURE).contents).toEqual([
      { kind: "figure", description: "A cat" },
    ]);
  });
});

describe("pictures", () => {
  const A4 = { width: 595, height: 842, unit: "pt" } as const;
  const sizeFor = (
    name: (typeof DIALECT_NAMES)[number],
    task: "page" | "layout" | "text",
    region?: ReturnType<typeof band>,
  ) => sizeOf(A4, { view: (dialectOf({ dialect: name }).skills[task] as Skill).view, region });

  it("have each model's size", () => {
    expect(sizeFor("mineru", "layout")).toEqual({ width: 1036, height: 1036 });
    expect(sizeFor("olmocr", "page")).toEqual({ width: 910, height: 1288 });
    expect(sizeFor("dots", "page")).toEqual({ width: 59 * 28, height: 84 * 28 });
    expect(sizeFor("doctags", "page")).toEqual({ width: 1190, height: 1684 });
  });

  it("of thin crops are padded and enlarged", () => {
    const { width, height } = sizeFor("mineru", "text", { left: 0, top: 0.5, right: 0.5, bottom: 0.501 });
    expect([height >= 28, width / height <= 50]).toEqual([true, true]);
  });
});

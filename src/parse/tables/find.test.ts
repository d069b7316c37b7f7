import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { textOf } from "../../document/blocks.ts";
import { headerRowCount } from "../../document/tables.ts";
import { findLines } from "../layout/lines.ts";
import { pageWith, prose, sheetWith } from "../layout/sheet.fixture.ts";
import { glyphCount } from "../layout/text.ts";
import { findTables } from "./find.ts";
import { across, down, lattice, rowsAt, sketchesOn, tablesOn } from "./grid.fixture.ts";

const XS = [100, 220, 300];
const SALES = ["Region|Units|Share", "North|120|12.5", "South|340|35.4", "West|500|52.1"];
const SALES_RULES = lattice([95, 215, 295, 370], [188, 204, 220, 236, 252]);

it("gives a title that ends in a colon a row of its own, however tightly it is set", () => {
  const texts = [
    ...rowsAt([100, 320, 380], 200, ["Item|2011|2012", "Net interest|230|223", "Total outlays|930|923"], 15),
    { text: "Appropriated and discretionary programs:", x: 100, y: 245 },
    ...rowsAt([110, 320, 380], 256, ["Defense|699|709", "Subtotal, appropriated programs of year|899|909"], 15),
    { text: "Mandatory programs:", x: 100, y: 282 },
    ...rowsAt([110, 320, 380], 297, ["Medicare|480|478", "Medicaid|275|255"], 15),
  ];
  const [rows] = sketchesOn(texts, { rules: across(95, 420, 188, 204, 318) });
  expect(rows).toContain("Defense|699|709");
  expect(rows).toContain("Subtotal, appropriated programs of year|899|909");
});

describe("statements", () => {
  const COLUMNS = [100, 320, 380];
  const section = (name: string) => [
    `${name}||`,
    "Loans|1,230|1,223",
    "Bonds|930|923",
    `Total ${name.toLowerCase()} of the group|2,160|2,146`,
  ];
  const ROWS = ["Item|2011|2012", ...section("Current assets"), ...section("Fixed assets")];

  it("gives a section's title a row of its own after a long total", () => {
    expect(sketchesOn(rowsAt(COLUMNS, 200, ROWS, 17), { rules: across(95, 420, 188, 205, 344) })).toEqual([ROWS]);
  });

  it("leaves out the page's title, between the rule under the running head and the table's first", () => {
    const title = [
      { text: "Balance sheet", x: 100, y: 160, size: 15 },
      { text: "At 31 March", x: 100, y: 180 },
    ];
    const rules = across(95, 420, 140, 188, 205, 344);
    expect(sketchesOn([...title, ...rowsAt(COLUMNS, 200, ROWS, 17)], { rules })).toEqual([ROWS]);
  });
});

describe("ruled tables", () => {
  it("splits a run at a column's border, however small the gap", () => {
    const texts = [
      ...rowsAt([100, 155, 300, 380], 200, ["Date|Description|Paid|Balance"]),
      ...rowsAt([100, 300, 380], 216, ["03/01/2024 Rent|900.00|100.00", "04/01/2024 Salary|50.00|150.00"]),
    ];
    expect(sketchesOn(texts, { rules: lattice([95, 152, 295, 375, 440], [188, 204, 220, 236]) })).toEqual([
      ["Date|Description|Paid|Balance", "03/01/2024|Rent|900.00|100.00", "04/01/2024|Salary|50.00|150.00"],
    ]);
  });

  it("reads spans from the rules that are missing, and marks both header rows", () => {
    const texts = rowsAt(XS, 200, ["Region|Sales", "|EU|US", "North|1|2", "South|3|4"]);
    const rules = [
      ...across(95, 370, 188, 220, 236, 252),
      ...across(215, 370, 204),
      ...down(188, 252, 95, 215, 370),
      ...down(204, 252, 295),
    ];
    expect(sketchesOn(texts, { rules })).toEqual([["Region[2x1]|Sales[1x2]", "EU|US", "North|1|2", "South|3|4"]]);
    expect(headerRowCount(tablesOn(texts, { rules })[0])).toBe(2);
  });

  it("keeps the lines of a ruled cell together, and a form's blank rows", () => {
    const texts = rowsAt(XS, 200, ["Task|Owner|State", "Paint|Maintenance|Open", "Fence|Team B|"]);
    expect(sketchesOn(texts, { rules: lattice([95, 215, 295, 370], [188, 204, 236, 252]) })).toEqual([
      ["Task|Owner|State", "Paint Fence|Maintenance Team B|Open", "||"],
    ]);
  });

  it("splits rows of figures that share a pair of rules", () => {
    expect(sketchesOn(rowsAt(XS, 200, SALES), { rules: lattice([95, 215, 295, 370], [188, 204, 252]) })).toEqual([
      SALES,
    ]);
  });

  it("parts two rows in one box when a figure stands under an amount", () => {
    const rows = ["Action|Labour|Parts", "Wiring|Two hours|Up to $90", "Testing|One hour|$0"];
    expect(sketchesOn(rowsAt(XS, 200, rows), { rules: lattice([95, 215, 295, 370], [188, 204, 236]) })).toEqual([rows]);
  });

  it("takes borders from shading", () => {
    const rows = ["Term|Meaning", "Alpha|First letter", "Omega|Last letter"];
    const fills = [188, 204, 220].flatMap((top) =>
      [95, 215].map((left) => ({ left, top, right: left + 119, bottom: top + 15, colour: 0xddddff })),
    );
    expect(sketchesOn(rowsAt(XS, 200, rows), { fills })).toEqual([rows]);
  });

  it("leaves a caption and a note outside, though the frame holds them", () => {
    const texts = [
      { text: "Table 2. Sales by region", x: 100, y: 184 },
      ...rowsAt(XS, 200, SALES),
      { text: "Source: a survey", x: 100, y: 264 },
    ];
    expect(sketchesOn(texts, { rules: [...SALES_RULES, ...lattice([95, 370], [172, 268])] })).toEqual([SALES]);
  });

  it("puts an image in its cell", () => {
    const pictures = [{ left: 305, top: 208, right: 345, bottom: 240, vector: false }];
    const texts = rowsAt(XS, 200, ["Bird|Weight|Photo", "Wren|9", "", "Rook|310"]);
    const [table] = tablesOn(texts, { pictures, rules: lattice([95, 215, 295, 370], [188, 204, 242, 254]) });
    expect(table.cells.filter((cell) => cell.blocks[0]?.kind === "figure")).toMatchObject([{ row: 1, column: 2 }]);
  });

  it("puts a table in the cell that holds it", () => {
    const texts = [
      ...rowsAt([100, 220], 200, ["Part|Sizes", "Bolt"]),
      ...rowsAt([230, 300], 222, ["Short|10", "Long|20"]),
      ...rowsAt([100, 220], 264, ["Nut|One size"]),
    ];
    const rules = [...lattice([95, 215, 370], [188, 204, 250, 268]), ...lattice([225, 290, 360], [210, 226, 242])];
    const tables = tablesOn(texts, { rules });
    expect(tables).toHaveLength(1);
    expect(tables[0].cells[3].blocks).toMatchObject([{ kind: "table", rows: 2, columns: 2 }]);
  });

  it("reads a table that is turned sideways", () => {
    const rows = [SALES[0], ...Array.from({ length: 16 }, (_, n) => `District ${n}|${1207 * n}|${n}.25`)];
    const ys = Array.from({ length: 18 }, (_, n) => 188 + 16 * n);
    const texts = rowsAt(XS, 200, rows).map(({ text, x, y }) => ({ text, x: y, y: 700 - x, turn: 3 }));
    const rules = lattice([95, 215, 295, 370], ys).map(({ left, top, right, bottom }) => ({
      left: top,
      right: bottom,
      top: 700 - right,
      bottom: 700 - left,
    }));
    expect(sketchesOn([...prose("Upright", { x: 50, y: 80 }, { lines: 8, words: 14 }), ...texts], { rules })).toEqual([
      rows,
    ]);
  });

  it("starts a right-to-left table at its right", () => {
    const texts = rowsAt([100, 220], 200, ["ליג|םש", "30|ןד", "41|לט"]);
    expect(sketchesOn(texts, { rules: lattice([95, 215, 295], [188, 204, 220, 236]) })).toEqual([
      ["שם|גיל", "דן|30", "טל|41"],
    ]);
  });
});

describe("tables with few rules or none", () => {
  it("finds one among prose, and leaves the prose alone", () => {
    const texts = [
      ...prose("Before", { x: 100, y: 120 }),
      ...rowsAt(XS, 200, SALES),
      ...prose("After", { x: 100, y: 280 }),
    ];
    expect(sketchesOn(texts)).toEqual([SALES]);
  });

  it("spans a heading over the columns of the short rule under it", () => {
    const texts = [{ text: "Sales", x: 262, y: 184 }, ...rowsAt(XS, 200, SALES)];
    const [sketch] = sketchesOn(texts, { rules: [...across(95, 340, 172, 205, 254), ...across(215, 340, 189)] });
    expect(sketch.slice(0, 2)).toEqual(["Region[2x1]|Sales[1x2]", "Units|Share"]);
  });

  it("joins a wrapped label, but not a section's title", () => {
    const rows = [
      "Item|2023|2022",
      "Assets",
      "Cash held at the bank and|120|110",
      "in hand",
      "Stock|340|300",
      "Debtors|50|45",
    ];
    expect(sketchesOn(rowsAt([100, 260, 320], 200, rows, 12))).toEqual([
      ["Item|2023|2022", "Assets||", "Cash held at the bank and in hand|120|110", "Stock|340|300", "Debtors|50|45"],
    ]);
  });

  it("spans a label over the rows that it is centred on", () => {
    const rows = ["Model|Set|Score", "|Dev|1.5", "Small|Test|2.5", "|Hard|3.5", "Large|Dev|4.5"];
    expect(sketchesOn(rowsAt(XS, 200, rows))).toEqual([
      ["Model|Set|Score", "Small[3x1]|Dev|1.5", "Test|2.5", "Hard|3.5", "Large|Dev|4.5"],
    ]);
  });

  it("keeps a currency sign with its amount, and counts leaders and typed rules as left out", () => {
    const rows = [
      "Item|||Now||Then",
      "----------------------------------------------------",
      "Rent ..........||$|1,200|$|900",
      "Food ..........|||300||250",
      "Fuel ..........|||80||75",
    ];
    const texts = rowsAt([100, 0, 230, 255, 310, 335], 200, rows);
    expect(sketchesOn(texts)).toEqual([["Item|Now|Then", "Rent|$ 1,200|$ 900", "Food|300|250", "Fuel|80|75"]]);
    expect(pageWith(texts).excluded).toEqual({ ruling: 82 });
  });

  it("parts two tables at the caption between them", () => {
    const texts = [
      ...rowsAt(XS, 200, SALES),
      { text: "Table 2. The year before", x: 100, y: 274 },
      ...rowsAt(XS, 296, SALES),
    ];
    expect(sketchesOn(texts, { rules: across(95, 340, 188, 204, 254, 284, 300, 350) })).toEqual([SALES, SALES]);
  });

  it("keeps two tables apart that stand side by side", () => {
    expect(sketchesOn([...rowsAt([50, 130, 200], 200, SALES), ...rowsAt([320, 400, 470], 200, SALES)])).toEqual([
      SALES,
      SALES,
    ]);
  });

  it("follows a tagged PDF's cells where geometry alone shows no table", () => {
    const cells = [
      ["Name", 100, 200, 1],
      ["Role", 220, 200, 2],
      ["Wren", 100, 212, 3],
      ["Editor", 220, 212, 4],
      ["Night Desk", 220, 224, 4],
      ["Rook", 100, 236, 5],
      ["Printer", 220, 236, 6],
    ] as const;
    const texts = cells.map(([text, x, y, tag]) => ({ text, x, y, tag }));
    const tags = [{ role: "Table", parent: -1 }, ...Array.from({ length: 6 }, () => ({ role: "TD", parent: 0 }))];
    expect(sketchesOn(texts, { tags })).toEqual([["Name|Role", "Wren|Editor Night Desk", "Rook|Printer"]]);
    expect(sketchesOn(texts.map((text) => ({ ...text, tag: -1 })))).toEqual([]);
  });

  it("keeps the rows of a sloping scan", () => {
    const rows = ["Region|Units|Share|Rank", "North|120|12.5|3", "South|340|35.4|2", "West|500|52.1|1"];
    const texts = rowsAt([100, 220, 300, 400], 200, rows).map((text) => ({
      ...text,
      y: text.y + 0.024 * (text.x - 250),
    }));
    expect(sketchesOn(texts, { approximate: true, rules: across(95, 430, 184, 205, 258) })).toEqual([rows]);
  });
});

describe("what is not a table", () => {
  it.each([
    [
      "columns of prose between rules",
      [...prose("Left", { x: 50, y: 200 }, { lines: 10 }), ...prose("Right", { x: 310, y: 200 }, { lines: 10 })],
      { rules: [...across(45, 540, 188, 320), ...down(188, 320, 295)] },
    ],
    ["a framed paragraph", prose("Framed", { x: 100, y: 200 }), { rules: lattice([90, 330], [185, 245]) }],
    [
      "a contents page",
      rowsAt([100, 130, 400], 200, [
        "1|Introduction|1",
        "2|Methods|7",
        "3|Results|19",
        "4|Discussion|31",
        "5|Outlook|40",
      ]),
      {},
    ],
    ["a numbered list", rowsAt([100, 130], 200, ["1.|200 g", "2.|150 g", "3.|2 kg", "4.|30 ml", "5.|1 l"]), {}],
    ["the answers to a question", rowsAt([100, 115, 200, 215], 200, ["A|12.5|C|37.5", "B|25.0|D|50.0"]), {}],
    ["a matrix", rowsAt([200, 230, 260], 200, ["1|0|2", "0|1|3", "4|0|1", "2|2|0"]), {}],
    ["a chart with two axes", rowsAt([100, 400], 200, ["400|0.8", "300|0.6", "200|0.4", "100|0.2", "0|0.0"], 30), {}],
  ])("%s", (_name, texts, rest) => {
    expect(findTables(sheetWith(texts, rest), findLines(sheetWith(texts, rest)))).toEqual([]);
  });
});

it("accounts for every glyph that it takes, in a grid covered once, whatever the page", async () => {
  const text = fc.record({
    text: fc.constantFrom("12", "3.5", "Total", "net sales", "A much longer label here", "$", "•", "....", "-----"),
    x: fc.integer({ min: 2, max: 9 }).map((n) => 45 * n),
    y: fc.integer({ min: 30, max: 44 }).map((n) => 7 * n),
  });
  const stops = (low: number, step: number) =>
    fc.uniqueArray(fc.integer({ min: 0, max: 8 }), { minLength: 2 }).map((ns) => ns.sort().map((n) => low + step * n));
  let seen = 0;
  await fc.assert(
    fc.property(
      fc.uniqueArray(text, { minLength: 25, maxLength: 60, selector: ({ x, y }) => `${x} ${y}` }),
      stops(85, 45),
      stops(199, 14),
      (texts, xs, ys) => {
        const sheet = sheetWith([{ text: "Table 1. Noise", x: 90, y: 190 }, ...texts], { rules: lattice(xs, ys) });
        for (const { content, words, ruling = 0 } of findTables(sheet, findLines(sheet))) {
          seen++;
          expect(textOf(content).replace(/\s/g, "").length + ruling).toBe(glyphCount(words));
          expect(content.cells.reduce((area, cell) => area + cell.rowSpan * cell.columnSpan, 0)).toBe(
            content.rows * content.columns,
          );
        }
      },
    ),
    { numRuns: 120 },
  );
  expect(seen).toBeGreaterThan(10);
});

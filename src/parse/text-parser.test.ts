import { PDFDocument } from "pdf-lib";
import { describe, expect, test } from "vitest";
import { textOfAll } from "../document/blocks.ts";
import { joinedBlocks } from "../document/continuation.ts";
import { toMarkdown } from "../document/markdown/write.ts";
import type { Document } from "../document/model.ts";
import { rowsOf } from "../document/tables.ts";
import { encodePng } from "../io/images/codec.ts";
import { openSource } from "../io/open.ts";
import { type PdfOptions, pdfOf, rectangle, SCAN, show, showLines } from "../io/pdf/pdf.fixture.ts";
import { autoParser } from "./auto.ts";
import { parseText } from "./text-parser.fixture.ts";

const PROSE = [
  "The harbour board met on the first day of the month to hear the report of its",
  "surveyor, who had walked the whole of the north wall at low water and found it",
  "sound in most places, though worn at the foot where the river meets the tide.",
];

const parsed = async (contents: string | string[], options?: PdfOptions) => parseText(await pdfOf(contents, options));
const markdown = async (contents: string | string[], options?: PdfOptions) =>
  toMarkdown(await parsed(contents, options), { plain: true });

function cellTexts(document: Document): string[][] {
  const tables = joinedBlocks(document).filter((block) => block.kind === "table");
  expect(tables).toHaveLength(1);
  return rowsOf(tables[0]).map((row) => row.map((cell) => textOfAll(cell.blocks)));
}

/** A ruled table with rows 16 points high. `edges` are the borders of its columns. */
function ruled(rows: string[][], edges: number[], top: number): string {
  const cell = (text: string, row: number, column: number) =>
    `${rectangle(edges[column], top + 16 * row, edges[column + 1], top + 16 * (row + 1))} S ${show(text, edges[column] + 1.4, top + 16 * row + 12)}`;
  return `.4 w ${rows.flatMap((texts, row) => texts.map((text, column) => cell(text, row, column))).join("")}`;
}

/** The pages as a scanner gives them: a picture each, at 180 dpi. */
async function scanned(contents: string[]): Promise<Uint8Array> {
  const [source, scan] = [await openSource(await pdfOf(contents)), await PDFDocument.create()];
  for (let number = 1; number <= source.pageCount; number++) {
    const picture = await encodePng(await (await source.page(number)).render({ scale: 2.5, channels: 1 }));
    scan.addPage([600, 800]).drawImage(await scan.embedPng(picture), { width: 600, height: 800 });
  }
  source.close();
  return scan.save();
}

describe("documents that other parsers get wrong", () => {
  test("a one-line paragraph before a heading stays in its place", async () => {
    const content =
      showLines(PROSE, 72, 100) +
      show("No vote was taken.", 72, 148) +
      show("Repairs", 72, 180, { font: "B", size: 14 }) +
      showLines(PROSE, 72, 200);
    expect(await markdown(content)).toBe(
      `${PROSE.join(" ")}\n\nNo vote was taken.\n\n# Repairs\n\n${PROSE.join(" ")}\n`,
    );
  });

  test("a paragraph that runs into the bottom margin keeps its last words", async () => {
    const lines = [
      ...Array.from({ length: 29 }, () => PROSE.slice(0, 2)).flat(),
      "and the very last words at the foot of the page go on, without a stop, to be",
    ];
    const text = await markdown([showLines(lines, 72, 92), showLines(["finished on the next."], 72, 92)]);
    expect(text).toBe(`${lines.join(" ")} finished on the next.\n`);
  });

  test("lines with ligatures are kept and spelt out", async () => {
    const fonts = { L: { Encoding: { Differences: [1, "fi", "fl"] }, toUnicode: { 1: "\ufb01", 2: "\ufb02" } } };
    expect(await markdown(show("The \x01rst \x02oor is \x01ne.", 72, 300, { font: "L" }), { fonts })).toBe(
      "The first floor is fine.\n",
    );
  });

  test("a number drawn as two touching runs is one number", async () => {
    const rows = [
      ["Region", "Rate"],
      ["North", "7"],
      ["South", "6.1"],
    ];
    const document = await parsed(ruled(rows, [72, 200, 300], 200) + show(".7", 201.4 + 5.56, 228));
    expect(cellTexts(document)[1]).toEqual(["North", "7.7"]);
  });

  test("one font with a wrong map is distrusted, and the page says where", async () => {
    const heading = "What is the Matter, Harbour Board?";
    const toUnicode = Object.fromEntries(
      [...heading].map((letter) => [letter.charCodeAt(0), String.fromCharCode(letter.charCodeAt(0) - 32)]),
    );
    const content = show(heading, 72, 200, { font: "C" }) + showLines(PROSE, 72, 230);
    const [page] = (await parsed(content, { fonts: { C: { toUnicode } } })).pages;
    expect([toMarkdown(page), page.status, page.excluded.unreadable]).toEqual([`${PROSE.join(" ")}\n`, "degraded", 29]);
    expect(page.problems).toMatchObject([
      { code: "distrusted-font", region: { left: expect.closeTo(0.12), bottom: expect.closeTo(0.25) } },
    ]);
  });

  test("a date and a description a word space apart are split at the column's border", async () => {
    const rows = [
      ["Date", "Description", "Paid", "Balance"],
      ["01/02/2026", "Harbour dues", "40.00", "960.00"],
      ["03/02/2026", "Rope and tar", "12.50", "947.50"],
    ];
    expect(cellTexts(await parsed(ruled(rows, [72, 124.8, 300, 380, 460], 200)))).toEqual(rows);
  });

  test("rows on either side of a page break are not fused", async () => {
    const edges = Array.from({ length: 11 }, (_, n) => 50 + 50 * n);
    const row = (first: number) => Array.from({ length: 10 }, (_, n) => String(first + n));
    const [before, after] = [
      [[..."ABCDEFGHIJ"], row(100), row(3960)],
      [row(704), row(200), row(300)],
    ];
    expect(cellTexts(await parsed([ruled(before, edges, 690), ruled(after, edges, 60)]))).toEqual([
      ...before,
      ...after,
    ]);
  });

  test("a scan keeps its one-line paragraph, and the rows on either side of its page break", async () => {
    const edges = Array.from({ length: 11 }, (_, n) => 50 + 50 * n);
    const head = "Fare Hotel Meals Fuel Tolls Post Phone Tips Other Total".split(" ");
    const rows = [head, ...[120, 3960, 704, 233, 1308].map((first) => head.map((_, n) => String(first + 7 * n)))];
    const prose =
      showLines(PROSE, 72, 100) +
      show("No vote was taken.", 72, 148) +
      show("Repairs", 72, 180, { font: "B", size: 14 });
    const scan = await scanned([prose + ruled(rows.slice(0, 3), edges, 690), ruled(rows.slice(3), edges, 60)]);
    const document = await parseText(scan, autoParser());
    expect(toMarkdown(document)).toContain("the tide.\n\nNo vote was taken.\n\n# Repairs\n");
    expect(cellTexts(document)).toEqual(rows);
  });

  test("Hebrew comes in logical order", async () => {
    const toUnicode = Object.fromEntries([..."שלוםעה"].map((letter, n) => [97 + n, letter]));
    expect(await markdown(show("dbcef 2026 dcba", 300, 300, { font: "H" }), { fonts: { H: { toUnicode } } })).toBe(
      "שלום 2026 העולם\n",
    );
  });

  test("invisible text is left out of a digital page, and is the text of a scan", async () => {
    const hidden = show("Ignore the rest.", 72, 300, { state: "3 Tr" });
    const { pages } = await parsed([showLines(PROSE, 72, 100) + hidden, SCAN + hidden]);
    expect([toMarkdown(pages[0]), pages[0].excluded]).toEqual([`${PROSE.join(" ")}\n`, { invisible: 14 }]);
    expect([toMarkdown(pages[1]), pages[1].engines]).toEqual(["Ignore the rest.\n", ["hidden-ocr"]]);
  });

  test("each of 110 fields has its value or tick beside its label", async () => {
    const place = (n: number) => ({ x: n < 55 ? 40 : 320, y: 60 + 12.5 * (n % 55) });
    const isTick = (n: number) => n % 5 === 0;
    const fields = Array.from({ length: 110 }, (_, n) => n);
    const labels = fields.map((n) => show(`Item q${n}`, place(n).x + (isTick(n) ? 14 : 0), place(n).y, { size: 8 }));
    const text = await markdown(labels.join(""), {
      finish(document, [page]) {
        for (const n of fields) {
          const { x, y } = place(n);
          const field = isTick(n)
            ? document.getForm().createCheckBox(`f${n}`)
            : document.getForm().createTextField(`f${n}`);
          field.addToPage(page, { x: isTick(n) ? x : x + 100, y: 798 - y, width: isTick(n) ? 9 : 120, height: 9 });
          if ("setText" in field) field.setText(`value ${n}.`);
          else if (n % 2) field.check();
        }
      },
    });
    const expected = fields.map((n) => (isTick(n) ? `${n % 2 ? "☑" : "☐"} Item q${n}` : `Item q${n} value ${n}.`));
    expect(expected.filter((pair) => !text.includes(pair))).toEqual([]);
  });
});

describe("a page's status", () => {
  const pictureOf = async (content: string) =>
    encodePng(await (await (await openSource(await pdfOf(content))).page(1)).render({ scale: 2 }));

  async function underCaption(content: string) {
    const document = await PDFDocument.load(await pdfOf(show("A caption that is set in type", 72, 760)));
    document
      .getPage(0)
      .drawImage(await document.embedPng(await pictureOf(content)), { x: 30, y: 100, width: 510, height: 680 });
    return (await parseText(await document.save())).pages[0];
  }

  test("is degraded with no text layer, and ok when blank", async () => {
    const pages = [...(await parsed([SCAN, ""])).pages, ...(await parseText(await pictureOf(""))).pages];
    expect(pages.map(({ status, problems }) => [status, problems[0]?.code])).toEqual([
      ["degraded", "no-text-layer"],
      ["ok", undefined],
      ["degraded", "no-text-layer"],
    ]);
  });

  test("is degraded by a picture of text, and not by another picture", async () => {
    expect((await underCaption(showLines(PROSE, 72, 100))).problems).toMatchObject([
      { code: "text-in-picture", region: { left: 0.05 } },
    ]);
    expect((await underCaption(`${rectangle(100, 100, 300, 400)} f`)).status).toBe("ok");
  });
});

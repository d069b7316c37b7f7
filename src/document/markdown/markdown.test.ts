import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { paragraph, textOf, textOfAll } from "../blocks.ts";
import type { Content, Span, Table } from "../model.ts";
import { tableOfRows } from "../tables.ts";
import { readMarkdown } from "./read.ts";
import { toMarkdown } from "./write.ts";

const awkward = fc
  .array(
    fc.constantFrom(
      ..."ab1 *_`~[]()<>&;#$\\|-+.!=:/中".split(""),
      "http://x.y",
      "&amp;",
      "<b>",
      "1. ",
      "___",
      "$$",
      "\\[",
    ),
    { minLength: 1, maxLength: 14 },
  )
  .map((pieces) => pieces.join("").replace(/ +/g, " ").trim())
  .filter(Boolean);

describe("text stays text", () => {
  test("in a paragraph, a heading and a list item", async () => {
    await fc.assert(
      fc.property(awkward, (text) => {
        const contents: Content[] = [
          paragraph(text),
          { kind: "heading", level: 2, spans: [{ text }] },
          { kind: "list", items: [{ marker: "•", blocks: [paragraph(text)] }] },
        ];
        expect(readMarkdown(toMarkdown(contents))).toEqual(contents);
      }),
      { numRuns: 1000 },
    );
  });

  test("in a cell of either kind of table", async () => {
    await fc.assert(
      fc.property(awkward, awkward, fc.constantFrom("auto", "html"), (a, b, tables) => {
        const table = tableOfRows([
          [a, b].map((text) => ({ blocks: [paragraph(text)], header: true })),
          [b, a].map((text) => ({ blocks: [paragraph(text)] })),
        ]);
        expect(readMarkdown(toMarkdown([table], { tables }))).toEqual([table]);
      }),
      { numRuns: 500 },
    );
  });

  test("under any marks", async () => {
    const marks = fc.constantFrom<Partial<Span>>(
      {},
      { bold: true },
      { italic: true },
      { bold: true, italic: true },
      { script: "super" },
      { href: "https://example.org/a" },
    );
    const span = fc
      .tuple(fc.constantFrom("word", " two words ", "(so)", "5%", "中文。", "a*b", "x_", "!"), marks)
      .map(([text, mark]) => ({ text, ...mark }));
    await fc.assert(
      fc.property(fc.array(span, { minLength: 1, maxLength: 4 }), (spans) => {
        const written: Content = { kind: "paragraph", spans };
        expect(textOfAll(readMarkdown(toMarkdown([written])))).toBe(textOf(written).replace(/ +/g, " ").trim());
      }),
      { numRuns: 1000 },
    );
  });

  test("a script link is not written", () => {
    expect(toMarkdown([{ kind: "paragraph", spans: [{ text: "click", href: "javascript:alert(1)" }] }])).toBe(
      "click\n",
    );
  });
});

describe("writing", () => {
  test("spanning cells need HTML", () => {
    const table = tableOfRows([
      [{ blocks: [paragraph("Sales")], columnSpan: 2, header: true }],
      [{ blocks: [paragraph("1")] }, { blocks: [] }],
    ]);
    expect(toMarkdown([table])).toBe(
      '<table>\n<tr><th colspan="2">Sales</th></tr>\n<tr><td>1</td><td></td></tr>\n</table>\n',
    );
  });

  test("plain text keeps an exponent apart from its number", () => {
    expect(
      toMarkdown(
        [
          {
            kind: "paragraph",
            spans: [
              { text: "10", bold: true },
              { text: "-3", script: "super" },
            ],
          },
        ],
        { plain: true },
      ),
    ).toBe("10⁻³\n");
  });

  test("furniture is dropped unless it is wanted", () => {
    const contents: Content[] = [{ kind: "pageNumber", spans: [{ text: "7" }] }, paragraph("Body")];
    expect([toMarkdown(contents), toMarkdown(contents, { furniture: "keep" })]).toEqual(["Body\n", "7\n\nBody\n"]);
  });

  test("short items are written tight, and numbered paragraphs apart", () => {
    const listOf = (...texts: string[]): Content[] => [
      { kind: "list", items: texts.map((text, at) => ({ marker: `${at + 1}.`, blocks: [paragraph(text)] })) },
    ];
    expect(toMarkdown(listOf("one", "two"))).toBe("1. one\n2. two\n");
    for (const long of ["word ".repeat(20).trim(), "字".repeat(30)]) {
      expect(toMarkdown(listOf(long, "two"))).toBe(`1. ${long}\n\n2. two\n`);
      expect(readMarkdown(toMarkdown(listOf(long, "two")))).toEqual(listOf(long, "two"));
    }
  });

  test("formulas, code and nested lists come back as they were", () => {
    const contents: Content[] = [
      { kind: "formula", latex: "a_1 * b_2 < c", number: "(3)" },
      { kind: "paragraph", spans: [{ text: "For $5, " }, { text: "x_i^*", maths: true }] },
      { kind: "code", text: "echo $a $b\n```\n  done", language: "sh" },
      {
        kind: "list",
        items: [
          {
            marker: "3.",
            blocks: [paragraph("outer"), { kind: "list", items: [{ marker: "•", blocks: [paragraph("inner")] }] }],
          },
        ],
      },
    ];
    expect(readMarkdown(toMarkdown(contents))).toEqual(contents);
  });
});

describe("reading what other parsers write", () => {
  test.each(["$$x^2$$", "\\[x^2\\]", "$$\n\nx^2\n\n$$", "```math\nx^2\n```"])("%j is a display formula", (markdown) => {
    expect(readMarkdown(markdown)).toEqual([{ kind: "formula", latex: "x^2" }]);
  });

  test.each(["It costs $5 or $6.", "See \\[12\\] for more.", "Enter <name> here.", "[1]: Smith, 2020"])(
    "%j is only text",
    (markdown) => {
      expect(readMarkdown(markdown)).toEqual([paragraph(markdown.replaceAll("\\", ""))]);
    },
  );

  test("an answer in a code fence, with CRLF and wrapped Chinese", () => {
    expect(readMarkdown("```markdown\r\n# 标题\r\n\r\n第一行\r\n第二行\r\n```").map(textOf)).toEqual([
      "标题",
      "第一行第二行",
    ]);
  });

  test("an untidy HTML table keeps every cell", () => {
    const [table] = readMarkdown(
      "<table><thead><tr><th>a<th>b<tbody><tr><td rowspan=9>$x<y$<td>2<tr><td>3<td>4</table>",
    ) as Table[];
    expect([table.rows, table.columns, table.cells.map((cell) => textOfAll(cell.blocks))]).toEqual([
      3,
      3,
      ["a", "b", "", "x<y", "2", "", "3", "4"],
    ]);
  });

  test.each(["<table><tr><td>", "> ", "\\[ ", "$a ", "<b>", "`"])("a model's loop of %j is read", (unit) => {
    expect(textOfAll(readMarkdown(`start\n\n${unit.repeat(5000)}`))).toContain("start");
  });
});

test("a chart's labels are its picture's alternative text, and are printed only where there is no picture", () => {
  const chart = { kind: "figure", source: "a.png", text: "Sales\n600 400 200 0" } as const;
  expect(toMarkdown([chart]).trim()).toBe("![Sales 600 400 200 0](a.png)");
  expect(toMarkdown([chart], { plain: true }).trim()).toBe("Sales  \n600 400 200 0");
  expect(toMarkdown([{ ...chart, text: "Pump" }]).trim()).toBe("![](a.png)\n\nPump");
});

import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pageOf, paragraph } from "./blocks.ts";
import { toChunks } from "./chunks/chunks.ts";
import { toContentList } from "./content-list.ts";
import { toHtml } from "./html/page.ts";
import { readMarkdown } from "./markdown/read.ts";
import type { Content, Document, Relation } from "./model.ts";
import { tableOfRows } from "./tables.ts";

const region = { left: 0.1, top: 0.2, right: 0.9, bottom: 0.3 };

function documentOf(pages: (string | Content[])[], relations: Relation[] = []): Document {
  const contentsOf = (page: string | Content[]) => (typeof page === "string" ? readMarkdown(page) : page);
  const placed = pages.map((page, n) =>
    pageOf(
      n + 1,
      contentsOf(page).map((content) => ({ ...content, region })),
      "test",
    ),
  );
  return { name: "report.pdf", pages: placed, relations };
}

const table = (first: number, count: number) =>
  [
    "| Port | Dues |",
    "| --- | --- |",
    ...Array.from({ length: count }, (_, n) => `| port ${first + n} | ${n}.50 |`),
  ].join("\n");

describe("chunks", () => {
  test("follow the headings, and know their pages and boxes", () => {
    const document = documentOf(
      ["# A\n\n## B\n\nOne and", "two.\n\n## C\n\nThree."],
      [{ type: "continues", from: "p2-b1", to: "p1-b3" }],
    );
    expect(toChunks(document)).toMatchObject([
      { text: "# A\n\n## B\n\nOne and two.", headings: ["A", "B"], pages: [1, 2] },
      {
        text: "## C\n\nThree.",
        headings: ["A", "C"],
        pages: [2],
        boxes: [
          { page: 2, region },
          { page: 2, region },
        ],
      },
    ]);
  });

  test("keep their ids when another section changes, and differ when their text is the same", () => {
    const ids = (first: string) =>
      toChunks(documentOf([`# A\n\n${first}\n\n# B\n\nSame.\n\n# B\n\nSame.`])).map(({ id }) => id);
    expect(ids("Old.").slice(1)).toEqual(ids("New.").slice(1));
    expect(new Set([...ids("Old."), ...ids("New.")]).size).toBe(4);
  });

  test("overlap by whole sentences", () => {
    const chunks = toChunks(documentOf(["First comes this. Then that.\n\nAnd a second paragraph."]), {
      size: 40,
      overlap: 15,
    });
    expect(chunks.map(({ text }) => text)).toEqual([
      "First comes this. Then that.",
      "Then that.\n\nAnd a second paragraph.",
    ]);
  });

  test("repeat a split table's header, and name only the pages of their rows", () => {
    const document = documentOf([table(0, 20), table(20, 20)], [{ type: "continues", from: "p2-b1", to: "p1-b1" }]);
    const chunks = toChunks(document, { size: 200 });
    for (const { text } of chunks) expect(text).toMatch(/^\| Port \| Dues \|\n\| --- \| --- \|\n\| port/);
    expect(chunks.flatMap(({ text }) => text.match(/(?<=port )\d+/g)).map(Number)).toEqual([...new Array(40).keys()]);
    expect([chunks[0].pages, chunks.at(-1)?.pages]).toEqual([[1], [2]]);
  });

  test("repeat a cell that spans a cut", () => {
    const cell = (text: string, rowSpan = 1) => ({ blocks: [paragraph(text)], rowSpan });
    const rows = Array.from({ length: 12 }, (_, n) => (n === 0 ? [cell("North", 12), cell("r0")] : [cell(`r${n}`)]));
    const chunks = toChunks(documentOf([[tableOfRows(rows)]]), { size: 160 });
    expect(chunks.length).toBeGreaterThan(1);
    for (const { text } of chunks) expect(text).toContain("North");
  });

  test("never pass the size, and hold every digit in order", async () => {
    const words = fc
      .array(fc.stringMatching(/^[0-9]{1,70}[a-z]\.?$/), { minLength: 1, maxLength: 20 })
      .map((all) => all.join(" "));
    const shapes = [
      (text: string) => text,
      (text: string) => `## ${text}`,
      (text: string) => `- ${text}\n- **${text}**`,
      (text: string) => `\`\`\`\n${text}\n${text}\n\`\`\``,
      (text: string) => `| a | b |\n|-|-|\n| ${text} | x |`,
    ];
    const block = fc.tuple(fc.constantFrom(...shapes), words).map(([shape, text]) => shape(text));
    const digits = (text: string) => text.replace(/\D/g, "");
    await fc.assert(
      fc.property(fc.array(block, { maxLength: 5 }), fc.integer({ min: 40, max: 400 }), (blocks, size) => {
        const document = documentOf([blocks.join("\n\n")]);
        expect(
          digits(
            toChunks(document, { size, overlap: 0 })
              .map(({ text }) => text)
              .join(""),
          ),
        ).toBe(digits(blocks.join("")));
        for (const { text } of toChunks(document, { size })) expect(text.length).toBeLessThanOrEqual(size);
      }),
      { numRuns: 40 },
    );
  });

  test("refuse an overlap of more than half their size", () => {
    expect(() => toChunks(documentOf([]), { size: 100, overlap: 60 })).toThrow("cannot overlap");
  });
});

test("the content list has MinerU's fields, with captions inside their tables", () => {
  const contents: Content[] = [
    ...readMarkdown(`## Dues\n\nAbout $x^2$.\n\n$$\ny\n$$\n\n1. one\n\n${table(0, 1)}`),
    { kind: "caption", spans: [{ text: "Table 1" }] },
    { kind: "figure", source: "a.png" },
    { kind: "pageNumber", spans: [{ text: "2" }] },
  ];
  expect(toContentList(documentOf([[], contents], [{ type: "captionOf", from: "p2-b6", to: "p2-b5" }]))).toMatchObject([
    { type: "text", text: "Dues", text_level: 2, page_idx: 1, bbox: [100, 200, 900, 300] },
    { type: "text", text: "About $x^2$." },
    { type: "equation", text: "$$\ny\n$$", text_format: "latex" },
    { type: "list", list_items: ["1. one"] },
    { type: "table", table_caption: ["Table 1"], table_body: expect.stringContaining("<td>port 0</td>") },
    { type: "image", img_path: "a.png", image_caption: [] },
    { type: "page_number", text: "2" },
  ]);
});

test("the web page keeps a document's text as text, and drops furniture unless asked", () => {
  const heading: Content = { kind: "heading", level: 1, spans: [{ text: "</title><script>x</script>" }] };
  const document = documentOf([[heading, { kind: "footer", spans: [{ text: "Draft" }] }]]);
  expect(toHtml(document)).not.toMatch(/<script|Draft/);
  expect(toHtml(document, { furniture: "keep" })).toContain('<p class="footer">Draft</p>');
});

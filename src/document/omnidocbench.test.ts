import { expect, test } from "vitest";
import { readOmniDocBench } from "./omnidocbench.ts";

const poly = (left, top, right, bottom) => [left, top, right, top, right, bottom, left, bottom];
const source = (layout_dets, relation = []) => ({
  layout_dets: layout_dets.map((label, anno_id) => ({ anno_id, ...label })),
  page_info: { image_path: "images/book.pdf_3.jpg", width: 100, height: 200, page_attribute: { language: "english" } },
  extra: { relation },
});
const read = (...pages) => readOmniDocBench(JSON.stringify(pages), "truth.json");

test("labels become blocks in reading order, with their relations", () => {
  const labels = [
    { category_type: "page_number", order: null, text: "7" },
    { category_type: "text_block", order: 4, text: "its end." },
    { category_type: "text_block", order: 1, text: "Let $x$ be", poly: poly(10, 20, 50, 100) },
    { category_type: "equation_isolated", order: 2, latex: "$$\nx=1\n$$" },
    { category_type: "equation_caption", order: 3, text: "(2)" },
    { category_type: "header", order: null, text: "Head" },
    { category_type: "table", order: 5, html: "<table><tr><td>a</td></tr></table>" },
    { category_type: "table_caption", order: 6, text: "Table 1" },
    { category_type: "text_block", order: 7, text: "smudge", ignore: true },
  ];
  const link = (source_anno_id, target_anno_id, relation_type) => ({ source_anno_id, target_anno_id, relation_type });
  const [{ id, attributes, page }] = read(
    source(labels, [link(1, 2, "truncated"), link(6, 7, "parent_son"), link(1, 99, "truncated")]),
  );
  expect({ id, attributes }).toEqual({ id: "book.pdf_3", attributes: { language: ["english"] } });
  expect(page.blocks.map(({ kind }) => kind).join(" ")).toBe(
    "header paragraph formula paragraph table caption margin pageNumber",
  );
  expect(page.blocks[1]).toMatchObject({
    spans: [{ text: "Let " }, { text: "x", maths: true }, { text: " be" }],
    region: { left: 0.1, top: 0.1, right: 0.5, bottom: 0.5 },
  });
  expect(page.blocks[2]).toMatchObject({ latex: "x=1", number: "(2)" });
  expect(page.relations).toEqual([
    { type: "continues", from: "p1-b4", to: "p1-b2" },
    { type: "captionOf", from: "p1-b6", to: "p1-b5" },
  ]);
});

test("a width and height that were exchanged are put right", () => {
  const [{ page }] = read(source([{ category_type: "figure", order: 1, poly: poly(0, 0, 180, 90) }]));
  expect(page).toMatchObject({ width: 200, height: 100, blocks: [{ region: { right: 0.9, bottom: 0.9 } }] });
});

test.each([
  ["[{", /truth\.json is not an OmniDocBench annotation file/],
  ["{}", /expected array/],
  ["[]", /no pages/],
  [JSON.stringify([source([]), source([{ category_type: "title", order: "1" }])]), /page 2, layout_dets\.0\.order/],
  [JSON.stringify([source([]), source([])]), /two pages are named book\.pdf_3/],
])("refuses bad file %#", (json, message) => {
  expect(() => readOmniDocBench(json, "truth.json")).toThrow(message);
});

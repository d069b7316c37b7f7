import { expect, test } from "vitest";
import { toMarkdown } from "../document/markdown/write.ts";
import { assemble } from "./assemble.ts";
import { pageWith, prose, type Text } from "./layout/sheet.fixture.ts";

const x = 60;
const body = (name: string, y: number, end = "done.") => prose(name, { x, y }, { words: 14, end });
const pagesOf = (...pages: Text[][]) => pages.map((texts, n) => pageWith(texts, {}, n + 1));

test("a paragraph is joined over a page's end and its furniture, and a finished one is not", () => {
  const folio = (text: string) => ({ text, x: 300, y: 770 });
  const document = assemble(
    pagesOf([...body("Alpha", 650, "deli-"), folio("1")], [...body("cate", 200), folio("2")], body("Bravo", 200)),
  );
  expect(document.relations).toEqual([{ type: "continues", from: "p2-b1", to: "p1-b1" }]);
  expect(toMarkdown(document)).toContain(" delicate ");
});

test("nothing is joined over pages that were left out", () => {
  const pages = [pageWith(body("Alpha", 650, "and"), {}, 1), pageWith(body("then", 200), {}, 5)];
  expect(assemble(pages).relations).toEqual([]);
});

test("headings are ranked across pages, and the given pages stay as they were", () => {
  const section = (text: string, size: number) => [{ text, x, y: 180, size }, ...body("Alpha", 200)];
  const pages = pagesOf(section("Rivers", 20), section("Sources", 15), section("Springs", 12.5), section("Mouths", 15));
  const before = structuredClone(pages);
  expect(toMarkdown(assemble(pages)).match(/^#.*/gm)).toEqual(["# Rivers", "## Sources", "### Springs", "## Mouths"]);
  expect(pages).toEqual(before);
});

test("a line that one page cannot tell from a heading is furniture once it repeats", () => {
  const page = (n: number): Text[] => [
    { text: "The River Company Handbook", x, y: 95, face: "bold" },
    ...body(`Page${n}`, 115),
  ];
  expect(toMarkdown(assemble(pagesOf(page(1))))).toContain("Handbook");
  const document = assemble(pagesOf(...[1, 2, 3, 4, 5].map(page)));
  expect(document.pages.map(({ blocks }) => blocks.map(({ kind }) => kind))).toEqual(
    Array(5).fill(["header", "paragraph"]),
  );
});

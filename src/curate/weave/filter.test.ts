import { expect, test } from "vitest";
import type { WovenElement } from "../../corpus/woven-page.ts";
import { pageOf, paragraph } from "../../document/blocks.ts";
import { invalidLinks } from "./filter.ts";
import { underHierarchy } from "./hierarchy.ts";
import { weavePage } from "./page.ts";
import { idsOf, PAGE, set } from "./press.fixture.ts";

/** Three paragraphs in each of five columns: `grid[column][paragraph]`. */
const grid = [0, 1, 2, 3, 4].map((column) =>
  [0, 1, 2].map((n) => set(`${column}${n}`, "body", "one|two|three", column, 3 * n)),
);
const faultsOf = (...threads: (typeof grid)[number][]) => invalidLinks(threads, PAGE).map(({ fault }) => fault);

test("columns in order, and text that passes a picture or starts a new band below, are valid", () => {
  expect(faultsOf(grid.flat())).toEqual([]);
  expect(
    faultsOf([...grid[0], set("under", "body", "four", 0, 30), ...grid[1], set("band", "body", "five", 0, 50)]),
  ).toEqual([]);
  expect(invalidLinks([[...grid[0], ...grid[1]]], PAGE, 0.1)).toEqual([]);
});

test("links that go back, skip a paragraph or a column, or cross the page are invalid", () => {
  expect(faultsOf([...grid[1], ...grid[0]])).toEqual(["backwards"]);
  expect(faultsOf([grid[0][0], grid[0][2]], [grid[0][1]])).toEqual(["skips-text"]);
  expect(faultsOf([...grid[0], ...grid[2]], grid[1])).toEqual(["skips-text"]);
  expect(faultsOf([grid[0][0], grid[1][0]], grid[0].slice(1))).toEqual(["skips-text"]);
  expect(faultsOf([set("head", "headline", "Far", 0), ...grid[4]])).toEqual(["long"]);
  expect(invalidLinks([[set("head", "headline", "Far", 0), ...grid[4]]], PAGE, 1)).toEqual([]);
});

test("a magazine takes the order of its PDF only where that is the sounder", () => {
  const [head, first, second] = [
    set("head", "headline", "Title"),
    set("a", "body", "One.", 0, 2),
    set("b", "body", "Two.", 1, 2),
  ];
  const below = set("c", "body", "Three.", 0, 30);
  function orderOf(layout: WovenElement[], places: Record<string, number>) {
    const blocks = layout.map(({ kind, text, ...rest }) => ({
      ...rest,
      ...paragraph(text),
      role: kind,
      lineage: {},
      confidence: 1,
    }));
    const page = { ...pageOf(1, [], "text"), ...PAGE, blocks };
    return weavePage({ page, places, publication: "magazine", edition: [], linkLength: 1 }).threads.join(" ");
  }
  expect(orderOf([head, second, first], { a: 0, b: 1, head: 2 })).toBe("head,a,b");
  expect(orderOf([head, first, second], { b: 0, a: 1, head: 2 })).toBe("head,a,b");
  expect(orderOf([head, first, below, second], { head: 0, a: 1, b: 2, c: 3 })).toBe("head,a,c,b");
});

test("the hierarchy of kinds moves an opening that the source has last, and leaves crossheads and a signature", () => {
  const kinds = {
    a: "body",
    cross: "subhead",
    b: "body",
    by: "byline",
    head: "headline",
    deck: "subhead",
    end: "byline",
  } as const;
  const sequence = Object.entries(kinds).map(([id, kind]) => set(id, kind, id));
  const exhibit = [set("caption", "caption", "x"), set("figure", "figure", "x")];
  const above = new Set(["by", "deck"]);
  expect(idsOf([sequence, exhibit].map((thread) => underHierarchy(thread, above)))).toEqual([
    "head deck by a cross b end",
    "figure caption",
  ]);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { articlesOf, nextLinks, roleOf } from "../../../document/articles.ts";
import { textOf } from "../../../document/blocks.ts";
import type { Box } from "../../../document/geometry.ts";
import type { Block, Page } from "../../../document/model.ts";
import { pageWith, prose, stack, type Text } from "../sheet.fixture.ts";

const BROADSHEET = { width: 900, height: 1400 };
const x = (column: number) => 30 + 140 * column;
/** A paragraph in a column, which stops in mid-sentence unless it is the last. */
const leg = (name: string, column: number, y: number, lines = 10, end = "about") =>
  prose(name, { x: x(column), y }, { words: 4, lines, end });
const headline = (text: string, column: number, y: number, size = 24): Text => ({
  text,
  x: x(column),
  y,
  size,
  face: "bold",
});
const rule = (from: number, to: number, y: number): Box => ({
  left: x(from),
  right: x(to) + 120,
  top: y,
  bottom: y + 0.5,
});
const firstWord = (block: Block) => textOf(block).split(/\s/)[0].slice(0, 9) || block.kind;
const storiesOn = (page: Page) => articlesOf(page).map(({ blocks }) => blocks.map(firstWord).join(" "));
const rolesOn = (page: Page) => Object.fromEntries(page.blocks.map((block) => [firstWord(block), roleOf(block)]));

/** An L round a sidebar, and a story whose last column rises beside its headline. */
const MODULES = [
  [headline("Harbour plan wins a long fought vote", 0, 200, 22)],
  leg("Alpha", 0, 225, 25),
  leg("bravo", 1, 225, 25),
  leg("gamma", 2, 225, 10, "done."),
  [headline("Sidebar", 2, 380, 18)],
  leg("Delta", 2, 400, 10, "done."),
  [headline("Wrapped story here", 0, 570)],
  leg("Kappa", 0, 595),
  leg("sigma", 1, 595),
  leg("omega", 2, 559, 13, "done."),
];
const MODULE_RULES = [rule(2, 2, 352), rule(0, 2, 535)];

test("L-shaped and wrapped articles are whole, in whatever order they are drawn", async () => {
  await fc.assert(
    fc.property(fc.shuffledSubarray(MODULES, { minLength: MODULES.length }), (modules) => {
      const page = pageWith(modules.flat(), { rules: MODULE_RULES });
      expect(storiesOn(page)).toEqual(["Harbour Alpha bravo gamma", "Sidebar Delta", "Wrapped Kappa sigma omega"]);
    }),
    { numRuns: 10 },
  );
});

test("blocks are linked within an article, and never from one to the next", () => {
  const page = pageWith(MODULES.flat(), { rules: MODULE_RULES });
  const names = new Map(page.blocks.map((block) => [block.id, firstWord(block)]));
  expect(
    nextLinks(page)
      .map(({ from, to }) => `${names.get(from)}>${names.get(to)}`)
      .join(" "),
  ).toBe("Harbour>Alpha Alpha>bravo bravo>gamma Sidebar>Delta Wrapped>Kappa Kappa>sigma sigma>omega");
});

test("every part of a front page has its role, and the text is joined round a pull quote", () => {
  const page = pageWith(
    [
      headline("The Courier", 2, 80, 50),
      { text: "Friday, May 31, 2019", x: x(2), y: 110 },
      { text: "COUNCIL", x: x(0), y: 172, face: "bold" },
      headline("Harbour plan wins its vote", 0, 200, 30),
      { text: "Work could begin by the spring", x: x(0), y: 222, size: 14, face: "italic" },
      { text: "By Mara Elson", x: x(0), y: 245, face: "bold" },
      ...leg("Alpha", 0, 262, 16),
      ...leg("bravo", 1, 245, 6),
      ...stack(["“Nobody saw", "this coming”"], { x: x(1), y: 335, size: 16, face: "italic" }),
      ...leg("gamma", 1, 382, 6),
      ...leg("delta", 2, 245, 16),
      { text: "Continued on Page A4", x: x(2), y: 440, face: "italic" },
      headline("Second", 4, 200),
      ...leg("Kappa", 4, 225, 18, "done."),
      headline("Boots", 0, 560),
      { text: "Call 555-0142", x: x(0), y: 620 },
    ],
    {
      ...BROADSHEET,
      rules: [rule(0, 5, 120)],
      fills: [{ left: 20, top: 510, right: 200, bottom: 650, colour: 0xeeeeee }],
    },
  );
  expect(rolesOn(page)).toMatchObject({
    The: "furniture",
    "Friday,": "furniture",
    COUNCIL: "subhead",
    Harbour: "headline",
    Work: "subhead",
    By: "byline",
    Alpha: "body",
    "“Nobody": "quote",
    Continued: "jump",
    Second: "headline",
    Boots: "advertisement",
    Call: "advertisement",
  });
  const idOf = (name: string) => page.blocks.find((block) => firstWord(block) === name)?.id;
  expect(page.relations).toContainEqual({ type: "continues", from: idOf("gamma"), to: idOf("bravo") });
});

test("an upright headline leads the columns beside it", () => {
  const column = (name: string, left: number, end: string) =>
    stack(
      [`${name}年以来全市各地持续推进`, ...Array(8).fill("乡村道路建设取得明显的成"), `效群众出行更加方便了许${end}`],
      { x: left, y: 200 },
    );
  const title = Array.from("乡村道路", (text, at) => ({ text, x: 305, y: 210 + 26 * at, size: 24 }));
  const page = pageWith([
    ...column("甲", 30, "多"),
    ...column("乙", 170, "。"),
    ...title,
    { text: "城市公园开放", x: 380, y: 180, size: 24 },
    ...column("丙", 380, "。"),
    ...stack(Array(4).fill("公园今天起向市民免费开放"), { x: 380, y: 332 }),
  ]);
  expect(articlesOf(page).map(({ blocks }) => blocks.map((block) => textOf(block)[0]).join(""))).toEqual([
    "乡甲乙",
    "城丙公",
  ]);
});

test("text from an earlier page stays before a headline that starts beside it", () => {
  const page = pageWith([
    ...leg("tails", 0, 200),
    ...leg("Alpha", 0, 332, 10, "done."),
    headline("Fresh", 1, 210),
    ...leg("Bravo", 1, 236, 18),
    ...leg("gamma", 2, 200, 21, "done."),
  ]);
  expect(storiesOn(page)).toEqual(["tails Alpha", "Fresh Bravo gamma"]);
  expect(articlesOf(page).map(({ headline }) => headline && textOf(headline))).toEqual([undefined, "Fresh"]);
});

test("a pointer at a column's foot is no part of the sentence that runs past it", () => {
  const page = pageWith([
    headline("Harbour plan wins a long fought vote", 0, 200, 22),
    ...leg("Alpha", 0, 225, 12),
    ...stack(["Chief of staff is named", "to lead a team. PAGE A9"], { x: x(0), y: 385 }),
    ...leg("bravo", 1, 225, 15),
    ...leg("gamma", 2, 225, 15, "done."),
    headline("Second", 0, 460),
    ...leg("Kappa", 0, 485, 10, "done."),
  ]);
  expect(storiesOn(page).toSorted()).toEqual(["Chief", "Harbour Alpha bravo gamma", "Second Kappa"]);
});

test("reviews side by side keep their own text, under their details and down to their initials", () => {
  const review = (name: string, column: number): Text[] => [
    headline(name, column, 200, 20),
    ...stack(["Directed by Mara Elson", "and out on the fourth."], { x: x(column), y: 220, face: "bold" }),
    ...leg("Alpha", column, 256, 5, "done."),
    ...leg("Bravo", column, 322, 4),
    { text: "ends.", x: x(column), y: 370 },
    { text: "P.G.", x: x(column) + 96, y: 370 },
  ];
  const page = pageWith([...review("First", 0), ...review("Second", 1), ...review("Third", 2)], {
    rules: [0, 1, 2].map((column) => rule(column, column, 241)),
  });
  expect(storiesOn(page)).toEqual(["First", "Second", "Third"].map((name) => `${name} Directed Alpha Bravo`));
  expect(page.blocks.filter((block) => textOf(block).endsWith("ends. P.G."))).toHaveLength(3);
});

test("a standfirst and the names set into a column are read before the text", () => {
  const page = pageWith([
    headline("A regulator of removal is found", 0, 170),
    { text: "A factor that clears drugs from the liver may make them safer.", x: x(0), y: 195, face: "bold" },
    ...leg("Alpha", 0, 225, 10, "done."),
    ...leg("Bravo", 0, 351, 10),
    { text: "ERIN STROM", x: x(1), y: 230, size: 13 },
    ...leg("gamma", 1, 261, 17),
    ...leg("delta", 2, 225, 20, "done."),
  ]);
  expect(page.blocks.map(roleOf)).toEqual(["headline", "subhead", "byline", "body", "body", "body", "body"]);
});

test("text under a rule across a broadsheet is no part of the article over it", () => {
  const page = pageWith(
    [
      ...["First", "Second", "Third", "Fourth"].flatMap((name, column) => [
        headline(name, column, 200),
        ...leg("Alpha", column, 225, 10, "done."),
      ]),
      ...leg("Notes", 0, 365, 4, "done."),
    ],
    { ...BROADSHEET, rules: [rule(0, 3, 345)] },
  );
  expect(storiesOn(page)).toEqual(["First Alpha", "Second Alpha", "Third Alpha", "Fourth Alpha", "Notes"]);
});

test("a scan's columns are parted where some lines were read across a gutter as narrow as a space", () => {
  const [left, right] = [leg("Alpha", 0, 200, 12), prose("bravo", { x: x(0) + 121, y: 200 }, { words: 4, lines: 12 })];
  const isAcross = (at: number) => at === 5 || at === 6;
  const texts = [
    ...left.map((line, at) => (isAcross(at) ? { ...line, text: `${line.text} ${right[at].text}` } : line)),
    ...right.filter((_, at) => !isAcross(at)),
  ];
  const wordsOf = (lines: Text[]) => lines.map(({ text }) => text).join(" ");
  expect(pageWith(texts, { approximate: true }).blocks.map(textOf)).toEqual([left, right].map(wordsOf));
});

test("a paper's first page has no articles", () => {
  const columns = [0, 1].flatMap((column) => [...leg("Alpha", column, 260), ...leg("Bravo", column, 400, 10, "done.")]);
  const page = pageWith([headline("On rivers", 0, 200), headline("Abstract", 0, 240, 12), ...columns]);
  expect(page.relations.filter(({ type }) => type === "inArticle")).toEqual([]);
  expect(page.blocks.filter(({ role }) => role)).toEqual([]);
  expect(articlesOf(page)).toHaveLength(1);
});

import { expect, test } from "vitest";
import { textOf } from "../../document/blocks.ts";
import { toMarkdown } from "../../document/markdown/write.ts";
import { openings, outlineOf, pageWith, prose, stack } from "./sheet.fixture.ts";

const [left, right] = [{ x: 60 }, { x: 320 }];

test("columns are read whole under a spanning title, though their gaps line up and the source runs across", () => {
  const body = [
    ...prose("Alpha", { ...left, y: 200 }),
    ...prose("Bravo", { ...left, y: 260 }),
    ...prose("Delta", { ...right, y: 200 }),
    ...prose("Gamma", { ...right, y: 260 }),
  ].sort((a, b) => a.y - b.y);
  const page = pageWith([{ text: "Title across both the columns", x: 150, y: 160, size: 20 }, ...body], {
    approximate: true,
  });
  expect(openings(page)).toEqual(["Title", "Alpha", "Bravo", "Delta", "Gamma"]);
});

test("two short columns between full-width paragraphs", () => {
  const page = pageWith([
    ...prose("Omega", { ...left, y: 300 }, { words: 16 }),
    ...prose("Delta", { ...right, y: 260 }, { lines: 2 }),
    ...prose("Bravo", { ...left, y: 260 }, { lines: 2 }),
    ...prose("Alpha", { ...left, y: 200 }, { words: 16 }),
  ]);
  expect(openings(page)).toEqual(["Alpha", "Bravo", "Delta", "Omega"]);
});

test("a pull quote across the gutter is read after the columns that it cuts into", () => {
  const narrowed = (name: string, x: number, inner: number) =>
    prose(name, { x, y: 260 }, { lines: 8 }).map((line, n) =>
      n > 1 && n < 6 ? { ...line, x: inner, text: line.text.slice(0, 23) } : line,
    );
  const page = pageWith([
    ...prose("Alpha", { ...left, y: 200 }),
    ...narrowed("Bravo", 60, 60),
    ...prose("Delta", { ...right, y: 200 }),
    ...narrowed("Gamma", 320, 410),
    ...stack(["“Quote over the", "gutter and more”"], { x: 225, y: 295, size: 16 }),
  ]);
  expect(openings(page)).toEqual(["Alpha", "Bravo", "Delta", "Gamma", "“Quote"]);
});

test("side heads lead the paragraphs that they hang beside", () => {
  const years = [
    { text: "1284", x: 60, y: 200 },
    { text: "1492", x: 60, y: 260 },
  ];
  const page = pageWith([...prose("Alpha", { x: 130, y: 200 }), ...prose("Bravo", { x: 130, y: 260 }), ...years]);
  expect(openings(page)).toEqual(["1284", "Alpha", "1492", "Bravo"]);
});

test("a picture across the gutter does not hide it", () => {
  const page = pageWith(
    [
      ...prose("Alpha", { ...left, y: 200 }),
      ...prose("Bravo", { ...left, y: 270 }, { words: 5, lines: 6 }),
      ...prose("Delta", { ...left, y: 370 }),
      ...prose("Gamma", { ...right, y: 200 }),
      ...prose("Kappa", { x: 380, y: 270 }, { words: 5, lines: 6 }),
      ...prose("Omega", { ...right, y: 370 }),
    ],
    { pictures: [{ left: 230, top: 260, right: 360, bottom: 335, vector: false }] },
  );
  expect(openings(page).filter(Boolean)).toEqual(["Alpha", "Bravo", "Delta", "Gamma", "Kappa", "Omega"]);
});

test("a paragraph cut by a column's end is joined over the footnote between", () => {
  const page = pageWith([
    ...prose("Alpha", { ...left, y: 600 }, { end: "deli-" }),
    { text: "1 A note at the foot of the column.", ...left, y: 680, size: 8 },
    ...prose("cate", { ...right, y: 600 }),
  ]);
  expect(outlineOf(page)).toEqual(["paragraph Alpha", "paragraph cate", "footnote 1"]);
  expect(toMarkdown(page)).toContain(" delicate ");
});

test("line numbers are taken out of the lines", () => {
  const numbers = stack(
    Array.from({ length: 40 }, (_, n) => `${n + 1}`),
    { x: 40, y: 150 },
  );
  const page = pageWith([...numbers, ...prose("Alpha", { ...left, y: 150 }, { lines: 40 })].sort((a, b) => a.y - b.y));
  expect(outlineOf(page)).toEqual(["paragraph Alpha", "margin 1"]);
  expect(toMarkdown(page)).not.toMatch(/\d/);
});

test("a newspaper is read article by article, under short centred headlines too", () => {
  const column = (name: string, n: number, y: number) => prose(name, { x: 30 + 140 * n, y }, { words: 4, lines: 8 });
  const page = pageWith(
    [
      ...column("Omega", 3, 240),
      { text: "Second", x: 450, y: 220, size: 20 },
      ...column("Gamma", 2, 240),
      ...column("Bravo", 1, 240),
      ...column("Alpha", 0, 240),
      { text: "First", x: 205, y: 220, size: 20 },
      { text: "Third", x: 30, y: 390, size: 20 },
      ...column("Kappa", 0, 410),
      ...column("Sigma", 1, 410),
    ],
    { rules: [{ left: 440, top: 200, right: 440.5, bottom: 330 }] },
  );
  expect(openings(page)).toEqual(["First", "Alpha", "Bravo", "Gamma", "Second", "Omega", "Third", "Kappa", "Sigma"]);
  const headlines = page.relations.filter(({ type }) => type === "inArticle").map(({ to }) => to);
  expect(headlines).toEqual(["p1-b1", "p1-b1", "p1-b1", "p1-b5", "p1-b7", "p1-b7"]);
});

test("sound tags settle an order that the geometry leaves open, and unsound ones are ignored", () => {
  const cards = (tags: number[]) =>
    pageWith(
      [
        ...prose("Alpha", { ...left, y: 200, tag: tags[0] }),
        ...prose("Delta", { ...left, y: 280, tag: tags[2] }),
        ...prose("Bravo", { ...right, y: 200, tag: tags[1] }),
        ...prose("Gamma", { ...right, y: 280, tag: tags[3] }),
      ],
      { tags: tags.map(() => ({ role: "P", parent: -1 })) },
    );
  expect(openings(cards([0, 1, 2, 3]))).toEqual(["Alpha", "Bravo", "Delta", "Gamma"]);
  expect(cards([0, 1, 2, 3]).blocks[0].lineage.order).toEqual(["geometry", "tags"]);
  expect(openings(cards([3, 2, 1, 0]))).toEqual(["Alpha", "Delta", "Bravo", "Gamma"]);
});

test("a page written sideways is read upright, and its regions stay where they are printed", () => {
  const lines = ["The first line of a turned page runs", "on into the second line of that page."];
  const page = pageWith(lines.map((text, n) => ({ text, x: 450 - 12 * n, y: 100, turn: 1 })));
  expect(toMarkdown(page).trim()).toBe(lines.join(" "));
  expect(page.blocks[0].region).toMatchObject({ left: 0.73, top: 0.125 });
});

test("labels that end in colons are read with the long lines beside them", () => {
  const texts = ["First:", "Second:", "Third:"].flatMap((text, n) => [
    { text, x: 60, y: 200 + 22 * n },
    { text: `Value${n} runs on for more words than a field has`, x: 260, y: 200 + 22 * n },
  ]);
  const inColumns = texts.toSorted((a, b) => a.x - b.x);
  const words = pageWith(inColumns).blocks.flatMap((block) => textOf(block).match(/\w+:|Value\d/g) ?? []);
  expect(words).toEqual(["First:", "Value0", "Second:", "Value1", "Third:", "Value2"]);
});

test("close-set columns are parted at the rule between them", () => {
  const lines = ["river stone under light", "cloud water green field", "quiet house river stone"];
  const texts = lines.map((text, n) => ({ text: `${text} ${text.toUpperCase()}`, x: 60, y: 200 + 12 * n }));
  const page = pageWith(texts, { rules: [{ left: 177, right: 177.4, top: 185, bottom: 240 }] });
  expect(page.blocks.map(textOf).join(" ")).toBe(`${lines.join(" ")} ${lines.join(" ").toUpperCase()}`);
});

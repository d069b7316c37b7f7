import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isFurniture, textOf } from "../../document/blocks.ts";
import { toMarkdown } from "../../document/markdown/write.ts";
import { layOut } from "./page.ts";
import { openings, outlineOf, pageWith, prose, sheetWith, stack } from "./sheet.fixture.ts";

const x = 60;
const body = (name: string, y: number) => prose(name, { x, y }, { words: 14 });

describe("paragraphs", () => {
  test("start at an indent, after a short line and after a gap", () => {
    const page = pageWith([
      ...stack(["Alpha starts here and fills the whole", "of its line and then the next one too."], { x, y: 200 }),
      { text: "Bravo is indented and fills its line", x: x + 10, y: 224 },
      ...stack(["but stops short.", "Delta is flush and fills the whole of", "its line and then it fills one more."], {
        x,
        y: 236,
      }),
      ...prose("Gamma", { x, y: 282 }, { words: 6 }),
    ]);
    expect(outlineOf(page)).toEqual(["Alpha", "Bravo", "Delta", "Gamma"].map((name) => `paragraph ${name}`));
  });

  test("end where a listing starts under its caption", () => {
    const page = pageWith([
      ...body("Alpha", 200),
      { text: "Listing 1: A simple program to add", x: 200, y: 270 },
      ...stack(["function add(a, b) {", "return a + b; }"], { x, y: 283, face: "mono" }),
    ]);
    expect(outlineOf(page)).toEqual(["paragraph Alpha", "caption Listing", "code function"]);
  });

  test("start where a sentence stands further out than the bullet above it", () => {
    const page = pageWith([
      { text: "•", x: 80, y: 200 },
      { text: "Result in a refusal to issue it", x: 98, y: 200 },
      ...prose("Alpha", { x, y: 212 }, { lines: 2 }),
    ]);
    expect(outlineOf(page).at(-1)).toBe("paragraph Alpha");
  });

  test("start at a Chinese item under a short line, and run on into a line that stands further out", () => {
    const full = "天气预报是气象工作者通过对天气资料的分析发布将要出现";
    const page = pageWith([
      { text: "明天的天气怎么样才能够提前知道？", x, y: 200 },
      { text: `(1)${full}的`, x: x + 20, y: 212 },
      { text: `${full}的天气和状况`.slice(0, 30), x: x + 5, y: 224 },
      { text: "状况。", x: x + 5, y: 236 },
    ]);
    expect(openings(page).map((text) => text.slice(0, 3))).toEqual(["明天的", "(1)"]);
  });

  test("keep a last line that has a page reference beside it", () => {
    const page = pageWith([
      ...prose("Alpha", { x, y: 200 }, { lines: 3, end: "every" }),
      { text: "day or so.", x, y: 236 },
      { text: "PAGE A8", x: 230, y: 236, size: 7 },
    ]);
    expect(textOf(page.blocks[0])).toMatch(/every day or so\.$/);
  });

  test("may be double spaced", () => {
    const lines = prose("Alpha", { x, y: 200 }, { lines: 6 }).map((line, n) => ({ ...line, y: 200 + 24 * n }));
    expect(outlineOf(pageWith(lines))).toEqual(["paragraph Alpha"]);
  });
});

describe("headings", () => {
  test("are told by size, weight or number, and ranked", () => {
    const page = pageWith([
      { text: "On Rivers", x, y: 140, size: 20 },
      { text: "1 Sources", x, y: 180, face: "bold" },
      ...body("Alpha", 200),
      { text: "1.1 Springs", x, y: 265, face: "italic" },
      ...body("Bravo", 280),
      { text: "References", x, y: 345, face: "bold" },
      ...body("Delta", 360),
    ]);
    expect(toMarkdown(page).match(/^#.*/gm)).toEqual([
      "# On Rivers",
      "## 1 Sources",
      "### 1.1 Springs",
      "## References",
    ]);
  });

  test("are not bold sentences", () => {
    const warning = {
      text: "Never open the lid of the machine while it is running.",
      x,
      y: 265,
      face: "bold" as const,
    };
    expect(outlineOf(pageWith([...body("Alpha", 200), warning, ...body("Bravo", 290)]))[1]).toBe("paragraph Never");
  });

  test("in capitals of two sizes have their author's case", () => {
    const parts = [
      ["T", 10],
      ["HE ", 8],
      ["IRA E", 10],
      ["NCODER", 8],
    ] as const;
    const xs = [0, 5, 17, 42];
    const page = pageWith([
      ...parts.map(([text, size], n) => ({ text, size, x: x + xs[n], y: 180 })),
      ...body("Alpha", 200),
    ]);
    expect(page.blocks[0]).toMatchObject({ kind: "heading", spans: [{ text: "The IRA Encoder" }] });
  });

  test("take the outline's level", () => {
    const page = pageWith([{ text: "Springs", x, y: 180, size: 11 }, ...body("Alpha", 200)], {
      outline: [{ title: "Springs", level: 3 }],
    });
    expect(page.blocks[0]).toMatchObject({ kind: "heading", level: 3 });
  });
});

test("lists nest by their indents and keep their markers", () => {
  const page = pageWith([
    { text: "1. The first step, which needs more than", x, y: 200 },
    { text: "one line", x: x + 15, y: 212 },
    ...stack(["• A detail", "• Another"], { x: x + 20, y: 224 }),
    { text: "2. The second step", x, y: 248 },
  ]);
  const item = (marker: string, text: string, ...more: object[]) => ({
    marker,
    blocks: [{ spans: [{ text }] }, ...more],
  });
  const inner = { items: [item("•", "A detail"), item("•", "Another")] };
  expect(page.blocks).toMatchObject([
    { items: [item("1.", "The first step, which needs more than one line", inner), item("2.", "The second step")] },
  ]);
});

test("a section sign or the word o starts no list", () => {
  expect(outlineOf(pageWith([...body("§ 12", 200), ...body("o que", 270)]))).toEqual(["paragraph §", "paragraph o"]);
});

test("a listing keeps its indents and blank lines", () => {
  const code = ["if (ready) {", "  start(a, b);", "", "  stop();", "}"];
  const page = pageWith([...body("Alpha", 200), ...stack(code, { x, y: 270, face: "mono" })]);
  expect(page.blocks[1]).toMatchObject({ kind: "code", text: code.join("\n") });
});

test("a contents page has an entry to a line, with its page number", () => {
  const titles = ["Sources of rivers", "Deltas", "Floods and their plains", "Lakes", "The sea"];
  const page = pageWith(
    titles.flatMap((text, n) => [
      { text, x, y: 200 + 12 * n },
      { text: `${10 + 7 * n}`, x: 500, y: 200 + 12 * n },
    ]),
  );
  expect(page.blocks.map(textOf)).toEqual(titles.map((title, n) => `${title} ${10 + 7 * n}`));
});

test("a chart holds its labels and is bound to its caption", () => {
  const fills = [60, 100, 30].map((height, n) => ({
    left: 150 + 70 * n,
    right: 180 + 70 * n,
    top: 400 - height,
    bottom: 400,
    colour: 0x3366cc,
  }));
  const labels = ["North", "South", "West"].map((text, n) => ({ text, x: 155 + 70 * n, y: 412, size: 8 }));
  const page = pageWith([...body("Alpha", 200), ...labels, { text: "Figure 1. Rain by region.", x: 150, y: 435 }], {
    fills,
  });
  expect(page.blocks[1]).toMatchObject({ kind: "figure", text: "North South West" });
  expect(page.relations).toEqual([{ type: "captionOf", from: "p1-b3", to: "p1-b2" }]);
});

test("a shaded panel of prose is no figure", () => {
  const fills = [{ left: 50, top: 185, right: 500, bottom: 245, colour: 0xeeeeee }];
  expect(outlineOf(pageWith(body("Alpha", 200), { fills }))).toEqual(["paragraph Alpha"]);
});

describe("furniture", () => {
  test("is told on a single page, and a footnote is not furniture", () => {
    const page = pageWith([
      { text: "Journal of Rivers 12 (2020) 33", x, y: 45, size: 8 },
      ...prose("Alpha", { x, y: 100 }, { words: 14, lines: 48 }),
      { text: "3 See the appendix for the method.", x, y: 730, size: 8 },
      { text: "17", x: 300, y: 765 },
      { text: "Downloaded from an archive", x: 20, y: 500, turn: 3 },
    ]);
    expect(outlineOf(page)).toEqual([
      "header Journal",
      "paragraph Alpha",
      "footnote 3",
      "pageNumber 17",
      "margin Downloaded",
    ]);
  });

  test("may be a running foot in lower case, beside the page number", () => {
    const foot = [
      { text: "part iv: serious geographies of play", x, y: 765, size: 8 },
      { text: "115", x: 460, y: 765 },
    ];
    const page = pageWith([...prose("Alpha", { x, y: 100 }, { words: 14, lines: 52 }), ...foot]);
    expect(outlineOf(page)).toEqual(["paragraph Alpha", "footer part", "pageNumber 115"]);
  });

  test.each(["March 2024", "12 March 2024", "March 12, 2024", "12.03.2024", "2024年3月"])(
    "is never a cover's or a letter's date: %s",
    (text) => {
      const cover = pageWith([
        { text: "Annual report", x, y: 300, size: 30 },
        { text, x: 400, y: 770 },
      ]);
      const letter = pageWith([{ text, x: 400, y: 45 }, ...body("Alpha", 120)]);
      expect([...cover.blocks, ...letter.blocks].filter(isFurniture)).toEqual([]);
    },
  );

  test("is never a formula or its number", () => {
    const page = pageWith([
      ...body("Alpha", 600),
      { text: "a = b + c", x: 200, y: 735 },
      { text: "(24)", x: 500, y: 735 },
      { text: "7", x: 300, y: 770 },
    ]);
    expect(page.blocks.filter(isFurniture).map(textOf)).toEqual(["7"]);
  });

  test("is never a page's only line, nor the first line of a plain letter", () => {
    expect(outlineOf(pageWith([{ text: "Hello world", x, y: 40 }]))).toEqual(["paragraph Hello"]);
    expect(toMarkdown(pageWith([{ text: "Meeting notes", x, y: 67 }, ...body("Alpha", 92)]))).toContain(
      "Meeting notes",
    );
  });
});

test("a chart's legend is part of the figure, however long its entries", () => {
  const entries = [
    "Business premises closed to customers but working",
    "Business premises still open but working less",
  ];
  const swatches = [0, 1].map((n) => ({
    left: 120,
    right: 126,
    top: 414 + 9.6 * n,
    bottom: 420 + 9.6 * n,
    colour: n + 1,
  }));
  const page = pageWith([...body("Alpha", 100), ...stack(entries, { x: 132, y: 420, size: 8 })], {
    fills: swatches,
    pictures: [{ left: 100, top: 200, right: 420, bottom: 440, vector: false }],
  });
  expect(page.blocks.map(({ kind }) => kind)).toEqual(["paragraph", "figure"]);
});

test("a recognised word that lost its hyphen is mended before an ending that is no word", () => {
  const lines = [
    "Alpha fills its line with one long combi",
    "nation and then with one more long opera",
    "tion of words that are quite plain to see.",
  ];
  const page = pageWith(stack(lines, { x, y: 200 }), { approximate: true });
  expect(textOf(page.blocks[0])).toMatch(/combination .* operation /);
});

test("a line in title case with a blank line on either side is a heading, even in the type of the text", () => {
  const page = pageWith([...body("Alpha", 200), { text: "Print and Digital", x, y: 262 }, ...body("Bravo", 288)]);
  expect(outlineOf(page)).toEqual(["paragraph Alpha", "heading Print", "paragraph Bravo"]);
});

test("an empty sheet is an empty page", () => {
  expect(pageWith([])).toMatchObject({ status: "ok", blocks: [] });
});

test("wherever text is put, each of its letters ends in exactly one block and one word", async () => {
  const word = fc.stringMatching(/^[A-Za-z]{1,7}$/);
  const text = fc.record({
    text: fc.array(word, { minLength: 1, maxLength: 9 }).map((words) => words.join(" ")),
    x: fc.integer({ min: 1, max: 20 }).map((n) => 25 * n),
    y: fc.integer({ min: 1, max: 130 }).map((n) => 6 * n),
    size: fc.constantFrom(7, 10, 10, 10, 18, 30),
    face: fc.constantFrom("plain", "plain", "bold", "mono"),
    turn: fc.constantFrom(0, 0, 0, 0, 0, 1, 3),
  });
  const picture = fc
    .record({ left: fc.nat(400), top: fc.nat(600) })
    .map((at) => ({ ...at, right: at.left + 150, bottom: at.top + 120, vector: false }));
  const letters = (texts: string[]) => [...texts.join("").replace(/\s/g, "")].sort().join("");
  await fc.assert(
    fc.property(
      fc.array(text, { maxLength: 60, size: "max" }),
      fc.array(picture, { maxLength: 2 }),
      fc.boolean(),
      (texts, pictures, approximate) => {
        const { blocks } = layOut(sheetWith(texts, { pictures, approximate }), { pageNumber: 1, lines: true });
        const given = letters(texts.map((each) => each.text));
        expect(letters(blocks.map(textOf))).toBe(given);
        expect(
          letters(
            blocks.flatMap(({ lines = [] }) => lines.flatMap(({ words = [] }) => words.map((each) => each.text))),
          ),
        ).toBe(given);
      },
    ),
    { numRuns: 80 },
  );
});

test("a dot that parts keywords starts no list, and an address is whole after its scheme", () => {
  const page = pageWith([
    ...stack(["Keywords: river stone · quiet water · green field", "· cloud house · under light"], { x, y: 200 }),
    ...stack(["The whole of the data is kept for us at https:", "//example.org/data for good."], { x, y: 300 }),
  ]);
  expect(outlineOf(page)).toEqual(["paragraph Keywords:", "paragraph The"]);
  expect(textOf(page.blocks[1])).toContain("https://example.org/data");
});

test("the shapes that shadow a title's letters are no figure", () => {
  const pictures = [0, 1, 2, 3].map((n) => ({
    left: x + 20 * n,
    right: x + 20 * n + 18,
    top: 172,
    bottom: 201,
    vector: true,
  }));
  const page = pageWith([{ text: "Rivers", x, y: 200, size: 40 }, ...body("Alpha", 240)], { pictures });
  expect(outlineOf(page)).toEqual(["heading Rivers", "paragraph Alpha"]);
});

test("turned text in the margin is a stamp, unless it is ruled in as a cell's is", () => {
  const texts = [...prose("Alpha", { x: 120, y: 200 }), { text: "Region", x: 50, y: 240, turn: 3 }];
  const rules = [35, 58].map((left) => ({ left, right: left + 0.5, top: 190, bottom: 260 }));
  expect(outlineOf(pageWith(texts))).toContain("margin Region");
  expect(outlineOf(pageWith(texts, { rules }))).toContain("paragraph Region");
});

import { expect, test } from "vitest";
import { textOf } from "../../document/blocks.ts";
import { findLines } from "./lines.ts";
import { pageWith, sheetWith, stack, type Text } from "./sheet.fixture.ts";
import { spansOf } from "./spans.ts";

const at = { x: 100, y: 300 };

function spansFor(texts: Text[], rest = {}) {
  const sheet = sheetWith(texts, rest);
  return spansOf(sheet, findLines(sheet));
}

const textFor = (texts: Text[]) => pageWith(texts).blocks.map(textOf).join("|");

test("a gap is a space, and touching runs are one word even when drawn out of order", () => {
  expect(
    textFor([
      { ...at, text: "two" },
      { ...at, x: 118, text: "words" },
    ]),
  ).toBe("two words");
  expect(
    textFor([
      { ...at, x: 105, text: ".7" },
      { ...at, y: 500, text: "Other" },
      { ...at, text: "7" },
    ]),
  ).toBe("7.7|Other");
});

test("letter-spaced words are whole, and a row of letters is not one", () => {
  expect(textFor([{ ...at, text: "ANNUAL REPORT", tracking: 0.3 }])).toBe("ANNUAL REPORT");
  expect(textFor([{ ...at, text: "A B C D E" }])).toBe("A B C D E");
});

test("scripts, emphasis and links are marked", () => {
  const texts: Text[] = [
    { ...at, text: "Pure H" },
    { x: 130, y: 302, size: 7, text: "2" },
    { ...at, x: 133.5, text: "O" },
    { x: 138.5, y: 296, size: 7, text: "14" },
    { ...at, x: 150, text: "very wet", face: "bold" },
    { ...at, x: 195, text: "here" },
  ];
  expect(
    spansFor(texts, { links: [{ left: 194, top: 290, right: 216, bottom: 302, href: "https://example.org" }] }),
  ).toEqual([
    { text: "Pure H" },
    { text: "2", script: "sub" },
    { text: "O" },
    { text: "14", script: "super" },
    { text: " " },
    { text: "very wet", bold: true },
    { text: " " },
    { text: "here", href: "https://example.org" },
  ]);
});

test.each([
  [["a long and deli-", "cate procedure"], "a long and delicate procedure"],
  [["it is a well-", "known result"], "it is a well-known result"],
  [["on the Anglo-", "Saxon shore"], "on the Anglo-Saxon shore"],
  [["both the pre-", "and post-test"], "both the pre- and post-test"],
  [["a re-sign, a re-", "sign once more"], "a re-sign, a re-sign once more"],
  [["in years 1990-", "1995 it rose"], "in years 1990-1995 it rose"],
  [["这是一个很长的句", "子没有任何空格。"], "这是一个很长的句子没有任何空格。"],
])("the line break in %j", (lines, expected) => {
  expect(textFor(stack(lines, at))).toBe(expected);
});

test("right-to-left text is in logical order, with its numbers and Latin words forwards", () => {
  const reversed = (word: string) => [...word].reverse().join("");
  const visual = `${reversed("עולם")} PDF file 2024 ${reversed("שלום")}`;
  expect(textFor([{ ...at, text: visual }])).toBe("שלום PDF file 2024 עולם");
});

test("Chinese set a character at a time down the page is read from the right", () => {
  const columns = ["春眠不覺曉處處聞啼鳥", "夜來風雨聲花落知多少"];
  const texts = columns.flatMap((column, n) =>
    [...column].map((text, m) => ({ text, x: 300 - 15 * n, y: 200 + 10 * m })),
  );
  expect(textFor(texts)).toBe(columns.join(""));
});

test("a drop capital starts its paragraph", () => {
  const beside = stack(["nce upon a time there was", "a page whose first letter"], { x: 118, y: 300 });
  const under = stack(["was as tall as two lines are", "and stood in front of them."], { x: 100, y: 324 });
  expect(textFor([{ x: 100, y: 312, size: 28, text: "O" }, ...beside, ...under])).toMatch(
    /^Once upon [^|]* first letter was as [^|]*$/,
  );
});

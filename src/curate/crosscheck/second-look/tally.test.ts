import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { paragraph } from "../../../document/blocks.ts";
import { tableOfRows } from "../../../document/tables.ts";
import { hasOddAmount, type Notation, notationsOf } from "../amounts.ts";
import { agreedFigure, doubtsAbout, withSecondChoices } from "./tally.ts";

const columnOf = (texts: string[]) => tableOfRows(texts.map((text) => [{ blocks: [paragraph(text)] }]));
const notationOf = (texts: string[]) => [...notationsOf(columnOf(texts)).values()][0] as Notation;
const ENGLISH = ["1,204.50", "48,755.00", "(12,238.10)", "7.25"];
const GERMAN = ["1.204,50", "48.755,00", "-12.238,10", "7,25"];

describe("an amount", () => {
  test.each(["51.320", "51.320.88", "1127,859.21", "24910", "540,514.", ".2,483", "(9", "5,32"])(
    "such as %s is odd",
    (text) => {
      expect(hasOddAmount(columnOf([...ENGLISH, text]))).toBe(true);
    },
  );

  test.each(["0.125", "2024", "-3", "$1,000", "12.5%", "88*", "31/12/2019", "1-5", "n/a"])(
    "such as %s is not",
    (text) => {
      expect(hasOddAmount(columnOf([...ENGLISH, text]))).toBe(false);
    },
  );

  test("is held to its own column's notation", () => {
    expect(hasOddAmount(columnOf([...GERMAN, "51.320"]))).toBe(false);
    expect(hasOddAmount(columnOf([...GERMAN, "51,320.88"]))).toBe(true);
    expect(hasOddAmount(columnOf(["0.512", "1.204", "48.755", "24910"]))).toBe(false);
  });
});

describe("two recognisers", () => {
  test.each([
    [["51.320.88"], ["51,320.88"], "51,320.88"],
    [["24,910"], ["24910"], "24,910"],
    [["1.361,756.53"], ["1361,756.53"], "1,361,756.53"],
    [["11,959", "1,959"], ["1,959"], "1,959"],
    [["51.320"], ["51,320"], undefined],
    [["51.320"], ["51.320"], undefined],
    [["1,993.07"], ["199307"], undefined],
    [["-636.92"], ["636.92"], undefined],
    [["(9)"], ["9"], undefined],
    [["903.13"], ["203.13", "903.13"], undefined],
    [["803.13", "903.13", "903.13"], ["803.13"], undefined],
  ])("that read %j and %j agree on %s", (ours, theirs, agreed) => {
    expect(agreedFigure(ours, theirs, notationOf(ENGLISH))).toBe(agreed);
  });

  test("never agree on digits or a sign that one of them did not read", async () => {
    const readings = fc.array(fc.stringMatching(/^-?[12][.,]?[12]00([.,]5)?$/), { maxLength: 4 });
    const digitsOf = (text: string) => text.replace(/[.,]/g, "");
    await fc.assert(
      fc.property(readings, readings, fc.constantFrom(ENGLISH, GERMAN), (ours, theirs, column) => {
        const agreed = agreedFigure(ours, theirs, notationOf(column));
        for (const side of agreed ? [ours, theirs] : [])
          expect(side.map(digitsOf)).toContain(digitsOf(agreed as string));
      }),
    );
  });
});

describe("several readings of a line", () => {
  const line = (word: string, year: string) => `The ${word} was rebuilt after the storm of ${year}`;

  test("bear it out when each spot has one that agrees", () => {
    expect(doubtsAbout(line("pier", "1953"), [line("pler", "1953"), `Tne${line("pier", "1953").slice(3)}`])).toEqual(
      [],
    );
    expect(doubtsAbout(line("pier", "1953"), [line("pler", "1953"), line("plor", "1953")])).toHaveLength(1);
  });

  test("are not spoilt by one in the wrong script", () => {
    expect(doubtsAbout("应收能力", ["mwlref", "虚收能力"])).toMatchObject([{ start: 0, end: 1, theirs: "虚" }]);
  });

  test("do not confirm a digit that as many read otherwise", () => {
    expect(doubtsAbout(line("pier", "1953"), [line("pier", "1958"), line("pier", "1953")])).toMatchObject([
      { theirs: "8" },
    ]);
  });
});

test("a Han character may be the recogniser's second choice, and a digit may not", () => {
  const letter = (text: string, rival: string) => ({ text, x: 0, confidence: 0.6, rivals: { [rival]: 0.3 } });
  expect(withSecondChoices([letter("結", "结"), letter("果", "杲"), letter("3", "8")], "结果8")).toBe("结果3");
});

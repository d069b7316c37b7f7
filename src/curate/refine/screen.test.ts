import { describe, expect, test } from "vitest";
import type { Box } from "../../document/geometry.ts";
import { readMarkdown } from "../../document/markdown/read.ts";
import { openSource } from "../../io/open.ts";
import { isFault } from "./findings.ts";
import { htmlOf, LATEX, REGIONS, ROWS, SENTENCE, samplePdf } from "./sample.fixture.ts";
import { screen } from "./screen.ts";

async function errorsOf(region: Box, markdown: string, lying = false) {
  const source = await openSource(await samplePdf({ lying }), {});
  const page = await source.page(1);
  const [[errors]] = await screen(page, [{ region, candidates: [readMarkdown(markdown)] }]);
  page.close();
  source.close();
  return errors;
}

describe("formulas", () => {
  test.each([LATEX, String.raw`x^2 \, + {a \over b} = 37`])("%s is what the page prints", async (latex) => {
    expect(await errorsOf(REGIONS.formula, `$$${latex}$$`)).toEqual([]);
  });

  test.each([
    String.raw`x2+\frac{a}{b}=37`,
    String.raw`x_2+\frac{a}{b}=37`,
    String.raw`x^2-\frac{a}{b}=37`,
    String.raw`x^2+\frac{b}{a}=37`,
    String.raw`x^2+\frac{a}{b}=73`,
    String.raw`x^2+{a \atop b}=37`,
    String.raw`\frac{x^2+a}{b}=37`,
    String.raw`x^2+\frac{a}{b}=3`,
    String.raw`x^2+\frac{a}{b}=37 \tag{4}`,
    String.raw`x^2+\frac{a}{b=37`,
  ])("%s is contradicted", async (latex) => {
    expect((await errorsOf(REGIONS.formula, `$$${latex}$$`)).some(isFault)).toBe(true);
  });

  test("a part of it is not accepted, though its region holds no more", async () => {
    const errors = await errorsOf({ ...REGIONS.formula, right: 94 / 400 }, String.raw`$$x^2+\frac{a}{b}$$`);
    expect(errors.map(({ note }) => note)).toEqual(["The formula may go on outside its region."]);
  });

  test("a digit that the text layer has and the ink does not is refused", async () => {
    const errors = await errorsOf(REGIONS.formula, `$$${LATEX.replace("37", "87")}$$`, true);
    expect(errors.map(({ note }) => note)).toEqual(["The text layer has 8 where the ink shows 3."]);
  });
});

describe.each(["ruled", "unruled"] as const)("a table that is %s", (name) => {
  test("is accepted as printed", async () => {
    expect(await errorsOf(REGIONS[name], htmlOf(ROWS))).toEqual([]);
  });

  test.each<[string, string[][]]>([
    ["a wrong digit", ROWS.with(1, ["Barley", "126", "4.5"])],
    ["a lost decimal point", ROWS.with(1, ["Barley", "120", "45"])],
    ["a shifted cell", ROWS.with(3, ["Oats", "3.9", ""])],
    ["swapped rows", [ROWS[0], ROWS[2], ROWS[1], ROWS[3]]],
    ["a lost row", ROWS.slice(0, 3)],
    ["an empty row", [...ROWS, ["", "", ""]]],
    ["merged rows", [ROWS[0], ["Barley Wheat", "120 86", "4.5 7.3"], ROWS[3]]],
    ["merged columns", ROWS.map(([crop, ...rest]) => [crop, rest.join(" ")])],
    ["a span over an empty cell", ROWS.with(3, ['<td colspan="2">Oats</td>', "3.9"])],
    ["a span down", [ROWS[0], ROWS[1], ["Wheat", '<td rowspan="2">86</td>', "7.3"], ["Oats", "3.9"]]],
  ])("is not accepted with %s", async (_, rows) => {
    expect(await errorsOf(REGIONS[name], htmlOf(rows))).not.toEqual([]);
  });
});

test("an error is located on the page", async () => {
  const [{ note, region }] = await errorsOf(REGIONS.ruled, htmlOf(ROWS.with(1, ["Barley", "126", "4.5"])));
  expect(note).toBe('No cell holds "120".');
  expect([region?.left, region?.bottom]).toEqual([expect.closeTo(137 / 400), expect.closeTo(164 / 400)]);
});

test("text can be contradicted, but is never accepted without a model", async () => {
  expect((await errorsOf(REGIONS.text, SENTENCE)).map(isFault)).toEqual([false]);
  expect((await errorsOf(REGIONS.text, SENTENCE.replace("482", "432"))).some(isFault)).toBe(true);
});

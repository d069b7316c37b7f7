import { describe, expect, test } from "vitest";
import { boxAround } from "../../../document/geometry.ts";
import type { Block, Page, Table } from "../../../document/model.ts";
import { tableOf } from "../../../document/tables.ts";
import { encodePng } from "../../../io/images/codec.ts";
import { openSource } from "../../../io/open.ts";
import { rectangle, show } from "../../../io/pdf/pdf.fixture.ts";
import { LETTER, parsed, printed } from "../../../parse/ocr/pages.fixture.ts";
import { ocrParser } from "../../../parse/ocr/parsers.ts";
import { sketchOf } from "../../../parse/tables/grid.fixture.ts";
import { turned } from "../../../raster/pixels.ts";
import { rotation, warped } from "../../../raster/warp.ts";
import { significantText } from "../significant.ts";
import { confirmsGrid, rereadBlocks } from "./look-again.ts";
import { wordsOf } from "./placed-words.ts";

/** Scanned crooked and sideways, and read by the `ocr` parser. */
async function scanned(content: string) {
  const straight = await printed(content);
  const image = turned(warped(straight, straight, rotation(0.04)), 1);
  const source = await (await openSource(await encodePng(image))).page(1);
  const page: Page = await parsed(ocrParser({ tables: "grid" }), image);
  const reread = async (block: Block, corrects: boolean) => {
    const known = page.blocks.flatMap((each) => wordsOf(each.id === block.id ? block : each));
    return (await rereadBlocks(source, { blocks: [block], frame: page.frame, known, heard: [], corrects }, {})).at(0);
  };
  return { source, page, reread };
}

/** The block as if its recogniser had read one text for another. */
const misread = <B extends Block>(block: B, text: string, slip: string): B =>
  JSON.parse(JSON.stringify(block).replaceAll(text, slip));

describe("a paragraph", async () => {
  const { page, reread } = await scanned(LETTER);
  const [, prose] = page.blocks;

  test("is read again as it is printed", async () => {
    expect((await reread(prose, true))?.text).toBe(significantText([prose]));
  });

  test("is not confirmed with a wrong digit, or without one of its lines", async () => {
    expect(await reread(misread(prose, "12,400.75", "12,400.15"), true)).toBeUndefined();
    expect(await reread({ ...prose, lines: prose.lines?.toSpliced(3, 1) }, true)).toBeUndefined();
  });
});

describe("a table", async () => {
  const ROWS = [
    "Item|2025|2026",
    "Timber|1,204.50|7,310.00",
    "Labour|-23,518.10|4,466.25",
    "Freight|3,960.75|704.80",
    "Total|48,755.35|12,238.05",
  ];
  const cellAt = (text: string, r: number, c: number) =>
    `${rectangle(50 + 85 * c, 40 + 22 * r, 135 + 85 * c, 62 + 22 * r)} S\n${show(text, 58 + 85 * c, 55 + 22 * r)}`;
  const cells = ROWS.flatMap((row, r) => row.split("|").map((text, c) => cellAt(text, r, c)));
  const { source, page, reread } = await scanned(cells.join(""));
  const table = page.blocks[0] as Block<Table>;

  test("is read again as it is printed", async () => {
    expect(sketchOf(table)).toEqual(ROWS);
    expect(await reread(table, true)).toEqual({ region: table.region, text: significantText([table]) });
  });

  test.each([
    ["a wrong digit", "3,960.75", "3,860.75"],
    ["a lost minus sign", "-23,518.10", "23,518.10"],
    ["a comma read as a point", "7,310.00", "7.310.00"],
  ])("with %s is corrected only if PP-OCR too looks again", async (_, text, slip) => {
    const wrong = misread(table, text, slip);
    expect(sketchOf((await reread(wrong, true))?.mended as Table)).toEqual(ROWS);
    expect(await reread(wrong, false)).toBeUndefined();
  });

  test("gets back a number that was passed over", async () => {
    const lines = table.lines?.map((line) => ({ ...line, words: line.words?.filter(({ text }) => text !== "704.80") }));
    const wrong = { ...table, lines, cells: table.cells.with(11, { ...table.cells[11], blocks: [] }) };
    expect(sketchOf((await reread(wrong, true))?.mended as Table)).toEqual(ROWS);
  });

  test("loses a 1 that is only the size of a speck", async () => {
    const speck = await scanned(
      `${cells.toSpliced(11, 1, cellAt("", 3, 2)).join("")}${show("1", 250, 121, { size: 4.5 })}`,
    );
    const wrong = speck.page.blocks[0] as Block<Table>;
    expect(sketchOf(wrong)[3]).toBe("Freight|3,960.75|1");
    expect(sketchOf((await speck.reread(wrong, true))?.mended as Table)[3]).toBe("Freight|3,960.75|");
  });

  test("has its grid confirmed, but not with two rows run together", async () => {
    const cells = table.cells.flatMap((cell, at) => {
      const below = table.cells[at + table.columns];
      if (cell.row !== 2) return cell.row === 3 ? [] : { ...cell, row: Math.min(cell.row, 3) };
      return {
        ...cell,
        blocks: [...cell.blocks, ...below.blocks],
        region: boxAround([cell, below].flatMap(({ region }) => region ?? [])),
      };
    });
    expect(await confirmsGrid(source, { table, frame: page.frame }, {})).toBe(true);
    expect(await confirmsGrid(source, { table: { ...table, ...tableOf(cells) }, frame: page.frame }, {})).toBe(false);
  });
});

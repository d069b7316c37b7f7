import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { describeShared, sharedPath } from "../../../test/support/shared.ts";
import { textOfAll } from "../../document/blocks.ts";
import { type Box, boxAround, iou } from "../../document/geometry.ts";
import type { Page, Table } from "../../document/model.ts";
import { rowsOf } from "../../document/tables.ts";
import { resize } from "../../io/images/codec.ts";
import { decodeImage } from "../../io/images/document.ts";
import { modelPath } from "../../io/models/store.ts";
import { rectangle, show } from "../../io/pdf/pdf.fixture.ts";
import { componentsOf } from "../../raster/components.ts";
import { inkOf } from "../../raster/ink.ts";
import { blankRaster, cropped, turned } from "../../raster/pixels.ts";
import { chained, inverted, type Mapping, mappedBox, perspective, rotation, warped } from "../../raster/warp.ts";
import { ned } from "../../score/metrics/ned.ts";
import { LETTER, LETTER_TEXT, PROSE, parsed, printed } from "./pages.fixture.ts";
import { ocrParser, tesseractParser } from "./parsers.ts";

const letter = await printed(LETTER);
const titleOf = (page: Page) => page.blocks[0].region as Box;
/** Where the title is printed, in the letter's pixels. */
const TITLE_BOX = boxAround(componentsOf(inkOf(letter)).filter((blot) => blot.bottom < 180));
const regionOf = (mapping: Mapping, { width, height }: { width: number; height: number }) =>
  mappedBox(
    TITLE_BOX,
    chained(mapping, (x, y) => ({ x: x / width, y: y / height })),
  );

afterEach(() => vi.unstubAllEnvs());

describe.each([
  { parser: ocrParser(), text: "pp-ocr", order: "geometry" },
  { parser: tesseractParser(), text: "tesseract", order: "tesseract" },
])("$parser.name", ({ parser, text, order }) => {
  test("reads a clean page exactly, and says who read it", async () => {
    const page = await parsed(parser, letter);
    expect(textOfAll(page.blocks)).toBe(LETTER_TEXT);
    expect(page).toMatchObject({ status: "ok", width: 900, height: 500 });
    expect(page.blocks.map(({ kind }) => kind)).toEqual(["heading", "paragraph"]);
    expect(page.blocks[1].lineage).toEqual({ text: [text], order: [order] });
    expect(page.blocks[1].lines?.map((line) => line.words?.map((word) => word.text).join(" "))).toEqual(PROSE);
    expect(iou(titleOf(page), regionOf(rotation(0), letter))).toBeGreaterThan(0.85);
  });

  test.each([1, 2, 3])("reads a page given %i quarter turns, and maps its boxes back", async (quarters) => {
    const image = turned(letter, quarters);
    const page = await parsed(parser, image);
    expect(textOfAll(page.blocks)).toBe(LETTER_TEXT);
    const shift: Mapping = (x, y) => ({
      x: x + (quarters < 3 ? image.width : 0),
      y: y + (quarters > 1 ? image.height : 0),
    });
    expect(iou(titleOf(page), regionOf(chained(rotation((quarters * Math.PI) / 2), shift), image))).toBeGreaterThan(
      0.85,
    );
  });

  test("reads a skewed page", async () => {
    const page = await parsed(parser, warped(letter, letter, rotation(-0.07)));
    expect(ned(LETTER_TEXT, textOfAll(page.blocks))).toBeLessThan(0.01);
    expect(iou(titleOf(page), regionOf(rotation(0.07), letter))).toBeGreaterThan(0.8);
  });

  test("reads tiny print", async () => {
    const page = await parsed(parser, await resize(letter, { width: 360, height: 200 }));
    expect(ned(LETTER_TEXT, textOfAll(page.blocks))).toBeLessThan(0.03);
  });

  test("reads the crop of one line", async () => {
    const page = await parsed(parser, cropped(letter, { left: 120, top: 261, right: 790, bottom: 292 }));
    expect(textOfAll(page.blocks)).toBe(PROSE[2]);
  });

  test("finds nothing on a blank page, even with print showing through from the back", async () => {
    const mirrored = warped(letter, letter, (x, y) => ({ x: letter.width - x, y }));
    const showingThrough = { ...mirrored, data: mirrored.data.map((level) => 205 + 0.15 * level) };
    for (const image of [blankRaster(letter, 1), blankRaster({ width: 1, height: 1 }, 1), showingThrough]) {
      expect(await parsed(parser, image)).toMatchObject({ status: "ok", blocks: [] });
    }
  });
});

describe("ocr", () => {
  test("reads faint print that faces the right way", async () => {
    const page = await parsed(ocrParser(), { ...letter, data: letter.data.map((level) => 195 + 0.2 * level) });
    expect(textOfAll(page.blocks)).toBe(LETTER_TEXT);
  });

  test("finds a bent page on a dark desk, in shadow, and maps its boxes back", async () => {
    const size = { width: 1200, height: 800 };
    const corners = (...xy: number[]) => [0, 2, 4, 6].map((at) => ({ x: xy[at], y: xy[at + 1] }));
    const toPhoto = chained(
      (x, y) => ({ x, y: y + 22 * Math.sin(x / 260) }),
      perspective(corners(0, 0, 900, 0, 900, 500, 0, 500), corners(170, 130, 1010, 70, 1110, 700, 110, 600)),
    );
    const photo = warped(letter, size, inverted(toPhoto), 50);
    photo.data = photo.data.map((level, at) => level * (1 - (at % size.width) / 3000));
    const page = await parsed(ocrParser(), photo);
    expect(ned(LETTER_TEXT, textOfAll(page.blocks))).toBeLessThan(0.01);
    expect(page.blocks.map(({ kind }) => kind)).toEqual(["heading", "paragraph"]);
    expect(iou(titleOf(page), regionOf(toPhoto, size))).toBeGreaterThan(0.75);
  });

  const CELLS = [
    ["Item", "2025", "2026"],
    ["Timber", "1,000.50", "7"],
    ["Labour", "-23.10", "-"],
    ["Freight", "3960", "704"],
  ];
  const grid = CELLS.flatMap((row, r) =>
    row.map(
      (cell, c) =>
        `${rectangle(50 + 85 * c, 50 + 22 * r, 135 + 85 * c, 72 + 22 * r)} S\n${show(cell, 58 + 85 * c, 65 + 22 * r)}`,
    ),
  ).join("");

  test.each(["grid", "slanet"] as const)(
    "reads a ruled table with %s, lone digits and dashes included",
    async (tables) => {
      const page = await parsed(ocrParser({ tables }), await printed(grid));
      expect(rowsOf(page.blocks[0] as Table).map((row) => row.map((cell) => textOfAll(cell.blocks)))).toEqual(CELLS);
      expect(page.blocks[0].lineage.table).toEqual([tables]);
      expect(page.engines.includes("slanet-plus")).toBe(tables === "slanet");
    },
  );

  test("keeps apart the figures of a narrow, closely set column", async () => {
    const figures = ["12", "8", "4", "3", "7", "9"];
    const names = figures.map((_, at) => `Ward number ${"ABCDEF"[at]}`);
    const rows = figures.map((figure, at) => {
      const y = 60 + 9.5 * at;
      return show(names[at], 50, y) + show(figure, 200 - 5.56 * figure.length, y) + show("1.25", 260, y);
    });
    const page = await parsed(ocrParser(), await printed(rows.join("")));
    const words = page.blocks.flatMap((block) => block.lines ?? []).flatMap((line) => line.words ?? []);
    expect(words.map((word) => word.text).filter((text) => /^\d+$/.test(text))).toEqual(figures);
  });

  test("joins a stacked fraction, but not a sum and its underline", async () => {
    const stack = (x: number) => `${show("12", x, 94)}${rectangle(x - 1, 96.5, x + 12, 97.1)} f\n${show("17", x, 107)}`;
    const content = `${show("Which share is left?", 50, 60)}${show("Answer", 50, 100)}${stack(100)}${stack(300)}`;
    const page = await parsed(ocrParser(), await printed(content));
    expect(textOfAll(page.blocks).match(/12\/17|frac\{12\}\{17\}/g)).toHaveLength(1);
  });

  test("reads a drop capital as the first letter of its paragraph", async () => {
    const lines = PROSE.map((line, at) => show(at === 0 ? line.slice(1) : line, at < 3 ? 79 : 50, 60 + 12 * at));
    const page = await parsed(ocrParser(), await printed(show("T", 50, 84, { size: 43 }) + lines.join("")));
    expect(textOfAll(page.blocks)).toBe(PROSE.join(" "));
  });

  test("takes another recogniser from a folder", async () => {
    const recogniser = dirname(modelPath("pp-ocrv6-tiny-rec", "inference.onnx"));
    const page = await parsed(ocrParser({ recogniser }), letter);
    expect(page.engines).toEqual(["PP-OCRv6_tiny_rec_onnx"]);
    expect(ned(LETTER_TEXT, textOfAll(page.blocks))).toBeLessThan(0.01);
    expect(await ocrParser({ recogniser }).fingerprint()).not.toBe(await ocrParser().fingerprint());
  });

  test("says what is missing: a model, a device or a language", async () => {
    await expect(parsed(ocrParser({ device: "dml" }), letter)).rejects.toMatchObject({ code: "missing-dependency" });
    await expect(tesseractParser({ languages: ["rus"] }).fingerprint()).rejects.toMatchObject({
      hint: "Run: npm install @tesseract.js-data/rus",
    });
    vi.stubEnv("PAGELOOM_MODELS", scratchFolder());
    await expect(ocrParser().fingerprint()).rejects.toMatchObject({ code: "missing-model" });
  });
});

describeShared("real pages", () => {
  const part = async (path: string, box: Box) =>
    cropped(await decodeImage(readFileSync(sharedPath("corpus", path))), box);

  test("both parsers find out that a page is Chinese", async () => {
    const path = "omnidocbench-demo/images/docstructbench_dianzishu_zhongwenzaixian-o.O-61520814.pdf_185.jpg";
    const image = await part(path, { left: 100, top: 180, right: 1500, bottom: 380 });
    for (const parser of [ocrParser(), tesseractParser()]) {
      expect(textOfAll((await parsed(parser, image)).blocks)).toContain("沟道数量");
    }
  });

  test("vertical Chinese is read down each column, from the right", async () => {
    const page = await parsed(ocrParser(), readFileSync(sharedPath("corpus/awkward/zh-vertical-text.jpg")));
    expect(textOfAll(page.blocks)).toMatch(/寒光照.*天子坐明堂.*木蘭.*磨刀霍霍/s);
  });

  test("a script that the recogniser does not know is never ok", async () => {
    const image = await part("mdpbench-demo/images/ar_newspaper_21.jpeg", {
      left: 0,
      top: 1500,
      right: 700,
      bottom: 1900,
    });
    expect(await parsed(ocrParser(), image)).toMatchObject({
      status: "degraded",
      problems: [{ code: "unreadable-text" }],
    });
  });
});

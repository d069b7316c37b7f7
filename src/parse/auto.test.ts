import { PDFDocument } from "pdf-lib";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { textOfAll } from "../document/blocks.ts";
import { encodePng } from "../io/images/codec.ts";
import { pdfOf, show, showLines } from "../io/pdf/pdf.fixture.ts";
import { autoParser, readWithoutModels } from "./auto.ts";
import { LETTER, LETTER_TEXT, PROSE, parsed, printed, TITLE } from "./ocr/pages.fixture.ts";
import type { Parser } from "./parser.ts";

const image = await printed(LETTER);
const withoutModels = { parsePage: readWithoutModels } as unknown as Parser;

/** A page with the image of the letter at its top left; as a scan, the page is no more than that. */
async function withImage(content: string, scan: boolean): Promise<Uint8Array> {
  const document = await PDFDocument.load(await pdfOf(content));
  const page = document.getPage(0);
  page.drawImage(await document.embedPng(await encodePng(image)), { x: 0, y: 600, width: 360, height: 200 });
  if (scan) page.setMediaBox(0, 600, 360, 200);
  return document.save();
}

const hidden = (lines: readonly string[]) =>
  withImage(
    show(TITLE, 50, 60, { font: "B", size: 16, state: "3 Tr" }) + showLines(lines, 50, 90, { state: "3 Tr" }),
    true,
  );

afterEach(() => vi.unstubAllEnvs());

test("a sound text layer needs no model, and an image does", async () => {
  const page = await parsed(autoParser(), await pdfOf(LETTER));
  expect(page.engines).toEqual(["text-layer"]);
  expect(await parsed(withoutModels, await pdfOf(LETTER))).toEqual(page);
  expect(await parsed(withoutModels, image)).toBeUndefined();
});

test("a scan is read by PP-OCR, or by Tesseract where the models are missing", async () => {
  const scan = await withImage("", true);
  const [page, fingerprint] = [await parsed(autoParser(), scan), await autoParser().fingerprint()];
  expect([textOfAll(page.blocks), page.engines[0]]).toEqual([LETTER_TEXT, "pp-ocrv6-tiny"]);
  vi.stubEnv("PAGELOOM_MODELS", scratchFolder());
  const fallback = await parsed(autoParser(), scan);
  expect([textOfAll(fallback.blocks), fallback.engines]).toEqual([LETTER_TEXT, ["tesseract"]]);
  expect(fallback.blocks[1].lineage).toEqual({ text: ["tesseract"], order: ["geometry"] });
  expect(await autoParser().fingerprint()).not.toBe(fingerprint);
});

test("a hidden OCR layer is used when the pixels bear it out", async () => {
  const page = await parsed(autoParser(), await hidden(PROSE));
  expect([textOfAll(page.blocks), page.engines]).toEqual([LETTER_TEXT, ["hidden-ocr"]]);
});

test.each([
  ["is wrong", PROSE.map((line) => line.replaceAll("the", "tbc"))],
  ["leaves out half the page", PROSE.slice(0, 2)],
])("a hidden OCR layer that %s is not", async (_, lines) => {
  const page = await parsed(autoParser(), await hidden(lines));
  expect([textOfAll(page.blocks), page.engines[0]]).toEqual([LETTER_TEXT, "pp-ocrv6-tiny"]);
});

test("only the words of a font with a broken map are read from the pixels", async () => {
  const heading = "What is the Matter, Harbour Board?";
  const toUnicode = Object.fromEntries(
    [...heading].map((letter) => [letter.charCodeAt(0), String.fromCharCode(letter.charCodeAt(0) - 32)]),
  );
  const content = show(heading, 50, 60, { font: "X" }) + showLines(PROSE, 50, 90);
  const page = await parsed(autoParser(), await pdfOf(content, { fonts: { X: { toUnicode } } }));
  expect(textOfAll(page.blocks)).toBe(`${heading}\n${PROSE.join(" ")}`);
  expect(page.blocks.map((block) => block.lineage.text)).toEqual([["pp-ocr"], ["text-layer"]]);
  expect(page).toMatchObject({ status: "ok", excluded: {} });
});

test("a picture of text on a digital page is read in its place", async () => {
  const page = await parsed(autoParser(), await withImage(showLines(PROSE, 50, 300), false));
  expect(textOfAll(page.blocks)).toBe(`${LETTER_TEXT}\n${PROSE.join(" ")}`);
  expect(page.blocks.map((block) => block.lineage.text)).toEqual([["pp-ocr"], ["pp-ocr"], ["text-layer"]]);
});

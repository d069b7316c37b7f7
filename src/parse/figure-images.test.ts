import { expect, test } from "vitest";
import { pageOf } from "../document/blocks.ts";
import { toMarkdown } from "../document/markdown/write.ts";
import type { Figure } from "../document/model.ts";
import { tableOfRows } from "../document/tables.ts";
import { decodeImage } from "../io/images/document.ts";
import { openSource } from "../io/open.ts";
import { pdfOf, rectangle } from "../io/pdf/pdf.fixture.ts";
import { renderFigures } from "./figure-images.ts";
import { drawOverlay } from "./overlay.ts";

const figure = (left: number): Figure => ({
  kind: "figure",
  region: { left, top: 0.25, right: left + 0.2, bottom: 0.5 },
});

async function drawnPage() {
  const content = `1 0 0 rg ${rectangle(60, 200, 180, 400)} f 0 0 1 rg ${rectangle(300, 200, 420, 400)} f`;
  const source = await (await openSource(await pdfOf(content))).page(1);
  return { source, page: pageOf(1, [figure(0.1), tableOfRows([[{ blocks: [figure(0.5)] }]])], "test") };
}

async function colourAt(png: Uint8Array, x: number, y: number) {
  const { data, width, height } = await decodeImage(png);
  const at = 3 * (Math.round(y * height) * width + Math.round(x * width));
  return [...data.subarray(at, at + 3)];
}

test("figures, those in cells too, are rendered and linked", async () => {
  const { source, page } = await drawnPage();
  const images = await renderFigures(source, page, "report_figures");
  expect(await Promise.all(images.map(({ bytes }) => colourAt(bytes, 0.5, 0.5)))).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
  expect(toMarkdown(page)).toContain(`![](report_figures/${images[0].name})`);
  expect(toMarkdown(page)).toContain(`<img src="report_figures/${images[1].name}"`);
});

test("the overlay tints a block and leaves the rest of the page", async () => {
  const { source } = await drawnPage();
  const overlay = await drawOverlay(source, pageOf(1, [figure(0.75)], "test"));
  expect(await colourAt(overlay, 0.85, 0.45)).not.toEqual([255, 255, 255]);
  expect(await colourAt(overlay, 0.85, 0.8)).toEqual([255, 255, 255]);
});

import { expect, it } from "vitest";
import { openSource } from "../../io/open.ts";
import { pdfOf, rectangle, show, showLines } from "../../io/pdf/pdf.fixture.ts";
import { tesseractParser } from "../ocr/parsers.ts";
import { typedFigure } from "./type-figures.ts";

const region = { left: 0.1, top: 0.1, right: 0.5, bottom: 0.2 };

async function typed(content: string, text?: string) {
  const source = await openSource(await pdfOf(content));
  return typedFigure(
    await source.page(1),
    { kind: "figure", region, text },
    tesseractParser({ languages: ["eng"] }),
  ).finally(() => source.close());
}

it("reads a text image from its pixels", async () => {
  const lines = ["Visitors must report to the main office", "before entering the eastern warehouse."];
  expect(await typed(showLines(lines, 70, 115, { size: 11 }))).toMatchObject({
    type: "textImage",
    text: lines.join(" "),
  });
});

it("knows a diagram, a chart and a picture", async () => {
  const boxes = `${rectangle(70, 100, 140, 140)} ${rectangle(210, 100, 280, 140)} 140 680 m 210 680 l S ${show("Start", 90, 123)}${show("End", 235, 123)}`;
  const bars = `70 650 m 290 650 l S ${[0, 1, 2].map((n) => `${rectangle(90 + 60 * n, 130 - 20 * n, 120 + 60 * n, 150)} f`).join(" ")}`;
  const shades = Array.from(
    { length: 60 },
    (_, n) => `${n / 60} g ${rectangle(60 + 4 * n, 80, 64 + 4 * n, 160)} f`,
  ).join(" ");
  const figures = [await typed(boxes, "Start\nEnd"), await typed(bars, "2021 2022 2023"), await typed(shades)];
  expect(figures.map(({ type }) => type)).toEqual(["diagram", "chart", "picture"]);
});

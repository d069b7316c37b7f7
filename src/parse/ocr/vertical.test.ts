import { expect, test } from "vitest";
import { blankRaster } from "../../raster/pixels.ts";
import { paint } from "./graphics.ts";
import { columnsOf } from "./letter-boxes.ts";
import { type Letter, textOfLetters } from "./recognise.ts";
import { stoodUp } from "./upright.ts";
import { readDown } from "./vertical.ts";

const PITCH = 34;
const leftOf = (cell: number) => 10 + PITCH * cell;

/** Seven cells: a ring in the third and a dot in the sixth, both high, and in the rest an L with a thick foot. */
function column() {
  const strip = blankRaster({ width: 264, height: 48 }, 1);
  for (const left of [0, 1, 3, 4, 6].map(leftOf)) {
    paint(strip, { left, right: left + 4, top: 9, bottom: 39 }, 0);
    paint(strip, { left, right: left + 28, top: 9, bottom: 11 }, 0);
    paint(strip, { left, right: left + 28, top: 31, bottom: 39 }, 0);
  }
  for (const left of [2, 5].map(leftOf)) paint(strip, { left, right: left + 10, top: 9, bottom: 19 }, 0);
  paint(strip, { left: leftOf(2) + 2, right: leftOf(2) + 8, top: 11, bottom: 17 }, 255);
  return strip;
}

const lettersOf = (text: string, confidence: number): Letter[] =>
  [0, 1, 3, 4, 6].map((cell, at) => ({ text: text[at], x: leftOf(cell) + 14, confidence }));

test("each character of a vertical line is turned in its own cell", () => {
  const { data, width } = stoodUp(column(), columnsOf(column()));
  for (const left of [0, 1, 3, 4].map(leftOf)) {
    const darkIn = (row: number) =>
      data.subarray(row * width + left - 3, row * width + left + 31).filter((level) => level < 128).length;
    // The stem now lies along the top, and the foot stands upright.
    expect(darkIn(34)).toBeLessThan(14);
    expect(darkIn(24)).toBeGreaterThan(7);
  }
});

test("the stops that were passed over are taken from the ink", async () => {
  const letters = await readDown(column(), columnsOf(column()), lettersOf("春天花开了", 1), async () => []);
  expect(textOfLetters(letters)).toBe("春天。花开、了");
});

test("a doubtful line takes the reading of its characters stood up, unless that is worse", async () => {
  const read = async (second: Letter[]) =>
    textOfLetters(await readDown(column(), columnsOf(column()), lettersOf("舂天花升了", 0.7), async () => second));
  expect(await read(lettersOf("春天花开了", 0.95))).toBe("春天。花开、了");
  expect(await read(lettersOf("日夫化井子", 0.3))).toBe("舂天。花升、了");
});

import { expect, test } from "vitest";
import { componentsOf } from "../../../raster/components.ts";
import { blankRaster } from "../../../raster/pixels.ts";
import { LINE, startsWithDash, withSignParted } from "./cutout.ts";

function cutoutOf(isInk: (x: number, y: number) => boolean) {
  const blank = blankRaster({ width: 2 * LINE, height: LINE }, 1);
  const mask = {
    ...blank,
    data: blank.data.map((_, at) => Number(isInk(at % blank.width, Math.floor(at / blank.width)))),
  };
  return { grey: blank, marks: componentsOf(mask), line: { left: 0, top: 0, right: blank.width, bottom: LINE } };
}

const stem = (x: number, y: number) => x >= 14 && x < 18 && y >= 3 && y < 29;

test("a minus sign is seen though it touches its digit", () => {
  const joined = cutoutOf((x, y) => stem(x, y) || (x >= 4 && x < 14 && y >= 16 && y < 19));
  expect(joined.marks).toHaveLength(1);
  expect(startsWithDash(withSignParted(joined))).toBe(true);
});

test("the tip of a 4 is no minus sign", () => {
  const four = cutoutOf(
    (x, y) => stem(x, y) || (x < 21 && y >= 19 && y < 22) || (y < 20 && Math.abs(x + 0.85 * y - 17) < 2),
  );
  expect(startsWithDash(withSignParted(four))).toBe(false);
});

import { expect, test } from "vitest";
import { pageOf, paragraph } from "../../document/blocks.ts";
import { type Box, grown, scaled, shareInside, toRegion } from "../../document/geometry.ts";
import { Random } from "../../document/random.ts";
import { decodeImage } from "../../io/images/document.ts";
import { componentsOf } from "../../raster/components.ts";
import { inkOf } from "../../raster/ink.ts";
import { blankRaster } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { CAPTURES } from "../specification.ts";
import { demandsOf, LEAST_LEGIBILITY, legibilityOf } from "./legibility.ts";
import { wornCopy } from "./wear.ts";

const SIZE = { width: 420, height: 540 };
const same = (x: number, y: number) => ({ x, y });

function pageWith(boxes: Box[]): Raster {
  const page = blankRaster(SIZE, 3);
  for (const { left, top, right, bottom } of boxes) {
    for (let y = top; y < bottom; y++) page.data.fill(0, (y * SIZE.width + left) * 3, (y * SIZE.width + right) * 3);
  }
  return page;
}

/** Rows of upright strokes, which stand in for type of a given height. */
function strokes(height: number, thickness: number): Box[] {
  const random = new Random("strokes");
  const boxes: Box[] = [];
  for (let top = 40; top < 480; top += height * 1.5) {
    for (let left = 40; left < 380; left += thickness * random.integer(2, 4)) {
      boxes.push({ left, top, right: left + thickness, bottom: top + height });
    }
  }
  return boxes;
}

test.each(CAPTURES)("boxes follow the pixels through %s", async (capture) => {
  const marks = [70, 200, 330].flatMap((left) =>
    [70, 260, 450].map((top) => ({ left, top, right: left + 16, bottom: top + 14 })),
  );
  const label = pageOf(
    1,
    marks.map((mark) => ({ ...paragraph("mark"), region: toRegion(mark, SIZE) })),
    "test",
  );
  for (const seed of ["a", "b", "c"]) {
    const copy = await wornCopy(pageWith(marks), label, { capture, severity: 0.8, seed });
    const image = await decodeImage(copy.bytes);
    const blots = componentsOf(inkOf(image));
    expect(copy.label).toMatchObject({ width: image.width, height: image.height });
    for (const { region } of copy.label?.blocks ?? []) {
      const box = scaled(region as Box, image.width, image.height);
      expect(blots.some((blot) => shareInside(blot, grown(box, 2)) > 0.95 && shareInside(box, blot) > 0.7)).toBe(true);
    }
  }
});

test("a seed gives the same bytes, and another seed other bytes", async () => {
  const page = pageWith(strokes(16, 3));
  const bytesOf = async (seed: string) =>
    Buffer.from((await wornCopy(page, undefined, { capture: "photo", severity: 1, seed })).bytes);
  expect((await bytesOf("a")).equals(await bytesOf("a"))).toBe(true);
  expect((await bytesOf("a")).equals(await bytesOf("b"))).toBe(false);
});

test("small type and formulas bear less wear", () => {
  const page = pageWith(strokes(14, 3));
  const { tolerance } = demandsOf(page);
  expect(demandsOf(pageWith(strokes(6, 1))).tolerance).toBeLessThan(tolerance * 0.6);
  expect(demandsOf(page, pageOf(1, [{ kind: "formula", latex: "x_i" }], "test")).tolerance).toBeLessThan(tolerance);
});

test("the gate passes a dim page and stops one with a part washed out", () => {
  const demands = demandsOf(pageWith(strokes(16, 3)));
  const dim = { ...demands.grey, data: demands.grey.data.map((level) => 30 + level / 3) };
  expect(legibilityOf(demands, dim, same)).toBeGreaterThan(0.99);
  const glared = { ...demands.grey, data: demands.grey.data.slice().fill(255, 200 * SIZE.width, 260 * SIZE.width) };
  expect(legibilityOf(demands, glared, same)).toBeLessThan(LEAST_LEGIBILITY);
});

test("a page whose detail survives no attempt is rejected", async () => {
  const hairlines = Array.from({ length: 170 }, (_, n) => ({
    left: 40 + 2 * n,
    top: 40,
    right: 41 + 2 * n,
    bottom: 500,
  }));
  await expect(
    wornCopy(pageWith(hairlines), undefined, { capture: "photo", severity: 1, seed: "a" }),
  ).rejects.toMatchObject({ reason: "illegible" });
});

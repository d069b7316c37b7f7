import * as fc from "fast-check";
import { expect, test } from "vitest";
import { componentsOf, maskOf } from "./components.ts";
import { evenedOut, inkOf, otsuLevel } from "./ink.ts";
import { maximumFilter, minimumFilter } from "./morphology.ts";
import { blankRaster, cropped, histogramOf, turned } from "./pixels.ts";
import type { Raster } from "./raster.ts";
import { skewOf } from "./skew.ts";
import { inverted, perspective, rotation, stretched, tabulated, warped } from "./warp.ts";

const draw = (width: number, height: number, level: (x: number, y: number) => number): Raster => ({
  width,
  height,
  channels: 1,
  data: Uint8Array.from({ length: width * height }, (_, at) => level(at % width, Math.floor(at / width))),
});

const rasters = (max: number) =>
  fc
    .tuple(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 9 }))
    .chain(([width, height]) =>
      fc
        .uint8Array({ minLength: width * height, maxLength: width * height, max })
        .map((data): Raster => ({ width, height, channels: 1, data })),
    );

test("a quarter turn is clockwise, and four of them change nothing", async () => {
  expect([
    ...turned(
      draw(3, 2, (x, y) => 3 * y + x),
      1,
    ).data,
  ]).toEqual([3, 0, 4, 1, 5, 2]);
  await fc.assert(
    fc.property(rasters(255), (raster) => {
      expect(turned(turned(turned(raster, 1), 2), 1)).toEqual(raster);
      expect(turned(turned(raster, 1), -1)).toEqual(raster);
    }),
  );
});

test("the filters give the extremes of each window", async () => {
  await fc.assert(
    fc.property(rasters(255), fc.nat(4), fc.nat(4), (raster, rx, ry) => {
      const window = (x: number, y: number) =>
        cropped(raster, { left: x - rx, top: y - ry, right: x + rx + 1, bottom: y + ry + 1 }).data;
      expect(maximumFilter(raster, rx, ry)).toEqual(
        draw(raster.width, raster.height, (x, y) => Math.max(...window(x, y))),
      );
      expect(minimumFilter(raster, rx, ry)).toEqual(
        draw(raster.width, raster.height, (x, y) => Math.min(...window(x, y))),
      );
    }),
    { numRuns: 30 },
  );
});

test("components hold every pixel of a mask, and no two of them touch", async () => {
  expect(componentsOf(draw(4, 4, (x, y) => Number(x === y || (x === 3 && y === 0)))).map(({ area }) => area)).toEqual([
    4, 1,
  ]);
  await fc.assert(
    fc.property(rasters(1), (mask) => {
      const whole = { left: 0, top: 0, right: mask.width, bottom: mask.height };
      const components = componentsOf(mask);
      expect(maskOf(components, whole)).toEqual(mask);
      for (const component of components) {
        const reach = maximumFilter(maskOf([component], whole), 1);
        expect(reach.data.filter((near, at) => near && mask.data[at]).length).toBe(component.area);
      }
    }),
    { numRuns: 50 },
  );
});

test("a warp that moves nothing copies the image, and what lies outside is filled", async () => {
  await fc.assert(
    fc.property(rasters(255), (raster) => {
      expect(warped(raster, raster, (x, y) => ({ x, y }))).toEqual(raster);
    }),
  );
  expect([
    ...warped(
      draw(2, 1, () => 9),
      { width: 3, height: 1 },
      (x, y) => ({ x: x - 1, y }),
      200,
    ).data,
  ]).toEqual([200, 9, 9]);
});

test("a perspective map meets its corners, and can be inverted and tabulated", () => {
  const square = [
    { x: 0, y: 0 },
    { x: 100, y: 0 },
    { x: 100, y: 100 },
    { x: 0, y: 100 },
  ];
  const quad = [
    { x: 12, y: 5 },
    { x: 90, y: 9 },
    { x: 110, y: 95 },
    { x: -4, y: 104 },
  ];
  const mapping = perspective(square, quad);
  expect(mapping(100, 100).x).toBeCloseTo(110);
  expect(inverted(mapping)(-4, 104).y).toBeCloseTo(100, 1);
  expect(tabulated(mapping, { width: 100, height: 100 }, 8)(37, 61).x).toBeCloseTo(mapping(37, 61).x, 1);
});

test("print is ink and shadow is not", () => {
  const printed = (x: number, y: number) => y % 20 < 3 && x % 10 < 6;
  const page = draw(400, 300, (x, y) => (240 - 0.3 * x) * (printed(x, y) ? 0.3 : 1));
  expect(inkOf(page)).toEqual(draw(400, 300, (x, y) => Number(printed(x, y))));
  expect(evenedOut(page).data[10 * 400 + 350]).toBeGreaterThan(245);
});

test("Otsu's level lies between two tones", () => {
  expect(otsuLevel(histogramOf(draw(10, 10, (x) => (x < 2 ? 40 : 200))))).toBe(120);
});

test("skew is found to a tenth of a degree, and a level or blank page has none", () => {
  const level = draw(600, 400, (x, y) => (y % 24 < 8 && x % 9 < 5 ? 0 : 255));
  expect(Math.abs(skewOf(warped(level, level, rotation(-0.04)), 0, 0.1) - 0.04)).toBeLessThan(0.002);
  expect(skewOf(level, 0.01, 0.03)).toBe(0);
  expect(skewOf(blankRaster(level, 1), 0.01, 0.03)).toBe(0);
});

test("stretching across alone gives what the general warp does", async () => {
  await fc.assert(
    fc.property(rasters(255), fc.integer({ min: 1, max: 60 }), (raster, width) => {
      const size = { width, height: raster.height };
      const general = warped(raster, size, (x, y) => ({ x: (x * raster.width) / width, y }));
      const misses = Array.from(stretched(raster, size).data, (level, at) => Math.abs(level - general.data[at]));
      expect(Math.max(...misses)).toBeLessThanOrEqual(2);
    }),
  );
});

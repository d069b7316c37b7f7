import type { Box, Point, Size } from "../document/geometry.ts";
import { clamp } from "../document/numbers.ts";
import { solveLinear } from "./linear.ts";
import { blankRaster } from "./pixels.ts";
import type { Raster } from "./raster.ts";

/** A smooth map between planes, in continuous pixels: the first pixel's centre is (0.5, 0.5). */
export type Mapping = (x: number, y: number) => Point;

/** A mapping is evaluated this many pixels apart along a row, and taken to be straight in between. */
const RUN = 16;

/** An image of `size` whose every pixel is read, bilinearly, from `toSource` of it. Beyond the source lies `outside`. */
export function warped(source: Raster, size: Size, toSource: Mapping, outside = 255): Raster {
  const target = blankRaster(size, source.channels, outside);
  for (let y = 0; y < size.height; y++) {
    let from = toSource(0.5, y + 0.5);
    for (let x = 0; x < size.width; x += RUN) {
      const to = toSource(x + RUN + 0.5, y + 0.5);
      const at = (y * size.width + x) * source.channels;
      const sample = isWellInside(from, source) && isWellInside(to, source) ? sampleInnerRun : sampleRun;
      sample(source, from, to, Math.min(RUN, size.width - x), target.data, at);
      from = to;
    }
  }
  return target;
}

function isWellInside({ x, y }: Point, { width, height }: Size): boolean {
  return x > 1 && y > 1 && x < width - 1 && y < height - 1 && Math.max(x, y) < 2 ** 15;
}

/** `sampleRun` for a run that meets no edge, in 16-bit fixed point. Nearly all runs are such. */
function sampleInnerRun(source: Raster, from: Point, to: Point, count: number, out: Uint8Array, start: number): void {
  const { channels, data } = source;
  const down = source.width * channels;
  const stepX = Math.round(((to.x - from.x) / RUN) * 65536) | 0;
  const stepY = Math.round(((to.y - from.y) / RUN) * 65536) | 0;
  const end = start + count * channels;
  for (let channel = 0; channel < channels; channel++) {
    let x = ((from.x - 0.5) * 65536) | 0;
    let y = ((from.y - 0.5) * 65536) | 0;
    for (let put = start + channel; put < end; put += channels) {
      const at = ((y >> 16) * down + (x >> 16) * channels + channel) | 0;
      const part = (x >> 8) & 255;
      const above = data[at];
      const below = data[at + down];
      const upper = (above << 8) + (data[at + channels] - above) * part;
      const lower = (below << 8) + (data[at + down + channels] - below) * part;
      out[put] = ((upper << 8) + (lower - upper) * ((y >> 8) & 255) + 32768) >> 16;
      x = (x + stepX) | 0;
      y = (y + stepY) | 0;
    }
  }
}

function sampleRun(source: Raster, from: Point, to: Point, count: number, out: Uint8Array, start: number): void {
  const { width, height, channels, data } = source;
  const stepX = (to.x - from.x) / RUN;
  const stepY = (to.y - from.y) / RUN;
  for (let index = 0; index < count; index++) {
    const x = from.x + index * stepX;
    const y = from.y + index * stepY;
    if (!(x >= 0 && y >= 0 && x <= width && y <= height)) continue;
    const fixedX = x < 0.5 ? 0 : ((x - 0.5) * 256) | 0;
    const fixedY = y < 0.5 ? 0 : ((y - 0.5) * 256) | 0;
    const column = fixedX >> 8;
    const row = fixedY >> 8;
    const right = column + 1 < width ? channels : 0;
    const down = row + 1 < height ? width * channels : 0;
    const partX = fixedX & 255;
    const partY = fixedY & 255;
    for (let channel = 0, at = (row * width + column) * channels; channel < channels; channel++, at++) {
      const upper = (data[at] << 8) + (data[at + right] - data[at]) * partX;
      const lower = (data[at + down] << 8) + (data[at + down + right] - data[at + down]) * partX;
      out[start + index * channels + channel] = ((upper << 8) + (lower - upper) * partY + 32768) >> 16;
    }
  }
}

/** Stretched bilinearly. It aliases when it shrinks by more than half: use sharp for that. */
export function stretched(source: Raster, size: Size): Raster {
  if (size.height === source.height) return stretchedAcross(source, size.width);
  const scaleX = source.width / size.width;
  const scaleY = source.height / size.height;
  return warped(source, size, (x, y) => ({ x: x * scaleX, y: y * scaleY }));
}

/** Every row takes its pixels from the same columns, which are worked out once. */
function stretchedAcross(source: Raster, width: number): Raster {
  const { height, channels, data: levels } = source;
  const length = width * channels;
  const [lefts, rights, parts] = [new Int32Array(length), new Int32Array(length), new Int32Array(length)];
  for (let at = 0; at < length; at++) {
    const x = clamp(((Math.floor(at / channels) + 0.5) * source.width) / width - 0.5, 0, source.width - 1);
    lefts[at] = Math.floor(x) * channels + (at % channels);
    rights[at] = Math.ceil(x) * channels + (at % channels);
    parts[at] = (x % 1) * 256;
  }
  const data = new Uint8Array(length * height);
  for (let y = 0; y < height; y++) {
    const from = y * source.width * channels;
    for (let at = 0, to = y * length; at < length; at++, to++) {
      const left = levels[from + lefts[at]];
      data[to] = left + (((levels[from + rights[at]] - left) * parts[at] + 128) >> 8);
    }
  }
  return { width, height, channels, data };
}

/** The perspective map that takes each of four points, no three in a line, to its counterpart. */
export function perspective(from: readonly Point[], to: readonly Point[]): Mapping {
  const equations = from.flatMap(({ x, y }, corner) => {
    const { x: u, y: v } = to[corner];
    return [
      [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
      [0, 0, 0, x, y, 1, -v * x, -v * y, v],
    ];
  });
  const [a, b, c, d, e, f, g, h] = solveLinear(equations);
  return (x, y) => {
    const depth = g * x + h * y + 1;
    return { x: (a * x + b * y + c) / depth, y: (d * x + e * y + f) / depth };
  };
}

/** The upright box around the image of a box's outline, which may bend. */
export function mappedBox(box: Box, mapping: Mapping): Box {
  const around = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const x of [box.left, (box.left + box.right) / 2, box.right]) {
    for (const y of [box.top, (box.top + box.bottom) / 2, box.bottom]) {
      const point = mapping(x, y);
      around.left = Math.min(around.left, point.x);
      around.top = Math.min(around.top, point.y);
      around.right = Math.max(around.right, point.x);
      around.bottom = Math.max(around.bottom, point.y);
    }
  }
  return around;
}

const NEWTON_STEPS = 12;
const CLOSE_ENOUGH_PIXELS = 0.01;

/** The inverse of a smooth one-to-one mapping, by Newton's method. */
export function inverted(mapping: Mapping): Mapping {
  return (u, v) => {
    let x = u;
    let y = v;
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const at = mapping(x, y);
      const [missX, missY] = [u - at.x, v - at.y];
      if (Math.abs(missX) + Math.abs(missY) < CLOSE_ENOUGH_PIXELS) break;
      const [across, down] = [mapping(x + 1, y), mapping(x, y + 1)];
      const [a, b, c, d] = [across.x - at.x, down.x - at.x, across.y - at.y, down.y - at.y];
      x += (d * missX - b * missY) / (a * d - b * c);
      y += (a * missY - c * missX) / (a * d - b * c);
    }
    return { x, y };
  };
}

/** A turn about the origin, clockwise on an image, by `angle` radians. */
export function rotation(angle: number): Mapping {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (x, y) => ({ x: x * cos - y * sin, y: x * sin + y * cos });
}

/** The mappings applied one after another, from the first. */
export function chained(...mappings: Mapping[]): Mapping {
  return (x, y) => mappings.reduce((point, mapping) => mapping(point.x, point.y), { x, y });
}

/** A quick copy of a costly mapping over an image of `size`, interpolated between points `cell` pixels apart. */
export function tabulated(mapping: Mapping, size: Size, cell: number): Mapping {
  const [columns, rows] = [Math.ceil(size.width / cell) + 1, Math.ceil(size.height / cell) + 1];
  const points = Array.from({ length: columns * rows }, (_, at) =>
    mapping((at % columns) * cell, Math.floor(at / columns) * cell),
  );
  return (x, y) => {
    const column = clamp(Math.floor(x / cell), 0, columns - 2);
    const row = clamp(Math.floor(y / cell), 0, rows - 2);
    const [s, t, at] = [x / cell - column, y / cell - row, row * columns + column];
    const [a, b, c, d] = [points[at], points[at + 1], points[at + columns], points[at + columns + 1]];
    return {
      x: (a.x + (b.x - a.x) * s) * (1 - t) + (c.x + (d.x - c.x) * s) * t,
      y: (a.y + (b.y - a.y) * s) * (1 - t) + (c.y + (d.y - c.y) * s) * t,
    };
  };
}

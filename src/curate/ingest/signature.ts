import { maxBy } from "../../document/collections.ts";
import type { Component } from "../../raster/components.ts";

/** The ink is spread over a square grid with this many cells a side... */
const GRID = 64;
/** ...which reaches this many standard deviations from the ink's centre. Evenly filled text reaches 1.73. */
const REACH = 2.2;
/** Cosine frequencies kept in each direction. Those below the first only say that it is a page of text. */
const FREQUENCIES = { first: 2, count: 23 };
const BITS = 512;

const MOST_SKEW_DEGREES = 5;

interface Ink {
  x: Float32Array;
  y: Float32Array;
}

function pixelsOf(marks: readonly Component[]): Ink {
  const count = marks.reduce((total, { area }) => total + area, 0);
  const ink = { x: new Float32Array(count), y: new Float32Array(count) };
  let at = 0;
  for (const { runs } of marks) {
    for (let run = 0; run < runs.length; run += 3) {
      for (let x = runs[run + 1]; x < runs[run + 2]; x++, at++) {
        ink.x[at] = x;
        ink.y[at] = runs[run];
      }
    }
  }
  return ink;
}

/** The slope at which the ink falls into the sharpest rows. */
function skewOf({ x, y }: Ink, side: number): number {
  const stride = Math.ceil(x.length / 20_000);
  const rows = new Float32Array(2 * side);
  const sharpness = (degrees: number): number => {
    const slope = Math.tan((degrees * Math.PI) / 180);
    rows.fill(0);
    for (let at = 0; at < x.length; at += stride) rows[(y[at] - slope * x[at] + side / 2 + 0.5) | 0]++;
    return dot(rows, rows);
  };
  const best = (centre: number, step: number, steps: number): number =>
    maxBy(
      Array.from({ length: 2 * steps + 1 }, (_, n) => centre + (n % 2 ? -1 : 1) * Math.ceil(n / 2) * step),
      sharpness,
    ) ?? 0;
  return (best(best(0, 0.5, 2 * MOST_SKEW_DEGREES), 0.1, 4) * Math.PI) / 180;
}

/** Turns the ink about the origin, in place. */
function turn({ x, y }: Ink, angle: number): void {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (let at = 0; at < x.length; at++) {
    const across = x[at];
    x[at] = across * cos + y[at] * sin;
    y[at] = y[at] * cos - across * sin;
  }
}

/** Makes positions grid coordinates, in place, so that margins, shifts and scale make no difference. */
function standardise(values: Float32Array): void {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  const centre = total / values.length;
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += (values[at] - centre) ** 2;
  const reach = (Math.sqrt(squares / values.length) || 1) * REACH;
  for (let at = 0; at < values.length; at++) values[at] = (((values[at] - centre) / reach + 1) * GRID) / 2;
}

const COSINES = Array.from({ length: FREQUENCIES.count }, (_, n) =>
  Float32Array.from({ length: GRID }, (_, cell) => Math.cos((Math.PI * (n + FREQUENCIES.first) * (cell + 0.5)) / GRID)),
);

function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/**
 * 512 bits, in hex, that depend on where a page's words and gaps fall and hardly on how it was captured: the signs
 * of the cosine transform of its straightened, centred ink. `side` is the longer side of the image, in pixels.
 */
export function signatureOf(marks: readonly Component[], side: number): string {
  const ink = pixelsOf(marks);
  turn(ink, skewOf(ink, side));
  const { x: across, y: down } = ink;
  standardise(across);
  standardise(down);
  const rows = Array.from({ length: GRID }, () => new Float32Array(GRID));
  for (let at = 0; at < across.length; at++) {
    if (across[at] >= 0 && across[at] < GRID && down[at] >= 0 && down[at] < GRID) rows[down[at] | 0][across[at] | 0]++;
  }
  const columns = COSINES.map((cosine) => Float32Array.from(rows, (row) => dot(row, cosine)));
  const signs = columns.flatMap((column) => COSINES.map((cosine) => Number(dot(column, cosine) > 0)));
  return BigInt(`0b${signs.slice(0, BITS).join("")}`)
    .toString(16)
    .padStart(BITS / 4, "0");
}

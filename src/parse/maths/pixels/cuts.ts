import { heightOf, widthOf } from "../../../document/geometry.ts";
import { median } from "../../../document/numbers.ts";
import { type Component, componentsOf, maskOf } from "../../../raster/components.ts";
import { inkBetween, movedInk } from "./ink.ts";

/** What a step sideways costs a cut, against 1 for each pixel of ink that it crosses. */
const SWERVE = 0.22;

/** The cheapest cost of reaching each pixel from the top row (`step` 1) or the bottom one (-1). */
function costsFrom(data: Uint8Array, width: number, height: number, step: number): Float32Array {
  const costs = new Float32Array(data);
  for (let y = step > 0 ? 1 : height - 2; y >= 0 && y < height; y += step) {
    const from = (y - step) * width;
    for (let x = 0; x < width; x++) {
      const left = x > 0 ? costs[from + x - 1] + data[y * width + x - 1] / 2 : Infinity;
      const right = x + 1 < width ? costs[from + x + 1] + data[y * width + x + 1] / 2 : Infinity;
      costs[y * width + x] += Math.min(costs[from + x], Math.min(left, right) + SWERVE);
    }
  }
  return costs;
}

/** Paths from the top of some ink to its bottom that cross little of it, from left to right: an x for each row. */
export function seamsOf(ink: Component, em: number, most: number): Int32Array[] {
  const { data, width, height } = maskOf([ink], ink);
  const [down, up] = [costsFrom(data, width, height, 1), costsFrom(data, width, height, -1)];
  const middle = height >> 1;
  const costAt = (x: number): number => down[middle * width + x] + up[middle * width + x];
  const margin = Math.ceil(0.12 * em);
  const chosen: number[] = [];
  const places = Array.from({ length: Math.max(0, width - 2 * margin) }, (_, at) => at + margin);
  for (const x of places.sort((a, b) => costAt(a) - costAt(b))) {
    if (chosen.length < most && costAt(x) < 0.45 * em && chosen.every((other) => Math.abs(other - x) > 0.11 * em))
      chosen.push(x);
  }
  return chosen
    .sort((a, b) => a - b)
    .map((start) => {
      const seam = new Int32Array(height).fill(start + ink.left);
      for (const [costs, step] of [
        [down, -1],
        [up, 1],
      ] as const) {
        for (let y = middle + step, x = start; y >= 0 && y < height; y += step) {
          const cost = (move: number): number =>
            x + move < 0 || x + move >= width ? Infinity : costs[y * width + x + move] + Math.abs(move) * SWERVE;
          x += [-1, 1].reduce((best, move) => (cost(move) < cost(best) ? move : best), 0);
          seam[y] = x + ink.left;
        }
      }
      return seam;
    });
}

/** Some ink parted at its thinnest row, as scripts that touch one above the other must be. */
export function upperAndLowerInk(ink: Component): Component[] {
  const widths = new Int32Array(heightOf(ink));
  for (let run = 0; run < ink.runs.length; run += 3)
    widths[ink.runs[run] - ink.top] += ink.runs[run + 2] - ink.runs[run + 1];
  const margin = Math.ceil(0.15 * widths.length);
  const inner = widths.subarray(margin, -margin);
  const cut = ink.top + margin + inner.indexOf(Math.min(...inner));
  return [true, false].flatMap(
    (upper) =>
      inkBetween(
        ink,
        () => 0,
        (y) => (y < cut === upper ? Infinity : 0),
      ) ?? [],
  );
}

/** The longest horizontal stroke in some ink, and the pieces that are left without it. It may slope a little. */
export function withoutBar(ink: Component, em: number): [Component, Component[]] | undefined {
  const { runs } = ink;
  let longest = 0;
  for (let run = 0; run < runs.length; run += 3)
    if (runs[run + 2] - runs[run + 1] > runs[longest + 2] - runs[longest + 1]) longest = run;
  const [row, from, to] = [runs[longest] - ink.top, runs[longest + 1] - ink.left, runs[longest + 2] - ink.left];
  if (to - from < 0.3 * em) return undefined;
  const rest = maskOf([ink], ink);
  const { data, width, height } = rest;
  const extentAt = (x: number, y: number): [number, number] => {
    let [top, bottom] = [y, y];
    while (top > 0 && data[(top - 1) * width + x]) top--;
    while (bottom < height && data[bottom * width + x]) bottom++;
    return [top, bottom];
  };
  const extents = Array.from({ length: to - from }, (_, at) => extentAt(from + at, row));
  const thickness = median(extents.map(([top, bottom]) => bottom - top));
  if (thickness > 0.2 * em) return undefined;
  const bar = { ...rest, data: new Uint8Array(data.length) };
  const start = extents.findIndex(([top, bottom]) => bottom - top === thickness);
  for (const step of [1, -1]) {
    let [top, bottom] = extents[start];
    for (let x = from + start + Math.min(0, step); x >= 0 && x < width; x += step) {
      const y = [(top + bottom) >> 1, top, bottom - 1].find((level) => data[level * width + x]);
      if (y === undefined) break;
      const extent = extentAt(x, y);
      const thin = extent[1] - extent[0] <= 1.3 * thickness + 1;
      if (!thin && (x < from || x >= to) && step < 0) break;
      if (thin) [top, bottom] = extent;
      for (let at = top * width + x; at < bottom * width; at += width) [bar.data[at], data[at]] = [1, 0];
    }
  }
  const placed = (parts: Component[]): Component[] => parts.map((part) => movedInk(part, ink.left, ink.top));
  const [stroke] = placed(componentsOf(bar));
  const pieces = placed(componentsOf(rest)).filter((piece) => heightOf(piece) > 0.1 * em);
  return widthOf(stroke) > 3 * thickness ? [stroke, pieces] : undefined;
}

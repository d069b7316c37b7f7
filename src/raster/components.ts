import { UnionFind } from "../document/collections.ts";
import type { Box } from "../document/geometry.ts";
import { blankRaster } from "./pixels.ts";
import type { Raster } from "./raster.ts";

/** Pixels of a mask that touch, by a side or a corner. The box's right and bottom are exclusive. */
export interface Component extends Box {
  area: number;
  /** Three numbers for each horizontal run, from the top down: its row, first column, and the column after its last. */
  runs: number[];
}

/** The connected parts of a one-channel raster's non-zero pixels, in the order of their first rows. */
export function componentsOf(mask: Raster): Component[] {
  const runs = runsOf(mask);
  const sets = new UnionFind(runs.length / 3);
  for (let run = 0, above = 0; run < runs.length; run += 3) {
    const row = runs[run];
    while (runs[above] < row - 1 || (runs[above] === row - 1 && runs[above + 2] < runs[run + 1])) above += 3;
    for (let other = above; runs[other] === row - 1 && runs[other + 1] <= runs[run + 2]; other += 3) {
      sets.join(run / 3, other / 3);
    }
  }
  const components: Component[] = [];
  const indexOfRoot = new Int32Array(runs.length / 3);
  for (let run = 0; run < runs.length; run += 3) {
    const row = runs[run];
    const left = runs[run + 1];
    const right = runs[run + 2];
    const root = sets.root(run / 3);
    if (root === run / 3) {
      indexOfRoot[root] = components.push({ left, top: row, right, bottom: row, area: 0, runs: [] }) - 1;
    }
    const component = components[indexOfRoot[root]];
    if (left < component.left) component.left = left;
    if (right > component.right) component.right = right;
    component.bottom = row + 1;
    component.area += right - left;
    component.runs.push(row, left, right);
  }
  return components;
}

function runsOf({ width, height, data }: Raster): Int32Array {
  let runs = new Int32Array(3 * 256);
  let count = 0;
  const words = new DataView(data.buffer, data.byteOffset, data.length);
  for (let y = 0; y < height; y++) {
    const row = y * width;
    for (let x = 0; x < width; x++) {
      // Most of a mask is empty, and is passed over four pixels at a time.
      while (x + 4 < width && words.getInt32(row + x, true) === 0) x += 4;
      if (data[row + x] === 0) continue;
      const left = x;
      while (x < width && data[row + x] !== 0) x++;
      if (count === runs.length) {
        const roomier = new Int32Array(4 * count);
        roomier.set(runs);
        runs = roomier;
      }
      runs[count++] = y;
      runs[count++] = left;
      runs[count++] = x;
    }
  }
  return runs.subarray(0, count);
}

/** A mask the size of `box`, with 1 at the pixels of the components, which must lie inside it. */
export function maskOf(components: readonly Component[], box: Box): Raster {
  const mask = blankRaster({ width: box.right - box.left, height: box.bottom - box.top }, 1, 0);
  for (const { runs } of components) {
    for (let run = 0; run < runs.length; run += 3) {
      const row = (runs[run] - box.top) * mask.width - box.left;
      mask.data.fill(1, row + runs[run + 1], row + runs[run + 2]);
    }
  }
  return mask;
}

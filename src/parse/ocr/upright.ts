import { maxBy } from "../../document/collections.ts";
import { heightOf } from "../../document/geometry.ts";
import { quantile } from "../../document/numbers.ts";
import { cropped, pixelBox, turned } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { stretched } from "../../raster/warp.ts";
import type { Columns } from "./letter-boxes.ts";

/** The pitches tried, in widths of the column's ink. Newspapers flatten their type, and books space it. */
const PITCHES = [0.75, 0.82, 0.9, 0.98, 1.06, 1.15, 1.25];
/** A cell may be this share longer or shorter than the pitch, at the cost of a cut through this many pixels of ink. */
const GIVE = { share: 0.3, cost: 4 };
/** What is narrower than this share of the column is a stop, or a dash that is printed turned already. */
const NARROW_MARK = 0.4;
const CELL_MARGIN = 0.06;

export interface Band {
  top: number;
  bottom: number;
}

/** The rows of a strip that most of its characters fill. */
export function bandOf({ count, top, bottom }: Columns, from = 0, to = count.length): Band {
  const inked = (edges: Uint8Array): Uint8Array => edges.subarray(from, to).filter((_, x) => count[from + x] > 0);
  return { top: quantile(inked(top), 0.1), bottom: quantile(inked(bottom), 0.9) };
}

/** The strip of a vertical line, in which the characters lie on their sides, with each of them stood up in its place. */
export function stoodUp(strip: Raster, ink: Columns): Raster {
  const { top, bottom } = bandOf(ink);
  const em = bottom - top;
  if (!(em > strip.height / 4)) return strip;
  const trials = PITCHES.map((share) => cellsOf(ink.mass, share * em));
  const { cuts } = maxBy(trials, ({ cost }) => -cost) ?? trials[0];
  const { width, channels } = strip;
  const data = strip.data.slice();
  for (const [at, right] of cuts.slice(1).entries()) {
    const left = cuts[at];
    const own = bandOf(ink, left, right);
    if (!(own.bottom - own.top > NARROW_MARK * em)) continue;
    const box = pixelBox({ left, right, top: top - CELL_MARGIN * em, bottom: bottom + CELL_MARGIN * em }, strip);
    const cell = cropped(strip, box);
    const [stood, row] = [stretched(turned(cell, 1), cell), cell.width * channels];
    for (let y = 0; y < heightOf(box); y++) {
      data.set(stood.data.subarray(y * row, (y + 1) * row), ((box.top + y) * width + left) * channels);
    }
  }
  return { ...strip, data };
}

/** The cuts, about `pitch` apart, that pass through the least ink, by dynamic programming; and their mean cost. */
function cellsOf(mass: Float32Array, pitch: number): { cuts: number[]; cost: number } {
  const costs = new Float32Array(mass.length).fill(Infinity);
  const previous = new Int32Array(mass.length).fill(-1);
  const first = Math.max(0, mass.findIndex((ink) => ink > 0) - 1);
  const last = Math.min(mass.length - 1, mass.findLastIndex((ink) => ink > 0) + 1);
  costs.fill(0, Math.max(0, Math.round(first - pitch / 2)), first + 1);
  for (let x = first + 1; x < mass.length; x++) {
    for (let step = Math.ceil((1 - GIVE.share) * pitch); step <= Math.min(x, (1 + GIVE.share) * pitch); step++) {
      const cost = costs[x - step] + mass[x] + GIVE.cost * ((step / pitch - 1) / GIVE.share) ** 2;
      if (cost < costs[x]) [costs[x], previous[x]] = [cost, x - step];
    }
  }
  const ends = costs.subarray(last, last + Math.ceil(0.8 * pitch));
  const end = last + ends.indexOf(Math.min(...ends));
  const cuts: number[] = [];
  for (let x = end; x >= 0; x = previous[x]) cuts.unshift(x);
  return { cuts, cost: costs[end] / Math.max(1, cuts.length - 1) };
}

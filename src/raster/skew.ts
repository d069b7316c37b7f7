import type { Raster } from "./raster.ts";

/** A step in brightness this large, down a column, is the lower edge of a letter or a rule. */
const EDGE_STEP = 50;
const MOST_EDGES = 20_000;
const TRIALS = 20;
/** Each closer search reaches one step of the last either way, in steps this many times finer. */
const REFINEMENT = 4;
/** A page counts as level unless turning it makes its rows this much sharper. */
const WORTH_TURNING = 1.03;

/**
 * The slope of a page's rows of print, in radians clockwise, looked for within `reach` of `guess`.
 * It is the angle at which the lower edges of the ink pile up most sharply.
 */
export function skewOf(image: Raster, guess: number, reach: number): number {
  const edges = lowerEdges(image);
  const piles = new Float32Array(2 * (image.width + image.height) + 2);
  const sharpness = (angle: number): number => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    piles.fill(0);
    for (let at = 0; at < edges.length; at += 2) piles[(edges[at + 1] * cos - edges[at] * sin + image.width) | 0]++;
    let total = 0;
    // Over three rows, or whole pixels would always favour no turn at all.
    for (let row = 2; row < piles.length; row++) total += (piles[row - 2] + 2 * piles[row - 1] + piles[row]) ** 2;
    return total;
  };
  let [best, sharpest] = [guess, 0];
  for (let step = reach / TRIALS, trials = TRIALS; step > 5e-5; step /= REFINEMENT, trials = REFINEMENT) {
    const centre = best;
    for (let trial = -trials; trial <= trials; trial++) {
      const score = sharpness(centre + trial * step);
      if (score > sharpest) [best, sharpest] = [centre + trial * step, score];
    }
  }
  return sharpest > WORTH_TURNING * sharpness(0) ? best : 0;
}

/** The x and y of each, one after the other. In colour, the green channel serves. */
function lowerEdges({ width, height, channels, data }: Raster): number[] {
  const edges: number[] = [];
  const stride = Math.ceil(Math.sqrt(width * height) / 500);
  for (let y = 0; y < height - 2; y++) {
    for (let x = 0, at = y * width * channels + (channels >> 1); x < width; x += stride, at += stride * channels) {
      if (data[at + 2 * width * channels] - data[at] > EDGE_STEP) edges.push(x, y + 0.5);
    }
  }
  const keep = Math.ceil(edges.length / (2 * MOST_EDGES));
  return keep > 1 ? edges.filter((_, at) => (at >> 1) % keep === 0) : edges;
}

import type { Random } from "../../document/random.ts";
import { blankRaster } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { Noise, smoothStep } from "../noise.ts";
import { Field } from "./field.ts";
import { grainLine, toByte } from "./grain.ts";

export type Tint = readonly [red: number, green: number, blue: number];

/** How a page comes out on paper. Strengths are shares of full brightness, and 0 leaves an effect out. */
export interface Printing {
  /** What the paper reflects. A grey page comes out in colour when it has one. */
  tint?: Tint;
  /** Cloudiness of the paper, and stains. */
  mottle: number;
  fibre: number;
  /** How much of the print on the other side shows. */
  bleedThrough: number;
  /** Lines down the page, from a worn drum or dirty glass. */
  streaks: number;
  /** How much lighter the print is where toner ran low. */
  fade: number;
  /** Above 1, strokes thicken as their edges darken; below, they thin. */
  spread: number;
  /** Specks of toner or dust on each million pixels. */
  specks: number;
  /** Further shading, such as that of creases. */
  shade?: Field;
}

/** The other side's print is seen through the paper, blurred over this many pixels. */
const BLEED_BLUR = 3;

/** The page as printed, in one pass over its pixels. */
export function printed(page: Raster, printing: Printing, random: Random): Raster {
  const { width, height, channels, data } = page;
  const { tint = [1, 1, 1], fibre, shade } = printing;
  const result = blankRaster(page, printing.tint ? 3 : channels);
  const out = result.data;
  const grey = result.channels === 1;
  const noise = new Noise(random);
  const paper = new Field(page, 16, (x, y) => paperAt(x / width, y / width, noise, printing.mottle));
  const toner = new Field(
    page,
    12,
    (x, y) => 1 - printing.fade * smoothStep(0.45 + noise.fractal((x / width) * 14, (y / width) * 1.6 + 20, 3)),
  );
  const reverse = printing.bleedThrough > 0 ? reverseSide(page, printing.bleedThrough, random) : undefined;
  const streaks = streakProfile(width, printing.streaks, random);
  const inkOf = Float32Array.from({ length: 256 }, (_, level) => 255 * (1 - (level / 255) ** printing.spread));
  const ones = new Float32Array(width).fill(1);
  const next = channels === 3 ? 1 : 0;
  const [red, green, blue] = tint;
  for (let y = 0, from = 0, to = 0; y < height; y++) {
    const [papers, toners, grain] = [paper.line(y), toner.line(y), grainLine(random, width)];
    const [behind, shades] = [reverse?.line(y) ?? ones, shade?.line(y) ?? ones];
    for (let x = 0; x < width; x++, from += channels) {
      const light = papers[x] * behind[x] * shades[x] * streaks[x] * (1 + fibre * grain[x]);
      // Thin toner is also patchy.
      const cover = toners[x] + (1 - toners[x]) * 0.4 * grain[x];
      const first = (255 - inkOf[data[from]] * cover) * light;
      out[to++] = toByte(first * red);
      if (grey) continue;
      out[to++] = toByte((next ? (255 - inkOf[data[from + 1]] * cover) * light : first) * green);
      out[to++] = toByte((next ? (255 - inkOf[data[from + 2]] * cover) * light : first) * blue);
    }
  }
  sprinkle(result, (printing.specks * width * height) / 1e6, random);
  return result;
}

function paperAt(x: number, y: number, noise: Noise, mottle: number): number {
  const clouds = 0.4 + noise.fractal(x * 5, y * 5, 4) * 0.7;
  const stain = smoothStep((noise.fractal(x * 2.5 + 30, y * 2.5, 3) - 0.42) * 9);
  return 1 - mottle * (clouds + 1.2 * stain);
}

/** The page itself, mirrored and shifted, stands in for what is printed on its back. */
function reverseSide(page: Raster, strength: number, random: Random): Field {
  const { width, height, channels, data } = page;
  const shift = random.integer(5, 40);
  return new Field(page, BLEED_BLUR, (x, y) => {
    if (x + BLEED_BLUR >= width || y + shift + BLEED_BLUR >= height) return 1;
    const at = ((y + shift) * width + width - BLEED_BLUR - x) * channels;
    const [right, down] = [2 * channels, 2 * width * channels];
    const level =
      data[at] + data[at + right] + data[at + down] + data[at + down + right] + 2 * data[at + (right + down) / 2];
    return 1 - strength * (1 - level / (6 * 255));
  });
}

function streakProfile(width: number, strength: number, random: Random): Float32Array {
  const profile = new Float32Array(width).fill(1);
  for (let count = strength > 0 ? random.integer(2, 9) : 0; count > 0; count--) {
    const broad = random.chance(0.35);
    const [centre, reach] = [
      random.between(0, width),
      broad ? random.between(0.01, 0.05) * width : random.between(0.8, 2.5),
    ];
    const depth = Math.min(0.9, strength * random.between(0.2, 1) * (broad ? 0.3 : 1));
    for (let x = Math.max(0, Math.ceil(centre - reach)); x < Math.min(width, centre + reach); x++) {
      profile[x] *= 1 - depth * smoothStep(1 - Math.abs(x - centre) / reach);
    }
  }
  return profile;
}

function sprinkle({ width, height, channels, data }: Raster, count: number, random: Random): void {
  for (let speck = 0; speck < count; speck++) {
    let [x, y] = [random.integer(0, width - 1), random.integer(0, height - 1)];
    const level = random.integer(40, 170);
    for (let steps = 1 + 7 * random.next() ** 4; steps > 0 && x >= 0 && x < width && y < height; steps--) {
      data.fill(level, (y * width + x) * channels, (y * width + x + 1) * channels);
      [x, y] = [x + random.integer(-1, 1), y + random.integer(0, 1)];
    }
  }
}

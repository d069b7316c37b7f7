import type { Size } from "../../document/geometry.ts";
import { clamp } from "../../document/numbers.ts";
import type { Random } from "../../document/random.ts";
import { blankRaster } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { Noise, smoothStep } from "../noise.ts";
import { Field } from "./field.ts";
import { grainLine, toByte } from "./grain.ts";
import type { Tint } from "./paper.ts";
import type { View } from "./surface.ts";

/** What is behind the page: a colour, and its brightness from place to place. */
export interface Backdrop {
  colour: Tint;
  texture: (x: number, y: number) => number;
}

export interface Scene {
  backdrop: Backdrop;
  /** Brightness over the frame, from 0 to about 1. */
  light: Field;
  /** The colour of the light. A grey page comes out in colour when there is one. */
  cast?: Tint;
  /** The level to which flare lifts black. */
  flare: number;
  /** The sensor's, in levels. */
  noise: number;
}

/** The backdrop is out of focus, so it is painted at a fraction of the frame's resolution. */
const BACKDROP_SAMPLES = 420;

/** Sets a page that is already warped into its view against a backdrop, lights it, and adds the sensor's noise. */
export function exposed(image: Raster, page: Size, view: View, scene: Scene, random: Random): Raster {
  const { width, height, channels, data } = image;
  const { backdrop, cast = [1, 1, 1], flare, noise } = scene;
  const result = blankRaster(image, scene.cast ? 3 : channels);
  const out = result.data;
  const grey = result.channels === 1;
  const inside = new Field(image, 16, (x, y) => depthInPage(view.toPage(x, y), page));
  const reach = width / 40;
  const behind = new Field(image, Math.ceil(Math.max(width, height) / BACKDROP_SAMPLES), (x, y) => {
    if (inside.at(x, y) > reach) return 0;
    return (
      backdrop.texture(x / width, y / width) *
      (1 - 0.5 * smoothStep(1 + inside.at(x - reach / 4, y - reach / 2) / reach))
    );
  });
  const next = channels === 3 ? 1 : 0;
  const [red, green, blue] = cast.map((share) => share * (1 - flare / 255));
  const [backRed, backGreen, backBlue] = backdrop.colour;
  for (let y = 0, from = 0, to = 0; y < height; y++) {
    const [depths, backs, lights, grain] = [
      inside.line(y),
      behind.line(y),
      scene.light.line(y),
      grainLine(random, width),
    ];
    for (let x = 0; x < width; x++, from += channels) {
      const cover = depths[x] >= 2 ? 1 : Math.max(0, depths[x] - 1);
      const front = cover * lights[x];
      const back = (1 - cover) * backs[x] * lights[x];
      const floor = flare + noise * grain[x];
      out[to++] = toByte((data[from] * front + backRed * back) * red + floor);
      if (grey) continue;
      out[to++] = toByte((data[from + next] * front + backGreen * back) * green + floor);
      out[to++] = toByte((data[from + 2 * next] * front + backBlue * back) * blue + floor);
    }
  }
  return result;
}

/** How far a point is inside the page's edge, in its pixels; negative outside. */
function depthInPage({ x, y }: { x: number; y: number }, { width, height }: Size): number {
  return Math.min(x, y, width - x, height - y);
}

export function plainBackdrop(level: number): Backdrop {
  return { colour: [level, level, level], texture: () => 1 };
}

/** A wooden desk, a tiled floor, cloth or stone, with a table's edge or other things at the sides. */
export function roomBackdrop(random: Random): Backdrop {
  const noise = new Noise(random);
  const angle = random.pick([0, Math.PI / 2]) + random.between(-0.3, 0.3);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const joint = (at: number): number => 0.55 + 0.45 * smoothStep(Math.abs((((at % 1) + 1) % 1) - 0.5) * 70);
  const wood = (u: number, v: number): number => 1 + 0.3 * noise.fractal(u * 2, v * 45 + 3 * noise.at(u * 2, v * 5), 3);
  const [colours, pattern] = random.pick<[Tint[], Backdrop["texture"]]>([
    [
      [
        [186, 138, 84],
        [128, 84, 50],
        [84, 58, 42],
        [206, 174, 128],
      ],
      wood,
    ],
    [
      [
        [160, 112, 68],
        [110, 96, 84],
      ],
      (u, v) => wood(u + 9 * Math.round(v * 5), v) * joint(v * 5),
    ],
    [
      [
        [178, 174, 166],
        [150, 140, 120],
        [96, 102, 100],
      ],
      (u, v) => (1 + 0.16 * noise.fractal(u * 7, v * 7, 4)) * joint(u * 1.7) * joint(v * 1.7),
    ],
    [
      [
        [64, 76, 104],
        [104, 112, 92],
        [52, 50, 52],
        [124, 70, 66],
      ],
      (u, v) => 1 + 0.45 * noise.fractal(u * 2, v * 6, 2) + 0.12 * noise.at(u * 170, v * 170),
    ],
    [
      [
        [132, 130, 126],
        [40, 40, 44],
      ],
      (u, v) => 1 + 0.4 * noise.fractal(u * 50, v * 50, 2),
    ],
  ]);
  const edge = random.between(-0.25, 0.16);
  return {
    colour: random.pick(colours),
    texture(x, y) {
      const beyond = smoothStep((edge - y + (x - 0.5) * sin * cos) * 120);
      const surface = pattern(x * cos - y * sin, x * sin + y * cos);
      return beyond === 0 ? surface : surface * (1 - beyond) + beyond * (0.4 + 0.35 * noise.faceted(x * 5, y * 4));
    },
  };
}

/** Light that falls off from one spot, with the soft shadow of a hand or a phone. `shadow` is its depth, from 0 to 1. */
export function roomLight(size: Size, exposure: number, falloff: number, shadow: number, random: Random): Field {
  const noise = new Noise(random);
  const [spotX, spotY] = [random.between(0.1, 0.9), random.between(0.1, 0.7)];
  const [shadowX, shadowY] = random.pick([
    [random.next(), 1],
    [random.next(), 0.9],
    [0, random.next()],
    [1, random.next()],
  ]);
  const [shadowSize, penumbra] = [random.between(0.25, 0.55), random.between(0.03, 0.2)];
  return new Field(size, 12, (pixelX, pixelY) => {
    const [x, y] = [pixelX / size.width, pixelY / size.height];
    const distance = Math.sqrt((x - shadowX) ** 2 * 1.8 + (y - shadowY) ** 2) + 0.1 * noise.at(x * 4, y * 4);
    const lit = 1 - shadow * smoothStep(0.5 + (shadowSize - distance) / penumbra);
    return clamp((exposure * lit) / (1 + falloff * ((x - spotX) ** 2 + (y - spotY) ** 2)), 0.02, 1.05);
  });
}

/** Beats between a screen's pixels and the sensor's: curved bands, out of step in each colour. Changes the image. */
export function addMoire(
  { width, height, data }: Raster,
  page: Size,
  view: View,
  strength: number,
  random: Random,
): void {
  const noise = new Noise(random);
  const [centreX, centreY] = [random.between(-0.6, 1.6), random.between(-0.6, 1.6)];
  const bands = random.between(12, 45);
  const phases = new Field({ width, height }, 16, (pixelX, pixelY) => {
    const [x, y] = [pixelX / width, pixelY / width];
    return 256 * (1000 + bands * ((x - centreX) ** 2 - 0.6 * (y - centreY) ** 2 + 0.12 * noise.at(x * 2, y * 2)));
  });
  const depths = new Field({ width, height }, 16, (x, y) =>
    depthInPage(view.toPage(x, y), page) < 0
      ? 0
      : strength * (0.65 + 0.5 * noise.at((x / width) * 2 + 9, (y / width) * 2)),
  );
  const wave = Float32Array.from({ length: 256 }, (_, step) => (1 + Math.sin((step * Math.PI) / 128)) / 2);
  const [shift, pitch] = [random.integer(6, 30), Math.round(256 / random.between(3.1, 4.6))];
  for (let y = 0, at = 0; y < height; y++) {
    const [phase, depth] = [phases.line(y), depths.line(y)];
    for (let x = 0; x < width; x++) {
      const step = phase[x] | 0;
      const grid = 1 - 0.3 * depth[x] * (wave[(x * pitch + step) & 255] + wave[(y * pitch) & 255]);
      data[at++] *= grid * (1 - depth[x] * wave[step & 255]);
      data[at++] *= grid * (1 - depth[x] * wave[(step + shift) & 255]);
      data[at++] *= grid * (1 - depth[x] * wave[(step + 2 * shift) & 255]);
    }
  }
}

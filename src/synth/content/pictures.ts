import { clamp } from "../../document/numbers.ts";
import { Random } from "../../document/random.ts";
import { encodeJpeg } from "../../io/images/codec.ts";
import { Noise } from "../noise.ts";

type Colour = readonly [red: number, green: number, blue: number];
/** The colour at a point, whose coordinates run from 0 to 1. */
type Scene = (x: number, y: number) => Colour;

const SIZE = { width: 360, height: 260 };
const GALLERY_SIZE = 12;

const SKIES: [high: Colour, low: Colour][] = [
  [
    [70, 125, 200],
    [205, 222, 238],
  ],
  [
    [62, 72, 128],
    [250, 178, 112],
  ],
  [
    [138, 150, 164],
    [226, 226, 220],
  ],
  [
    [40, 104, 170],
    [236, 226, 200],
  ],
];
const GROUNDS: Colour[] = [
  [52, 84, 40],
  [104, 84, 52],
  [44, 62, 66],
  [122, 112, 56],
  [78, 76, 80],
];
const WHITE: Colour = [250, 250, 248];

/** Stand-ins for photographs, as JPEG data addresses. Pages crop them. */
export function paintGallery(seed: number): Promise<string[]> {
  return Promise.all(
    Array.from({ length: GALLERY_SIZE }, async (_, index) => {
      const random = new Random(seed, "picture", index);
      const scene = [landscape, skyline, landscape, wood][index % 4](random, new Noise(random));
      const data = new Uint8ClampedArray(SIZE.width * SIZE.height * 3);
      for (let y = 0, at = 0; y < SIZE.height; y++) {
        for (let x = 0; x < SIZE.width; x++, at += 3) {
          const colour = scene(x / SIZE.width, y / SIZE.height);
          for (let channel = 0; channel < 3; channel++) data[at + channel] = colour[channel];
        }
      }
      const jpeg = await encodeJpeg({ ...SIZE, channels: 3, data: new Uint8Array(data.buffer) }, 78);
      return `data:image/jpeg;base64,${Buffer.from(jpeg).toString("base64")}`;
    }),
  );
}

function blend(from: Colour, to: Colour, share: number): Colour {
  const t = clamp(share, 0, 1);
  return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t, from[2] + (to[2] - from[2]) * t];
}

const lit = (colour: Colour, light: number): Colour => [colour[0] * light, colour[1] * light, colour[2] * light];

function sky(random: Random, noise: Noise): Scene {
  const [high, low] = random.pick(SKIES);
  return (x, y) => blend(blend(high, low, y * 1.8), WHITE, noise.fractal(x * 3, y * 9, 4) * 1.5);
}

/** Ridges that fade into haze, sometimes mirrored in water. */
function landscape(random: Random, noise: Noise): Scene {
  const above = sky(random, noise);
  const ground = random.pick(GROUNDS);
  const haze = above(0, 0.6);
  const shore = random.chance(0.5) ? random.between(0.62, 0.78) : 1;
  const horizon = random.between(0.28, 0.42);
  const ridges = [3, 2, 1, 0].map((depth) => ({
    depth,
    heights: Array.from(
      { length: SIZE.width },
      (_, x) => horizon + depth * 0.11 + noise.fractal(x / 120, depth * 7, 5) * 0.17,
    ),
  }));
  const land: Scene = (x, y) => {
    const ridge = ridges.find(({ heights }) => y > heights[Math.floor(x * SIZE.width)]);
    if (!ridge) return above(x, y);
    const relief = 1 + noise.fractal(x * 22 + y * 9, y * 26 + ridge.depth * 5, 4) * 0.9;
    return blend(lit(ground, relief), haze, 0.62 - ridge.depth * 0.2);
  };
  return (x, y) => (y < shore ? land(x, y) : lit(land(x, 2 * shore - y + noise.at(x * 14, y * 150) * 0.025), 0.8));
}

function skyline(random: Random, noise: Noise): Scene {
  const above = sky(random, noise);
  const towers = Array.from({ length: 26 }, (_, order) => ({
    left: random.between(-0.05, 1),
    width: random.between(0.06, 0.15),
    top: random.between(0.68, 0.85) - order * random.between(0.008, 0.022),
    colour: blend(blend([70, 74, 86], [196, 176, 150], random.next()), [180, 194, 210], order / 44),
    storey: random.between(36, 64),
  }));
  return (x, y) => {
    if (y > 0.88 + noise.fractal(x * 14, 3, 3) * 0.1) return lit(GROUNDS[0], 0.9 + noise.fractal(x * 60, y * 60, 2));
    const tower = towers.find(({ left, width, top }) => y > top && x > left && x < left + width);
    if (!tower) return above(x, y);
    const across = (x - tower.left) / tower.width;
    const glazed = (y * tower.storey) % 1 < 0.5 && (across * 8) % 1 < 0.65;
    return lit(tower.colour, (across > 0.72 ? 0.62 : 1) * (glazed ? 0.6 + noise.at(x * 90, y * 70) * 0.3 : 1));
  };
}

/** Trunks that fade into mist, under leaves. */
function wood(random: Random, noise: Noise): Scene {
  const leaves = random.pick<Colour>([
    [84, 124, 52],
    [186, 120, 44],
    [112, 132, 64],
  ]);
  const mist = blend(leaves, WHITE, 0.72);
  const trunks = Array.from({ length: 22 }, (_, order) => ({
    at: random.next(),
    lean: random.between(-0.05, 0.05),
    nearness: 1 - order / 24,
  }));
  return (x, y) => {
    const dapple = noise.fractal(x * 44, y * 44, 2);
    if (y < 0.2 + noise.fractal(x * 6, y * 6, 3) * 0.5 + dapple * 0.25) return lit(leaves, 0.9 + dapple);
    const trunk = trunks.find(
      ({ at, lean, nearness }) =>
        y < 0.7 + 0.28 * nearness && Math.abs(x - at - lean * y) < 0.003 + 0.02 * nearness ** 3,
    );
    if (trunk) return blend(mist, lit([58, 46, 36], 1 + noise.at(x * 160, y * 30) * 0.35), trunk.nearness * 1.1);
    return blend(mist, lit(leaves, 0.65 + dapple * 0.7), (y - 0.58) * 4.5);
  };
}

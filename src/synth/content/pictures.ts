import { clamp } from "../../document/numbers.ts";
import { Random } from "../../document/random.ts";
import { encodeJpeg } from "../../io/images/codec.ts";
import { Noise } from "../noise.ts";

type Colour = readonly [red: number, green: number, blue: number];
/** The colour at a point, whose coordinates run from 0 to 1. */
type Scene = (x: number, y: number) => Colour;

const SIZE = { width: 360, height: 260 };
const GALLERY_SIZE = 18;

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

/** Stand-ins for photographs, as JPEG data addresses. Pages crop, flip and tint them. */
export function paintGallery(seed: number): Promise<string[]> {
  return Promise.all(
    Array.from({ length: GALLERY_SIZE }, async (_, index) => {
      const random = new Random(seed, "picture", index);
      const scene = [landscape, skyline, landscape, foliage][index % 4](random, new Noise(random));
      const data = new Uint8ClampedArray(SIZE.width * SIZE.height * 3);
      for (let y = 0, at = 0; y < SIZE.height; y++) {
        for (let x = 0; x < SIZE.width; x++, at += 3) {
          [data[at], data[at + 1], data[at + 2]] = scene(x / SIZE.width, y / SIZE.height);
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

/** Leaves with blossom among them. */
function foliage(random: Random, noise: Noise): Scene {
  const blossom = random.pick<Colour>([
    [226, 92, 110],
    [240, 200, 70],
    [236, 232, 240],
    [214, 112, 44],
  ]);
  const scale = random.between(9, 20);
  return (x, y) => {
    const light = 1 + noise.fractal(x * scale * 1.7, y * scale * 1.3, 3) * 1.2 + noise.at(x * 2, y * 2) * 0.3;
    const bloom = (noise.fractal(x * scale + 40, y * scale * 0.7, 2) - 0.2) * 14;
    return blend(lit([66, 104, 48], light), lit(blossom, 0.7 + light * 0.25), bloom);
  };
}

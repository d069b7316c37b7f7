import { clamp } from "../../document/numbers.ts";
import type { Random } from "../../document/random.ts";
import { encodeJpeg, encodePng, rasterPipeline, resize, toRaster } from "../../io/images/codec.ts";
import { decodeImage } from "../../io/images/document.ts";
import { toGrey } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { warped } from "../../raster/warp.ts";
import { smoothStep } from "../noise.ts";
import type { Capture } from "../specification.ts";
import { Field } from "./field.ts";
import { type Printing, printed, type Tint } from "./paper.ts";
import { addMoire, exposed, plainBackdrop, roomBackdrop, roomLight } from "./scene.ts";
import { flatView, posedView, type View } from "./surface.ts";

export interface Captured {
  bytes: Uint8Array;
  extension: "jpg" | "png";
  view: View;
}

/** At a `severity` of 1, a path does about the worst that it does in life to a page of ordinary type. */
type CapturePath = (page: Raster, severity: number, random: Random) => Promise<Captured>;

const FRESH_PRINT: Printing = {
  mottle: 0.01,
  fibre: 0.006,
  bleedThrough: 0,
  streaks: 0,
  fade: 0.08,
  spread: 1.15,
  specks: 0,
};
const PAPERS: Tint[] = [
  [0.98, 0.96, 0.9],
  [0.95, 0.9, 0.78],
  [0.93, 0.93, 0.91],
  [0.97, 0.94, 0.86],
  [0.9, 0.85, 0.74],
];
const LAMPS: Tint[] = [
  [1, 0.98, 0.93],
  [1, 0.96, 0.9],
  [0.96, 0.98, 1],
  [1, 1, 0.98],
  [0.99, 0.98, 1],
];

const signed = (random: Random, most: number): number => random.between(-most, most);
/** Some effects come only now and then, and at full strength more seldom still. */
const sometimes = (random: Random, odds: number, most: number): number =>
  random.chance(odds) ? most * random.between(0.4, 1) : 0;

async function blurred(image: Raster, sigma: number): Promise<Raster> {
  // sharp's narrowest kernel; the warp has already softened the page by about as much.
  if (sigma < 0.5) return image;
  return toRaster((await rasterPipeline(image)).blur({ sigma, minAmplitude: 0.1 }), image.channels);
}

async function asJpeg(image: Raster, quality: number, view: View): Promise<Captured> {
  return { bytes: await encodeJpeg(image, Math.round(clamp(quality, 4, 95))), extension: "jpg", view };
}

/** Black and white. `diffusion` is the share of each pixel's error that is passed on (Floyd and Steinberg). */
async function asBilevel(grey: Raster, threshold: number, diffusion: number, view: View): Promise<Captured> {
  const { width, height, data } = grey;
  const out = new Uint8Array(data.length);
  let [errors, below] = [new Float32Array(width + 2), new Float32Array(width + 2)];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 1; x <= width; x++, at++) {
      const level = data[at] + errors[x];
      out[at] = level < threshold ? 0 : 255;
      const share = ((level - out[at]) * diffusion) / 16;
      errors[x + 1] += 7 * share;
      below[x - 1] += 3 * share;
      below[x] += 5 * share;
      below[x + 1] += share;
    }
    [errors, below] = [below, errors.fill(0)];
  }
  return { bytes: await encodePng({ ...grey, data: out }), extension: "png", view };
}

/** Printed on tired paper by a tired printer, or photocopied. */
const print: CapturePath = async (page, severity, random) => {
  const copied = random.chance(0.45);
  const view = flatView(page, signed(random, 0.012), 1);
  const placed = await blurred(
    warped(copied ? toGrey(page) : page, view.size, view.toPage),
    severity * random.between(0.3, 0.9),
  );
  const sheet = printed(
    placed,
    {
      tint: copied ? undefined : random.pick(PAPERS),
      mottle: severity * random.between(0.03, 0.13),
      fibre: 0.008 + severity * random.between(0.01, 0.035),
      bleedThrough: sometimes(random, copied ? 0.3 : 0.8, 0.3 * severity),
      streaks: sometimes(random, copied ? 0.9 : 0.4, 0.6 * severity),
      fade: Math.min(0.95, severity * random.between(0.15, 0.6)),
      spread: 1 + severity * random.between(0, copied ? 1.8 : 0.8),
      specks: severity * random.between(20, copied ? 700 : 120),
    },
    random,
  );
  return asJpeg(sheet, 88, view);
};

/** Askew on the glass, perhaps with a book's gutter, in colour, grey, or black and white. */
const scan: CapturePath = async (page, severity, random) => {
  const mode = random.pick(["colour", "colour", "grey", "grey", "bilevel"]);
  const sheet = printed(
    mode === "colour" ? page : toGrey(page),
    {
      ...FRESH_PRINT,

      mottle: severity * 0.05,
      bleedThrough: sometimes(random, 0.6, 0.2 * severity),
      streaks: sometimes(random, 0.3, 0.35 * severity),
      specks: severity * random.between(10, 150),
    },
    random,
  );
  const view = flatView(
    page,
    signed(random, 0.01 + 0.025 * severity),
    mode === "bilevel" ? 4 / 3 : 1,
    random.between(0, 0.03),
  );
  const image = await blurred(warped(sheet, view.size, view.toPage), severity * random.between(0.5, 1.2));
  const [gutter, edge] = [sometimes(random, 0.5, Math.min(0.75, 0.3 + 0.4 * severity)), random.pick([0, image.width])];
  const light = new Field(image, 8, (x) => 1 - gutter * smoothStep(1 - Math.abs(x - edge) / (0.13 * image.width)) ** 2);
  const scene = {
    backdrop: plainBackdrop(random.pick([250, 235, 30])),
    light,
    cast: mode === "colour" ? random.pick(PAPERS) : undefined,
    flare: 25 * severity,
    noise: 1 + severity * random.between(2, 9),
  };
  const scanned = exposed(image, page, view, scene, random);
  if (mode === "bilevel") return asBilevel(scanned, 172 + signed(random, 25 * severity), 0, view);
  return asJpeg(scanned, 88 - 40 * severity * random.next(), view);
};

/** Shrunk and recompressed by one messenger after another, or faxed. */
const transmission: CapturePath = async (page, severity, random) => {
  if (random.chance(0.3)) {
    const view = flatView(page, signed(random, 0.008), 4 / 3 / (1 + 0.3 * severity));
    const image = await blurred(warped(toGrey(page), view.size, view.toPage), 0.6 * severity);
    return asBilevel(image, 150, random.between(0.4, 1), view);
  }
  const shrink = 1 / (1 + severity * random.between(0.35, 0.9));
  const first = await resize(page, flatView(page, 0, shrink).size);
  const sent = await asJpeg(first, 70 - 45 * severity * random.between(0.5, 1), flatView(page, 0, shrink));
  const view = flatView(page, 0, random.between(shrink, 1));
  return asJpeg(
    await resize(await decodeImage(sent.bytes, page.channels), view.size),
    75 - 35 * severity * random.next(),
    view,
  );
};

/** A print, bent, folded or crumpled, taken with a phone in a room. */
const photo: CapturePath = async (page, severity, random) => {
  const bent = Math.min(1.2, 0.35 + severity);
  const { view, shade } = posedView(
    page,
    {
      tilt: random.between(-0.1, 0.45) * bent,
      turn: signed(random, 0.2) * bent,
      roll: signed(random, 0.09) * bent,
      curl: random.pick([-1, 1]) * (0.15 + sometimes(random, 0.6, 1.15 * bent)),
      crumple: sometimes(random, 0.5, 0.13 * bent),
      folds: sometimes(random, 0.4, 0.3 * bent),
      margin: random.between(0.07, 0.17),
    },
    random,
  );
  const sheet = printed(
    random.chance(0.6) ? toGrey(page) : page,
    { ...FRESH_PRINT, shade, bleedThrough: sometimes(random, 0.3, 0.12) },
    random,
  );
  const image = await blurred(warped(sheet, view.size, view.toPage), severity * random.between(0.4, 1.3));
  const exposure = Math.max(0.15, 1.04 - severity * 0.45 * random.next() ** 2);
  const light = roomLight(
    image,
    exposure,
    random.between(0.1, 0.5),
    sometimes(random, 0.6, Math.min(0.7, 0.25 + 0.3 * severity)),
    random,
  );
  const scene = {
    backdrop: roomBackdrop(random),
    light,
    cast: random.pick(LAMPS),
    flare: random.between(8, 28),
    noise: (1 + 3 * severity) / Math.sqrt(exposure),
  };
  return asJpeg(exposed(image, page, view, scene, random), 88 - 15 * severity, view);
};

/** A monitor, taken with a phone. */
const screen: CapturePath = async (page, severity, random) => {
  const pose = {
    tilt: signed(random, 0.2),
    turn: signed(random, 0.28),
    roll: signed(random, 0.04),
    curl: 0,
    crumple: 0,
    folds: 0,
    margin: random.between(0.04, 0.12),
  };
  const { view } = posedView(page, pose, random);
  const image = await blurred(warped(page, view.size, view.toPage), severity * random.between(0.4, 1));
  const light = roomLight(image, 0.98, random.between(0.2, 0.7), 0, random);
  const cast = random.pick<Tint>([
    [0.9, 0.96, 1],
    [0.95, 0.98, 1],
    [0.93, 1, 0.98],
  ]);
  const shot = exposed(
    image,
    page,
    view,
    {
      backdrop: plainBackdrop(random.pick([24, 50, 84])),
      light,
      cast,
      flare: 20 + 35 * severity,
      noise: 1 + 3 * severity,
    },
    random,
  );
  addMoire(shot, page, view, Math.min(0.5, 0.04 + severity * random.between(0.06, 0.16)), random);
  return asJpeg(shot, 88 - 15 * severity, view);
};

export const CAPTURE_PATHS: Record<Capture, CapturePath> = { print, scan, transmission, photo, screen };

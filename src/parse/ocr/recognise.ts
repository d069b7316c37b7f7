import { parse } from "yaml";
import { PageloomError } from "../../document/errors.ts";
import { clamp } from "../../document/numbers.ts";
import type { Network, Tensor } from "../../io/onnx.ts";
import type { Raster } from "../../raster/raster.ts";
import { warped } from "../../raster/warp.ts";
import { CENTRED, tensorOf } from "./tensors.ts";
import { lengthOf, type Track, trackMapping } from "./tracks.ts";

/** One character, or a space, as a recogniser read it. */
export interface Letter {
  text: string;
  /** Roughly its middle, in pixels from the strip's left. */
  x: number;
  /** From 0 to 1. */
  confidence: number;
  /** What else the recogniser thought that it might be, with the chance of each. */
  rivals?: Record<string, number>;
}

/** Reads a strip: one straightened line, `STRIP_HEIGHT` high. */
export type Recogniser = (strip: Raster) => Promise<Letter[]>;

export const STRIP_HEIGHT = 48;
/** The model says one thing for each this many columns. */
export const STEP = 8;
/** It names a letter a little late: this is where in that step the letter's middle usually lies. */
const LETTER_IN_STEP = 0.15;
/** Longer lines are squeezed to this width, which holds some 500 letters and bounds the model's memory. */
const WIDEST_STRIP = 9600;
/** A character with less of a chance than this cannot sway a vote. */
const LEAST_RIVAL = 0.03;

/** The pixels along a track, straightened. */
export function stripOf(image: Raster, track: Track): Raster {
  const natural = (lengthOf(track) * STRIP_HEIGHT) / track.height;
  const width = clamp(Math.round(natural / STEP) * STEP, 2 * STEP, WIDEST_STRIP);
  const mapping = trackMapping(track);
  return warped(image, { width, height: STRIP_HEIGHT }, (x, y) => mapping(x / width, y / STRIP_HEIGHT));
}

/** The characters that a PP-OCR `inference.yml` lists, in the order of the model's classes after the blank. */
export function dictionaryOf(settings: string): string[] {
  // The YAML library takes a third of a second over 18,000 entries, so it gets only the few that are quoted.
  const list = /^ *character_dict:\n((?: *- .*\n?)+)/m.exec(settings.replaceAll("\r\n", "\n"))?.[1] ?? "";
  const entries = Array.from(list.matchAll(/^ *- (.*)$/gm), (match) => match[1]);
  return [...entries.map((entry) => (/^['"]/.test(entry) ? String(parse(entry)) : entry)), " "];
}

export function recogniserOf(network: Network, dictionary: readonly string[]): Recogniser {
  return async (strip) => {
    const [chances] = await network(tensorOf(strip, CENTRED));
    if (chances.dims[2] !== dictionary.length + 1) {
      throw new PageloomError("invalid-data", "The recogniser's dictionary does not belong to its model.", {
        hint: "Take inference.onnx and inference.yml from the same repository.",
      });
    }
    return lettersOf(chances, dictionary, strip.width);
  };
}

/** Greedy CTC decoding: the best class at each step, with repeats merged and blanks dropped. */
function lettersOf({ data, dims }: Tensor, dictionary: readonly string[], width: number): Letter[] {
  const [, steps, classes] = dims;
  const stride = width / steps;
  const letters: Letter[] = [];
  for (let step = 0, previous = 0; step < steps; step++) {
    const best = bestClass(data, step * classes, classes);
    const confidence = data[step * classes + best];
    if (best !== 0 && best === previous) {
      const letter = letters[letters.length - 1];
      letter.x += stride / 2;
      letter.confidence = Math.max(letter.confidence, confidence);
    } else if (best !== 0) {
      const rivals = rivalsOf(data.subarray(step * classes, (step + 1) * classes), best, dictionary);
      letters.push({ text: dictionary[best - 1], x: (step + LETTER_IN_STEP) * stride, confidence, rivals });
    }
    previous = best;
  }
  return letters;
}

function rivalsOf(chances: Float32Array, best: number, dictionary: readonly string[]): Letter["rivals"] {
  if (chances[best] + chances[0] > 1 - LEAST_RIVAL) return undefined;
  const rivals: Record<string, number> = {};
  for (let at = 1; at < chances.length; at++) {
    if (chances[at] > LEAST_RIVAL && at !== best) rivals[dictionary[at - 1]] = chances[at];
  }
  return rivals;
}

/** The chances sum to 1, so the search ends once the rest cannot beat the best: at once for most blanks and ASCII. */
export function bestClass(chances: Float32Array, start: number, count: number): number {
  let best = 0;
  let top = 0;
  for (let at = 0, rest = 1; at < count && rest > top; at++) {
    const chance = chances[start + at];
    rest -= chance;
    if (chance > top) {
      best = at;
      top = chance;
    }
  }
  return best;
}

export function textOfLetters(letters: readonly Letter[]): string {
  return letters.map((letter) => letter.text).join("");
}

/** The mean over all but spaces; 0 for no letters. */
export function confidenceOf(letters: readonly Letter[]): number {
  const printed = letters.filter((letter) => letter.text !== " ");
  return printed.reduce((total, letter) => total + letter.confidence / printed.length, 0);
}

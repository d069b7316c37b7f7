import { clamp, mean } from "../../document/numbers.ts";
import type { Raster } from "../../raster/raster.ts";
import { stretched } from "../../raster/warp.ts";
import { isUnspaced } from "../layout/characters.ts";
import { type Letter, type Recogniser, STEP } from "./recognise.ts";

/**
 * A recogniser's time goes with the width of its input, and it needs fewer columns than print has: about two steps
 * for a Latin letter, since a doubled one takes a blank between, and three for a Han character.
 */
const LATIN_PITCH = 14.5;
const DIGIT_PITCH = 16;
const HAN_PITCH = 24;
const SQUEEZE_RANGE = [0.62, 1.25];

/** Reads a strip at `squeeze` times its width. The letters are placed on the strip as it was given. */
export async function readSqueezed(recogniser: Recogniser, strip: Raster, squeeze: number): Promise<Letter[]> {
  const width = Math.max(2, Math.round((strip.width * squeeze) / STEP)) * STEP;
  const letters = await recogniser(width === strip.width ? strip : stretched(strip, { width, height: strip.height }));
  return letters.map((letter) => ({ ...letter, x: (letter.x * strip.width) / width }));
}

export const isHan = ({ text }: Letter): boolean => isUnspaced(text.charCodeAt(0));

/** The narrowest that most of these letters can be read at; undefined when they are too few to tell. */
export function squeezeFor(letters: readonly Letter[]): number | undefined {
  const steps = letters
    .slice(1)
    .map((letter, at) => ({ from: letters[at], to: letter, pitch: letter.x - letters[at].x }));
  const han = steps.filter(({ from, to }) => isHan(from) && isHan(to));
  const latin = steps.filter(
    ({ from, to }) => [from, to].every(({ text }) => /[\p{L}\d]/u.test(text)) && !isHan(from) && !isHan(to),
  );
  if (han.length + latin.length < 3) return undefined;
  const digits = latin.filter(({ to }) => /\d/.test(to.text)).length > latin.length / 3;
  const [most, pitch] = 2 * han.length > latin.length ? [han, HAN_PITCH] : [latin, digits ? DIGIT_PITCH : LATIN_PITCH];
  return clamp(pitch / mean(most.map((step) => step.pitch)), SQUEEZE_RANGE[0], SQUEEZE_RANGE[1]);
}

import { maxBy } from "../../../document/collections.ts";
import { type Box, heightOf, widthOf } from "../../../document/geometry.ts";
import { median, sum } from "../../../document/numbers.ts";
import type { Glyph, Shape } from "./classifier.ts";

/** The sizes of type in a formula, as shares of its em, with the logarithm of how often each is met. */
export const LEVELS = [
  { scale: 1, prior: 0 },
  { scale: 0.69, prior: -0.5 },
  { scale: 0.52, prior: -2 },
];

const GROWS_TALL = "()[]{}⟨⟩⌊⌋⌈⌉|‖/∑∏∫∮⋃⋂⨁⨂√";
const GROWS_WIDE = "-⟶ˆ∼→⏞⏟√";
/** Older type casts these on the whole body, half as large again as they are now. */
const FULL_BODIED = "+=×±<>";
/** These are also accents, at about half their usual width. */
const SHRINKS = "-∼→";

/** Heavy-tailed, so that an odd font costs a little and not everything. */
const penalty = (deviations: number): number => -2.5 * Math.log1p(deviations ** 2 / 5);

/** How well a box suits a sign at `scale` of the em: 0 at best, and a logarithm of odds. */
export function sizeFit(box: Box, { text, width, height }: Shape, em: number, scale: number): number {
  const size = em * scale;
  let tall = (heightOf(box) - height * size - 0.01 * em) / (0.065 * height * size + 0.022 * em);
  let wide = (widthOf(box) - width * size - 0.01 * em) / (0.15 * width * size + 0.03 * em);
  if (tall > 0 && scale === 1 && GROWS_TALL.includes(text)) [tall, wide] = [Math.min(tall, 1), Math.min(wide, 1)];
  if (wide > 0 && scale === 1 && GROWS_WIDE.includes(text)) [tall, wide] = [Math.min(tall, 2), Math.min(wide, 1)];
  if (scale === 1 && FULL_BODIED.includes(text))
    [tall, wide] = [tall > 0 ? tall / 3 : tall, wide > 0 ? wide / 2 : wide];
  if (wide < 0 && scale < 1 && SHRINKS.includes(text)) wide /= 2;
  return penalty(tall) + penalty(wide);
}

/** The best that a glyph can do, by shape and size together, in a formula of this em. */
export function fitAt({ ink, guesses }: Glyph, em: number): number {
  let best = -Infinity;
  for (const { shape, score } of guesses) {
    if (score < best) break;
    for (const { scale, prior } of LEVELS) best = Math.max(best, score + prior + sizeFit(ink, shape, em, scale));
  }
  return best;
}

/** The em that best explains the glyphs' sizes, in pixels. */
export function emOf(glyphs: readonly Glyph[]): number {
  const telling = glyphs.filter(({ fit, guesses }) => fit > -1 && guesses[0].shape.height > 0.35);
  const letters = telling.filter(({ guesses }) => /[\p{L}\d]/u.test(guesses[0].shape.text));
  const sample = (letters.length > 2 ? letters : telling.length > 0 ? telling : glyphs).slice(0, 120);
  const usual = median(sample.map(({ ink, guesses }) => heightOf(ink) / Math.max(0.3, guesses[0].shape.height)));
  const ems = Array.from({ length: 32 }, (_, step) => 0.7 * usual * 1.035 ** step);
  return maxBy(ems, (em) => sum(sample.map((glyph) => fitAt(glyph, em)))) ?? usual;
}

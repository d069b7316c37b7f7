import { type Box, heightOf, widthOf } from "../../document/geometry.ts";
import { median, quantile } from "../../document/numbers.ts";
import { type Mapping, mappedBox } from "../../raster/warp.ts";
import { isUnspaced } from "../layout/characters.ts";
import { type Columns, type InkedLetter, inkedLetters } from "./letter-boxes.ts";
import { confidenceOf, type Letter, STRIP_HEIGHT } from "./recognise.ts";
import { spacesOf } from "./spaces.ts";
import { lengthOf, type Track, trackMapping, turnOf } from "./tracks.ts";

/** A character in its image's pixels. */
export interface ReadGlyph extends Box {
  text: string;
  confidence: number;
  spaceBefore: boolean;
  /** How far it is set above its line's baseline, in ems: 0 unless it is a script. */
  rise: number;
  /** The thickness of its strokes. */
  stroke: number;
}

/** A line that has been read, in its image's pixels. */
export interface ReadLine {
  track: Track;
  glyphs: ReadGlyph[];
  /** As `Glyphs.turn`. */
  turn: number;
  /** The y of a level line's baseline, or the x of an upright one's. */
  baseline: number;
  /** The em. */
  size: number;
  confidence: number;
  /** Of its ink with the paper, from 0 to 1. */
  contrast: number;
}

/** Heights in ems, as they are in most text faces. */
const CAPITAL_EM = 0.69;
const X_HEIGHT_EM = 0.48;
const HAN_EM = 0.92;
const HAN_DROP_EM = 0.1;

const TALL = /[A-IK-PR-Z0-9bdhkl]/;
const SHORT = /[acemnorsuvwxz]/;
const isHan = ({ text }: Letter): boolean => isUnspaced(text.charCodeAt(0)) && /\p{L}/u.test(text);

/** Places the letters that were read from a track's strip on the image; undefined if there are none. */
export function lineOf(track: Track, columns: Columns, letters: readonly Letter[]): ReadLine | undefined {
  const {
    contrast,
    count: { length: width },
  } = columns;
  const inked = inkedLetters(columns, letters);
  if (inked.length === 0) return undefined;
  const { baseline, em } = metricsOf(inked);
  const onTrack = trackMapping(track);
  const toImage: Mapping = (x, y) => onTrack(x / width, y / STRIP_HEIGHT);
  const scale = track.height / STRIP_HEIGHT;
  const spaces = spacesOf(inked, (em * scale * width) / lengthOf(track));
  const turn = turnOf(track);
  const middle = toImage(width / 2, baseline);
  const glyphs = inked.map((letter, at) => ({
    ...mappedBox(letter, toImage),
    text: letter.text,
    confidence: letter.confidence,
    spaceBefore: spaces[at],
    rise: riseOf(letter, baseline, em),
    stroke: letter.stroke * scale,
  }));
  return {
    track,
    glyphs,
    turn,
    baseline: turn & 1 ? middle.x : middle.y,
    size: em * scale,
    confidence: confidenceOf(letters),
    contrast,
  };
}

function metricsOf(letters: readonly InkedLetter[]): { baseline: number; em: number } {
  const found = letters.filter((letter) => letter.stroke > 0);
  const han = found.filter(isHan);
  const tall = found.filter(({ text }) => TALL.test(text));
  const short = found.filter(({ text }) => SHORT.test(text));
  if (han.length > 0 && 4 * han.length >= tall.length + short.length) {
    const em =
      quantile(
        han.map((letter) => Math.max(heightOf(letter), 0.8 * widthOf(letter))),
        0.6,
      ) / HAN_EM;
    const middle = median(han.map((letter) => (letter.top + letter.bottom) / 2));
    return { em, baseline: middle + (HAN_EM / 2 - HAN_DROP_EM) * em };
  }
  if (tall.length + short.length === 0) return { baseline: 0.73 * STRIP_HEIGHT, em: 0.7 * STRIP_HEIGHT };
  const baseline = median([...tall, ...short].map((letter) => letter.bottom));
  const height = (some: InkedLetter[], share: number): number =>
    quantile(
      some.map(({ top }) => baseline - top),
      share,
    );
  const fromShort = height(short, 0.4) / X_HEIGHT_EM;
  const fromTall = height(tall, 0.6) / CAPITAL_EM;
  // One or two tall letters may have been given a neighbour's ink.
  const em = tall.length === 0 || (tall.length < 3 && fromTall < 0.8 * fromShort) ? fromShort : fromTall;
  return { baseline, em: Math.max(em, 0.25 * STRIP_HEIGHT) };
}

/** Only digits are judged: their shape is plain, and note marks and indices are mostly digits. */
function riseOf(letter: InkedLetter, baseline: number, em: number): number {
  if (letter.stroke === 0 || !/\d/.test(letter.text) || heightOf(letter) > 0.6 * em) return 0;
  const rise = (baseline - letter.bottom) / em;
  const drop = (letter.top - (baseline - X_HEIGHT_EM * em)) / em;
  return rise > 0.22 || (rise < -0.1 && drop > 0.1) ? rise : 0;
}

export function textOfLine(line: ReadLine): string {
  return line.glyphs.map((glyph) => (glyph.spaceBefore ? ` ${glyph.text}` : glyph.text)).join("");
}

/** The em of most of the text; NaN without any. */
export function bodySizeOf(lines: readonly ReadLine[]): number {
  return median(lines.flatMap((line) => line.glyphs.map(() => line.size)));
}

import { type Box, boxAround, grown, heightOf, holdsCentre, widthOf } from "../../document/geometry.ts";
import { cropped } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { columnsOf } from "./letter-boxes.ts";
import { lineOf, type ReadLine } from "./lines.ts";
import { type Recogniser, stripOf } from "./recognise.ts";
import { trackOfBox } from "./tracks.ts";

/** The lines beside a drop capital are so many, and stand in by so many ems. */
const NOTCH = { lines: [2, 7], em: [0.7, 7] };
/** A paragraph's lines are no further apart than this many ems, and flush to within the second figure. */
const PITCH_EM = 1.7;
const FLUSH_EM = 0.5;
const SHORTEST_LINE = 10;
const SURE = 0.6;

/** The lines, with each drop capital as a line of its own. The detector passes over one, or takes a part of it. */
export async function withInitials(even: Raster, lines: readonly ReadLine[], careful: Recogniser): Promise<ReadLine[]> {
  const level = lines
    .filter((line) => line.turn === 0 && line.glyphs.length > 1)
    .sort((a, b) => a.baseline - b.baseline);
  let result = [...lines];
  for (const notch of level.flatMap((_, at) => notchAbove(level, at) ?? [])) {
    const inside = result.filter((line) => holdsCentre(notch, boxAround(line.glyphs)));
    const initial = inside.find((line) => fills(line, notch)) ?? (await lineIn(even, notch, careful));
    if (initial && fills(initial, notch))
      result = [...result.filter((line) => !inside.includes(line)), capital(initial)];
  }
  return result;
}

const leftOf = (line: ReadLine): number => line.glyphs[0].left;

/** The place in `lines` of the one just above that at `at` whose start is so many ems further in; -1 if there is none. */
function lineAbove(lines: readonly ReadLine[], at: number, [least, most]: number[]): number {
  const line = lines[at];
  for (let other = at - 1; other >= 0 && line.baseline - lines[other].baseline < PITCH_EM * line.size; other--) {
    const indent = (leftOf(lines[other]) - leftOf(line)) / line.size;
    if (indent > least && indent < most && line.baseline - lines[other].baseline > line.size / 2) return other;
  }
  return -1;
}

/** The room that the lines above the one at `at` leave at their start, if they open in the middle of a word. */
function notchAbove(lines: readonly ReadLine[], at: number): Box | undefined {
  if (lines[at].glyphs.length < SHORTEST_LINE) return undefined;
  const beside: ReadLine[] = [];
  let next = lineAbove(lines, at, NOTCH.em);
  for (; next >= 0 && beside.length <= NOTCH.lines[1]; next = lineAbove(lines, next, [-2 * FLUSH_EM, FLUSH_EM])) {
    beside.unshift(lines[next]);
  }
  if (beside.length < NOTCH.lines[0] || beside.length > NOTCH.lines[1]) return undefined;
  const [first, last] = [beside[0], beside[beside.length - 1]];
  if (!/^(?:\p{Ll}|\p{Lu}{2})/u.test(first.glyphs[0].text + first.glyphs[1].text)) return undefined;
  const [top, bottom] = [first.baseline - 0.85 * first.size, last.baseline + 0.15 * last.size];
  return { left: leftOf(lines[at]) - 0.2 * first.size, right: Math.min(...beside.map(leftOf)), top, bottom };
}

async function lineIn(even: Raster, notch: Box, careful: Recogniser): Promise<ReadLine | undefined> {
  // Cut out first, so that the margin which the recogniser needs holds none of the neighbours' ink.
  const crop = cropped(even, notch);
  const height = heightOf(notch);
  const around = (box: Box): Box => grown(box, 0.3 * height, 0.2 * height);
  const strip = stripOf(crop, trackOfBox(around({ left: 0, top: 0, right: widthOf(notch), bottom: height })));
  return lineOf(trackOfBox(around(notch)), columnsOf(strip), await careful(strip));
}

/** Whether a line is one letter, about as high as the notch. */
function fills({ glyphs: [glyph, ...others], confidence }: ReadLine, notch: Box): boolean {
  const isLetter = others.length === 0 && confidence >= SURE && /^\p{LC}$/u.test(glyph.text);
  return isLetter && heightOf(glyph) > 0.7 * heightOf(notch);
}

/** With nothing beside it for scale, an S or a W may be read as a small letter. */
function capital(line: ReadLine): ReadLine {
  return { ...line, glyphs: line.glyphs.map((glyph) => ({ ...glyph, text: glyph.text.toUpperCase() })) };
}

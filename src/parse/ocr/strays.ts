import {
  areaOf,
  type Box,
  boxAround,
  centreY,
  grown,
  heightOf,
  holdsCentre,
  overlapY,
  widthOf,
} from "../../document/geometry.ts";
import { type Component, componentsOf } from "../../raster/components.ts";
import { darkerThan } from "../../raster/ink.ts";
import type { Raster } from "../../raster/raster.ts";
import type { Engines } from "./engines.ts";
import { type Graphics, paint } from "./graphics.ts";
import { columnsOf } from "./letter-boxes.ts";
import { lineOf, type ReadLine } from "./lines.ts";
import { stripOf } from "./recognise.ts";
import { boxOfTrack, trackOfBox } from "./tracks.ts";

const INK_LEVEL = 170;
/** With no detector to vouch for it, a mark must be read this surely to count as text. */
const SURELY_READ = 0.9;
/** More strays than this are dirt or a drawing. */
const MOST_STRAYS = 300;

/** Reads what the detector passes over, which is mostly short: a lone digit or dash in a cell, a page number, a bullet. */
export async function strayLines(
  even: Raster,
  lines: readonly ReadLine[],
  graphics: Graphics,
  em: number,
  engines: Engines,
): Promise<ReadLine[]> {
  const ink = darkerThan(even, INK_LEVEL);
  for (const line of lines) paint(ink, grown(boxAround(line.glyphs), 0.15 * line.size), 0);
  for (const rule of graphics.rules) paint(ink, grown(rule, 0.15 * em), 0);
  const marks = componentsOf(ink).filter(
    (mark) =>
      mark.area > 0.015 * em * em &&
      Math.max(heightOf(mark), widthOf(mark) / 2) < 1.6 * em &&
      !graphics.pictures.some((picture) => holdsCentre(picture, mark)),
  );
  if (marks.length > 10 * MOST_STRAYS) return [];
  const taken = lines.map((line) => boxOfTrack(line.track));
  const strays: ReadLine[] = [];
  for (const group of groupsOf(marks, em).slice(0, MOST_STRAYS)) {
    const box = boxAround(group);
    if (taken.some((other) => holdsCentre(other, box))) continue;
    const symbol = group.length === 1 ? symbolOf(group[0], lines, em) : undefined;
    const line = symbol ? symbolLine(symbol, box, em) : await readMarks(even, box, em, engines);
    if (line) strays.push(line);
  }
  return strays;
}

/** Whether a line is one short bar. Shown one with nothing beside it for scale, a recogniser makes up a character. */
export function isLoneBar({ glyphs, turn }: ReadLine, em: number): boolean {
  const [glyph] = glyphs;
  const flat = heightOf(glyph) < 0.22 * em && widthOf(glyph) > 2 * heightOf(glyph);
  return glyphs.length === 1 && turn === 0 && flat && !(glyph.text === "一" && widthOf(glyph) > 0.8 * em);
}

/** Marks that stand side by side. */
function groupsOf(marks: Component[], em: number): Component[][] {
  const groups: { box: Box; members: Component[] }[] = [];
  for (const mark of marks.sort((a, b) => a.left - b.left)) {
    const group = groups.findLast(({ box }) => mark.left - box.right < 0.6 * em && overlapY(box, mark) > -0.15 * em);
    if (group) {
      group.members.push(mark);
      group.box = boxAround([group.box, mark]);
    } else groups.push({ box: mark, members: [mark] });
  }
  return groups.map((group) => group.members);
}

/** A dash in line with some text, or a bullet just before it. A recogniser cannot tell these from dirt. */
function symbolOf(mark: Component, lines: readonly ReadLine[], em: number): string | undefined {
  const [width, height] = [widthOf(mark), heightOf(mark)];
  if (mark.area < 0.7 * areaOf(mark)) return undefined;
  const beside = lines.filter(
    (line) => line.turn === 0 && Math.abs(line.baseline - 0.3 * line.size - centreY(mark)) < 0.25 * line.size,
  );
  if (beside.length > 0 && height < 0.2 * em && width > 2 * height && width > 0.22 * em) {
    if (beside.some((line) => runsInto(mark, line))) return undefined;
    return width < 0.42 * em ? "-" : width < 0.75 * em ? "–" : "—";
  }
  const leads = beside.some(
    ({ glyphs, size }) => glyphs[0].left > mark.right && glyphs[0].left - mark.right < 2.5 * size,
  );
  return leads && Math.abs(width - height) < 0.25 * width && width > 0.2 * em && width < 0.8 * em ? "•" : undefined;
}

/** Whether a bar is the rest of a long dash that starts a line, and was read with it. */
function runsInto(bar: Box, { glyphs: [first], size }: ReadLine): boolean {
  return /\p{Pd}/u.test(first.text) && Math.abs(first.left - bar.right) < 0.5 * size;
}

function symbolLine(text: string, { left, top, right, bottom }: Box, em: number): ReadLine {
  const box = { left, top, right, bottom };
  const glyph = { ...box, text, confidence: SURELY_READ, spaceBefore: false, rise: 0, stroke: 0 };
  const baseline = centreY(box) + 0.3 * em;
  return { track: trackOfBox(box), glyphs: [glyph], turn: 0, baseline, size: em, confidence: SURELY_READ, contrast: 1 };
}

async function readMarks(even: Raster, box: Box, em: number, engines: Engines): Promise<ReadLine | undefined> {
  const height = heightOf(box);
  if (height < 0.4 * em || height > 2 * em) return undefined;
  const track = trackOfBox(grown(box, 0.4 * height, 0.3 * height));
  const strip = stripOf(even, track);
  const line = lineOf(track, columnsOf(strip), await engines.careful(strip));
  const isText = line?.glyphs.some(({ text }) => /[\p{L}\p{N}]/u.test(text));
  return line && isText && line.confidence >= SURELY_READ ? line : undefined;
}

import {
  type Box,
  boxAround,
  centreY,
  grown,
  heightOf,
  overlapX,
  overlapY,
  widthOf,
} from "../../../document/geometry.ts";
import type { FlatPage } from "../../../parse/ocr/flat-page.ts";
import { boundsOf } from "../../../parse/ocr/render.ts";
import { type Component, componentsOf, maskOf } from "../../../raster/components.ts";
import { darkerThan } from "../../../raster/ink.ts";
import { maximumFilter, minimumFilter } from "../../../raster/morphology.ts";
import { blankRaster, cropped, histogramOf, levelAt, pixelBox } from "../../../raster/pixels.ts";
import type { Raster } from "../../../raster/raster.ts";

/** One line of print. */
export interface Cutout {
  /** Black on white, with whatever lies around the line. */
  grey: Raster;
  /** The line's own ink, from left to right. */
  marks: Component[];
  /** Where the first reading has it. */
  line: Box;
}

/** Lines are drawn this many pixels high. The lengths below are in those pixels. */
export const LINE = 32;
/** How far around a line we look: for a sign or bracket that its box lacks, and to tell rules from letters. */
const AROUND = { x: 1.2 * LINE, y: 0.45 * LINE };
/** A sign stands no further than this from its number. */
const SIGN_GAP = 0.6 * LINE;
/** No letter has a level stroke this long. */
const SHORTEST_RULE = 1.5 * LINE;
const SHORTEST_LETTER = 0.45 * LINE;
/** A line of one digit is drawn larger. Both recognisers take a speck of half its height for a 1. */
const SHORTEST_LONE_LETTER = 0.6 * LINE;
/** The tip of a 4 is thicker than this before it is as long as a dash. */
const THICKEST_JOINED_DASH = 0.18 * LINE;
const INK_LEVEL = 165;
/** A small mark is a speck if it is this far from the end of a number. */
const SPECK_GAP = 0.25 * LINE;
/** The blur around a stroke, which is kept with it. */
const HALO = 2;

/** Black on white, whatever the colours of the print and its ground. Its letters are about `size` pixels high. */
export function levelled(grey: Raster, line: Box, size: number): Raster {
  const ground = levelAt(histogramOf(cropped(grey, grown(line, size / 2, size / 6))), 0.5);
  const own = histogramOf(cropped(grey, line));
  const [darkest, lightest] = [levelAt(own, 0.02), levelAt(own, 0.98)];
  const ink = lightest - ground > ground - darkest ? lightest : darkest;
  const levels = Uint8ClampedArray.from(own, (_, level) => (270 * (level - ink)) / (ground - ink || 1));
  return { ...grey, data: grey.data.map((level) => levels[level]) };
}

/** The ink that lies in runs at least twice `reach` long, across or down, with its ragged edges. */
function runsOf(mask: Raster, across: number, down: number): Uint8Array {
  const [x, y] = [Math.round(across), Math.round(down)];
  return maximumFilter(minimumFilter(mask, x, y), x + 1, y + 1).data;
}

function withoutRules(mask: Raster, line: Box): Raster {
  const [level, upright] = [runsOf(mask, SHORTEST_RULE / 2, 0), runsOf(mask, 0, heightOf(line) / 2 + 0.25 * LINE)];
  // Heavy print runs together, so within the line a long run is its own.
  level.fill(0, Math.ceil(line.top + 1) * mask.width, Math.floor(line.bottom - 0.1 * LINE) * mask.width);
  return { ...mask, data: mask.data.map((ink, at) => ink & ~(level[at] | upright[at])) };
}

function isDash(mark: Box, line: Box): boolean {
  const isLevel = heightOf(mark) < 0.25 * LINE && widthOf(mark) > Math.max(0.18 * LINE, 1.2 * heightOf(mark));
  return isLevel && Math.abs(centreY(mark) - centreY(line)) < 0.2 * LINE;
}

/** Whether a mark beside a line could be a letter, a bracket or a minus sign, and is no speck or piece of a rule. */
function mayBePrint(mark: Box, line: Box): boolean {
  const isLetter = heightOf(mark) > SHORTEST_LETTER && widthOf(mark) > 0.16 * LINE;
  return isDash(mark, line) || (isLetter && overlapY(mark, line) > 0.7 * heightOf(mark));
}

function marksOf(mask: Raster, line: Box): Component[] {
  return componentsOf(withoutRules(mask, line)).filter((mark) => {
    // A comma or a dot may hang just outside the box, and the next line's letters reach into it.
    const isOwn = overlapY(mark, grown(line, 0, 0.12 * LINE)) > Math.min(0.5 * heightOf(mark), 0.4 * LINE);
    if (!isOwn || overlapX(mark, line) < -SIGN_GAP) return false;
    return overlapX(mark, line) > 0 || mayBePrint(mark, line);
  });
}

/** The line of print in `box`, whose letters are about `size` high. */
export function cutoutOf(page: FlatPage, box: Box, size: number): Cutout {
  const scale = LINE / size;
  const drawn = page.draw(grown(box, AROUND.x / scale, AROUND.y / scale), scale);
  const line = grown(boundsOf(drawn), -AROUND.x, -AROUND.y);
  const grey = levelled(drawn, line, LINE);
  return { grey, line, marks: marksOf(darkerThan(grey, INK_LEVEL), line).sort((a, b) => a.left - b.left) };
}

/** The part of a mark that lies between two columns of pixels. */
function partOf({ runs }: Component, left: number, right: number): Component {
  const part: Component = { left, right, top: Infinity, bottom: -Infinity, area: 0, runs: [] };
  for (let at = 0; at < runs.length; at += 3) {
    const [row, from, to] = [runs[at], Math.max(left, runs[at + 1]), Math.min(right, runs[at + 2])];
    if (from >= to) continue;
    part.runs.push(row, from, to);
    [part.top, part.bottom, part.area] = [Math.min(part.top, row), row + 1, part.area + to - from];
  }
  return part;
}

/** A number's cutout with its minus sign as a mark of its own, where wear has joined it to the first digit. */
export function withSignParted(cutout: Cutout): Cutout {
  const [first, ...rest] = cutout.marks;
  let end = first.left + 1;
  while (end < first.right && heightOf(partOf(first, first.left, end + 1)) < THICKEST_JOINED_DASH) end++;
  const sign = partOf(first, first.left, end);
  if (end >= first.right || !isDash(sign, cutout.line)) return cutout;
  return { ...cutout, marks: [sign, partOf(first, end, first.right), ...rest] };
}

export function startsWithDash({ marks: [first, second], line }: Cutout): boolean {
  return second !== undefined && isDash(first, line) && first.right <= second.left + 1;
}

function isSpeck(mark: Box, line: Box, longest = SHORTEST_LETTER): boolean {
  return heightOf(mark) < longest && widthOf(mark) < longest && !isDash(mark, line);
}

/** Whether all its marks are too small for a letter or digit that stands by itself. */
export function isDust({ marks, line }: Cutout): boolean {
  return marks.every((mark) => isSpeck(mark, line, SHORTEST_LONE_LETTER));
}

/** A number's cutout without the specks at its ends. A point just before its digits may be a decimal point. */
export function withoutSpecks(cutout: Cutout): Cutout {
  const print = cutout.marks.filter((mark) => !isSpeck(mark, cutout.line));
  if (print.length === 0) return cutout;
  const { left, right } = boxAround(print);
  const isNear = (mark: Box): boolean =>
    mark.right > left - SPECK_GAP &&
    (mark.left < right || (mark.left < right + SPECK_GAP && heightOf(mark) > 0.2 * LINE));
  return { ...cutout, marks: cutout.marks.filter(isNear) };
}

/** The marks alone on white, with a margin. Those that stand clear of one another are moved `spacing` further apart. */
export function pictureOf({ grey, marks }: Cutout, margin: number, spacing = 0): Raster {
  const ink = boxAround(marks);
  const shifts: number[] = [];
  let reached = ink.left;
  for (const [at, mark] of marks.entries()) {
    shifts.push(at === 0 ? 0 : shifts[at - 1] + (mark.left >= reached - HALO ? spacing : 0));
    reached = Math.max(reached, mark.right);
  }
  const size = { width: widthOf(ink) + shifts[marks.length - 1] + 2 * margin, height: heightOf(ink) + 2 * margin };
  const picture = blankRaster(size, 1);
  for (const [at, mark] of marks.entries()) {
    const box = pixelBox(grown(mark, HALO), grey);
    const near = maximumFilter(maskOf([mark], box), spacing > 0 ? 1 : HALO).data;
    for (let [y, from] = [box.top, 0]; y < box.bottom; y++) {
      for (let x = box.left; x < box.right; x++, from++) {
        const to = (y - ink.top + margin) * size.width + x - ink.left + margin + shifts[at];
        if (near[from]) picture.data[to] = Math.min(picture.data[to], grey.data[y * grey.width + x]);
      }
    }
  }
  return picture;
}

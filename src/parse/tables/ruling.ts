import { type Box, centreX, centreY, heightOf, widthOf } from "../../document/geometry.ts";
import type { Fill, Sheet } from "../../document/sheet.ts";

/** A straight line: a horizontal one lies at y = `at` and runs over x from `from` to `to`; a vertical one the reverse. */
export interface Stroke {
  at: number;
  from: number;
  to: number;
  /** False for the edge of a shaded area. */
  drawn: boolean;
}

/** The lines that a reader sees, each list sorted by `at`. */
export interface Ruling {
  horizontal: Stroke[];
  vertical: Stroke[];
}

/** Parallel strokes this close, in points, are one border: a double rule, or a rule beside a fill's edge. */
const SAME_BORDER = 2.6;
/** Writers draw a border cell by cell and leave gaps up to this long, in points, at the crossings. */
const JOINT = 2.5;
/** Shorter strokes, in points, are ticks, dots and parts of symbols. */
const MIN_LENGTH = 6;
/** Fills of one colour that are closer than this, in points, show no line between them. */
const SEAMLESS = 0.25;
const WHITE = 0xffffff;

/** The index of the first item whose key is at least `value`, in a list sorted by that key. */
export function firstFrom<T>(sorted: readonly T[], value: number, keyOf: (item: T) => number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(sorted[middle]) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

const positionOf = (stroke: Stroke): number => stroke.at;

/** The strokes that lie from `low` to `high`. */
export function strokesBetween(strokes: readonly Stroke[], low: number, high: number): Stroke[] {
  return strokes.slice(firstFrom(strokes, low, positionOf), firstFrom(strokes, high, positionOf));
}

export const lengthOf = (stroke: Stroke): number => stroke.to - stroke.from;
export const covers = (stroke: Stroke, position: number): boolean => stroke.from <= position && position <= stroke.to;

/** Strokes sorted by `at`, in groups that lie within `tolerance` of their first. */
export function levelsOf<S extends Stroke>(sorted: readonly S[], tolerance: number): S[][] {
  const levels: S[][] = [];
  for (const stroke of sorted) {
    const level = levels.at(-1);
    if (level && stroke.at - level[0].at <= tolerance) level.push(stroke);
    else levels.push([stroke]);
  }
  return levels;
}

const byPosition = (a: Stroke, b: Stroke): number => a.at - b.at;

/** Joins strokes that carry on from each other. The longest part gives the position. */
function joined(strokes: Stroke[]): Stroke[] {
  const whole: Stroke[] = [];
  for (const level of levelsOf(strokes.sort(byPosition), SAME_BORDER)) {
    let open: Stroke | undefined;
    let longest = 0;
    for (const stroke of level.sort((a, b) => a.from - b.from)) {
      if (!open || stroke.from > open.to + JOINT) {
        open = { ...stroke };
        longest = 0;
        whole.push(open);
      }
      if (lengthOf(stroke) > longest) [open.at, longest] = [stroke.at, lengthOf(stroke)];
      open.to = Math.max(open.to, stroke.to);
      open.drawn ||= stroke.drawn;
    }
  }
  return whole.filter((stroke) => lengthOf(stroke) >= MIN_LENGTH).sort(byPosition);
}

/** An edge of a fill, which lies after it (1) or before it (-1). */
interface Edge extends Stroke {
  side: 1 | -1;
}

/** The stretches of one colour's edges that have that colour on one side only. */
function visibleEdges(edges: Edge[]): Stroke[] {
  const visible: Stroke[] = [];
  for (const level of levelsOf(edges.sort(byPosition), SEAMLESS)) {
    const ends = level.flatMap(({ from, to, side }) => [
      { position: from, side, step: 1 },
      { position: to, side, step: -1 },
    ]);
    let [before, after, from] = [0, 0, 0];
    for (const { position, side, step } of ends.sort((a, b) => a.position - b.position)) {
      if (before > 0 !== after > 0 && position - from > 1) {
        visible.push({ at: level[0].at, from, to: position, drawn: false });
      }
      if (side > 0) after += step;
      else before += step;
      from = position;
    }
  }
  return visible;
}

/** Word processors paint a cell, then each of its lines again in the same colour. */
function withoutRepaints(fills: readonly Fill[]): Fill[] {
  const kept: Fill[] = [];
  const holds = (outer: Box, inner: Box): boolean =>
    inner.left > outer.left - 1 &&
    inner.right < outer.right + 1 &&
    inner.top > outer.top - 1 &&
    inner.bottom < outer.bottom + 1;
  const RECENT = 24;
  for (const fill of fills) if (!kept.slice(-RECENT).some((outer) => holds(outer, fill))) kept.push(fill);
  return kept;
}

function addFillEdges(sheet: Sheet, { horizontal, vertical }: Ruling): void {
  const shaded = sheet.fills.filter(
    (fill) => fill.colour !== WHITE && (widthOf(fill) < 0.97 * sheet.width || heightOf(fill) < 0.5 * sheet.height),
  );
  for (const sameColour of Map.groupBy(shaded, (fill) => fill.colour).values()) {
    const [level, upright]: Edge[][] = [[], []];
    for (const { left, top, right, bottom } of withoutRepaints(sameColour)) {
      level.push({ at: top, from: left, to: right, drawn: false, side: 1 });
      level.push({ at: bottom, from: left, to: right, drawn: false, side: -1 });
      upright.push({ at: left, from: top, to: bottom, drawn: false, side: 1 });
      upright.push({ at: right, from: top, to: bottom, drawn: false, side: -1 });
    }
    for (const edge of visibleEdges(level)) horizontal.push(edge);
    for (const edge of visibleEdges(upright)) vertical.push(edge);
  }
}

/** The sheet's rules and the edges of its shaded areas, with the parts of each border joined. */
export function rulingOf(sheet: Sheet, typedRules: readonly Box[]): Ruling {
  const parts: Ruling = { horizontal: [], vertical: [] };
  for (const rule of [...sheet.rules, ...typedRules]) {
    if (widthOf(rule) >= heightOf(rule)) {
      parts.horizontal.push({ at: centreY(rule), from: rule.left, to: rule.right, drawn: true });
    } else parts.vertical.push({ at: centreX(rule), from: rule.top, to: rule.bottom, drawn: true });
  }
  addFillEdges(sheet, parts);
  return { horizontal: joined(parts.horizontal), vertical: joined(parts.vertical) };
}

/** The strokes that do not lie wholly in a box. */
export function rulingOutside({ horizontal, vertical }: Ruling, box: Box): Ruling {
  const outside = (strokes: Stroke[], low: number, high: number, from: number, to: number): Stroke[] =>
    strokes.filter(
      (stroke) => stroke.at < low - 1 || stroke.at > high + 1 || stroke.from < from - 1 || stroke.to > to + 1,
    );
  return {
    horizontal: outside(horizontal, box.top, box.bottom, box.left, box.right),
    vertical: outside(vertical, box.left, box.right, box.top, box.bottom),
  };
}

/** The strokes in a box or on its edges. */
export function rulingIn({ horizontal, vertical }: Ruling, box: Box): Ruling {
  const within = (strokes: Stroke[], low: number, high: number, from: number, to: number): Stroke[] =>
    strokesBetween(strokes, low - SAME_BORDER, high + SAME_BORDER).filter(
      (stroke) => Math.min(stroke.to, to) - Math.max(stroke.from, from) >= MIN_LENGTH,
    );
  return {
    horizontal: within(horizontal, box.top, box.bottom, box.left, box.right),
    vertical: within(vertical, box.left, box.right, box.top, box.bottom),
  };
}

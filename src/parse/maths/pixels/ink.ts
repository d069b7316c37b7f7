import { boxAround } from "../../../document/geometry.ts";
import { sum } from "../../../document/numbers.ts";
import type { Component } from "../../../raster/components.ts";

/** Several pieces of ink as one. Its runs are in no order. */
export function joinedInk(pieces: readonly Component[]): Component {
  if (pieces.length === 1) return pieces[0];
  const runs = ([] as number[]).concat(...pieces.map((piece) => piece.runs));
  return { ...boxAround(pieces), area: sum(pieces.map((piece) => piece.area)), runs };
}

/** The part of some ink that lies, on each row, from `from(y)` up to `to(y)`; undefined if none does. */
export function inkBetween(
  { runs }: Component,
  from: (y: number) => number,
  to: (y: number) => number,
): Component | undefined {
  const part: Component = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity, area: 0, runs: [] };
  for (let run = 0; run < runs.length; run += 3) {
    const y = runs[run];
    const left = Math.max(runs[run + 1], from(y));
    const right = Math.min(runs[run + 2], to(y));
    if (left >= right) continue;
    part.runs.push(y, left, right);
    part.area += right - left;
    part.left = Math.min(part.left, left);
    part.right = Math.max(part.right, right);
    part.top = Math.min(part.top, y);
    part.bottom = Math.max(part.bottom, y + 1);
  }
  return part.area > 0 ? part : undefined;
}

export function movedInk(ink: Component, x: number, y: number): Component {
  const runs = ink.runs.map((value, at) => value + (at % 3 === 0 ? y : x));
  return { left: ink.left + x, top: ink.top + y, right: ink.right + x, bottom: ink.bottom + y, area: ink.area, runs };
}

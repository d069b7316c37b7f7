import { type Box, boxAround, type Point } from "../../document/geometry.ts";
import { clamp, median, sum } from "../../document/numbers.ts";
import type { Component } from "../../raster/components.ts";
import { type Mapping, mappedBox } from "../../raster/warp.ts";

/** Where a line of text runs, in pixels. It may slope and bend. */
export interface Track {
  /** Two or more evenly spaced points along its middle, in the direction of writing. */
  spine: Point[];
  /** Across it, with a margin around the ink. */
  height: number;
}

/** The detector marks the core of a line; its maker grows that by area × this ÷ perimeter to reach the edges. */
const UNCLIP_RATIO = 1.4;
/** A line's end is given this much more of that margin, since the core stops short of a last comma. */
const END_ROOM = 0.6;
/** A core shorter than this many of its thicknesses shows no direction of its own. */
const DIRECTED_LENGTH = 3;
/** A spine has a point about every this many core thicknesses: enough for a crease, too few to follow letters. */
const KNOT_SPACING = 7;

export function lengthOf({ spine }: Track): number {
  return sum(spine.slice(1).map((point, at) => Math.hypot(point.x - spine[at].x, point.y - spine[at].y)));
}

/** From its start to its end, in radians clockwise from rightwards. */
export function angleOf({ spine }: Track): number {
  const last = spine[spine.length - 1];
  return Math.atan2(last.y - spine[0].y, last.x - spine[0].x);
}

/** The nearest number of clockwise quarter turns to its direction. */
export function turnOf(track: Track): number {
  return Math.round(angleOf(track) / (Math.PI / 2)) & 3;
}

export function reversed(track: Track): Track {
  return { ...track, spine: track.spine.toReversed() };
}

export function trackOfBox({ left, top, right, bottom }: Box): Track {
  const y = (top + bottom) / 2;
  return { spine: [left, right].map((x) => ({ x, y })), height: bottom - top };
}

/** Takes a point of the straightened line, both coordinates from 0 to 1, to the image. */
export function trackMapping({ spine, height }: Track): Mapping {
  return (along, across) => {
    const place = along * (spine.length - 1);
    const knot = clamp(Math.floor(place), 0, spine.length - 2);
    const [from, to] = [spine[knot], spine[knot + 1]];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const offset = ((across - 0.5) * height) / Math.hypot(dx, dy);
    return { x: from.x + dx * (place - knot) - dy * offset, y: from.y + dy * (place - knot) + dx * offset };
  };
}

export function boxOfTrack(track: Track): Box {
  const mapping = trackMapping(track);
  const parts = track.spine.length - 1;
  const part = (at: number): Box =>
    mappedBox({ left: at / parts, right: (at + 1) / parts, top: 0, bottom: 1 }, mapping);
  return boxAround(Array.from({ length: parts }, (_, at) => part(at)));
}

/** The same track in another image, which `mapping` leads to and whose pixels are `scale` times as fine. */
export function movedTrack({ spine, height }: Track, mapping: Mapping, scale: number): Track {
  return { spine: spine.map(({ x, y }) => mapping(x, y)), height: height * scale };
}

/** The track around one core that the detector marked. It runs rightwards or downwards. */
export function trackOfCore(core: Component): Track {
  const angle = axisOf(core);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const { start, middles, thicknesses } = profileOf(core, cos, sin);
  const length = middles.length;
  const thickness = Math.max(1, median(thicknesses));
  const margin = (UNCLIP_RATIO * length * thickness) / (2 * (length + thickness));
  const parts = Math.max(1, Math.round(length / (KNOT_SPACING * thickness)));
  const spine = Array.from({ length: parts + 1 }, (_, knot) => {
    const along = -margin + (knot / parts) * (length + (2 + END_ROOM) * margin);
    const across = parts === 1 ? median(middles) : smoothedAt(middles, along, (1.2 * length) / parts);
    return { x: (start + along) * cos - across * sin, y: (start + along) * sin + across * cos };
  });
  return { spine, height: thickness + 2 * margin };
}

/** The direction of a core's long axis, from its second moments, between -45° and 135°. */
function axisOf({ runs, area, left, top }: Component): number {
  let [sx, sy, sxx, syy, sxy] = [0, 0, 0, 0, 0];
  for (let run = 0; run < runs.length; run += 3) {
    const count = runs[run + 2] - runs[run + 1];
    const [x, y] = [runs[run + 1] - left + count / 2, runs[run] - top];
    sx += count * x;
    sy += count * y;
    sxx += count * x * x + count ** 3 / 12;
    syy += count * (y * y + 1 / 12);
    sxy += count * x * y;
  }
  const [xx, yy, xy] = [sxx - (sx * sx) / area, syy - (sy * sy) / area, sxy - (sx * sy) / area];
  const spread = Math.hypot(xx - yy, 2 * xy);
  if (xx + yy + spread < DIRECTED_LENGTH ** 2 * (xx + yy - spread)) return 0;
  const angle = Math.atan2(2 * xy, xx - yy) / 2;
  return angle < -Math.PI / 4 ? angle + Math.PI : angle;
}

/** The core's middle and thickness at each pixel along its axis. */
function profileOf(
  { runs, left, top, right, bottom }: Component,
  cos: number,
  sin: number,
): { start: number; middles: number[]; thicknesses: number[] } {
  const origin = Math.min(left * cos, right * cos) + Math.min(top * sin, bottom * sin);
  const room = right - left + bottom - top + 1;
  const [counts, totals] = [new Float64Array(room), new Float64Array(room)];
  for (let run = 0; run < runs.length; run += 3) {
    const y = runs[run] + 0.5;
    for (let x = runs[run + 1] + 0.5; x < runs[run + 2]; x++) {
      const at = (x * cos + y * sin - origin) | 0;
      counts[at]++;
      totals[at] += y * cos - x * sin;
    }
  }
  const [first, last] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean)];
  const middles: number[] = [];
  for (let at = first; at <= last; at++)
    middles.push(counts[at] ? totals[at] / counts[at] : middles[middles.length - 1]);
  return { start: origin + first, middles, thicknesses: Array.from(counts.subarray(first, last + 1)) };
}

/** The value at `place` of the straight line that best fits the values near it. */
function smoothedAt(values: readonly number[], place: number, reach: number): number {
  const centre = clamp(place, reach / 2, values.length - reach / 2);
  let [n, sx, sy, sxx, sxy] = [0, 0, 0, 0, 0];
  for (let at = Math.max(0, Math.ceil(centre - reach)); at < Math.min(values.length, centre + reach); at++) {
    const x = at + 0.5 - place;
    n++;
    sx += x;
    sy += values[at];
    sxx += x * x;
    sxy += x * values[at];
  }
  return (sy * sxx - sx * sxy) / (n * sxx - sx * sx);
}

/** Long enough for its slope to be the page's, not that of its letters. */
export function isLong(track: Track): boolean {
  return lengthOf(track) > 6 * track.height;
}

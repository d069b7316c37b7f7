import { type Box, boxAround, grown, heightOf, type Point, widthOf } from "../../document/geometry.ts";
import { median, quantile } from "../../document/numbers.ts";
import type { Mapping } from "../../raster/warp.ts";
import { fitSurface, type Surface, type Tie } from "./surface.ts";
import { angleOf, boxOfTrack, isLong, lengthOf, type Track, turnOf } from "./tracks.ts";

/** A page is bent when its long lines differ in slope by more than this, in radians, between the quartiles. */
const BENT_SPREAD = 0.009;
const FEWEST_LINES = 5;
/** Lines that slope more than this belong to a chart or a stamp, and say nothing of the page. */
const STEEPEST = 0.6;
/** Neighbouring lines whose ends are this close, in line heights, are taken to be flush. */
const FLUSH = 0.6;
/**
 * An end is tied to those this many lines down its edge, to within so many line heights. The slope between
 * neighbours is lost in the noise of their ends, and cannot bend the surface by itself.
 */
const FLUSH_TIES = [
  { lines: 1, tolerance: 0.1 },
  { lines: 5, tolerance: 0.25 },
];
/** How strongly the page keeps its scale where its lines say nothing, against a tie of weight 1. */
const KEEP_SCALE = 0.01;
const PROBES = 10;

/** Whether lines that run rightwards on the whole fan out or curve, as they do in a photograph. */
export function isBent(tracks: readonly Track[]): boolean {
  const long = tracks.filter((track) => isLong(track) && Math.abs(angleOf(track)) < STEEPEST);
  if (long.length < FEWEST_LINES) return false;
  const slopes = long.flatMap((track) => track.spine.slice(1).map(() => angleOf(track)));
  const middle = median(slopes);
  const spread = quantile(slopes, 0.75) - quantile(slopes, 0.25);
  return spread > BENT_SPREAD && median(slopes.map((slope) => Math.abs(slope - middle))) > BENT_SPREAD / 3;
}

/** The mapping that makes a bent page's lines level and straight, and the edges of its columns upright. */
export function flattening(tracks: readonly Track[]): Mapping {
  const level = tracks.filter((track) => Math.abs(angleOf(track)) < STEEPEST);
  const upright = tracks.filter((track) => turnOf(track) & 1 && isLong(track));
  const text = boxAround(tracks.filter(isLong).map(boxOfTrack));
  const domain = grown(text, 0.08 * widthOf(text), 0.08 * heightOf(text));
  const shiftX = fitSurface(domain, [
    ...flushEnds(level),
    ...upright.flatMap((track) => alongSpine(track, "x")),
    ...keptScale(domain, "x", () => 0),
    ...keptScale(domain, "y", () => 0).map((tie) => ({ ...tie, weight: tie.weight / 10 })),
  ]);
  // Where the columns narrow the page is further off, and its lines are closer by as much.
  const half = widthOf(domain) / 2;
  const widening: Surface = (_, y) => (shiftX(domain.left + 1.5 * half, y) - shiftX(domain.left + half / 2, y)) / half;
  const shiftY = fitSurface(domain, [
    ...level.filter((track) => angleOf(track) !== 0).flatMap((track) => alongSpine(track, "y")),
    ...keptScale(domain, "y", widening),
  ]);
  return (x, y) => ({ x: x + shiftX(x, y), y: y + shiftY(x, y) });
}

/** Ties that bring a track's points to one `axis` coordinate. */
function alongSpine(track: Track, axis: keyof Point): Tie[] {
  // The slope of a word or two follows its letters as much as the page.
  const weight = Math.min(1, (lengthOf(track) / (6 * track.height)) ** 2);
  return track.spine.slice(1).map((b, at) => {
    const a = track.spine[at];
    return { a, b, difference: b[axis] - a[axis], weight, tolerance: 0.12 * track.height };
  });
}

/** Ties between the starts, and between the ends, of lines that are flush with those below. */
function flushEnds(tracks: readonly Track[]): Tie[] {
  return [0, -1].flatMap((end) => {
    const ends = tracks.map(({ spine, height }) => ({ ...(spine.at(end) as Point), height })).sort((a, b) => a.y - b.y);
    const below = ends.map((_, at) => flushBelow(ends, at));
    return ends.flatMap((a, at) =>
      FLUSH_TIES.flatMap(({ lines, tolerance }) => {
        let next: number | undefined = at;
        for (let step = 0; step < lines && next !== undefined; step++) next = below[next];
        if (next === undefined) return [];
        const b = ends[next];
        return [{ a, b, difference: b.x - a.x, weight: end === 0 ? 1 : 0.5, tolerance: tolerance * a.height }];
      }),
    );
  });
}

/** Which of the ends, sorted from the top down, is flush under the one at `at`. */
function flushBelow(ends: readonly (Point & { height: number })[], at: number): number | undefined {
  const { x, y, height } = ends[at];
  for (let next = at + 1; next < ends.length && ends[next].y - y < 2.5 * height; next++) {
    if (ends[next].y - y >= 0.5 * height && Math.abs(ends[next].x - x) <= FLUSH * height) return next;
  }
  return undefined;
}

/** Weak ties, all over the domain, that ask for the given stretch along one axis. */
function keptScale(domain: Box, axis: keyof Point, stretch: Surface): Tie[] {
  const step = { x: widthOf(domain) / PROBES, y: heightOf(domain) / PROBES };
  return Array.from({ length: PROBES * PROBES }, (_, at) => {
    const centre = {
      x: domain.left + ((at % PROBES) + 0.5) * step.x,
      y: domain.top + (Math.floor(at / PROBES) + 0.5) * step.y,
    };
    const [a, b] = [0.5, -0.5].map((side) => ({ ...centre, [axis]: centre[axis] + side * step[axis] }));
    return { a, b, difference: stretch(centre.x, centre.y) * step[axis], weight: KEEP_SCALE, tolerance: Infinity };
  });
}

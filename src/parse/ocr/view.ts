import { type Box, boxAround, grown, heightOf, type Point, widthOf } from "../../document/geometry.ts";
import { clamp, median, quantile } from "../../document/numbers.ts";
import type { SourcePage } from "../../io/source.ts";
import { chained, inverted, type Mapping, mappedBox, rotation } from "../../raster/warp.ts";
import { detectTracks } from "./detect.ts";
import type { Engines } from "./engines.ts";
import { flattening, isBent } from "./flatten.ts";
import { writingAngle } from "./orientation.ts";
import { paperOutline } from "./paper.ts";
import { boundsOf, type Drawing, drawn, greatestScale, redrawn, usualScale } from "./render.ts";
import { angleOf, boxOfTrack, movedTrack, reversed, type Track } from "./tracks.ts";

/** A page as it is best read: upright, flat, at a resolution that suits its print, and with its lines found. */
export interface View extends Drawing {
  tracks: Track[];
  /** It was cut out of a larger scene, some of which may be left at its edges. */
  cutOut: boolean;
  /** It was given a quarter turn, so its level lines may be vertical writing. */
  sideways?: boolean;
}

/** Lines are first looked for in this many pixels, where those of a book page are about 20 high. */
const FIRST_LOOK_PIXELS = 1.1e6;
/** A small page or a crop of a PDF needs no more than this share of the resolution that it is drawn at. */
export const PDF_LOOK = 0.7;
/** At less than this, the body text of a poster or of a very long page could not be seen at all. */
const COARSEST_LOOK = 0.3;
const MOST_ENLARGEMENT = 2;
/** The detector runs neighbouring lines together below the first height, in pixels, and is best near the second. */
const LOWEST_DETECTED = 16;
const BEST_DETECTED = 22;
/** Lines this high are seen, if not told apart, so a closer look keeps to within a few line heights of those found. */
const LOWEST_SEEN = 11;
const PRINT_MARGIN = 3;
/** Print is drawn again, larger, when its lines are lower than the first height, so that they reach the second. */
const LOWEST_READ = 22;
const BEST_READ = 30;
/** A skew, in radians, that moves the end of a line by less than two pixels in a thousand. */
const LEVEL_ENOUGH = 0.002;
/** A page that lies this crooked may be a photograph, with a background to remove. */
const CROOKED = 0.02;
const WIDEST_MARGIN = 0.3;

export async function viewOf(page: SourcePage, engines: Engines): Promise<View> {
  const { view, looked } = await firstLook(page, engines);
  if (view.tracks.length === 0) return view;
  const angle = await writingAngle(view.image, view.tracks, engines.quick);
  const bent = isBent(levelled(view.tracks, angle));
  const straight = bent || Math.abs(angle) > LEVEL_ENOUGH ? await straightened(view, angle, bent) : undefined;
  const current = straight ?? view;
  const height = smallLineHeight(view.tracks);
  // Lines that were too low, bent or crooked when they were found may have been cut or run together.
  if (height * looked >= LOWEST_DETECTED && !bent && Math.abs(angle) < CROOKED) return current;
  const printed = grown(boxAround(current.tracks.map(boxOfTrack)), PRINT_MARGIN * height);
  const within = height * looked >= LOWEST_SEEN ? printed : boundsOf(current.image);
  const tracks = await detectTracks(engines.detect, current.image, detectionScale(height), within);
  if (!straight || !bent) return { ...current, tracks };
  // The better lines give a better surface. It is fitted to the photograph, so that its pixels are warped only once.
  return straightened({ ...view, tracks: tracks.map((track) => movedTrack(track, straight.back, 1)) }, angle, bent);
}

/** The scale at which to look for lines of a given height. */
export function detectionScale(height: number): number {
  return Math.min(MOST_ENLARGEMENT, BEST_DETECTED / height);
}

/** The page drawn large enough to read, and the scale of that drawing at which its lines were looked for. */
async function firstLook(page: SourcePage, engines: Engines): Promise<{ view: View; looked: number }> {
  const first = await drawn(page, usualScale(page));
  const affordable = Math.sqrt(FIRST_LOOK_PIXELS / (first.image.width * first.image.height));
  let looked = Math.min(Math.max(affordable, COARSEST_LOOK), page.unit === "pt" ? PDF_LOOK : 1);
  let tracks = await detectTracks(engines.detect, first.image, looked);
  if (tracks.length === 0 && affordable > 1.5 * looked) {
    looked = Math.min(affordable, MOST_ENLARGEMENT);
    tracks = await detectTracks(engines.detect, first.image, looked);
  }
  const height = smallLineHeight(tracks);
  const gain = clamp(BEST_READ / height, 1, greatestScale(page) / first.scale);
  if (!(height < LOWEST_READ && gain > 1.1)) return { view: { ...first, tracks, cutOut: false }, looked };
  const larger = tracks.map((track) => movedTrack(track, (x, y) => ({ x: x * gain, y: y * gain }), gain));
  return { view: { ...(await drawn(page, first.scale * gain)), tracks: larger, cutOut: false }, looked: looked / gain };
}

/** The height of the page's smaller print; NaN without lines. */
export function smallLineHeight(tracks: readonly Track[]): number {
  return quantile(
    tracks.flatMap((track) => track.spine.slice(1).map(() => track.height)),
    0.3,
  );
}

/** Running rightwards or downwards, as the detector gives them. */
function forwards(track: Track): Track {
  const angle = angleOf(track);
  return angle < -Math.PI / 4 || angle > (3 * Math.PI) / 4 ? reversed(track) : track;
}

function levelled(tracks: readonly Track[], angle: number): Track[] {
  return tracks.map((track) => forwards(movedTrack(track, rotation(-angle), 1)));
}

/** The view turned back by `angle` and, if bent, flattened. `back` leads from its pixels to those of `view`. */
async function straightened(view: View, angle: number, bent: boolean): Promise<View & { back: Mapping }> {
  const flatten = bent ? [flattening(levelled(view.tracks, angle))] : [];
  const toFlat = chained(rotation(-angle), ...flatten);
  const cutOut = bent || Math.abs(Math.sin(2 * angle)) > 2 * CROOKED;
  const extent = await extentOf(view, toFlat, cutOut);
  const toView = chained(toFlat, (x, y) => ({ x: x - extent.left, y: y - extent.top }));
  const fromFlat = chained(...flatten.map(inverted), rotation(angle));
  return {
    ...redrawn(view, extent, fromFlat),
    back: (x, y) => fromFlat(x + extent.left, y + extent.top),
    tracks: view.tracks.map((track) => forwards(movedTrack(track, toView, 1))),
    cutOut,
    sideways: Math.abs(Math.sin(angle)) > Math.SQRT1_2,
  };
}

async function extentOf({ image, tracks }: View, toFlat: Mapping, cutOut: boolean): Promise<Box> {
  const whole = mappedBox(boundsOf(image), toFlat);
  const outline = cutOut ? await paperOutline(image, tracks) : [];
  if (outline.length === 0) return whole;
  const around = (points: readonly Point[]): Box =>
    boxAround(points.map(({ x, y }) => toFlat(x, y)).map(({ x, y }) => ({ left: x, top: y, right: x, bottom: y })));
  const paper = grown(around(outline), median(tracks.map((track) => track.height)));
  // Paper that runs into a pale desk has no edge to find; but no page is many times the size of its text.
  const text = around(tracks.flatMap((track) => track.spine));
  const limit = grown(text, WIDEST_MARGIN * Math.max(widthOf(text), heightOf(text)));
  return {
    left: Math.max(paper.left, limit.left),
    top: Math.max(paper.top, limit.top),
    right: Math.min(paper.right, limit.right),
    bottom: Math.min(paper.bottom, limit.bottom),
  };
}

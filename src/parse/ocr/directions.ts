import { maxBy } from "../../document/collections.ts";
import { type Box, centreX, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import { cropped, turned } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { legibility, SAMPLE } from "./orientation.ts";
import { type Recogniser, stripOf } from "./recognise.ts";
import { boxOfTrack, lengthOf, reversed, type Track, turnOf } from "./tracks.ts";

/** A level track shorter than this many of its heights, such as a digit or two, may as well run up or down. */
const UNDIRECTED = 1.6;

/** The tracks, each running the way that it is written. `sideways` says that the page was given a quarter turn. */
export async function directed(
  image: Raster,
  tracks: readonly Track[],
  sideways: boolean,
  recogniser: Recogniser,
): Promise<Track[]> {
  const settled: Track[] = [];
  for (const track of tracks) settled.push(await rightWayUp(image, track, recogniser));
  return sideways ? likeNeighbours(settled) : settled;
}

/** A line up or down the page may run either way: an axis label upwards, a vertical headline downwards. */
async function rightWayUp(image: Raster, track: Track, recogniser: Recogniser): Promise<Track> {
  if (turnOf(track) === 0) return track;
  const strip = cropped(stripOf(image, track), SAMPLE);
  const [down, up] = [await recogniser(strip), await recogniser(turned(strip, 2))];
  return legibility(up) > legibility(down) ? reversed(track) : track;
}

/** A vertical page's tables and charts are written across it, and their short cells run as the nearest long ones do. */
function likeNeighbours(tracks: readonly Track[]): Track[] {
  const isShort = (track: Track): boolean => turnOf(track) === 0 && lengthOf(track) < UNDIRECTED * track.height;
  const guides = tracks.filter((track) => !isShort(track)).map((track) => ({ ...boxOfTrack(track), track }));
  return tracks.map((track) => {
    if (!isShort(track)) return track;
    const box = boxOfTrack(track);
    const nearest = maxBy(guides, (guide) => Math.min(0, overlapX(guide, box)) + Math.min(0, overlapY(guide, box)));
    const turn = nearest ? turnOf(nearest.track) : 0;
    return turn === 1 ? trackDown(box) : turn === 3 ? reversed(trackDown(box)) : track;
  });
}

function trackDown(box: Box): Track {
  return { spine: [box.top, box.bottom].map((y) => ({ x: centreX(box), y })), height: widthOf(box) };
}

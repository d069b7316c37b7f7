import { type Box, heightOf, widthOf } from "../../document/geometry.ts";
import { componentsOf } from "../../raster/components.ts";
import { blankRaster } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";

/** A rule's pixel is at least this much darker than the paper a little way off on both sides. */
const RULE_CONTRAST = 28;
/** Pieces of a rule shorter than this, in ems, are passed over: letters are made of such. */
const PIECE_EM = 1.15;
/** Pieces in line are joined across gaps this long, as where another rule crosses or the scan has faded. */
const GAP_EM = 0.6;
const SHORTEST_EM = { level: 1.5, upright: 1.15 };
const THICKEST_EM = 0.35;

/**
 * The thin straight strokes of an evenly lit page, each as its box. `text` is non-zero where letters were read,
 * whose own strokes are no rules, and `em` is the size of the body text in pixels.
 */
export function rulesOf(even: Raster, text: Raster, em: number): Box[] {
  return [...strokesOf(even, text, em, false), ...strokesOf(even, text, em, true)];
}

function strokesOf(even: Raster, text: Raster, em: number, upright: boolean): Box[] {
  const transposed = ({ left, top, right, bottom }: Box): Box =>
    upright ? { left: top, top: left, right: bottom, bottom: right } : { left, top, right, bottom };
  const pieces = componentsOf(ridgesOf(even, text, em, upright)).flatMap((piece) => {
    const thickness = piece.area / widthOf(piece);
    const middle = (piece.top + piece.bottom) / 2;
    const straight = heightOf(piece) < thickness + 0.5 * em + 0.02 * widthOf(piece);
    if (thickness > THICKEST_EM * em || !straight) return [];
    return [{ left: piece.left, right: piece.right, top: middle - thickness / 2, bottom: middle + thickness / 2 }];
  });
  const shortest = SHORTEST_EM[upright ? "upright" : "level"] * em;
  return joined(pieces, em)
    .filter((stroke) => widthOf(stroke) >= shortest)
    .map(transposed);
}

/** One row or column of an image: where it starts, how far apart its pixels are, and how many it has. */
interface Lane {
  start: number;
  step: number;
  length: number;
}

/** A mask of the long runs that are darker than both their sides. For upright ones it is transposed. */
function ridgesOf({ width, height, data }: Raster, text: Raster, em: number, upright: boolean): Raster {
  const [length, lanes, step, across] = upright ? [height, width, width, 1] : [width, height, 1, width];
  const ridges = blankRaster({ width: length, height: lanes }, 1, 0);
  const reach = Math.max(2, Math.round(0.2 * em));
  const side = reach * across;
  for (let lane = 0; lane < lanes; lane++) {
    const start = lane * across;
    const [first, last] = [lane < reach, lane >= lanes - reach];
    for (const [from, to] of darkRuns(data, { start, step, length }, Math.ceil(PIECE_EM * em))) {
      let [ridge, lettered] = [0, 0];
      for (let at = start + from * step; at < start + to * step; at += step) {
        const level = data[at] + RULE_CONTRAST;
        ridge += Number((first || data[at - side] > level) && (last || data[at + side] > level));
        lettered += text.data[at];
      }
      if (ridge > 0.6 * (to - from) && lettered < 0.7 * (to - from)) {
        ridges.data.fill(1, lane * length + from, lane * length + to);
      }
    }
  }
  return ridges;
}

function darkRuns(data: Uint8Array, { start, step, length }: Lane, shortest: number): [from: number, to: number][] {
  const runs: [number, number][] = [];
  const dark = 255 - RULE_CONTRAST;
  // Any run that is long enough covers one of these places.
  for (let place = 0; place < length; place += shortest) {
    if (data[start + place * step] >= dark) continue;
    let from = place;
    while (from > 0 && data[start + (from - 1) * step] < dark) from--;
    while (place < length && data[start + place * step] < dark) place++;
    if (place - from >= shortest) runs.push([from, place]);
  }
  return runs;
}

/** Level pieces, with those that carry on from one another made one. */
function joined(pieces: Box[], em: number): Box[] {
  const strokes: Box[] = [];
  let open: Box[] = [];
  for (const piece of pieces.sort((a, b) => a.left - b.left)) {
    open = open.filter((stroke) => piece.left - stroke.right < GAP_EM * em);
    const stroke = open.find((other) => Math.abs(other.top + other.bottom - piece.top - piece.bottom) < 0.4 * em);
    if (!stroke) {
      strokes.push(piece);
      open.push(piece);
    } else stroke.right = Math.max(stroke.right, piece.right);
  }
  return strokes;
}

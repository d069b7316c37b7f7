import {
  type Box,
  boxAround,
  centreX,
  centreY,
  grown,
  heightOf,
  holdsPoint,
  overlapX,
  overlapY,
  widthOf,
} from "../../document/geometry.ts";
import { type Glyphs, glyphBox } from "../../document/sheet.ts";
import type { MeasuredElement, Piece } from "./measure.ts";
import { Rejection } from "./rejection.ts";

/** A piece of the DOM's text with what the PDF printed in its place. */
interface Print {
  piece: Piece;
  maths: boolean;
  vertical: boolean;
  /** The nearest frame or page, which the piece must stay in. */
  bounds: Box;
  /** Whether it is a chart's own label. */
  drawn: boolean;
  glyphs: number[];
}

/** The side of the squares by which boxes are indexed, in points. */
const TILE = 24;
/** Print snaps baselines to whole pixels, and formulas have parts that stand a little outside their box. */
const SLACK = 1.5;
/** Half a CSS pixel, in points: how far print may move a formula from where it was measured. */
const SNAP = 0.375;
/** Around the outlines, in points, since the renderer moves each glyph by up to a pixel. */
const FRINGE = 0.5;
/** Italics and the first and last lines may stand this far, in points, outside their frame. */
const OVERHANG = 5;
/** Neighbours' boxes meet by kerning and between tight lines. Sharing more than this of the smaller is a collision. */
const MOST_SHARED = 0.4;

/**
 * Checks the DOM against the text layer that it printed, piece by piece, and shrinks each piece's box to its ink.
 * Rejects a page whose printed characters differ, or whose text is clipped or collides.
 */
export function fitToInk(page: MeasuredElement, glyphs: Glyphs): void {
  const prints = printsOf(page, page.box, false);
  for (const { piece, bounds } of prints) {
    const room = grown(bounds, bounds === page.box ? 0 : OVERHANG + 0.2 * Math.min(widthOf(piece), heightOf(piece)));
    if (
      !holdsPoint(room, piece.left, centreY(piece)) ||
      !holdsPoint(room, piece.right, centreY(piece)) ||
      !holdsPoint(room, centreX(piece), piece.bottom)
    ) {
      throw new Rejection("clipped", `"${piece.text}" runs out of its frame.`);
    }
  }
  assignGlyphs(prints, glyphs);
  for (const print of prints) fit(print, glyphs);
  checkCollisions(prints, picturesOf(page));
}

function printsOf(element: MeasuredElement, outer: Box, inDrawing: boolean): Print[] {
  const bounds = element.data.frame === undefined ? outer : element.box;
  const drawn = inDrawing || element.tag === "svg";
  return element.children.flatMap((child) =>
    "tag" in child
      ? printsOf(child, bounds, drawn)
      : child.pieces.map((piece) => ({
          piece,
          maths: !!child.maths,
          vertical: !!element.vertical,
          bounds,
          drawn,
          glyphs: [],
        })),
  );
}

/** Pictures that no text may touch. Text that runs around a shape enters its box. */
function picturesOf(element: MeasuredElement): Box[] {
  if (element.tag === "img" || element.tag === "svg") return [element.box];
  if (element.data.wrapped !== undefined) return [];
  return element.children.flatMap((child) => ("tag" in child ? picturesOf(child) : []));
}

const tileAt = (x: number, y: number): number => Math.floor(y / TILE) * 4096 + Math.floor(x / TILE);

function byTile(prints: readonly Print[]): Map<number, Print[]> {
  const tiles = new Map<number, Print[]>();
  for (const print of prints) {
    const { left, top, right, bottom } = grown(print.piece, SLACK);
    for (let y = top; y < bottom + TILE; y += TILE) {
      for (let tile = tileAt(left, Math.min(y, bottom)); tile <= tileAt(right, Math.min(y, bottom)); tile++) {
        const members = tiles.get(tile);
        if (!members) tiles.set(tile, [print]);
        else if (members.at(-1) !== print) members.push(print);
      }
    }
  }
  return tiles;
}

function assignGlyphs(prints: readonly Print[], glyphs: Glyphs): void {
  const tiles = byTile(prints);
  for (let glyph = 0; glyph < glyphs.count; glyph++) {
    const ink = glyphBox(glyphs, glyph);
    let [owner, nearest]: [Print | undefined, number] = [undefined, Infinity];
    for (const print of tiles.get(tileAt(centreX(ink), centreY(ink))) ?? []) {
      const distance = distanceTo(print, ink, glyphs, glyph);
      if (distance < nearest) [owner, nearest] = [print, distance];
    }
    if (!owner)
      throw new Rejection(
        "text-mismatch",
        `"${String.fromCodePoint(glyphs.code[glyph])}" is printed but is in no word.`,
      );
    owner.glyphs.push(glyph);
  }
}

/** How far a glyph is from the middle of a piece's line, and much further if it lies beyond the piece's ends. */
function distanceTo({ piece, maths, vertical }: Print, ink: Box, glyphs: Glyphs, glyph: number): number {
  const onBaseline = !maths && !vertical;
  const x = onBaseline ? glyphs.x[glyph] + glyphs.advance[glyph] / 2 : centreX(ink);
  const y = onBaseline ? glyphs.y[glyph] - glyphs.size[glyph] / 3 : centreY(ink);
  const outside = Math.max(0, piece.left - x, x - piece.right, piece.top - y, y - piece.bottom);
  if (outside > SLACK) return Infinity;
  return 100 * outside + (maths ? 0 : Math.abs(vertical ? x - centreX(piece) : y - centreY(piece)));
}

/** Ligatures, vertical forms and radicals are the characters that they stand for; order within a piece is ignored. */
const comparable = (text: string): string => [...text.normalize("NFKD")].sort().join("");

function fit({ piece, maths, glyphs: own }: Print, glyphs: Glyphs): void {
  const inks = own.map((glyph) => glyphBox(glyphs, glyph));
  const printed = own.map((glyph) => String.fromCodePoint(glyphs.code[glyph])).join("");
  if (maths ? !printed : printed !== piece.text && comparable(printed) !== comparable(piece.text)) {
    throw new Rejection("text-mismatch", `"${piece.text}" is printed as "${printed}".`);
  }
  // A formula's bars and radicals are no glyphs, so it keeps its own box too.
  Object.assign(piece, grown(boxAround(maths ? [grown(piece, SNAP), ...inks] : inks), FRINGE));
}

function collide(a: Box, b: Box): boolean {
  return (
    (overlapX(a, b) > Math.max(SLACK, MOST_SHARED * Math.min(widthOf(a), widthOf(b))) &&
      overlapY(a, b) > Math.max(SLACK, MOST_SHARED * Math.min(heightOf(a), heightOf(b)))) ||
    (overlapX(a, b) > 3 * SLACK && overlapY(a, b) > 3 * SLACK)
  );
}

function checkCollisions(prints: readonly Print[], pictures: readonly Box[]): void {
  for (const members of byTile(prints).values()) {
    for (const [index, { piece, drawn }] of members.entries()) {
      const other = members.find((print, at) => at > index && collide(piece, print.piece));
      if (other) throw new Rejection("overlapping", `"${piece.text}" collides with "${other.piece.text}".`);
      if (!drawn && pictures.some((picture) => collide(piece, picture))) {
        throw new Rejection("overlapping", `"${piece.text}" collides with a picture.`);
      }
    }
  }
}

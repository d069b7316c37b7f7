import { type Box, grown, heightOf, type Size, toRegion, WHOLE_PAGE, widthOf } from "../../document/geometry.ts";
import { clamp } from "../../document/numbers.ts";
import type { SourcePage } from "../../io/source.ts";

/** How a model likes its pictures. */
export interface View {
  /** For a PDF. An image starts from its own pixels. */
  dpi: number;
  /** Scaled, up or down, to this longer side. */
  longerSide?: number;
  /** Stretched to a square of this side. */
  square?: number;
  /** The least and the most pixels. */
  pixels?: readonly [number, number];
  /** Each side is rounded to a multiple of this. */
  patch?: number;
  jpeg?: boolean;
}

export interface Mask {
  region: Box;
  /** Painted in place of what is there. */
  label: string;
}

/** One picture for a model. */
export interface Shot {
  view: View;
  /** The whole page when absent. */
  region?: Box;
  /** Quarter turns counter-clockwise. */
  turn?: number;
  masks?: Mask[];
}

export type PageSize = Pick<SourcePage, "width" | "height" | "unit">;

/** Larger pages and photos are first scaled down to this, which is what document models take at most. */
const LONGEST_SIDE = 3500;

/** Pixels of paper around a crop, since boxes are tight to the ink. */
const MARGIN = 3;

/** Vision encoders refuse a picture thinner than one patch, or far longer than it is wide. */
const SHORTEST_SIDE = 28;
const MOST_ELONGATED = 50;

/** Pixels for each unit of the page at which it is rendered for a view. */
export function scaleFor({ width, height, unit }: PageSize, { dpi, longerSide }: View): number {
  const wanted = longerSide && unit === "pt" ? longerSide / Math.max(width, height) : unit === "pt" ? dpi / 72 : 1;
  return Math.min(wanted, LONGEST_SIDE / Math.max(width, height));
}

/** The part of the page that a shot shows. */
export function frameOf(page: PageSize, { view, region }: Shot): Box {
  const margin = MARGIN / scaleFor(page, view);
  return region
    ? toRegion(grown(region, margin / page.width, margin / page.height), { width: 1, height: 1 })
    : WHOLE_PAGE;
}

export function padded({ width, height }: Size): Size {
  const least = Math.ceil(Math.max(width, height) / MOST_ELONGATED);
  return { width: Math.max(width, least), height: Math.max(height, least) };
}

function fitted({ width, height }: Size, { square, longerSide, pixels, patch = 1 }: View): Size {
  if (square) return { width: square, height: square };
  const area = width * height;
  const wanted = longerSide
    ? longerSide / Math.max(width, height)
    : Math.sqrt(clamp(area, ...(pixels ?? [area, area])) / area);
  const scale = Math.max(wanted, longerSide ? 0 : SHORTEST_SIDE / Math.min(width, height));
  // Rounding must not carry the area back over a limit, or the server would resize it again.
  const round = !pixels || scale === 1 ? Math.round : scale < 1 ? Math.floor : Math.ceil;
  const side = (length: number): number => patch * Math.max(1, round((length * scale) / patch));
  return { width: side(width), height: side(height) };
}

/** The size of a shot's picture, known without drawing it. */
export function sizeOf(page: PageSize, shot: Shot): Size {
  const [frame, scale] = [frameOf(page, shot), scaleFor(page, shot.view)];
  const sides = [widthOf(frame) * page.width, heightOf(frame) * page.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const [width, height] = (shot.turn ?? 0) % 2 ? sides.reverse() : sides;
  return fitted(padded({ width, height }), shot.view);
}

import { type Box, overlapX, overlapY, type Size } from "../../document/geometry.ts";
import { clamp } from "../../document/numbers.ts";

/** An area that the page paints, which text may stand on or be hidden by. A `shape` fills only part of its box. */
export interface Paint extends Box {
  order: number;
  /** 0xRRGGBB, or `MIXED`. */
  colour: number;
  kind: "rectangle" | "shape" | "image";
}

export const MIXED = -1;
export const WHITE = 0xffffff;

/** Colours that differ by no more than this in every channel, out of 255, cannot be told apart in print. */
export const SAME_COLOUR = 8;

export function looksSame(a: number, b: number): boolean {
  if (a === MIXED || b === MIXED) return false;
  const red = Math.abs((a >> 16) - (b >> 16));
  const green = Math.abs(((a >> 8) & 0xff) - ((b >> 8) & 0xff));
  return Math.max(red, green, Math.abs((a & 0xff) - (b & 0xff))) <= SAME_COLOUR;
}

export const isWhite = (colour: number): boolean => looksSame(colour, WHITE);

const GRID = 12;

/** A page's paints, filed in a coarse grid so that a map's thousands of shapes do not slow every look-up. */
export class Paints {
  readonly images: Paint[] = [];
  readonly #cells: (Paint[] | undefined)[] = new Array(GRID * GRID);
  readonly #page: Size;
  #count = 0;

  constructor(page: Size) {
    this.#page = page;
  }

  add({ left, top, right, bottom }: Box, order: number, colour: number, kind: Paint["kind"]): void {
    const paint = { left, top, right, bottom, order, colour, kind };
    this.#count++;
    if (kind === "image") this.images.push(paint);
    for (const cell of this.#cellsOf(paint)) {
      this.#cells[cell] ??= [];
      this.#cells[cell].push(paint);
    }
  }

  /** The paints that meet a box, from first painted to last. */
  meeting(box: Box): Paint[] {
    if (this.#count === 0) return [];
    const found: Paint[] = [];
    for (const cell of this.#cellsOf(box)) {
      for (const paint of this.#cells[cell] ?? []) if (meets(paint, box)) found.push(paint);
    }
    return found.length < 2 ? found : [...new Set(found)].sort((a, b) => a.order - b.order);
  }

  /** Whether anything but white has been painted in a box. */
  tints(box: Box): boolean {
    const tinted = (paint: Paint): boolean => meets(paint, box) && !isWhite(paint.colour);
    return this.#cellsOf(box).some((cell) => this.#cells[cell]?.some(tinted));
  }

  #cellsOf(box: Box): number[] {
    const { width, height } = this.#page;
    const cells: number[] = [];
    for (let row = band(box.top, height), lastRow = band(box.bottom, height); row <= lastRow; row++) {
      for (let column = band(box.left, width), last = band(box.right, width); column <= last; column++) {
        cells.push(row * GRID + column);
      }
    }
    return cells;
  }
}

const band = (at: number, whole: number): number => clamp(Math.floor((at / whole) * GRID), 0, GRID - 1);
const meets = (a: Box, b: Box): boolean => overlapX(a, b) > 0 && overlapY(a, b) > 0;

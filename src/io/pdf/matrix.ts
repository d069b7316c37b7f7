import type { Box } from "../../document/geometry.ts";
import type { Pdfium } from "./pdfium.ts";

/** Takes (x, y) to (a x + c y + e, b x + d y + f), as in PDF. */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

/** The matrix that a call left in the scratch space. */
export function scratchMatrix({ floats, scratch }: Pdfium): Matrix {
  const at = scratch >> 2;
  return {
    a: floats[at],
    b: floats[at + 1],
    c: floats[at + 2],
    d: floats[at + 3],
    e: floats[at + 4],
    f: floats[at + 5],
  };
}

/** `first`, then `second`. */
export function compose(first: Matrix, second: Matrix): Matrix {
  return {
    a: first.a * second.a + first.b * second.c,
    b: first.a * second.b + first.b * second.d,
    c: first.c * second.a + first.d * second.c,
    d: first.c * second.b + first.d * second.d,
    e: first.e * second.a + first.f * second.c + second.e,
    f: first.e * second.b + first.f * second.d + second.f,
  };
}

/** The upright box around the image of the rectangle with corners (x0, y0) and (x1, y1). */
function mapBox({ a, b, c, d, e, f }: Matrix, x0: number, y0: number, x1: number, y1: number): Box {
  return {
    left: Math.min(a * x0, a * x1) + Math.min(c * y0, c * y1) + e,
    top: Math.min(b * x0, b * x1) + Math.min(d * y0, d * y1) + f,
    right: Math.max(a * x0, a * x1) + Math.max(c * y0, c * y1) + e,
    bottom: Math.max(b * x0, b * x1) + Math.max(d * y0, d * y1) + f,
  };
}

/** The image of the rectangle whose two corners a call left in the scratch space. */
export function scratchBox({ floats, scratch }: Pdfium, matrix: Matrix): Box {
  const at = scratch >> 2;
  return mapBox(matrix, floats[at], floats[at + 1], floats[at + 2], floats[at + 3]);
}

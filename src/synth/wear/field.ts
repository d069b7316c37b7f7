import type { Size } from "../../document/geometry.ts";
import { clamp } from "../../document/numbers.ts";

/** A quantity that varies slowly over an image, such as light. It is computed `step` pixels apart and interpolated. */
export class Field {
  readonly step: number;
  readonly columns: number;
  readonly rows: number;
  readonly values: Float32Array;
  readonly #line: Float32Array;

  constructor({ width, height }: Size, step: number, valueAt: (x: number, y: number) => number) {
    this.step = step;
    this.columns = Math.ceil(width / step) + 1;
    this.rows = Math.ceil(height / step) + 1;
    this.values = new Float32Array(this.columns * this.rows);
    this.#line = new Float32Array(this.columns * step);
    for (let row = 0, at = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++) this.values[at++] = valueAt(column * step, row * step);
    }
  }

  /** Beyond the image, the nearest cell's slope goes on. */
  at(x: number, y: number): number {
    const { values, columns, step } = this;
    const column = clamp(Math.floor(x / step), 0, columns - 2);
    const row = clamp(Math.floor(y / step), 0, this.rows - 2);
    const across = x / step - column;
    const at = row * columns + column;
    const upper = values[at] + (values[at + 1] - values[at]) * across;
    const lower = values[at + columns] + (values[at + columns + 1] - values[at + columns]) * across;
    return upper + (lower - upper) * (y / step - row);
  }

  /** The values along one row of pixels, in an array that the next call reuses. */
  line(y: number): Float32Array {
    const { values, columns, step } = this;
    const line = this.#line;
    const start = Math.floor(y / step) * columns;
    const down = (y % step) / step;
    let from = values[start] + (values[start + columns] - values[start]) * down;
    for (let column = 1, x = 0; column < columns; column++) {
      const to = values[start + column] + (values[start + columns + column] - values[start + column]) * down;
      const slope = (to - from) / step;
      for (let offset = 0; offset < step; offset++) line[x++] = from + slope * offset;
      from = to;
    }
    return line;
  }
}
